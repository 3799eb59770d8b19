/* jitai rank: ranks a knowledge base again, without parsing its documents. */
#include "commands.h"
#include "mining.h"

static bool run(Call *call)
{
    Mining mining;
    mining_add_options(call, &mining, false);
    call_add_thread_option(call);
    call_add_model_options(call);
    if (!call_parse(call, 1, 1))
        return false;
    const char *path = call->operands[0];
    JitaiAnalyzer *analyzer = mining_start(call, &mining);
    return analyzer && jitai_rank(analyzer, path, &mining.options, &call->observer, &call->error) &&
           mining_summarize(call, path);
}

const Command rank_command = {
    .name = "rank",
    .operands = N_("KB"),
    .summary = N_("Rank again with another method, seeds or synonyms."),
    .examples = "  jitai rank reports.db --synonyms synonyms.txt\n"
                "  jitai rank reports.db --method weighted-pmi --seeds seeds.tsv\n",
    .run = run,
};
