/* Writes a report's source sentences, with their trees and where each pair's events stand. */
#include "base/hash.h"
#include "output/report_groups.h"
#include "query/pairs/details.h"

/* A place that a pair quotes. */
typedef struct {
    uint32_t pair;  /* its position in the report */
    uint32_t order; /* among the pair's quotes */
    Place place;
    const uint64_t *nouns[2]; /* the keys of each event's arguments, in any wording; ended by 0 */
} Quoted;

/* ---- Choosing the places ---- */

static const uint64_t *noun_keys(JitaiKnowledge *knowledge, const StoredPair *pair, int side,
                                 Arena *arena)
{
    uint32_t count;
    const StoredVariant *variants = pair_variants(knowledge, pair, arena, &count);
    uint64_t *keys = ARENA_NEW0(arena, uint64_t, (count + 1) * MOST_ITEMS + 1);
    uint64_t *next = keys;
    for (uint32_t i = 0; i <= count; i++) {
        PairEvent event = i < count ? (PairEvent){variants[i].events[side], variants[i].texts[side]}
                                    : pair->events[side];
        Phrase phrase = pair_event_phrase(knowledge, &event, arena);
        for (uint32_t k = 0; k < phrase.item_count; k++)
            *next++ = phrase.items[k].noun_key;
    }
    return keys;
}

static int compare_documents(const void *left, const void *right)
{
    uint32_t a = ((const Quoted *)left)->place.document;
    uint32_t b = ((const Quoted *)right)->place.document;
    return (a > b) - (a < b);
}

/* Notes the document's groups in `quoted`. True if one that is shown had no quote yet. */
static bool covers_new_group(const Report *report, uint32_t document, Map *quoted)
{
    bool any = false;
    for (uint32_t i = 0; i < report->axis_count; i++) {
        const Grouping *axis = &report->axes[i];
        uint32_t group = document < axis->document_count ? axis->members[document] : NO_GROUP;
        bool added = false;
        if (!axis->dated && group != NO_GROUP && group < axis_shown_end(axis))
            map_insert(quoted, hash_join(i, group), &added);
        any |= added;
    }
    return any;
}

/* The clearest places, and then one from each group that they leave without any. */
static void choose_for_pair(const Report *report, uint32_t position, GArray *all, Arena *arena)
{
    const StoredPair *pair = &report->pairs[position];
    Quoted quoted = {position, .nouns = {noun_keys(report->knowledge, pair, 0, arena),
                                         noun_keys(report->knowledge, pair, 1, arena)}};
    g_auto(Map) groups = MAP_OF(bool);
    uint32_t count;
    const Place *places = pair_clearest_places(pair, report->quotes, arena, &count);
    for (; quoted.order < count; quoted.order++) {
        quoted.place = places[quoted.order];
        covers_new_group(report, quoted.place.document, &groups);
        g_array_append_val(all, quoted);
    }
    for (ByteReader in = {pair->places}; place_read(&in, &quoted.place); quoted.order++) {
        if (covers_new_group(report, quoted.place.document, &groups))
            g_array_append_val(all, quoted);
    }
}

/* An array of Quoted in the order of the corpus, so that each block is unpacked once. */
static GArray *choose_places(const Report *report, Arena *arena)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Quoted));
    for (uint32_t i = 0; i < report->pair_count; i++)
        choose_for_pair(report, i, all, arena);
    g_array_sort(all, compare_documents);
    return all;
}

/* ---- Writing them ---- */

static void write_roles(Data *data, const EventList *events)
{
    data_open_list(data, "roles");
    for (const Event *event = events->events; event < events->events + events->count; event++) {
        for (uint32_t i = 0; i < event->argument_count; i++) {
            if (!event->arguments[i].role.size)
                continue;
            data_open_list(data, NULL);
            data_integer(data, NULL, event->arguments[i].bunsetsu);
            data_integer(data, NULL, event->bunsetsu);
            data_text(data, NULL, event->arguments[i].role);
            data_close_list(data);
        }
    }
    data_close_list(data);
}

static void write_sentence(Data *data, uint32_t number, const SentenceRecord *record)
{
    const Sentence *sentence = &record->sentence;
    const Bunsetsu *end = sentence->bunsetsu + sentence->bunsetsu_count;
    data_open_object(data, NULL);
    data_integer(data, "number", number);
    data_open_list(data, "bunsetsu");
    for (const Bunsetsu *bunsetsu = sentence->bunsetsu; bunsetsu < end; bunsetsu++)
        data_text(data, NULL, text_slice(sentence->text, bunsetsu->begin, bunsetsu->end));
    data_close_list(data);
    data_open_list(data, "heads");
    for (const Bunsetsu *bunsetsu = sentence->bunsetsu; bunsetsu < end; bunsetsu++)
        data_integer(data, NULL, bunsetsu->head);
    data_close_list(data);
    write_roles(data, &record->events);
    data_close_object(data);
}

