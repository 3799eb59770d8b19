/* jitai mine: reads documents into a new knowledge base. */
#include "commands.h"
#include "mining.h"

static bool run(Call *call)
{
    Mining mining;
    mining_add_options(call, &mining, true);
    mining_add_repeats_option(call, &mining);
    call_add_input_options(call);
    call_add_model_options(call);
    if (!call_parse(call, 1, ANY_NUMBER))
        return false;
    JitaiAnalyzer *analyzer = mining_start(call, &mining);
    JitaiCorpus *corpus = analyzer ? call_open_corpus(call, call->operands) : NULL;
    return corpus &&
           jitai_mine(analyzer, corpus, mining.output, &mining.options, &call->observer,
                      &call->error) &&
           mining_summarize(call, mining.output);
}

const Command mine_command = {
    .name = "mine",
    .operands = N_("INPUT... -o KB"),
    .summary = N_("Read documents into a knowledge base of ranked event pairs."),
    .examples = "  jitai mine reports.xlsx -o reports.db\n"
                "  jitai mine 2023.csv 2024.csv --column 災害状況 -o reports.db --force\n"
                "  jitai mine articles/ --method weighted-pmi --seeds seeds.tsv -o news.db\n",
    .run = run,
};
