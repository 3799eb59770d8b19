/* jitai info: says what a knowledge base holds and how it was made. */
#include "asking.h"
#include "commands.h"

static bool run(Call *call)
{
    Asking asking;
    asking_add_output_options(call, &asking, ASKING_FORMATS,
                              "Show the N commonest values of each field (default: 5)");
    asking.question.topic = JITAI_ASK_INFO;
    return call_parse(call, 1, 1) && asking_run(call, &asking, 0);
}

const Command info_command = {
    .name = "info",
    .operands = N_("KB"),
    .summary = N_("Show a knowledge base's counts, settings, sources and fields."),
    .examples = "  jitai info reports.db\n"
                "  jitai info reports.db --top 100 --format tsv\n",
    .run = run,
};
