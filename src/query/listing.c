/* Lists documents with their own columns. */
#include "query/listing.h"

#include "base/cut.h"
#include "query/summary.h"

static const AnswerColumn span_members[] = {{"begin"}, {"end"}};
static const AnswerColumn part_members[] = {{"column"}, {"role"}, {"begin"}, {"end"}};

enum {
    CLOSING_SOURCE,
    CLOSING_TEXT,
    CLOSING_PARTS,
    CLOSING_SPANS,
    CLOSING_COUNT = CLOSING_SPANS + 2,
};

static const AnswerColumn closing[CLOSING_COUNT] = {
    {"source"},
    {"text", .only = FOR_JSON},
    {"parts", .only = FOR_JSON, .members = part_members},
    {"cause_span", .only = FOR_JSON, .members = span_members},
    {"effect_span", .only = FOR_JSON, .members = span_members},
};

static bool is_taken(const AnswerTable *table, Text name)
{
    bool taken = false;
    for (uint32_t i = 0; i < table->column_count; i++)
        taken |= table->columns[i].name && text_equal(text_of(table->columns[i].name), name);
    return taken;
}

/* A name that is taken gets an underscore: text_. */
static const char *free_name(const DocumentListing *listing, Text name)
{
    Arena *arena = &listing->inquiry->answer->arena;
    name = arena_copy(arena, valid_text(name, arena));
    while (is_taken(listing->table, name))
        name = arena_join(arena, name, TEXT("_"));
    return name.data;
}

static void insert(DocumentListing *listing, uint32_t at, AnswerColumn column)
{
    column.name = free_name(listing, text_of(column.name));
    answer_insert_column(listing->inquiry->answer, listing->table, at, column);
}

static void insert_fields(DocumentListing *listing, uint32_t at)
{
    const Inquiry *inquiry = listing->inquiry;
    listing->fields =
        fields_list(inquiry->knowledge, &inquiry->answer->arena, &listing->field_count);
    for (uint32_t i = 0; i < listing->field_count; i++) {
        const char *name = listing->fields[i].name.data;
        insert(listing, at + i, (AnswerColumn){name, name, .verbatim = true});
    }
    listing->first_text = at + listing->field_count;
}

/* Its place among the text's columns, to which it is added if it is new. */
static uint32_t text_column(DocumentListing *listing, Text name)
{
    uint32_t at = 0;
    while (at < listing->text_count && !text_equal(listing->text_columns[at], name))
        at++;
    if (at < listing->text_count)
        return at;
    Arena *arena = &listing->inquiry->answer->arena;
    Text *names = ARENA_NEW(arena, Text, ++listing->text_count);
    for (uint32_t i = 0; i < at; i++)
        names[i] = listing->text_columns[i];
    names[at] = arena_copy(arena, name);
    listing->text_columns = names;
    /* No format has both this column and JSON's "text", so they may share that name. */
    bool is_text = !name.size || text_equal(name, TEXT("text"));
    AnswerColumn column = {is_text ? "text" : free_name(listing, name),
                           is_text ? "" : names[at].data, STYLE_DETAIL, .only = FOR_ROWS,
                           .verbatim = !is_text};
    answer_insert_column(listing->inquiry->answer, listing->table, listing->first_text + at,
                         column);
    return at;
}

static DocumentListing start_listing(const Inquiry *inquiry, uint32_t own_count)
{
    AnswerTable *table =
        answer_add_table(inquiry->answer, "documents", FOR_ALL, &(AnswerColumn){NULL, ""}, 1);
    table->as_paragraphs = true;
    return (DocumentListing){inquiry, table, .own_count = own_count};
}

static void append(DocumentListing *listing, const AnswerColumn *columns, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        insert(listing, listing->table->column_count, columns[i]);
}

DocumentListing listing_open(const Inquiry *inquiry, const AnswerColumn *own, uint32_t own_count)
{
    DocumentListing listing = start_listing(inquiry, own_count);
    listing.table->columns[0].name = "document";
    append(&listing, own, own_count);
    append(&listing, closing, CLOSING_COUNT);
    insert_fields(&listing, 1 + own_count);
    for (Text names = sources_text_column(inquiry->knowledge, inquiry->arena); names.size;)
        text_column(&listing, text_cut(&names, '+'));
    return listing;
}

