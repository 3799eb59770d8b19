/* jitai_analyze: takes a corpus through as many stages as a format prints. */
#include "analysis/batches.h"

#include "output/analysis/analysis.h"
#include "output/analysis/lattice.h"

typedef struct {
    const char *name;
    Depth depth;
    void (*write)(GString *out, const Analysis *analysis);
} Format;

typedef struct {
    const Format *format;
    bool explain;
    const JitaiSink *sink;
} Printer;

typedef struct {
    const Printer *printer;
    GString *out;
} Printout;

static void write_as_cabocha(GString *out, const Analysis *analysis)
{
    write_cabocha(out, analysis->document, analysis->index, analysis->sentence);
}

static void write_as_conllu(GString *out, const Analysis *analysis)
{
    write_conllu(out, analysis->document, analysis->index, analysis->sentence);
}

static const Format formats[] = {
    {"tree", DEPTH_ROLES, write_analysis_tree},
    {"jsonl", DEPTH_ROLES, write_analysis_jsonl},
    {"cabocha", DEPTH_TREES, write_as_cabocha},
    {"conllu", DEPTH_TREES, write_as_conllu},
};

static const Format *find_format(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!name || !g_ascii_strcasecmp(name, formats[i].name))
            return &formats[i];
    }
    return NULL;
}

static void *create_printout(void *context)
{
    Printout *printout = g_new(Printout, 1);
    *printout = (Printout){context, g_string_new(NULL)};
    return printout;
}

static void destroy_printout(void *pointer)
{
    Printout *printout = pointer;
    g_string_free(printout->out, TRUE);
    g_free(printout);
}

static void write_sentence(void *pointer, Worker *worker, const Document *document, uint32_t index,
                           const Sentence *sentence, const EventList *events)
{
    const Printout *printout = pointer;
    RoleLabeller *explainer = printout->printer->explain ? worker->labeller : NULL;
    Analysis analysis = {document, index, sentence, events, explainer, &worker->arena};
    printout->printer->format->write(printout->out, &analysis);
}

static bool print_printout(void *context, void *pointer, JitaiError **error)
{
    const Printer *printer = context;
    const Printout *printout = pointer;
    return sink_write(printer->sink, printout->out->str, printout->out->len, error);
}

bool jitai_analyze(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const JitaiAnalyzeOptions *options,
                   const JitaiSink *sink, const JitaiObserver *observer, JitaiError **error)
{
    Printer printer = {find_format(options->format), options->explain, sink};
    if (!printer.format)
        return FAIL(error, JITAI_ERROR_USAGE,
                    "no format \"%s\"; the formats are tree, jsonl, cabocha, conllu.",
                    options->format);
    if (options->explain && printer.format->depth < DEPTH_ROLES)
        return FAIL(error, JITAI_ERROR_USAGE,
                    "the %s format has no roles to explain; use tree or jsonl.",
                    printer.format->name);
    CorpusJob job = {
        .depth = printer.format->depth,
        .threads = options->threads,
        .create_batch = create_printout,
        .sentence = write_sentence,
        .finish_batch = print_printout,
        .destroy_batch = destroy_printout,
        .context = &printer,
    };
    return analyze_corpus(analyzer, corpus, &job, observer, error);
}
