/* Reads the index of predicates, phrases and nouns. */
#include "query/subject/terms.h"

static Statement *select_sheets(JitaiKnowledge *knowledge, int64_t from, int64_t to)
{
    Statement *select = knowledge_statement(
        knowledge, "SELECT last, texts FROM terms WHERE last BETWEEN ? AND ? ORDER BY last");
    BIND(select, INTEGER(from), INTEGER(to));
    return select;
}

/* Appends those terms of the row's sheet that hold `part`. */
static void read_sheet(JitaiKnowledge *knowledge, const Statement *row, Text part, Arena *arena,
                       GArray *terms)
{
    int64_t last = column_integer(row, 0);
    Text texts;
    Text entries;
    bool sound = sheet_unpack(column_text(row, 1), arena, &texts);
    if (sound && !text_find(texts, part))
        return;
    Statement *select = knowledge_statement(knowledge, "SELECT entries FROM terms WHERE last = ?");
    if (!sound || !RUN(select, INTEGER(last)) ||
        !sheet_unpack(column_text(select, 0), arena, &entries) ||
        !sheet_read(term_kind(last), texts, entries, part, terms))
        database_fail_damaged(knowledge->database);
}

static const TermSheet *sheet_of(JitaiKnowledge *knowledge, int64_t id)
{
    Statement *select = knowledge_statement(
        knowledge, "SELECT last FROM terms WHERE last >= ? ORDER BY last LIMIT 1");
    if (!RUN(select, INTEGER(id)))
        return NULL;
    int64_t last = column_integer(select, 0);
    bool added;
    TermSheet *sheet = map_insert(&knowledge->terms.sheets, (uint64_t)last, &added);
    if (added && statement_step(select = select_sheets(knowledge, last, last))) {
        Arena *arena = &knowledge->terms.arena;
        g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(StoredTerm));
        read_sheet(knowledge, select, TEXT(""), arena, terms);
        Text copy = arena_copy(arena, (Text){terms->data, terms->len * sizeof(StoredTerm)});
        *sheet = (TermSheet){(const StoredTerm *)copy.data, terms->len};
    }
    return sheet;
}

static int compare_ids(const void *left, const void *right)
{
    const StoredTerm *a = left;
    const StoredTerm *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

bool term_fetch(JitaiKnowledge *knowledge, int64_t id, StoredTerm *term)
{
    *term = (StoredTerm){id};
    const TermSheet *sheet = sheet_of(knowledge, id);
    const StoredTerm *found =
        sheet && sheet->count ? bsearch(term, sheet->terms, sheet->count, sizeof *term, compare_ids)
                              : NULL;
    if (found)
        *term = *found;
    return found != NULL;
}

void terms_each(JitaiKnowledge *knowledge, TermKind kind, Text part, TermVisitor *visit,
                void *context)
{
    g_auto(Arena) arena = {0};
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(StoredTerm));
    Statement *select = select_sheets(knowledge, term_id(kind, 0), term_id(kind, UINT64_MAX));
    for (; statement_step(select); arena_reset(&arena)) {
        read_sheet(knowledge, select, part, &arena, g_array_set_size(terms, 0));
        for (guint i = 0; i < terms->len; i++)
            visit(context, &g_array_index(terms, StoredTerm, i));
    }
}

GArray *terms_all(JitaiKnowledge *knowledge, TermKind kind, Arena *arena)
{
    GArray *terms = g_array_new(FALSE, FALSE, sizeof(StoredTerm));
    Statement *select = select_sheets(knowledge, term_id(kind, 0), term_id(kind, UINT64_MAX));
    while (statement_step(select))
        read_sheet(knowledge, select, TEXT(""), arena, terms);
    return terms;
}

void term_add_postings(const StoredTerm *term, GArray *postings)
{
    ByteReader in = {term->postings};
    for (Posting posting = 0; posting_read(&in, &posting);)
        g_array_append_val(postings, posting);
}

static int compare_spellings(const void *left, const void *right)
{
    const CountedText *a = left;
    const CountedText *b = right;
    if (a->documents != b->documents)
        return a->documents > b->documents ? -1 : 1;
    return text_compare(a->text, b->text);
}

void counted_texts_sort(GArray *spellings)
{
    g_array_sort(spellings, compare_spellings);
}
