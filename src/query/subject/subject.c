/* What a question is about. */
#include "query/subject/subject.h"

#include "query/pairs/details.h"

Subject *subject_create(JitaiKnowledge *knowledge, Text label)
{
    Subject *subject = g_rc_box_new0(Subject);
    subject->knowledge = knowledge;
    subject->label = arena_copy(&subject->arena, label);
    subject->wordings = g_array_new(FALSE, FALSE, sizeof(CountedText));
    subject->missing = g_array_new(FALSE, FALSE, sizeof(Text));
    subject->events = MAP_OF(EventFit);
    subject->terms = MAP_OF(bool);
    subject->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    subject->documents = document_set_create(knowledge->document_count);
    return subject;
}

static void subject_clear(void *pointer)
{
    Subject *subject = pointer;
    g_array_unref(subject->missing);
    g_array_unref(subject->wordings);
    map_free(&subject->events);
    map_free(&subject->terms);
    g_array_unref(subject->postings);
    g_free(subject->documents);
    arena_free(&subject->arena);
}

void subject_release(Subject *subject)
{
    g_rc_box_release_full(subject, subject_clear);
}

/* After 墜落する, the noun 墜落 needs no mention. */
static void add_wording(Subject *subject, CountedText wording)
{
    for (guint i = 0; i < subject->wordings->len; i++) {
        if (text_starts_with(g_array_index(subject->wordings, CountedText, i).text, wording.text))
            return;
    }
    g_array_append_val(subject->wordings, wording);
}

void subject_settle(Subject *subject)
{
    g_free(subject->documents);
    subject->documents = document_set_create(subject->knowledge->document_count);
    postings_settle(subject->postings);
    for (guint i = 0; i < subject->postings->len; i++)
        document_set_add(subject->documents,
                         posting_document(g_array_index(subject->postings, Posting, i)));
}

void subject_note_fit(Subject *subject, uint32_t event, EventFit fit)
{
    EventFit *known = map_insert(&subject->events, event, NULL);
    *known = MAX(*known, fit);
}

/* Whether any stored event fits the phrase wholly. */
static bool fit_events(Subject *subject, const WidePhrase *wide)
{
    const Phrase *phrase = &wide->phrase;
    g_auto(Arena) arena = {0};
    uint32_t count;
    const PairEvent *events = events_of_form(subject->knowledge, phrase->form_key, &arena, &count);
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        Phrase stored = phrase->item_count
                            ? pair_event_phrase(subject->knowledge, &events[i], &arena)
                            : *phrase;
        Phrase wording;
        bool whole = wide_phrase_fits(wide, &stored, &wording);
        subject_note_fit(subject, events[i].id, whole ? FIT_WHOLE : FIT_PREDICATE);
        any |= whole;
    }
    return any;
}

/* How the sentences that were found word an event. */
typedef struct {
    Subject *subject;
    Text form;    /* the commonest spelling */
    Map wordings; /* by the key of a phrase, a CountedText */
} Census;

static Text print_wording(const Census *census, Phrase wording)
{
    g_autoptr(GString) text = g_string_new(NULL);
    wording.form = census->form;
    phrase_print(&wording, phrase_all_items(&wording), text);
    return arena_copy(&census->subject->arena, text_of_buffer(text));
}

static void note_sentence(void *context, const Phrase *wording, Posting posting)
{
    Census *census = context;
    CountedText *spelling =
        map_insert(&census->wordings, phrase_key(wording, phrase_all_items(wording)), NULL);
    if (!spelling->documents++)
        spelling->text = print_wording(census, *wording);
    g_array_append_val(census->subject->postings, posting);
}

static bool has_compounds(const WidePhrase *wide)
{
    bool any = false;
    for (uint32_t i = 0; i < wide->phrase.item_count; i++)
        any |= wide->nouns[i].count > 1;
    return any;
}

bool subject_add_wide_event(Subject *subject, const WidePhrase *wide)
{
    JitaiKnowledge *knowledge = subject->knowledge;
    const Phrase *phrase = &wide->phrase;
    g_autoptr(GPtrArray) found = postings_find(knowledge, phrase, 1);
    const GArray *postings = found->pdata[0];
    StoredTerm form;
    bool indexed = term_fetch(knowledge, term_id(TERM_FORM, phrase->form_key), &form);
    Census census = {subject, indexed ? form.text : phrase->form, MAP_OF(CountedText)};
    if (has_compounds(wide))
        postings_each_compound(knowledge, wide, postings, note_sentence, &census);
    bool known = fit_events(subject, wide) || postings->len || census.wordings.count;
    if (known) {
        map_insert(&subject->terms, (uint64_t)form.id, NULL);
        if (postings->len || !census.wordings.count)
            add_wording(subject, (CountedText){print_wording(&census, *phrase), postings->len});
        for (uint32_t i = 0; i < census.wordings.count; i++)
            add_wording(subject, *(CountedText *)map_value_at(&census.wordings, i));
        g_array_append_vals(subject->postings, postings->data, postings->len);
        subject_settle(subject);
    }
    map_free(&census.wordings);
    return known;
}

bool subject_add_event(Subject *subject, const Phrase *phrase)
{
    return subject_add_wide_event(subject, &(WidePhrase){*phrase});
}

bool subject_add_printed(Subject *subject, Text text)
{
    g_auto(Arena) arena = {0};
    uint32_t count;
    const PairEvent *events = events_printed_as(subject->knowledge, text, &arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        Phrase phrase = pair_event_phrase(subject->knowledge, &events[i], &arena);
        subject_add_event(subject, &phrase);
    }
    return count > 0;
}

/* Whether a stored event has the term as its predicate or, if it is a noun, as an argument. */
static bool fit_term(Subject *subject, int64_t id)
{
    Statement *select = knowledge_statement(
        subject->knowledge,
        "SELECT id FROM events WHERE form_key BETWEEN ?1 AND ?1 + 7 "
        "UNION ALL SELECT event FROM arguments WHERE ?2 AND noun_key BETWEEN ?1 AND ?1 + 7");
    bool any = false;
    for (BIND(select, INTEGER(term_least_key(id)), INTEGER(term_kind(id) == TERM_NOUN));
         statement_step(select); any = true)
        subject_note_fit(subject, (uint32_t)column_integer(select, 0), FIT_WHOLE);
    return any;
}

bool subject_add_terms(Subject *subject, const StoredTerm *terms, size_t count)
{
    bool any = false;
    for (const StoredTerm *term = terms; term < terms + count; term++) {
        bool known =
            map_find(&subject->terms, (uint64_t)term->id) && term_kind(term->id) == TERM_NOUN;
        if (!known && !fit_term(subject, term->id) && !term->documents)
            continue;
        any = true;
        subject->has_noun |= term_kind(term->id) == TERM_NOUN;
        map_insert(&subject->terms, (uint64_t)term->id, NULL);
        if (!known && term->documents) {
            CountedText wording = {arena_copy(&subject->arena, term->text), term->documents};
            g_array_append_val(subject->wordings, wording);
            term_add_postings(term, subject->postings);
        }
    }
    subject_settle(subject);
    return any;
}

EventFit subject_fit(const Subject *subject, uint32_t event)
{
    const EventFit *fit = map_find(&subject->events, event);
    return fit ? *fit : FIT_NONE;
}

bool subject_in_sentence(const Subject *subject, uint32_t document, uint32_t sentence)
{
    return document_set_has(subject->documents, document) &&
           postings_have(subject->postings, posting_of(document, sentence));
}
