/* A comma alone proves nothing: 墜落、転落 is one category, and "Jan 5, 2017" one date. A column
 * has several answers in a cell if its pieces come back in other company and in other places. */
#include "query/fields/choices.h"

#include "base/hash.h"

static const double least_free_share = 0.7;

typedef struct {
    uint32_t values; /* the distinct ones that hold it */
    bool leads;      /* one of them starts with it */
    /* The hashes of the pieces before and after it, if those are always the same; else 0. */
    uint64_t neighbours[2];
} ChoiceUse;

static Text strip(Text text)
{
    while (text.size && g_ascii_isspace(text.data[0]))
        text = text_slice(text, 1, text.size);
    while (text.size && g_ascii_isspace(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* As in 1,000. */
static bool groups_digits(Text value, size_t at, size_t size)
{
    size_t digits = 0;
    while (at + size + digits < value.size && g_ascii_isdigit(value.data[at + size + digits]))
        digits++;
    return at && g_ascii_isdigit(value.data[at - 1]) && digits == 3;
}

/* Appends the pieces between the separators that stand outside brackets. */
static void cut(Text value, Text separator, GArray *pieces)
{
    int depth = 0;
    for (size_t at = 0, begin = 0; at <= value.size; at++) {
        Text rest = text_slice(value, at, value.size);
        depth += text_starts_with(rest, TEXT("(")) || text_starts_with(rest, TEXT("（"));
        depth -= depth && (text_starts_with(rest, TEXT(")")) || text_starts_with(rest, TEXT("）")));
        if (rest.size && (depth || !text_starts_with(rest, separator) ||
                          groups_digits(value, at, separator.size)))
            continue;
        Text piece = strip(text_slice(value, begin, at));
        if (piece.size)
            g_array_append_val(pieces, piece);
        begin = at + separator.size;
    }
}

static ChoiceList *cut_all(const FieldCells *cells, Text separator, Arena *arena)
{
    ChoiceList *all = ARENA_NEW(arena, ChoiceList, cells->count);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Text));
    for (uint32_t i = 0; i < cells->count; i++) {
        cut(cells->values[i], separator, g_array_set_size(pieces, 0));
        Text copy = arena_copy(arena, (Text){pieces->data, pieces->len * sizeof(Text)});
        all[i] = (ChoiceList){(const Text *)copy.data, pieces->len};
    }
    return all;
}

static Map survey(const ChoiceList *all, uint32_t count)
{
    Map uses = MAP_OF(ChoiceUse);
    for (const ChoiceList *each = all; each < all + count; each++) {
        for (uint32_t i = 0; i < each->count; i++) {
            const uint64_t neighbours[] = {i ? hash_text(each->items[i - 1]) : 0,
                                           i + 1 < each->count ? hash_text(each->items[i + 1]) : 0};
            ChoiceUse *use = map_insert(&uses, hash_text(each->items[i]), NULL);
            for (int side = 0; side < 2; side++)
                use->neighbours[side] = !use->values || use->neighbours[side] == neighbours[side]
                                            ? neighbours[side]
                                            : 0;
            use->values++;
            use->leads |= !i;
        }
    }
    return uses;
}

static const ChoiceUse *use_of(const Map *uses, Text piece)
{
    return map_find(uses, hash_text(piece));
}

/* Two pieces that are never seen apart are one answer: 歴史、文化. */
static void glue(ChoiceList *choices, const Map *uses)
{
    Text *items = (Text *)choices->items;
    uint32_t kept = 0;
    Text previous = {0};
    for (uint32_t i = 0; i < choices->count; i++) {
        Text piece = items[i];
        if (i && use_of(uses, previous)->neighbours[1] == hash_text(piece) &&
            use_of(uses, piece)->neighbours[0] == hash_text(previous))
            items[kept - 1].size = (size_t)(piece.data - items[kept - 1].data) + piece.size;
        else
            items[kept++] = piece;
        previous = piece;
    }
    choices->count = kept;
}

static bool recombines(const FieldCells *cells, ChoiceList *all)
{
    g_auto(Map) pieces = survey(all, cells->count);
    uint64_t cut_documents = 0;
    uint64_t several = 0;
    for (uint32_t i = 0; i < cells->count; i++) {
        cut_documents += all[i].count > 1 ? cells->sizes[i] : 0;
        glue(&all[i], &pieces);
        several += all[i].count > 1 ? cells->sizes[i] : 0;
    }
    g_auto(Map) uses = survey(all, cells->count);
    uint64_t total = 0;
    uint64_t free_ones = 0;
    for (uint32_t i = 0; i < cells->count; i++) {
        for (uint32_t k = 0; k < all[i].count && all[i].count > 1; k++) {
            const ChoiceUse *use = use_of(&uses, all[i].items[k]);
            total += cells->sizes[i];
            free_ones += use->values > 1 && use->leads ? cells->sizes[i] : 0;
        }
    }
    /* In prose, a few short clauses come back too. */
    bool is_prose =
        cells->count > 20 && 2 * uses.count > cells->count && 2 * several < cut_documents;
    return total && !is_prose && (double)free_ones >= least_free_share * (double)total;
}

const ChoiceList *cells_choices(const FieldCells *cells, Arena *arena)
{
    static const Text separators[] = {TEXT_CELL("\n"), TEXT_CELL(";"), TEXT_CELL("；"),
                                      TEXT_CELL("|"),  TEXT_CELL(","), TEXT_CELL("，"),
                                      TEXT_CELL("、")};
    for (const Text *separator = separators; separator < separators + G_N_ELEMENTS(separators);
         separator++) {
        bool used = false;
        for (uint32_t i = 0; i < cells->count && !used; i++)
            used = text_find(cells->values[i], *separator) != NULL;
        ChoiceList *all = used ? cut_all(cells, *separator, arena) : NULL;
        if (all && recombines(cells, all))
            return all;
    }
    return NULL;
}
