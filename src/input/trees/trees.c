/* Recognises other parsers' output, and gathers its sentences into documents. */
#include "input/trees/trees.h"

#include <inttypes.h>

#include "base/cut.h"
#include "input/trees/formats.h"

enum {
    /* A file that marks only its start would otherwise be held in memory whole. */
    DOCUMENT_BYTES = 4 << 20,
};

/* What may stand before the first tree. */
static bool is_preamble(Text line)
{
    return !line.size || line.data[0] == '#' || text_starts_with(line, TEXT(";;")) ||
           text_equal(line, TEXT("EOS"));
}

static Text take_line(Text *rest)
{
    Text line = text_cut(rest, '\n');
    return text_slice(line, 0, line.size - text_ends_with(line, TEXT("\r")));
}

TreeFormat tree_format_detect(Text start)
{
    Text line = TEXT("");
    bool numbered = false;
    while (start.size && is_preamble(line)) {
        line = take_line(&start);
        numbered |= text_starts_with(line, TEXT("# sent_id = "));
    }
    /* The text of a huge first sentence may fill all that there is to look at. */
    if (is_conllu_word(line) || (numbered && text_starts_with(line, TEXT("# text = "))))
        return TREE_FORMAT_CONLLU;
    if (!is_knp_bunsetsu(line))
        return TREE_FORMAT_NONE;
    /* "* 3D プリンタ" may be a bullet: the next line has to fit too. */
    Text next = take_line(&start);
    if (is_cabocha_bunsetsu(line) && next.size && memchr(next.data, '\t', next.size))
        return TREE_FORMAT_CABOCHA;
    bool basic_phrase = text_starts_with(next, TEXT("+ "));
    for (int i = 0; i < 6; i++)
        text_cut(&next, ' ');
    return basic_phrase || next.size ? TREE_FORMAT_KNP : TREE_FORMAT_NONE;
}

typedef struct {
    Document document;
    Arena arena;
    GString *text;
    GArray *trees;
    bool marked; /* it goes on until the next mark */
} TreeGathering;

static bool hand_on(TreeGathering *gathering, const CorpusHandler *handler, JitaiError **error)
{
    if (!gathering->trees->len)
        return true;
    GivenTree *trees = (GivenTree *)gathering->trees->data;
    const char *at = gathering->text->str;
    for (guint i = 0; i < gathering->trees->len; i++) {
        trees[i].text.data = at;
        at += trees[i].text.size + 1;
    }
    Document *document = &gathering->document;
    document->record++;
    document->text = (Text){gathering->text->str, gathering->text->len - 1};
    document->trees = trees;
    document->tree_count = gathering->trees->len;
    bool taken = handler->document(handler->user_data, document, error);
    g_string_truncate(gathering->text, 0);
    g_array_set_size(gathering->trees, 0);
    arena_reset(&gathering->arena);
    return taken;
}

static void add_sentence(TreeGathering *gathering, const TreeSentence *sentence, const char *path)
{
    if (!gathering->trees->len) {
        g_autofree char *place = g_strdup_printf("%s:%" PRIu64, path, sentence->line);
        Text name = text_of(sentence->document->len ? sentence->document->str : place);
        gathering->document.name = arena_copy(&gathering->arena, name);
    }
    GivenTree tree = tree_of_sentence(sentence);
    GivenBunsetsu *copy = ARENA_NEW(&gathering->arena, GivenBunsetsu, tree.bunsetsu_count);
    tree.bunsetsu = memcpy(copy, tree.bunsetsu, tree.bunsetsu_count * sizeof *copy);
    g_array_append_val(gathering->trees, tree);
    text_append(gathering->text, tree.text);
    g_string_append_c(gathering->text, '\n');
}

bool trees_read(Stream *stream, TreeFormat format, const CorpusHandler *handler, uint64_t *skipped,
                JitaiError **error)
{
    g_autoptr(TreeReader) reader = tree_reader_create(stream, format, skipped);
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GArray) trees = g_array_new(FALSE, FALSE, sizeof(GivenTree));
    TreeGathering gathering = {.text = text, .trees = trees};
    const TreeSentence *sentence;
    ReadStatus status;
    while ((status = tree_reader_next(reader, &sentence, error)) == READ_OK) {
        bool continues =
            gathering.marked && !sentence->opens_document && text->len < DOCUMENT_BYTES;
        if (!continues && !hand_on(&gathering, handler, error))
            break;
        gathering.marked |= sentence->opens_document;
        add_sentence(&gathering, sentence, stream_name(stream));
    }
    bool done = status == READ_END && hand_on(&gathering, handler, error);
    arena_free(&gathering.arena);
    return done;
}
