/* Finds the sentences that report an event. */
#include "query/subject/postings.h"

#include "base/hash.h"

/* A sentence that has a phrase's words, though perhaps not in one event. */
typedef struct {
    Posting posting;
    uint32_t phrase;
} Doubt;

bool postings_have(const GArray *postings, Posting posting)
{
    guint low = 0;
    for (guint high = postings->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(postings, Posting, middle) < posting)
            low = middle + 1;
        else
            high = middle;
    }
    return low < postings->len && g_array_index(postings, Posting, low) == posting;
}

/* Both lists ascend. */
static void keep_shared(GArray *postings, const StoredTerm *term)
{
    Posting *all = (Posting *)postings->data;
    guint kept = 0;
    guint at = 0;
    ByteReader in = {term->postings};
    for (Posting other = 0; at < postings->len && posting_read(&in, &other);) {
        while (at < postings->len && all[at] < other)
            at++;
        if (at < postings->len && all[at] == other)
            all[kept++] = all[at++];
    }
    g_array_set_size(postings, kept);
}

/* The sentences that the index allows. True if all of them are sure to report the phrase. */
static bool find_candidates(JitaiKnowledge *knowledge, const Phrase *phrase, GArray *postings)
{
    StoredTerm term;
    g_array_set_size(postings, 0);
    if (term_fetch(knowledge, term_id(TERM_FORM, phrase->form_key), &term))
        term_add_postings(&term, postings);
    /* Where nouns are kept as written, some are not in the index: これ, 5m. */
    bool all_indexed = settings_style(&knowledge->settings) == NOUNS_GENERAL;
    bool certain = phrase->item_count <= 1;
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        bool exact =
            term_fetch(knowledge, term_id(TERM_PHRASE, phrase_key(phrase, 1U << i)), &term);
        if (exact || term_fetch(knowledge, term_id(TERM_NOUN, phrase->items[i].noun_key), &term) ||
            all_indexed)
            keep_shared(postings, &term);
        certain &= exact;
    }
    return certain;
}

static bool stands_for(const WidePhrase *wide, uint32_t position, const Item *told)
{
    const Item *item = &wide->phrase.items[position];
    return told->key == item->key ||
           (text_equal(told->particle, item->particle) &&
            map_find(&wide->nouns[position], (uint64_t)term_id(TERM_NOUN, told->noun_key)));
}

bool wide_phrase_fits(const WidePhrase *wide, const Phrase *told, Phrase *wording)
{
    if (told->form_key != wide->phrase.form_key)
        return false;
    Subset found = 0;
    for (uint32_t i = 0; i < wide->phrase.item_count; i++) {
        uint32_t at = 0;
        while (at < told->item_count && !stands_for(wide, i, &told->items[at]))
            at++;
        if (at == told->item_count)
            return false;
        found |= 1U << at;
    }
    *wording = phrase_select(told, found);
    return true;
}

static bool is_reported_in(JitaiKnowledge *knowledge, const WidePhrase *wide, Posting posting,
                           Phrase *wording)
{
    const SentenceRecord *record =
        knowledge_sentence(knowledge, posting_document(posting), posting_sentence(posting));
    for (uint32_t i = 0; record && i < record->events.count; i++) {
        Phrase told;
        if (event_is_reported(&record->events.events[i]) &&
            knowledge_phrase(knowledge, &record->events, i, &told) &&
            wide_phrase_fits(wide, &told, wording))
            return true;
    }
    return false;
}

static int compare_doubts(const void *left, const void *right)
{
    Posting a = ((const Doubt *)left)->posting;
    Posting b = ((const Doubt *)right)->posting;
    return (a > b) - (a < b);
}

GPtrArray *postings_find(JitaiKnowledge *knowledge, const Phrase *phrases, uint32_t count)
{
    GPtrArray *found = g_ptr_array_new_full(count, (GDestroyNotify)g_array_unref);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Posting));
    g_autoptr(GArray) doubts = g_array_new(FALSE, FALSE, sizeof(Doubt));
    for (uint32_t i = 0; i < count; i++) {
        GArray *postings = g_array_new(FALSE, FALSE, sizeof(Posting));
        g_ptr_array_add(found, postings);
        if (find_candidates(knowledge, &phrases[i], candidates)) {
            g_array_append_vals(postings, candidates->data, candidates->len);
            continue;
        }
        for (guint k = 0; k < candidates->len; k++)
            g_array_append_val(doubts, ((Doubt){g_array_index(candidates, Posting, k), i}));
    }
    g_array_sort(doubts, compare_doubts);
    for (guint i = 0; i < doubts->len; i++) {
        Doubt doubt = g_array_index(doubts, Doubt, i);
        Phrase wording;
        if (is_reported_in(knowledge, &(WidePhrase){phrases[doubt.phrase]}, doubt.posting,
                           &wording))
            g_array_append_val(found->pdata[doubt.phrase], doubt.posting);
    }
    return found;
}

/* Appends those of `postings` at which the noun stands. */
static void append_shared(const StoredTerm *noun, const GArray *postings, GArray *shared)
{
    ByteReader in = {noun->postings};
    for (Posting posting = 0; posting_read(&in, &posting);) {
        if (postings_have(postings, posting))
            g_array_append_val(shared, posting);
    }
}

/* Visits the sentences of a phrase of one item, worded with this noun. False if it has no term. */
static bool visit_indexed(JitaiKnowledge *knowledge, Phrase wording, const StoredTerm *noun,
                          const GArray *known, WordingVisitor *visit, void *context)
{
    item_set_noun(&wording.items[0], noun->text, hash_text(noun->text));
    StoredTerm term;
    if (!term_fetch(knowledge, term_id(TERM_PHRASE, phrase_key(&wording, 1)), &term))
        return false;
    ByteReader in = {term.postings};
    for (Posting posting = 0; posting_read(&in, &posting);) {
        if (!postings_have(known, posting))
            visit(context, &wording, posting);
    }
    return true;
}

void postings_each_compound(JitaiKnowledge *knowledge, const WidePhrase *wide, const GArray *known,
                            WordingVisitor *visit, void *context)
{
    const Phrase *phrase = &wide->phrase;
    g_autoptr(GArray) doubts = g_array_new(FALSE, FALSE, sizeof(Posting));
    StoredTerm form;
    term_fetch(knowledge, term_id(TERM_FORM, phrase->form_key), &form);
    term_add_postings(&form, doubts);
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        GArray *left = g_array_new(FALSE, FALSE, sizeof(Posting));
        for (uint32_t k = 0; k < wide->nouns[i].count; k++) {
            const StoredTerm *noun = map_value_at(&wide->nouns[i], k);
            bool alone = phrase->item_count == 1;
            if (alone && noun->id == term_id(TERM_NOUN, phrase->items[i].noun_key))
                continue;
            guint before = left->len;
            append_shared(noun, doubts, left);
            if (alone && left->len - before >= FEWEST_PHRASE_DOCUMENTS &&
                visit_indexed(knowledge, *phrase, noun, known, visit, context))
                g_array_set_size(left, before);
        }
        postings_settle(left);
        g_array_unref(doubts);
        doubts = left;
    }
    for (guint i = 0; i < doubts->len; i++) {
        Posting posting = g_array_index(doubts, Posting, i);
        Phrase wording;
        if (!postings_have(known, posting) && is_reported_in(knowledge, wide, posting, &wording))
            visit(context, &wording, posting);
    }
}
