/* Reads the text, trees, nouns and roles from a block of format 1, and passes over the rest. */
#include "records/kept_trees.h"
#include "store/upgrade/format_1.h"

/* The first four hold citations: 0 for a definition that comes next, else its number plus one. */
enum {
    NOUNS,
    PREDICATES,
    ENDINGS,
    SLOTS,
    TEXTS,
    NAMES,
    DEFINITIONS,
    COUNTS,
    SIZES,
    TARGETS,
    SECTIONS,
};

/* A string as it stands, or as what is left of its bunsetsu without so many bytes at each end. */
typedef struct {
    Text spelled;
    uint32_t front, back;
} OldString;

typedef struct {
    ByteReader sections[SECTIONS];
    GArray *nouns; /* of OldString */
    GArray *roles; /* of Text */
    unsigned kinds;
    GString *marks;
    Arena *arena;
} OldBlock;

static uint64_t get_number(OldBlock *block, int section)
{
    return bytes_get_number(&block->sections[section]);
}

/* How many things follow, each of which takes a byte of the section `bound` at least. */
static uint32_t get_bounded(OldBlock *block, int section, int bound)
{
    return bytes_get_below(&block->sections[section], block->sections[bound].rest.size + 1);
}

/* 0 for none, odd rightward, even leftward. */
static int32_t get_target(OldBlock *block, uint32_t from)
{
    uint32_t code = bytes_get_below(&block->sections[TARGETS], INT32_MAX);
    return !code ? -1 : (int32_t)(code % 2 ? from + code / 2 : from - code / 2);
}

static OldString get_string(ByteReader *in)
{
    OldString string = {0};
    uint64_t code = bytes_get_number(in);
    if (code > 1) {
        string.spelled = bytes_take(in, code - 2);
    } else if (code) {
        string.front = bytes_get_below(in, LARGEST_BLOCK);
        string.back = bytes_get_below(in, LARGEST_BLOCK);
    }
    return string;
}

static void skip_definition(OldBlock *block, int strings, int texts, int numbers)
{
    for (; strings; strings--)
        get_string(&block->sections[DEFINITIONS]);
    for (; texts; texts--)
        bytes_get_text(&block->sections[DEFINITIONS]);
    for (; numbers; numbers--)
        get_number(block, DEFINITIONS);
}

static Text get_noun(OldBlock *block, Text written)
{
    uint32_t number = bytes_get_below(&block->sections[NOUNS], block->nouns->len + 1);
    if (!number) {
        OldString defined = get_string(&block->sections[DEFINITIONS]);
        skip_definition(block, 3, 0, 1);
        number = g_array_append_val(block->nouns, defined)->len;
    }
    OldString noun = g_array_index(block->nouns, OldString, number - 1);
    if (noun.spelled.data)
        return noun.spelled;
    size_t end = written.size - MIN(noun.back, written.size);
    return text_slice(written, MIN(noun.front, end), end);
}

static Text get_role(OldBlock *block)
{
    uint32_t number = bytes_get_below(&block->sections[SLOTS], block->roles->len + 1);
    if (!number) {
        skip_definition(block, 0, 1, 0);
        Text defined = bytes_get_text(&block->sections[DEFINITIONS]);
        skip_definition(block, 0, 0, 2);
        number = g_array_append_val(block->roles, defined)->len;
    }
    return g_array_index(block->roles, Text, number - 1);
}

static void get_events(OldBlock *block)
{
    get_number(block, COUNTS); /* the tie to the sentence before */
    uint32_t predicate = 0;
    for (uint32_t events = get_bounded(block, COUNTS, PREDICATES); events; events--) {
        if (!get_number(block, PREDICATES))
            skip_definition(block, 4, 0, 3);
        if (!get_number(block, ENDINGS))
            skip_definition(block, 0, 1, 3);
        predicate = (uint32_t)get_target(block, predicate);
        get_number(block, TARGETS); /* its governor */
        for (uint32_t arguments = get_bounded(block, TARGETS, SLOTS); arguments; arguments--) {
            Text role = get_role(block);
            uint32_t argument = (uint32_t)get_target(block, predicate);
            if (block->kinds & MARK_ROLES)
                marks_add_role(block->marks, predicate, argument, role);
        }
    }
}

static GivenTree get_tree(OldBlock *block, ByteReader *document)
{
    bytes_take(document, get_number(block, COUNTS));
    Text text = bytes_take(document, get_number(block, COUNTS));
    uint32_t count = get_bounded(block, COUNTS, NOUNS);
    GivenBunsetsu *bunsetsu = ARENA_NEW(block->arena, GivenBunsetsu, count);
    g_string_truncate(block->marks, 0);
    for (uint32_t i = 0, begin = 0; i < count; i++) {
        uint32_t size = bytes_get_below(&block->sections[SIZES], text.size - begin + 1);
        bunsetsu[i] = (GivenBunsetsu){begin, get_target(block, i)};
        Text noun = get_noun(block, text_slice(text, begin, begin + size));
        if (block->kinds & MARK_NOUNS)
            marks_add_noun(block->marks, i, noun);
        begin += size;
    }
    get_events(block);
    return (GivenTree){text, bunsetsu, count,
                       arena_copy(block->arena, text_of_buffer(block->marks))};
}

static bool get_document(OldBlock *block, Document *document)
{
    bytes_get_text(&block->sections[NAMES]);
    document->text = bytes_get_text(&block->sections[TEXTS]);
    document->tree_count = get_bounded(block, NAMES, COUNTS);
    GivenTree *trees = ARENA_NEW(block->arena, GivenTree, document->tree_count);
    document->trees = trees;
    ByteReader text = {document->text};
    for (uint32_t i = 0; i < document->tree_count; i++)
        trees[i] = get_tree(block, &text);
    for (int i = 0; i < SECTIONS; i++)
        text.failed |= block->sections[i].failed;
    return !text.failed;
}

bool format_1_read_block(Text plain, unsigned kinds, Arena *arena, StoredTexts *texts)
{
    g_autoptr(GArray) nouns = g_array_new(FALSE, FALSE, sizeof(OldString));
    g_autoptr(GArray) roles = g_array_new(FALSE, FALSE, sizeof(Text));
    g_autoptr(GString) marks = g_string_new(NULL);
    OldBlock block = {
        .nouns = nouns, .roles = roles, .kinds = kinds, .marks = marks, .arena = arena};
    ByteReader in = {plain};
    texts->count = bytes_get_count(&in);
    for (int i = NOUNS; i <= SLOTS; i++)
        bytes_get_number(&in);
    uint64_t sizes[SECTIONS];
    for (int i = 0; i < SECTIONS; i++)
        sizes[i] = bytes_get_number(&in);
    for (int i = 0; i < SECTIONS; i++)
        block.sections[i] = (ByteReader){bytes_take(&in, sizes[i])};
    texts->documents = ARENA_NEW0(arena, Document, texts->count);
    bool sound = !in.failed;
    for (uint32_t i = 0; sound && i < texts->count; i++)
        sound = get_document(&block, &texts->documents[i]);
    return sound;
}