/* Only those that are quoted, each once. */
static void write_sentences(Data *data, const DocumentRecord *document, const Quoted *first,
                            const Quoted *end)
{
    bool *wanted = g_new0(bool, document->sentence_count);
    for (const Quoted *quoted = first; quoted < end; quoted++)
        wanted[quoted->place.sentences[0]] = wanted[quoted->place.sentences[1]] = true;
    data_open_list(data, "sentences");
    for (uint32_t i = 0; i < document->sentence_count; i++) {
        if (wanted[i])
            write_sentence(data, i, &document->sentences[i]);
    }
    data_close_list(data);
    g_free(wanted);
}

static bool is_among(const Noun *noun, const uint64_t *keys)
{
    for (; *keys; keys++) {
        if (*keys == hash_text(noun->general.key) || *keys == hash_text(noun->word.key))
            return true;
    }
    return false;
}

/* The event's sentence, its predicate, and those of its arguments that the pair names. */
static void write_mark(Data *data, const DocumentRecord *document, const Quoted *quoted, int side)
{
    const EventList *events = &document->sentences[quoted->place.sentences[side]].events;
    const Event *event = &events->events[quoted->place.events[side]];
    data_open_list(data, NULL);
    data_integer(data, NULL, quoted->place.sentences[side]);
    data_integer(data, NULL, event->bunsetsu);
    for (uint32_t i = 0; i < event->argument_count; i++) {
        uint32_t bunsetsu = event->arguments[i].bunsetsu;
        if (is_among(&events->nouns[bunsetsu], quoted->nouns[side]))
            data_integer(data, NULL, bunsetsu);
    }
    data_close_list(data);
}

/* Without a document, it has no marks. */
static void write_quote(Data *data, const DocumentRecord *document, const Quoted *quoted)
{
    data_open_object(data, NULL);
    data_integer(data, "pair", quoted->pair);
    data_integer(data, "order", quoted->order);
    data_open_list(data, "marks");
    for (int side = 0; document && side < 2; side++)
        write_mark(data, document, quoted, side);
    data_close_list(data);
    data_close_object(data);
}

/* A document, with the places from `first` to `end`, which are all in it. */
static void write_source(const Report *report, Data *data, const Quoted *first, const Quoted *end,
                         Arena *arena)
{
    const DocumentRecord *document = NULL;
    for (const Quoted *quoted = first; quoted < end; quoted++) {
        document = knowledge_place(report->knowledge, quoted->place);
        if (!document)
            return;
    }
    Text name = knowledge_name(report->knowledge, first->place.document, arena);
    data_open_object(data, NULL);
    data_text(data, "name", report_source_name(report, name));
    report_membership(report, first->place.document, data);
    write_sentences(data, document, first, end);
    data_open_list(data, "quotes");
    for (const Quoted *quoted = first; quoted < end; quoted++)
        write_quote(data, document, quoted);
    data_close_list(data);
    data_close_object(data);
}

static void write_sources(const Report *report, Data *data, Arena *arena)
{
    g_autoptr(GArray) places = choose_places(report, arena);
    const Quoted *all = (const Quoted *)places->data;
    for (guint first = 0, end = 0; first < places->len; first = end) {
        while (end < places->len && all[end].place.document == all[first].place.document)
            end++;
        write_source(report, data, all + first, all + end, arena);
    }
}

/* ---- A cluster's base, which keeps the text of its evidence but no trees ---- */

static void write_plain_source(const Report *report, Data *data, const Quote *quote,
                               const Quoted *quoted)
{
    data_open_object(data, NULL);
    data_text(data, "name", report_source_name(report, quote->name));
    data_text(data, "text", quote->text);
    data_open_list(data, "quotes");
    write_quote(data, NULL, quoted);
    data_close_list(data);
    data_close_object(data);
}

static void write_plain_sources(const Report *report, Data *data, Arena *arena)
{
    for (uint32_t i = 0; i < report->pair_count; i++) {
        uint32_t count;
        const Quote *quotes =
            pair_stored_quotes(report->knowledge, &report->pairs[i], report->quotes, arena, &count);
        for (uint32_t order = 0; order < count; order++)
            write_plain_source(report, data, &quotes[order], &(Quoted){i, order});
    }
}

void report_evidence(const Report *report, Data *data)
{
    g_auto(Arena) arena = {0};
    data_open_list(data, NULL);
    if (report->quotes && report->knowledge->has_records)
        write_sources(report, data, &arena);
    else if (report->quotes)
        write_plain_sources(report, data, &arena);
    data_close_list(data);
}
