/* jitai causes: the table of what led to an event or an outcome. */
#include "asking.h"
#include "commands.h"

static bool run(Call *call)
{
    Asking asking;
    JitaiQuestion *question = &asking.question;
    gboolean measures = FALSE;
    gboolean settings = FALSE;
    const GOptionEntry entries[] = {
        OPTION_LIST("outcome", 0, &question->outcome, "FIELD=VALUE",
                    "A column's value as the outcome; may be repeated"),
        OPTION_FLAG("measures", 0, &measures, "Cross the causes with the countermeasures taken"),
        OPTION_TEXT("measure", 0, &question->measure, "NAME",
                    "With --documents: only reports with this countermeasure"),
        OPTION_FLAG("settings", 0, &settings, "List what was going on, instead of the causes"),
        {0},
    };
    asking_add_row_options(call, &asking, JITAI_ASK_CAUSES);
    call_add_options(call, entries);
    if (!call_parse(call, 1, 2))
        return false;
    question->measures = measures;
    question->settings = settings;
    return asking_run(call, &asking, 0);
}

const Command causes_command = {
    .name = "causes",
    .operands = N_("KB [EVENT]"),
    .summary = N_("Count the reports of an event or outcome under their main causes."),
    .examples = "  jitai causes reports.db\n"
                "  jitai causes reports.db 墜落 --or 転落 --by 業種 -o falls.xlsx\n"
                "  jitai causes reports.db 墜落 --depth 2 --format dot | dot -Tsvg > tree.svg\n"
                "  jitai causes survey.db --outcome 満足度=不満 --documents --format csv\n"
                "  jitai causes reports.db 墜落 --format codebook > codebook.txt\n",
    .run = run,
};