DocumentListing listing_open_plain(const Inquiry *inquiry, const AnswerColumn *own,
                                   uint32_t own_count)
{
    DocumentListing listing = start_listing(inquiry, own_count);
    listing.is_plain = true;
    insert_fields(&listing, 1);
    Text text = sources_text_column(inquiry->knowledge, inquiry->arena);
    append(&listing,
           &(AnswerColumn){text.size ? text.data : "text", "", STYLE_DETAIL,
                           .verbatim = text.size > 0},
           1);
    const char *name = free_name(&listing, TEXT("document"));
    listing.table->columns[0].name = name;
    append(&listing, own, own_count);
    return listing;
}

bool listing_admits(DocumentListing *listing)
{
    return listing->table->found++ >= listing->inquiry->question->skip &&
           answer_row_count(listing->table) < inquiry_top(listing->inquiry, UINT32_MAX) &&
           !knowledge_failed(listing->inquiry->knowledge);
}

static Datum characters_to(Text text, uint32_t offset)
{
    return datum_integer(code_points_before(&(CodePoints){text}, offset));
}

static void fill_closing(const DocumentListing *listing, const DocumentRecord *record, Text text,
                         const QuoteOrder *order, Datum *cells)
{
    static const char *const roles[PART_ROLE_COUNT] = {"text", "cause", "measure"};
    JitaiKnowledge *knowledge = listing->inquiry->knowledge;
    JitaiAnswer *answer = listing->inquiry->answer;
    cells[CLOSING_SOURCE] =
        datum_text(knowledge_source(knowledge, order->place.document, &answer->arena));
    cells[CLOSING_TEXT] = datum_exact_text(text);
    Datum *parts = answer_list(answer, record->part_count, &cells[CLOSING_PARTS]);
    for (uint32_t i = 0; i < record->part_count; i++) {
        const Part *part = &record->parts[i];
        parts[i] = ANSWER_RECORD(answer, answer_text(answer, part->column),
                                 datum_string(roles[part->role]), characters_to(text, part->begin),
                                 characters_to(text, part->end));
    }
    ByteRange marks[2] = {0};
    if (order->locate && !order->locate(knowledge, record, order, marks))
        database_fail_damaged(knowledge->database);
    for (int i = 0; i < 2; i++) {
        if (marks[i].begin < marks[i].end)
            cells[CLOSING_SPANS + i] = ANSWER_RECORD(answer, characters_to(text, marks[i].begin),
                                                     characters_to(text, marks[i].end));
    }
}

static void fill_texts(DocumentListing *listing, const DocumentRecord *record, Text text,
                       Datum *cells)
{
    for (const Part *part = record->parts; part < record->parts + record->part_count; part++) {
        Datum *cell = &cells[text_column(listing, part->column)];
        Text earlier = datum_as_text(*cell);
        Text slice = part_slice(part, text);
        *cell =
            datum_text(earlier.size ? arena_printf(&listing->inquiry->answer->arena, "%.*s\n\n%.*s",
                                                   TEXT_ARGS(earlier), TEXT_ARGS(slice))
                                    : slice);
    }
}

void listing_add(DocumentListing *listing, QuoteOrder marks, const Datum *own)
{
    JitaiKnowledge *knowledge = listing->inquiry->knowledge;
    Arena *arena = &listing->inquiry->answer->arena;
    uint32_t document = marks.place.document;
    const DocumentRecord *record = knowledge_document(knowledge, document);
    if (!record)
        return;
    for (uint32_t i = 0; !listing->is_plain && i < record->part_count; i++)
        text_column(listing, record->parts[i].column);
    g_autofree Datum *row = g_new0(Datum, listing->table->column_count);
    row[0] = datum_text(knowledge_name(knowledge, document, arena));
    Datum *texts = row + listing->first_text;
    memcpy(listing->is_plain ? texts + 1 : row + 1, own, listing->own_count * sizeof *own);
    Datum *fields = texts - listing->field_count;
    for (uint32_t i = 0; i < listing->field_count; i++)
        fields[i] = datum_text(fields_value(knowledge, listing->fields[i], document, arena));
    Text text = arena_copy(arena, record->text);
    if (listing->is_plain) {
        *texts = datum_text(text);
    } else {
        fill_texts(listing, record, text, texts);
        fill_closing(listing, record, text, &marks, texts + listing->text_count);
    }
    answer_add_row(listing->table, row);
}
