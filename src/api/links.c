/* jitai_links: takes a corpus to its stories, and prints their links. */
#include "analysis/batches.h"
#include "base/json.h"

static void *create_page(void *context G_GNUC_UNUSED)
{
    return g_string_new(NULL);
}

static void destroy_page(void *page)
{
    g_string_free(page, TRUE);
}

static void write_side(GString *out, const char *name, const Side *side, Text text)
{
    json_open_object(out, name);
    json_integer(out, "begin", g_utf8_strlen(text.data, side->begin));
    json_integer(out, "end", g_utf8_strlen(text.data, side->end));
    json_text(out, "text", side->text);
    json_text_or_null(out, "thing", side->thing.text);
    json_text(out, "state", side->state.text);
    json_close_object(out);
}

static void write_story(void *out, const Document *document, const Story *story)
{
    for (const Link *link = story->links; link < story->links + story->link_count; link++) {
        json_open_object(out, NULL);
        json_text(out, "document", document->name);
        json_text(out, "relation", text_of(link_kind_name(link->kind)));
        json_rounded(out, "confidence", link->confidence, 2);
        json_text(out, "modality", text_of(modality_name(link->modality)));
        json_text_or_null(out, "marker", link->marker);
        write_side(out, "cause", &story->sides[link->cause], document->text);
        write_side(out, "effect", &story->sides[link->effect], document->text);
        json_close_object(out);
        g_string_append_c(out, '\n');
    }
}

static bool print_page(void *sink, void *pointer, JitaiError **error)
{
    const GString *page = pointer;
    return sink_write(sink, page->str, page->len, error);
}

bool jitai_links(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const JitaiLinksOptions *options,
                 const JitaiSink *sink, const JitaiObserver *observer, JitaiError **error)
{
    CorpusJob job = {
        .depth = DEPTH_ROLES,
        .threads = options->threads,
        .create_batch = create_page,
        .story = write_story,
        .finish_batch = print_page,
        .destroy_batch = destroy_page,
        .context = (void *)sink,
    };
    return analyze_corpus(analyzer, corpus, &job, observer, error);
}
