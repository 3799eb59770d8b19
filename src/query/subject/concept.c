/* Widens a typed event to its whole concept. */
#include "query/subject/concept.h"

#include "base/hash.h"
#include "concepts/concept.h"
#include "concepts/gist.h"
#include "query/stories.h"

typedef struct {
    Subject *subject;
    Stories *stories;
    const Codebook *codebook;
    Map typed;  /* the keys of the alternatives */
    Map states; /* the keys of what happens in the concept's wordings */
} Widening;

static uint64_t head_key(const Gist *gist)
{
    return gist->count ? hash_join(gist_head(gist).term, gist_head(gist).denied) : 0;
}

static uint64_t state_key(const Widening *widening, Text text)
{
    return head_key(stories_gist(widening->stories, text));
}

static void add_state(Widening *widening, Text text)
{
    uint64_t key = state_key(widening, text);
    if (key)
        map_insert(&widening->states, key, NULL);
}

static bool has_state(const Widening *widening, Text text)
{
    return map_find(&widening->states, state_key(widening, text));
}

/* The side of the sentence that tells the event; else the document as a whole. */
static Spot spot_of(const Widening *widening, Posting posting)
{
    Spot spot = {posting_document(posting)};
    uint32_t count = stories_side_count(widening->stories, spot.document);
    for (; spot.side < count; spot.side++) {
        if (stories_sentence(widening->stories, spot) == posting_sentence(posting) &&
            has_state(widening, stories_wording(widening->stories, spot)))
            return spot;
    }
    return (Spot){spot.document, NO_SIDE};
}

/* Adds to the match a spot in each document that only the index found. */
static void add_indexed_spots(const Widening *widening)
{
    Subject *subject = widening->subject;
    Match *match = &subject->match;
    Spot *spots = ARENA_NEW(&subject->arena, Spot, match->spot_count + subject->postings->len);
    uint32_t count = 0;
    const Spot *next = match->spots;
    const Spot *end = match->spots + match->spot_count;
    for (guint i = 0; i < subject->postings->len; i++) {
        Posting posting = g_array_index(subject->postings, Posting, i);
        while (next < end && next->document <= posting_document(posting))
            spots[count++] = *next++;
        if (count && spots[count - 1].document == posting_document(posting))
            continue;
        Spot spot = spot_of(widening, posting);
        Text wording = stories_wording(widening->stories, spot);
        if (!wording.size || concept_of(widening->codebook, TEXT(""), wording).key)
            spots[count++] = spot;
    }
    while (next < end)
        spots[count++] = *next++;
    match->spots = spots;
    match->spot_count = count;
}

/* Of a noun's match, only the spots where it is what happens: エンスト, but not 脚立が倒れる. */
static void add_postings(const Widening *widening, const Match *match)
{
    Subject *subject = widening->subject;
    for (const Spot *spot = match->spots; spot < match->spots + match->spot_count; spot++) {
        if (subject->has_noun && !has_state(widening, stories_wording(widening->stories, *spot)))
            continue;
        Posting posting = posting_of(spot->document, stories_sentence(widening->stories, *spot));
        g_array_append_val(subject->postings, posting);
    }
}

/* A pair that is named by the event has one count, whoever asks: all its places tell the event. */
static void add_places(Subject *subject, uint32_t event)
{
    Statement *select = knowledge_statement(
        subject->knowledge, "SELECT places, 0 FROM pairs WHERE first = ?1 "
                            "UNION ALL SELECT places, 1 FROM pairs WHERE second = ?1");
    for (BIND(select, INTEGER(event)); statement_step(select);) {
        Place place;
        for (ByteReader in = {column_text(select, 0)}; place_read(&in, &place);) {
            Posting posting =
                posting_of(place.document, place.sentences[column_integer(select, 1)]);
            if (place.document < subject->knowledge->document_count)
                g_array_append_val(subject->postings, posting);
        }
    }
}

/* Where a stored event only shares its state, the sentences will tell which places are meant. */
static void fit_stored_events(const Widening *widening)
{
    Subject *subject = widening->subject;
    Statement *select = knowledge_statement(subject->knowledge, "SELECT id, text FROM events");
    while (statement_step(select)) {
        uint32_t event = (uint32_t)column_integer(select, 0);
        const Gist *gist = stories_gist(widening->stories, column_text(select, 1));
        bool is_typed = map_find(&widening->typed, gist_key(gist));
        if (is_typed || map_find(&widening->states, head_key(gist)))
            subject_note_fit(subject, event, is_typed ? FIT_WHOLE : FIT_PREDICATE);
        if (is_typed || (!subject->has_noun && subject_fit(subject, event) == FIT_WHOLE))
            add_places(subject, event);
    }
}

static void note_form(void *context, const StoredTerm *term)
{
    const Widening *widening = context;
    if (term->documents > 1 && has_state(widening, term->text))
        map_insert(&widening->subject->terms, (uint64_t)term->id, NULL);
}

static void drop_known(const Widening *widening)
{
    GArray *missing = widening->subject->missing;
    for (guint i = missing->len; i--;) {
        g_auto(Arena) arena = {0};
        Text wording = g_array_index(missing, Text, i);
        if (stories_match(widening->stories, widening->codebook, wording, &arena).spot_count)
            g_array_remove_index(missing, i);
    }
}

static void note_keys(Widening *widening, char **wordings)
{
    const Subject *subject = widening->subject;
    for (char **wording = wordings; *wording; wording++) {
        Gist gist = gist_of(TEXT(""), text_of(*wording));
        if (gist.count)
            map_insert(&widening->typed, gist_key(&gist), NULL);
        add_state(widening, text_of(*wording));
    }
    for (guint i = 0; i < subject->wordings->len && !subject->has_noun; i++)
        add_state(widening, g_array_index(subject->wordings, CountedText, i).text);
    for (uint32_t i = 0; i < subject->match.wording_count && !subject->has_noun; i++)
        add_state(widening, subject->match.wordings[i].text);
}

void subject_take_concept(Subject *subject, char **wordings, SubjectUse use)
{
    JitaiKnowledge *knowledge = subject->knowledge;
    bool by_concept = knowledge->has_records && knowledge->settings.method == JITAI_METHOD_EVIDENCE;
    if (use == SUBJECT_OF_PAIRS && !by_concept) /* the paper's methods stay on wordings */
        return;
    Widening widening = {subject, knowledge_stories(knowledge), knowledge_codebook(knowledge),
                         MAP_OF(bool), MAP_OF(bool)};
    if (knowledge_failed(knowledge))
        return;
    subject->match =
        stories_match(widening.stories, widening.codebook, subject->typed, &subject->arena);
    if (subject->match.spot_count)
        drop_known(&widening);
    note_keys(&widening, wordings);
    uint32_t indexed = subject->documents->count;
    if (by_concept)
        fit_stored_events(&widening);
    if (use == SUBJECT_OF_PAIRS) {
        add_postings(&widening, &subject->match);
        terms_each(knowledge, TERM_FORM, TEXT(""), note_form, &widening);
    }
    subject_settle(subject);
    subject->is_widened = subject->documents->count > indexed;
    if (use == SUBJECT_OF_ROWS && !subject->has_noun)
        add_indexed_spots(&widening);
    map_free(&widening.typed);
    map_free(&widening.states);
}
