/* jitai analyze: prints each sentence's tree, events and deep cases. */
#include "commands.h"

static bool run(Call *call)
{
    JitaiAnalyzeOptions options = {0};
    gboolean explain = FALSE;
    const GOptionEntry entries[] = {
        OPTION_TEXT("format", 'f', &options.format, "FORMAT",
                    "tree (default), jsonl, cabocha or conllu"),
        OPTION_FLAG("explain", 0, &explain, "Say why each argument has its role"),
        {0},
    };
    call_add_options(call, entries);
    call_add_input_options(call);
    call_add_model_options(call);
    if (!call_parse(call, 0, ANY_NUMBER))
        return false;
    options.explain = explain;
    options.threads = call->threads;
    JitaiCorpus *corpus = call_open_corpus(call, call->operands);
    JitaiAnalyzer *analyzer = corpus ? call_open_analyzer(call) : NULL;
    return analyzer &&
           jitai_analyze(analyzer, corpus, &options, &call->sink, &call->observer, &call->error);
}

const Command analyze_command = {
    .name = "analyze",
    .operands = N_("[INPUT...]"),
    .summary = N_("Show each sentence's tree, events and deep cases."),
    .examples = "  echo 脚立の上でバランスを崩し、墜落した。 | jitai analyze\n"
                "  jitai analyze reports.csv --column 災害状況 --format jsonl\n"
                "  jitai analyze sentences.txt --split lines --format conllu\n",
    .run = run,
};
