/* Takes out of a snapshot's answers what must not leave with it. */
#include "workbench/snapshot/redact.h"

#include "base/hash.h"

static const Text MASK = TEXT_CELL("＊＊");

/* The columns whose text is not made of the documents' words. */
static const char *const LABEL_COLUMNS[] = {"group", "relation", NULL};

typedef struct {
    const RedactionRules *rules;
    Arena arena;
    Map redacted; /* by the hash of a text, a Text */
    Map uses;     /* by the hash of a redacted text, how many texts became it */
    Map learned;  /* the texts that the name finder has read */
} Redactor;

static int compare_ranges(const void *a, const void *b)
{
    const ByteRange *first = a, *second = b;
    return (first->begin > second->begin) - (first->begin < second->begin);
}

/* A mark that ends within a masked range takes in the whole mask. */
static void move_marks(const ByteRange *old, ByteRange *marks, ByteRange range, uint32_t at)
{
    uint32_t after = at + (uint32_t)MASK.size;
    for (int i = 0; i < 2; i++) {
        if (old[i].begin == old[i].end)
            continue;
        if (old[i].begin >= range.begin)
            marks[i].begin = old[i].begin < range.end ? at : after + old[i].begin - range.end;
        if (old[i].end > range.begin)
            marks[i].end = after + MAX(old[i].end, range.end) - range.end;
    }
}

static Text mask_ranges(Text text, GArray *ranges, ByteRange marks[2], Arena *arena)
{
    if (!ranges->len)
        return text;
    g_array_sort(ranges, compare_ranges);
    const ByteRange old[2] = {marks[0], marks[1]};
    g_autoptr(GString) out = g_string_new(NULL);
    uint32_t copied = 0;
    for (guint i = 0; i < ranges->len;) {
        ByteRange range = g_array_index(ranges, ByteRange, i);
        for (; i < ranges->len && g_array_index(ranges, ByteRange, i).begin <= range.end; i++)
            range = range_union(range, g_array_index(ranges, ByteRange, i));
        text_append(out, text_slice(text, copied, range.begin));
        move_marks(old, marks, range, (uint32_t)out->len);
        text_append(out, MASK);
        copied = range.end;
    }
    text_append(out, text_slice(text, copied, text.size));
    return arena_copy(arena, text_of_buffer(out));
}

static Text mask(Text text, NameFinder *names, const WordingStock *stock, ByteRange marks[2],
                 Arena *arena)
{
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(ByteRange));
    if (names)
        name_finder_find(names, text, ranges);
    if (stock)
        wording_stock_find_strangers(stock, text, ranges);
    return mask_ranges(text, ranges, marks, arena);
}

Text redact_label(Text text, const RedactionRules *rules, Arena *arena)
{
    return mask(text, rules->names, NULL, (ByteRange[2]){0}, arena);
}

/* Unless it is empty, `stand_in` is written for the text from now on. */
static Text redact_text(Redactor *redactor, Text text, bool is_wording, Text stand_in)
{
    const Text *known = map_find(&redactor->redacted, hash_text(text));
    if (known)
        return *known;
    const WordingStock *stock = is_wording ? redactor->rules->stock : NULL;
    Arena *arena = &redactor->arena;
    Text result = mask(stand_in.size ? stand_in : text, redactor->rules->names, stock,
                       (ByteRange[2]){0}, arena);
    if (text_find(result, MASK)) {
        uint32_t uses = ++*(uint32_t *)map_insert(&redactor->uses, hash_text(result), NULL);
        result = uses > 1 ? arena_printf(arena, "%.*s (%u)", TEXT_ARGS(result), uses) : result;
    }
    return *(Text *)map_insert(&redactor->redacted, hash_text(text), NULL) =
               arena_copy(arena, result);
}

static const Quote *redact_quote(const RedactionRules *rules, const Quote *quote, Arena *arena)
{
    Quote *copy = ARENA_NEW(arena, Quote, 1);
    *copy = *quote;
    if (text_starts_with(copy->name, rules->folder))
        copy->name = text_slice(copy->name, rules->folder.size, copy->name.size);
    copy->name = redact_label(copy->name, rules, arena);
    copy->text = mask(quote->text, rules->names, NULL, copy->marks, arena);
    return copy;
}

/* Cells may share their items, so it makes new ones. */
static Datum redact_datum(Redactor *redactor, JitaiAnswer *answer, Datum datum, bool is_wording)
{
    if (datum.type == DATUM_TEXT)
        return answer_text(answer,
                           redact_text(redactor, datum_as_text(datum), is_wording, TEXT("")));
    if (datum.type == DATUM_QUOTE)
        datum.quote = redact_quote(redactor->rules, datum.quote, &answer->arena);
    if (datum.type != DATUM_LIST && datum.type != DATUM_RECORD)
        return datum;
    Datum *items = ARENA_NEW(&answer->arena, Datum, datum.count);
    for (uint32_t i = 0; i < datum.count; i++)
        items[i] = redact_datum(redactor, answer, datum.items[i], is_wording);
    datum.items = items;
    return datum;
}

