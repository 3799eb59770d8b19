/* Mines a file and prints what leads to an event: causes incidents.csv incidents.db 転落 */
#include <jitai.h>
#include <stdio.h>

static bool print(void *stream, const char *data, size_t size)
{
    return fwrite(data, 1, size, stream) == size;
}

static bool mine(JitaiAnalyzer *analyzer, const char *input, const char *output, JitaiError **error)
{
    JitaiMineOptions options = jitai_mine_options_default();
    JitaiCorpus *corpus = jitai_corpus_create(&(JitaiCorpusOptions){0}, error);
    bool done = corpus && jitai_corpus_add_path(corpus, input, error) &&
                jitai_mine(analyzer, corpus, output, &options, NULL, error);
    jitai_corpus_destroy(corpus);
    return done;
}

static bool print_causes(JitaiAnalyzer *analyzer, const char *path, const char *event,
                         JitaiError **error)
{
    JitaiQuestion question = {.topic = JITAI_ASK_CAUSES, .event = event, .top = 10};
    JitaiLayout layout = {.format = "table", .width = 100};
    JitaiSink sink = {print, stdout};
    JitaiKnowledge *knowledge = jitai_knowledge_open(path, error);
    bool done = knowledge && jitai_ask(knowledge, analyzer, &question, &layout, &sink, NULL, error);
    jitai_knowledge_close(knowledge);
    return done;
}

int main(int count, char **arguments)
{
    if (count != 4) {
        fputs("Usage: causes INPUT KB EVENT\n", stderr);
        return 2;
    }
    JitaiError *error = NULL;
    JitaiAnalyzer *analyzer = jitai_analyzer_create(&(JitaiAnalyzerOptions){0}, &error);
    bool done = analyzer && mine(analyzer, arguments[1], arguments[2], &error) &&
                print_causes(analyzer, arguments[2], arguments[3], &error);
    if (!done)
        fprintf(stderr, "%s\n", error->message);
    jitai_error_destroy(error);
    jitai_analyzer_destroy(analyzer);
    return done ? 0 : 1;
}
