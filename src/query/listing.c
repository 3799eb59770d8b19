/* Lists documents with their own columns. */
#include "query/listing.h"

#include "base/intern.h"
#include "query/summary.h"

/* A name that is taken gets an underscore: text_. */
static const char *free_name(Text name, Interner *taken, Arena *arena)
{
    while (interner_find(taken, name))
        name = arena_join(arena, name, TEXT("_"));
    intern(taken, name);
    return arena_copy(arena, valid_text(name, arena)).data;
}

DocumentListing listing_open(const Inquiry *inquiry, const AnswerColumn *own, uint32_t own_count,
                             uint32_t leading)
{
    Arena *arena = &inquiry->answer->arena;
    DocumentListing listing = {inquiry, .leading = leading, .own_count = own_count};
    listing.fields = fields_list(inquiry->knowledge, inquiry->arena, &listing.field_count);
    AnswerColumn *columns = ARENA_NEW(arena, AnswerColumn, listing.field_count + own_count + 2);
    uint32_t count = 1;
    g_auto(Interner) taken = INTERNER_EMPTY;
    columns[0] = (AnswerColumn){leading ? free_name(TEXT("document"), &taken, arena) : NULL, ""};
    for (uint32_t i = 0; i < leading; i++) {
        intern(&taken, text_of(own[i].name));
        columns[count++] = own[i];
    }
    for (uint32_t i = 0; i < listing.field_count; i++) {
        const char *name = free_name(listing.fields[i].name, &taken, arena);
        columns[count++] = (AnswerColumn){name, name};
    }
    Text text = sources_text_column(inquiry->knowledge, arena);
    columns[count++] =
        (AnswerColumn){free_name(text.size ? text : TEXT("text"), &taken, arena), "", STYLE_DETAIL};
    if (!leading)
        columns[0].name = free_name(TEXT("document"), &taken, arena);
    for (uint32_t i = leading; i < own_count; i++) {
        columns[count] = own[i];
        columns[count++].name = free_name(text_of(own[i].name), &taken, arena);
    }
    listing.table = answer_add_table(inquiry->answer, "documents", FOR_ALL, columns, count);
    listing.table->as_paragraphs = true;
    return listing;
}

bool listing_admits(DocumentListing *listing)
{
    return listing->table->found++ >= listing->inquiry->question->skip &&
           answer_row_count(listing->table) < inquiry_top(listing->inquiry, UINT32_MAX) &&
           !knowledge_failed(listing->inquiry->knowledge);
}

void listing_add(DocumentListing *listing, uint32_t document, const Datum *own)
{
    JitaiKnowledge *knowledge = listing->inquiry->knowledge;
    JitaiAnswer *answer = listing->inquiry->answer;
    g_autofree Datum *row = g_new(Datum, listing->table->column_count);
    Datum *cell = row;
    *cell++ = datum_text(knowledge_name(knowledge, document, &answer->arena));
    for (uint32_t i = 0; i < listing->leading; i++)
        *cell++ = own[i];
    for (uint32_t i = 0; i < listing->field_count; i++)
        *cell++ = datum_text(fields_value(knowledge, listing->fields[i], document, &answer->arena));
    const DocumentRecord *record = knowledge_document(knowledge, document);
    *cell++ = record ? answer_text(answer, record->text) : NO_DATUM;
    for (uint32_t i = listing->leading; i < listing->own_count; i++)
        *cell++ = own[i];
    answer_add_row(listing->table, row);
}