static void learn_text(Redactor *redactor, Text text)
{
    bool is_new;
    map_insert(&redactor->learned, hash_text(text), &is_new);
    if (is_new)
        name_finder_learn(redactor->rules->names, text);
}

static void learn_datum(Redactor *redactor, Datum datum)
{
    if (datum.type == DATUM_TEXT || datum.type == DATUM_QUOTE)
        learn_text(redactor, datum.type == DATUM_TEXT ? datum_as_text(datum) : datum.quote->text);
    for (uint32_t i = 0;
         (datum.type == DATUM_LIST || datum.type == DATUM_RECORD) && i < datum.count; i++)
        learn_datum(redactor, datum.items[i]);
}

typedef void TableVisitor(Redactor *redactor, JitaiAnswer *answer, AnswerTable *table);

/* A quote shows who is a person, where a wording may have lost the さん. */
static void learn_table(Redactor *redactor, JitaiAnswer *answer G_GNUC_UNUSED, AnswerTable *table)
{
    for (guint i = 0; i < table->cells->len; i++) {
        if (table->columns[i % table->column_count].name)
            learn_datum(redactor, g_array_index(table->cells, Datum, i));
    }
}

/* A row's name is its first text that is shown. */
static void rename_rows(Redactor *redactor, JitaiAnswer *answer G_GNUC_UNUSED, AnswerTable *table)
{
    int wordings = column_named(table, "wordings");
    for (uint32_t row = 0; wordings > 0 && row < answer_row_count(table); row++) {
        const Datum *cells = answer_row(table, row);
        int name = 0;
        while (name < wordings && (!table->columns[name].name || cells[name].type != DATUM_TEXT))
            name++;
        if (name < wordings)
            redact_text(
                redactor, datum_as_text(cells[name]), true,
                name_in_stock(table, row, datum_as_text(cells[name]), redactor->rules->stock));
    }
}

static void redact_table(Redactor *redactor, JitaiAnswer *answer, AnswerTable *table)
{
    for (uint32_t at = 0; at < table->column_count; at++) {
        AnswerColumn *column = &table->columns[at];
        if (column->quotes && !redactor->rules->keeps_quotes)
            column->name = NULL;
        for (uint32_t row = 0; column->name && row < answer_row_count(table); row++) {
            Datum *cell = &answer_row(table, row)[at];
            *cell = redact_datum(redactor, answer, *cell,
                                 !g_strv_contains(LABEL_COLUMNS, column->name));
        }
    }
}

static void visit_tables(Redactor *redactor, GArray *gathered, TableVisitor *visit)
{
    for (guint i = 0; i < gathered->len; i++) {
        JitaiAnswer *answer = g_array_index(gathered, Gathered, i).answer;
        for (guint k = 0; k < answer->tables->len; k++)
            visit(redactor, answer, answer->tables->pdata[k]);
    }
}

/* The totals that are text repeat the question, but for the start of a period. */
static void redact_question(Redactor *redactor, Gathered *item)
{
    GPtrArray *strings = item->question.strings;
    for (guint i = 0; i < strings->len; i += 2) {
        if (!g_strv_contains((const char *[]){"event", "outcome", "row", NULL}, strings->pdata[i]))
            continue;
        Text text = redact_text(redactor, text_of(strings->pdata[i + 1]), false, TEXT(""));
        strings->pdata[i + 1] = (char *)arena_copy(&item->question.arena, text).data;
    }
    GArray *totals = item->answer->totals;
    for (guint i = totals->len; i--;) {
        AnswerTotal total = g_array_index(totals, AnswerTotal, i);
        if (total.value.type == DATUM_TEXT && !g_str_equal(total.name, "since"))
            g_array_remove_index(totals, i);
    }
}

void redact_answers(GArray *gathered, const RedactionRules *rules)
{
    Redactor redactor = {rules, .redacted = MAP_OF(Text), .uses = MAP_OF(uint32_t),
                         .learned = MAP_OF(bool)};
    if (rules->names)
        visit_tables(&redactor, gathered, learn_table);
    visit_tables(&redactor, gathered, rename_rows);
    visit_tables(&redactor, gathered, redact_table);
    for (guint i = 0; i < gathered->len; i++)
        redact_question(&redactor, &g_array_index(gathered, Gathered, i));
    arena_free(&redactor.arena);
    map_free(&redactor.redacted);
    map_free(&redactor.uses);
    map_free(&redactor.learned);
}
