/* Fills the table `told_links`. */
#include "store/told_links.h"

#include <math.h>

#include "base/bytes.h"

/* In the order of the table's columns: i is an integer, and t a text that is NULL if empty. */
static const char column_types[] = "ititt"
                                   "ttii"
                                   "ttii";

void told_links_pack(GString *out, uint32_t id, const DocumentRecord *document)
{
    const Story *story = &document->story;
    CodePoints counter = {document->text};
    for (const Link *link = story->links; link < story->links + story->link_count; link++) {
        const Side *sides[2] = {&story->sides[link->cause], &story->sides[link->effect]};
        if (sentence_part(document, sides[0]->sentence)->role == PART_MEASURE)
            continue;
        bytes_put_number(out, id);
        bytes_put_text(out, text_of(link_kind_name(link->kind)));
        bytes_put_number(out, (uint64_t)lroundf(link->confidence * CONFIDENCE_STEPS));
        bytes_put_text(out, text_of(modality_name(link->modality)));
        bytes_put_text(out, link->marker);
        for (int i = 0; i < 2; i++) {
            bytes_put_text(out, sides[i]->text);
            bytes_put_text(out, sides[i]->thing.text);
            bytes_put_number(out, code_points_before(&counter, sides[i]->begin));
            bytes_put_number(out, code_points_before(&counter, sides[i]->end));
        }
    }
}

Statement told_links_begin(Database *database)
{
    return statement_prepare(
        database, "INSERT INTO told_links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
}

static Value read_value(ByteReader *in, char type)
{
    if (type == 'i')
        return INTEGER(bytes_get_number(in));
    Text text = bytes_get_text(in);
    return text.size ? STRING(text) : NOTHING;
}

void told_links_insert(Statement *insert, Text packed)
{
    Value values[sizeof column_types - 1];
    for (ByteReader in = {packed}; in.rest.size;) {
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
            values[i] = read_value(&in, column_types[i]);
        statement_bind(insert, values, G_N_ELEMENTS(values));
        statement_step(insert);
    }
}
