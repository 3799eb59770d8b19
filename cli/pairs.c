/* jitai pairs: lists a knowledge base's pairs of events, best first. */
#include "asking.h"
#include "commands.h"

static bool run(Call *call)
{
    Asking asking;
    asking_add_output_options(call, &asking, GRAPH_FORMATS,
                              "Only the best N (default: all; on a terminal, 30)");
    asking_add_pair_options(call, &asking);
    asking_add_filter_options(call, &asking);
    return call_parse(call, 1, 1) && asking_run_list(call, &asking);
}

const Command pairs_command = {
    .name = "pairs",
    .operands = N_("KB"),
    .summary = N_("List the pairs of events, best first."),
    .examples = "  jitai pairs reports.db --top 20 --evidence 1\n"
                "  jitai pairs reports.db --where 業種=建設 --relation cause\n"
                "  jitai pairs reports.db --format csv > pairs.csv\n"
                "  jitai pairs reports.db --top 50 --format dot | dot -Tsvg > pairs.svg\n",
    .run = run,
};
