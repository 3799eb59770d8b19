/* jitai query: what leads to an event, what follows it, where, when and in which reports. */
#include "asking.h"
#include "commands.h"

enum {
    SHOWN_PAIRS = 16,
};

static bool run(Call *call)
{
    Asking asking;
    JitaiQuestion *question = &asking.question;
    gboolean context = FALSE;
    gboolean explained = FALSE;
    gboolean unexplained = FALSE;
    const GOptionEntry entries[] = {
        OPTION_LIST("by", 0, &asking.by, "FIELD", "Count by a field, or by year or month"),
        OPTION_FLAG("context", 0, &context,
                    "List what the matching reports mention unusually often"),
        OPTION_FLAG("explained", 0, &explained,
                    "With --context or --documents: only reports that a pair explains"),
        OPTION_FLAG("unexplained", 0, &unexplained, "The same: only reports that none does"),
        {0},
    };
    asking_add_output_options(call, &asking, GRAPH_FORMATS,
                              "Only the best N (default: all; in a table, 16 pairs)");
    asking_add_document_options(call, &asking,
                                "With --documents: only those of the pair of this rank");
    asking_add_pair_options(call, &asking);
    call_add_option_group(call, "Other answers:", entries);
    asking_add_filter_options(call, &asking);
    asking_add_event_options(call, &asking);
    if (!call_parse(call, 1, 3))
        return false;
    if ((asking.by != NULL) + context + asking.documents > 1)
        return call_misused(call, "choose one of --by, --context and --documents.");
    question->topic = asking.by          ? JITAI_ASK_GROUPS
                      : context          ? JITAI_ASK_CONTEXT
                      : asking.documents ? JITAI_ASK_DOCUMENTS
                                         : JITAI_ASK_PAIRS;
    question->explained = explained;
    question->unexplained = unexplained;
    bool lists_pairs = question->topic == JITAI_ASK_PAIRS;
    if (lists_pairs && call->operand_count < 2)
        return call_misused(call, "name an event, such as 墜落. `jitai pairs` lists all pairs.");
    return asking_run(call, &asking, lists_pairs && asking_wants_table(&asking) ? SHOWN_PAIRS : 0);
}

const Command query_command = {
    .name = "query",
    .operands = N_("KB EVENT [OTHER-EVENT]"),
    .summary = N_("Show what leads to an event and what follows it."),
    .examples =
        "  jitai query reports.db 墜落 --or 転落 --before\n"
        "  jitai query reports.db 墜落 --by 業種\n"
        "  jitai query reports.db 墜落 --by year --date-column 発生日\n"
        "  jitai query reports.db 墜落 --context --where 業種=建設\n"
        "  jitai query reports.db バランスを崩す 墜落 --documents --format csv > rows.csv\n",
    .run = run,
};
