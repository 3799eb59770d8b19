/* jitai links: prints what each document says caused what. */
#include "asking.h"
#include "commands.h"

static bool write_links(Call *call, const void *asking, const JitaiLayout *layout,
                        const JitaiSink *sink)
{
    JitaiLayout chosen = *layout;
    chosen.rows = (unsigned)MAX(((const Asking *)asking)->top, 0);
    JitaiCorpus *corpus = call_open_corpus(call, call->operands);
    JitaiAnalyzer *analyzer = corpus ? call_open_analyzer(call) : NULL;
    return analyzer && jitai_links(analyzer, corpus, call->threads, &chosen, sink, &call->observer,
                                   &call->error);
}

static bool run(Call *call)
{
    Asking asking;
    asking_add_output_options(call, &asking, GRAPH_FORMATS,
                              "Show only the first N chains of a table");
    call_add_input_options(call);
    call_add_model_options(call);
    return call_parse(call, 0, ANY_NUMBER) && asking_write(call, &asking, write_links, &asking);
}

const Command links_command = {
    .name = "links",
    .operands = N_("[INPUT...]"),
    .summary = N_("Show what each document says caused what."),
    .examples = "  echo ベルトが劣化して切れ、ファンが止まった。 | jitai links\n"
                "  jitai links reports.xlsx --column 災害状況 -o links.xlsx\n",
    .run = run,
};
