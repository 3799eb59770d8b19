/* Scenarios: chains of pairs, and the reports that tell all of one. */
#include "query/pairs/chains.h"

#include "query/listing.h"
#include "query/topics/topics.h"

static const AnswerColumn arrow_members[] = {{"rank"},     {"first"}, {"second"},
                                             {"relation"}, {"score"}, {"documents"}};

static const AnswerColumn columns[] = {
    {"chain", ""},
    {"events", .only = FOR_JSON},
    {"links", .only = FOR_ROWS},
    {"score"},
    {"documents", N_("reports with every step"), STYLE_DETAIL},
    {"links", .only = FOR_JSON, .members = arrow_members},
    {"evidence", "", STYLE_DETAIL, .quotes = QUOTES_LIST},
};

static Datum chain_name(const Chain *chain, Arena *arena)
{
    Text text = chain_event(chain, 0);
    for (uint32_t step = 1; step <= chain->arrow_count; step++)
        text = arena_join(arena, arena_join(arena, text, TEXT(" → ")), chain_event(chain, step));
    return datum_text(text);
}

static Datum arrow_datum(JitaiAnswer *answer, const StoredPair *pair)
{
    return ANSWER_RECORD(
        answer, datum_integer(pair->rank), answer_text(answer, pair->events[0].text),
        answer_text(answer, pair->events[1].text), answer_text(answer, pair->relation),
        datum_real(pair->score), datum_integer(pair->documents));
}

static void add_chain(Inquiry *inquiry, const Chain *chain, AnswerTable *table)
{
    JitaiAnswer *answer = inquiry->answer;
    Datum events;
    Datum *items = answer_list(answer, chain->arrow_count + 1, &events);
    for (uint32_t step = 0; step <= chain->arrow_count; step++)
        items[step] = answer_text(answer, chain_event(chain, step));
    Datum arrows;
    items = answer_list(answer, chain->arrow_count, &arrows);
    for (uint32_t i = 0; i < chain->arrow_count; i++)
        items[i] = arrow_datum(answer, chain->arrows[i]);
    ANSWER_ROW(table, chain_name(chain, &answer->arena), events, datum_integer(chain->arrow_count),
               datum_real(chain->score), datum_integer(chain->documents.count), arrows,
               quote_place(&inquiry->quoter, chain_place(chain, 0)));
}

static void list_documents(Inquiry *inquiry, const Chain *chains, uint32_t count)
{
    static const AnswerColumn chain_column = {"chain", "", STYLE_DETAIL};
    inquiry->filter.top = 0; /* it has chosen the chains */
    DocumentListing listing = listing_open(inquiry, &chain_column, 1);
    for (const Chain *chain = chains; chain < chains + count; chain++) {
        Datum name = chain_name(chain, &inquiry->answer->arena);
        const char *row = inquiry->question->row ? *inquiry->question->row : NULL;
        if (row && !text_equal(text_of(row), datum_as_text(name)))
            continue;
        for (uint32_t i = 0; i < chain->documents.count; i++) {
            if (listing_admits(&listing))
                listing_add(&listing, (QuoteOrder){locate_place, chain_place(chain, i)}, &name);
        }
    }
}

void answer_chains(Inquiry *inquiry)
{
    uint32_t count;
    const Chain *chains = chains_find(inquiry->knowledge, inquiry->subject, inquiry->bearing,
                                      &inquiry->filter, inquiry->arena, &count);
    if (inquiry->question->documents) {
        list_documents(inquiry, chains, count);
    } else {
        AnswerTable *table = ANSWER_TABLE(inquiry->answer, "chains", FOR_ALL, columns);
        table->as_paragraphs = true;
        for (uint32_t i = 0; i < count; i++)
            add_chain(inquiry, &chains[i], table);
    }
    if (!count && (!inquiry->subject || subject_is_known(inquiry->subject)))
        answer_note(inquiry->answer, "No pair matches, so there is no chain.");
}
