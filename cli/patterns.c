/* jitai patterns: lists the patterns that mining learned. */
#include "asking.h"
#include "commands.h"

static bool run(Call *call)
{
    Asking asking;
    asking_add_output_options(call, &asking, ASKING_FORMATS,
                              "Only the best N (default: all; on a terminal, 30)");
    asking.question.topic = JITAI_ASK_PATTERNS;
    return call_parse(call, 1, 1) && asking_run_list(call, &asking);
}

const Command patterns_command = {
    .name = "patterns",
    .operands = N_("KB"),
    .summary = N_("List the patterns that join events, most reliable first."),
    .examples = "  jitai patterns reports.db\n"
                "  jitai patterns reports.db --format jsonl\n",
    .run = run,
};
