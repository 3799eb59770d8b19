/* jitai links: prints what each document says caused what. */
#include "commands.h"

static bool run(Call *call)
{
    JitaiLinksOptions options = {0};
    const GOptionEntry entries[] = {
        OPTION_TEXT("format", 'f', &options.format, "FORMAT", "jsonl"),
        {0},
    };
    call_add_options(call, entries);
    call_add_input_options(call);
    call_add_model_options(call);
    if (!call_parse(call, 0, ANY_NUMBER))
        return false;
    options.threads = call->threads;
    JitaiCorpus *corpus = call_open_corpus(call, call->operands);
    JitaiAnalyzer *analyzer = corpus ? call_open_analyzer(call) : NULL;
    return analyzer &&
           jitai_links(analyzer, corpus, &options, &call->sink, &call->observer, &call->error);
}

const Command links_command = {
    .name = "links",
    .operands = "[INPUT...]",
    .summary = "Show what each document says caused what.",
    .examples = "  echo ベルトが劣化して切れ、ファンが止まった。 | jitai links\n"
                "  jitai links reports.csv --column 災害状況 --format jsonl\n",
    .run = run,
};
