/* jitai add: takes more documents into a knowledge base. */
#include "commands.h"
#include "mining.h"

static bool run(Call *call)
{
    Mining mining;
    mining_add_options(call, &mining, false);
    mining_add_repeats_option(call, &mining);
    call_add_input_options(call);
    call_add_model_options(call);
    if (!call_parse(call, 2, ANY_NUMBER))
        return false;
    const char *path = call->operands[0];
    JitaiAnalyzer *analyzer = mining_start(call, &mining);
    JitaiCorpus *corpus = analyzer ? call_open_corpus(call, call->operands + 1) : NULL;
    return corpus &&
           jitai_add(analyzer, corpus, path, &mining.options, &call->observer, &call->error) &&
           mining_summarize(call, path);
}

const Command add_command = {
    .name = "add",
    .operands = N_("KB INPUT..."),
    .summary = N_("Take more documents into a knowledge base."),
    .examples = "  jitai add reports.db april.xlsx\n"
                "  jitai add reports.db inbox/ --column 災害状況\n",
    .run = run,
};
