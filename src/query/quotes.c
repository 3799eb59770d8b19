/* Quotes for an answer. */
#include "query/quotes.h"

#include "query/pairs/details.h"

/* In bytes. A longer quote keeps only its marks and what stands around them. */
enum {
    LONGEST_QUOTE = 1500,
    KEPT_BEFORE = 240,
    KEPT_FROM_MARK = 450,
};

static Datum add_order(Quoter *quoter, QuoteOrder order)
{
    order.quote = ARENA_NEW0(&quoter->answer->arena, Quote, 1);
    g_array_append_val(quoter->orders, order);
    return (Datum){DATUM_QUOTE, .quote = order.quote};
}

Datum quote_order(Quoter *quoter, QuoteOrder order)
{
    Datum *item = ARENA_NEW(&quoter->answer->arena, Datum, 1);
    *item = add_order(quoter, order);
    return datum_list(item, 1);
}

Text event_focus(const SentenceRecord *record, uint32_t event)
{
    const Event *source = &record->events.events[event];
    const Bunsetsu *last = &record->sentence.bunsetsu[source->bunsetsu];
    const Bunsetsu *first = last;
    for (uint32_t i = 0; i < source->argument_count; i++)
        first -= first == last && source->arguments[i].bunsetsu + 1 == source->bunsetsu;
    return (Text){record->sentence.text.data + first->begin, last->end - first->begin};
}

/* The side of the story that has this head, or else the event. */
static ByteRange head_range(const DocumentRecord *record, uint32_t sentence, uint32_t head)
{
    const Story *story = &record->story;
    for (const Side *side = story->sides; side < story->sides + story->side_count; side++) {
        if (side->sentence == sentence && side->bunsetsu == head)
            return (ByteRange){side->begin, side->end};
    }
    const SentenceRecord *holder = &record->sentences[sentence];
    const Event *event = event_at(&holder->events, head);
    return event ? record_range(record,
                                event_focus(holder, (uint32_t)(event - holder->events.events)))
                 : (ByteRange){0};
}

bool locate_place(JitaiKnowledge *knowledge, const DocumentRecord *record, const QuoteOrder *order,
                  ByteRange marks[2])
{
    if (!knowledge_place(knowledge, order->place))
        return false;
    for (int i = 0; i < 2; i++)
        marks[i] = head_range(record, order->place.sentences[i], order->place.heads[i]);
    return true;
}

Datum quote_place(Quoter *quoter, Place place)
{
    return quoter->knowledge->has_records ? quote_order(quoter, (QuoteOrder){locate_place, place})
                                          : datum_list(NULL, 0);
}

static size_t character_start(Text text, size_t at)
{
    while (at && at < text.size && !starts_character(text.data[at]))
        at--;
    return MIN(at, text.size);
}

/* Keeps a window on each mark, with … for the rest. */
static void shorten(Quote *quote, Arena *arena)
{
    Text whole = quote->text;
    g_autoptr(GString) kept = g_string_new(NULL);
    size_t taken = 0;
    int early = quote->marks[1].begin < quote->marks[0].begin;
    for (int i = 0; i < 2; i++) {
        ByteRange *mark = &quote->marks[i ^ early];
        size_t begin = character_start(whole, mark->begin - MIN(mark->begin, KEPT_BEFORE));
        size_t end = character_start(whole, (size_t)mark->begin + KEPT_FROM_MARK);
        g_string_append(kept, begin > taken ? "…" : "");
        text_append(kept, text_slice(whole, MAX(begin, taken), end));
        taken = end;
        uint32_t lost = (uint32_t)(end - kept->len);
        *mark = (ByteRange){mark->begin - lost, (uint32_t)MIN(mark->end, end) - lost};
    }
    g_string_append(kept, taken < whole.size ? "…" : "");
    quote->text = arena_copy(arena, text_of_buffer(kept));
}

/* A cluster's base has no documents, only a few sentences of each pair. */
static Datum quote_stored(Quoter *quoter, const StoredPair *pair, uint32_t most)
{
    Arena *arena = &quoter->answer->arena;
    uint32_t count;
    Quote *quotes = pair_stored_quotes(quoter->knowledge, pair, most, arena, &count);
    Datum *items = ARENA_NEW(arena, Datum, count);
    for (uint32_t i = 0; i < count; i++) {
        if (quotes[i].text.size > LONGEST_QUOTE)
            shorten(&quotes[i], arena);
        items[i] = (Datum){DATUM_QUOTE, .quote = &quotes[i]};
    }
    return datum_list(items, count);
}

Datum quote_pair(Quoter *quoter, const StoredPair *pair, uint32_t most)
{
    if (!most)
        return datum_list(NULL, 0);
    if (!quoter->knowledge->has_records)
        return quote_stored(quoter, pair, most);
    g_auto(Arena) arena = {0};
    uint32_t count;
    const Place *places = pair_clearest_places(pair, most, &arena, &count);
    Datum *items = ARENA_NEW(&quoter->answer->arena, Datum, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = add_order(quoter, (QuoteOrder){locate_place, places[i]});
    return datum_list(items, count);
}

/* The sentence that holds the byte at `offset`, or else the last before it. */
static ByteRange sentence_at(const DocumentRecord *record, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = record->sentence_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (record_range(record, record->sentences[middle].sentence.text).begin <= offset)
            low = middle;
        else
            high = middle;
    }
    return record_range(record, record->sentences[low].sentence.text);
}

/* `previous` lends its strings where they are the same. */
static void read_quote(Quoter *quoter, const QuoteOrder *order, const Quote *previous)
{
    Arena *arena = &quoter->answer->arena;
    Quote *quote = order->quote;
    quote->document = order->place.document;
    const DocumentRecord *record = knowledge_document(quoter->knowledge, quote->document);
    if (!record || !record->sentence_count ||
        !order->locate(quoter->knowledge, record, order, quote->marks)) {
        database_fail_damaged(quoter->knowledge->database);
        return;
    }
    ByteRange range = range_union(quote->marks[0], quote->marks[1]);
    ByteRange last = sentence_at(record, MAX(range.end, 1) - 1);
    range = range_union(range, range_union(sentence_at(record, range.begin), last));
    for (ByteRange *mark = quote->marks; mark < quote->marks + 2; mark++) {
        bool empty = mark->begin == mark->end;
        *mark = empty ? (ByteRange){0}
                      : (ByteRange){mark->begin - range.begin, mark->end - range.begin};
    }
    quote->text = text_slice(record->text, range.begin, range.end);
    if (quote->text.size > LONGEST_QUOTE)
        shorten(quote, arena);
    else if (previous && text_equal(previous->text, quote->text))
        quote->text = previous->text;
    else
        quote->text = arena_copy(arena, quote->text);
    quote->name = previous && previous->document == quote->document
                      ? previous->name
                      : knowledge_name(quoter->knowledge, quote->document, arena);
}

static int compare_orders(const void *left, const void *right)
{
    const Place *a = &((const QuoteOrder *)left)->place;
    const Place *b = &((const QuoteOrder *)right)->place;
    int order = compare_numbers(&a->document, &b->document);
    return order ? order : compare_numbers(&a->sentences[0], &b->sentences[0]);
}

void quoter_finish(Quoter *quoter)
{
    g_array_sort(quoter->orders, compare_orders);
    const QuoteOrder *orders = (const QuoteOrder *)quoter->orders->data;
    for (guint i = 0; i < quoter->orders->len && !knowledge_failed(quoter->knowledge); i++)
        read_quote(quoter, &orders[i], i ? orders[i - 1].quote : NULL);
    g_clear_pointer(&quoter->orders, g_array_unref);
}
