/* jitai merge: joins knowledge bases into a new one. */
#include "commands.h"
#include "mining.h"

static bool run(Call *call)
{
    Mining mining;
    mining_add_options(call, &mining, true);
    mining_add_repeats_option(call, &mining);
    call_add_thread_option(call);
    call_add_model_options(call);
    if (!call_parse(call, 1, ANY_NUMBER))
        return false;
    JitaiAnalyzer *analyzer = mining_start(call, &mining);
    return analyzer &&
           jitai_merge(analyzer, call->operands, mining.output, &mining.options, &call->observer,
                       &call->error) &&
           mining_summarize(call, mining.output);
}

const Command merge_command = {
    .name = "merge",
    .operands = N_("KB... -o KB"),
    .summary = N_("Join knowledge bases into one."),
    .examples = "  jitai merge east.db west.db -o all.db\n",
    .run = run,
};
