/* The documents asked about, each with the pairs that it holds. */
#include "query/listing.h"
#include "query/pairs/details.h"
#include "query/topics/topics.h"

static const AnswerColumn pairs_column = {"pairs", "", STYLE_DETAIL};

static void destroy_text(void *text)
{
    g_string_free(text, TRUE);
}

/* By document, a GString that names the pairs of the subject that it holds. */
static GHashTable *name_pairs(const Inquiry *inquiry)
{
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, destroy_text);
    if (!inquiry->subject)
        return lists;
    g_autoptr(Neighbours) neighbours = inquiry_neighbours(inquiry);
    for (guint i = 0; i < neighbours->list->len; i++) {
        const StoredPair *pair = &g_array_index(neighbours->list, Neighbour, i).matching;
        DocumentList documents = pair_documents(pair, &neighbours->arena);
        for (uint32_t k = 0; k < documents.count; k++) {
            GString *list = g_hash_table_lookup(lists, GUINT_TO_POINTER(documents.ids[k]));
            if (!list)
                g_hash_table_insert(lists, GUINT_TO_POINTER(documents.ids[k]),
                                    list = g_string_new(NULL));
            g_string_append_printf(list, "%s%.*s → %.*s", list->len ? "; " : "",
                                   TEXT_ARGS(pair->events[0].text),
                                   TEXT_ARGS(pair->events[1].text));
        }
    }
    return lists;
}

/* With the pair's clearest place in each marked. */
static void list_row(const Inquiry *inquiry, const DocumentSet *documents)
{
    StoredPair pair = inquiry_row_pair(inquiry);
    uint32_t count;
    Place *places = pair_clearest_places(&pair, UINT32_MAX, inquiry->arena, &count);
    qsort(places, count, sizeof *places, compare_numbers); /* a place starts with its document */
    Datum name =
        datum_text(arena_printf(&inquiry->answer->arena, "%.*s → %.*s",
                                TEXT_ARGS(pair.events[0].text), TEXT_ARGS(pair.events[1].text)));
    DocumentListing listing = listing_open(inquiry, &pairs_column, 1);
    for (uint32_t i = 0; i < count; i++) {
        if (document_set_has(documents, places[i].document) && listing_admits(&listing))
            listing_add(&listing, (QuoteOrder){locate_place, places[i]}, &name);
    }
}

void answer_documents(Inquiry *inquiry)
{
    g_autoptr(DocumentSet) documents = inquiry_documents(inquiry);
    note_subject(inquiry, documents);
    if (has_items(inquiry->question->row)) {
        list_row(inquiry, documents);
        return;
    }
    g_autoptr(GHashTable) lists = name_pairs(inquiry);
    DocumentListing listing = listing_open_plain(inquiry, &pairs_column, inquiry->subject != NULL);
    FOR_EACH_DOCUMENT (document, documents) {
        if (!listing_admits(&listing))
            continue;
        const GString *list = g_hash_table_lookup(lists, GUINT_TO_POINTER(document));
        Datum pairs = list ? answer_text(inquiry->answer, text_of_buffer(list)) : NO_DATUM;
        listing_add(&listing, (QuoteOrder){.place = {document}}, &pairs);
    }
}
