/* A kept tree is its sentence's place, the start and head of each bunsetsu, and its marks. A mark
 * is a bunsetsu, the predicate whose argument it is plus one (0 for a noun), and a string. */
#include "records/kept_trees.h"

#include "base/bytes.h"

static void add_mark(GString *marks, uint32_t bunsetsu, uint32_t owner, Text text)
{
    if (!text.size)
        return;
    bytes_put_number(marks, bunsetsu);
    bytes_put_number(marks, owner);
    bytes_put_text(marks, text);
}

void marks_add_role(GString *marks, uint32_t predicate, uint32_t argument, Text role)
{
    add_mark(marks, argument, predicate + 1, role);
}

void marks_add_noun(GString *marks, uint32_t bunsetsu, Text noun)
{
    add_mark(marks, bunsetsu, 0, noun);
}

static void restore_role(Event *event, uint32_t bunsetsu, Text role)
{
    for (uint32_t i = 0; event && i < event->argument_count; i++) {
        if (event->arguments[i].bunsetsu == bunsetsu)
            event->arguments[i].role = role;
    }
}

void marks_restore(Text marks, const Sentence *sentence, EventList *events, Arena *arena)
{
    uint32_t count = sentence->bunsetsu_count;
    Noun *nouns = memcpy(ARENA_NEW(arena, Noun, count), events->nouns, count * sizeof(Noun));
    events->nouns = nouns;
    Event **owners = ARENA_NEW0(arena, Event *, count + 1);
    for (uint32_t i = 0; i < events->count; i++)
        owners[events->events[i].bunsetsu + 1] = &events->events[i];
    for (ByteReader in = {marks}; in.rest.size;) {
        uint32_t bunsetsu = bytes_get_below(&in, count);
        uint32_t owner = bytes_get_below(&in, count + 1);
        Text text = bytes_get_text(&in);
        if (owner)
            restore_role(owners[owner], bunsetsu, text);
        else if (text.size > nouns[bunsetsu].word.text.size)
            nouns[bunsetsu].word = nouns[bunsetsu].general = (Word){text, text};
    }
}

void kept_trees_add_given(GString *out, Text document, const GivenTree *tree)
{
    bytes_put_number(out, (size_t)(tree->text.data - document.data));
    bytes_put_number(out, tree->text.size);
    bytes_put_number(out, tree->bunsetsu_count);
    for (uint32_t i = 0; i < tree->bunsetsu_count; i++) {
        bytes_put_number(out, tree->bunsetsu[i].begin);
        bytes_put_number(out, (uint32_t)(tree->bunsetsu[i].head + 1));
    }
    bytes_put_text(out, tree->marks);
}

void kept_trees_add(GString *out, Text document, const Sentence *sentence, const EventList *events,
                    unsigned kinds)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    g_autofree GivenBunsetsu *bunsetsu = g_new(GivenBunsetsu, sentence->bunsetsu_count);
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++) {
        bunsetsu[i] = (GivenBunsetsu){sentence->bunsetsu[i].begin, sentence->bunsetsu[i].head};
        if (kinds & MARK_NOUNS)
            marks_add_noun(marks, i, events->nouns[i].word.text);
    }
    for (uint32_t i = 0; kinds & MARK_ROLES && i < events->count; i++) {
        const Event *event = &events->events[i];
        for (uint32_t k = 0; k < event->argument_count; k++)
            marks_add_role(marks, event->bunsetsu, event->arguments[k].bunsetsu,
                           event->arguments[k].role);
    }
    GivenTree tree = {sentence->text, bunsetsu, sentence->bunsetsu_count, text_of_buffer(marks)};
    kept_trees_add_given(out, document, &tree);
}

/* Each bunsetsu is walked towards its root once, and bears the number of the first walk to it. */
static bool has_cycle(const GivenBunsetsu *bunsetsu, uint32_t count, Arena *arena)
{
    uint32_t *walks = ARENA_NEW0(arena, uint32_t, count);
    for (uint32_t start = 0; start < count; start++) {
        int32_t at = (int32_t)start;
        for (; at >= 0 && !walks[at]; at = bunsetsu[at].head)
            walks[at] = start + 1;
        if (at >= 0 && walks[at] == start + 1)
            return true;
    }
    return false;
}

static bool read_tree(ByteReader *in, ByteReader *text, size_t text_size, Arena *arena,
                      GivenTree *tree)
{
    bytes_take(text, bytes_get_number(in) - (text_size - text->rest.size));
    tree->text = bytes_take(text, bytes_get_number(in));
    uint32_t count = tree->bunsetsu_count = bytes_get_count(in);
    GivenBunsetsu *bunsetsu = ARENA_NEW(arena, GivenBunsetsu, count);
    tree->bunsetsu = bunsetsu;
    bool sound = count > 0;
    for (uint32_t i = 0; i < count && sound; i++) {
        bunsetsu[i].begin = bytes_get_below(in, tree->text.size);
        bunsetsu[i].head = (int32_t)bytes_get_below(in, count + 1) - 1;
        sound = !in->failed && (!i || bunsetsu[i].begin > bunsetsu[i - 1].begin) &&
                starts_character(tree->text.data[bunsetsu[i].begin]);
    }
    tree->marks = bytes_get_text(in);
    return sound && !in->failed && (!text->rest.size || starts_character(*text->rest.data)) &&
           starts_character(*tree->text.data) && !has_cycle(bunsetsu, count, arena);
}

bool kept_trees_read(Text kept, Arena *arena, Document *document)
{
    g_autoptr(GArray) trees = g_array_new(FALSE, FALSE, sizeof(GivenTree));
    ByteReader text = {document->text};
    for (ByteReader in = {kept}; in.rest.size;) {
        GivenTree tree;
        if (!read_tree(&in, &text, document->text.size, arena, &tree))
            return false;
        g_array_append_val(trees, tree);
    }
    Text bytes = {trees->data, trees->len * sizeof(GivenTree)};
    document->trees = trees->len ? (const GivenTree *)arena_copy(arena, bytes).data : NULL;
    document->tree_count = trees->len;
    return true;
}
