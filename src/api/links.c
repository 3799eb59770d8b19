/* Takes a corpus to its stories, and their links to an answer or straight to the caller. */
#include "analysis/batches.h"
#include "answer/link_tables.h"
#include "output/answer/formats.h"

typedef struct {
    Audience audience;
    JitaiAnswer *whole;         /* NULL where each batch is written as it comes */
    const AnswerFormat *format; /* of those */
    const JitaiSink *sink;
} LinksRun;

typedef struct {
    const LinksRun *run;
    JitaiAnswer *answer;
    GString *written;
} LinksBatch;

static void *create_batch(void *context)
{
    const LinksRun *run = context;
    LinksBatch *batch = g_new(LinksBatch, 1);
    *batch = (LinksBatch){run, link_tables_create(run->audience), g_string_new(NULL)};
    return batch;
}

static void destroy_batch(void *pointer)
{
    LinksBatch *batch = pointer;
    answer_destroy(batch->answer);
    g_string_free(batch->written, TRUE);
    g_free(batch);
}

static void add_story(void *pointer, const Document *document, const Story *story)
{
    const LinksBatch *batch = pointer;
    link_tables_add(batch->answer, document->name, document->text, story);
}

static void render_batch(void *pointer)
{
    const LinksBatch *batch = pointer;
    if (!batch->run->whole)
        answer_render_more(batch->answer, batch->run->format, batch->written);
}

static bool finish_batch(void *context, void *pointer, JitaiError **error)
{
    const LinksRun *run = context;
    const LinksBatch *batch = pointer;
    if (run->whole)
        answer_take_rows(run->whole, batch->answer);
    return run->whole || sink_write(run->sink, batch->written->str, batch->written->len, error);
}

static bool find_links(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, unsigned threads, LinksRun run,
                       const JitaiObserver *observer, JitaiError **error)
{
    CorpusJob job = {
        .depth = DEPTH_EVENTS,
        .threads = threads,
        .create_batch = create_batch,
        .story = add_story,
        .only_links = true,
        .close_batch = render_batch,
        .finish_batch = finish_batch,
        .destroy_batch = destroy_batch,
        .context = &run,
    };
    if (!analyze_corpus(analyzer, corpus, &job, observer, error))
        return false;
    if (run.whole && !answer_row_count(run.whole->tables->pdata[0]))
        answer_note(run.whole, "No document tells a cause or a setting.");
    return true;
}

JitaiAnswer *jitai_links_create(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, unsigned threads,
                                const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(JitaiAnswer) answer = link_tables_create(FOR_ALL);
    bool done = find_links(analyzer, corpus, threads, (LinksRun){FOR_ALL, answer}, observer, error);
    return done ? g_steal_pointer(&answer) : NULL;
}

bool jitai_links(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, unsigned threads,
                 const JitaiLayout *layout, const JitaiSink *sink, const JitaiObserver *observer,
                 JitaiError **error)
{
    const AnswerFormat *format =
        answer_format_named(layout ? layout->format : NULL, FOR_GRAPHS, error);
    if (!format)
        return false;
    Audience audience = format->audience == FOR_GRAPHS ? FOR_JSON : format->audience;
    g_autoptr(JitaiAnswer) answer = link_tables_create(audience);
    LinksRun run = {audience, format->streams ? NULL : answer, format, sink};
    /* Where the rows follow, the empty answer writes their header. */
    return (run.whole || answer_write(answer, layout, sink, observer, error)) &&
           find_links(analyzer, corpus, threads, run, observer, error) &&
           (!run.whole || answer_write(answer, layout, sink, observer, error));
}
