/* Reads a wording as an event, then as a noun, then as it is printed, and kana by their sound. */
#include "query/subject/reader.h"

#include "base/hash.h"
#include "concepts/gist.h"
#include "mining/typed.h"
#include "query/subject/compounds.h"
#include "query/subject/concept.h"
#include "query/subject/kana.h"

enum {
    LONGEST_WORDING = 600, /* bytes */
    /* 墜落 means the event, but 価格 the thing, although a few reports make a verb of it. */
    NOUN_MAJORITY = 4,
};

typedef struct {
    Subject *subject;
    Worker *worker;
    Text text;     /* what is looked for in the terms */
    GArray *terms; /* those found */
    Map verdicts;  /* of holds_word, by the characters on either side of the text */
} Lookup;

/* The tagger knows that 東京都 holds no 京都, but takes an unknown run of katakana for one word. */
static bool is_boundary(const Sentence *sentence, size_t at)
{
    for (uint32_t i = 0; i < sentence->morpheme_count; i++) {
        if (sentence->morphemes[i].begin == at)
            return true;
    }
    return at == sentence->text.size || compound_run_continues(sentence->text, at);
}

/* The characters on either side of the word nearly decide it, which spares most of the tagging. */
static bool holds_word(Lookup *lookup, Text compound, size_t begin)
{
    size_t end = begin + lookup->text.size;
    Text word = text_slice(compound, begin, end);
    if (!g_utf8_validate_len(compound.data, compound.size, NULL) ||
        !compound_may_hold(compound, word))
        return false;
    uint64_t before = begin ? g_utf8_get_char(g_utf8_prev_char(word.data)) : 0;
    uint64_t after = end < compound.size ? g_utf8_get_char(compound.data + end) : 0;
    const uint64_t sides[] = {hash_join(before, 0), hash_join(after, 1)};
    Sentence sentence = {0};
    EventList events;
    if ((!map_find(&lookup->verdicts, sides[0]) || !map_find(&lookup->verdicts, sides[1])) &&
        !worker_analyze(lookup->worker, compound, NULL, DEPTH_WORDS, &sentence, &events, NULL))
        return false;
    bool holds = true;
    for (int side = 0; side < 2; side++) {
        bool added;
        bool *verdict = map_insert(&lookup->verdicts, sides[side], &added);
        if (added)
            *verdict = is_boundary(&sentence, side ? end : begin);
        holds &= *verdict;
    }
    return holds;
}

static void keep_term(Lookup *lookup, StoredTerm term)
{
    term.text = arena_copy(&lookup->subject->arena, term.text);
    term.postings = arena_copy(&lookup->subject->arena, term.postings);
    g_array_append_val(lookup->terms, term);
}

static void note_compound(void *lookup, const StoredTerm *term)
{
    const char *word = text_find(term->text, ((Lookup *)lookup)->text);
    if (holds_word(lookup, term->text, (size_t)(word - term->text.data)))
        keep_term(lookup, *term);
}

/* A compound is a kind of its last word: 枠組足場 is a 足場, but 足場板 is not. A fall from
 * 足場の上 is one from the 足場 too. */
static void note_kind(void *context, const StoredTerm *term)
{
    static const char *const positions[] = {"", "上", "の上", "内", "の中"};
    Lookup *lookup = context;
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        Text thing = text_without_end(term->text, text_of(positions[i]));
        if (text_ends_with(thing, lookup->text) &&
            holds_word(lookup, term->text, thing.size - lookup->text.size)) {
            keep_term(lookup, *term);
            return;
        }
    }
}

static void note_equal(void *lookup, const StoredTerm *term)
{
    if (text_equal(term->text, ((Lookup *)lookup)->text))
        keep_term(lookup, *term);
}

static void look_for(Lookup *lookup, TermKind kind, Text text, TermVisitor *note)
{
    lookup->text = text;
    map_clear(&lookup->verdicts);
    terms_each(lookup->subject->knowledge, kind, text, note, lookup);
}

static bool add_found(Lookup *lookup)
{
    GArray *terms = lookup->terms;
    bool added =
        terms->len && subject_add_terms(lookup->subject, (StoredTerm *)terms->data, terms->len);
    g_array_set_size(terms, 0);
    return added;
}

static uint32_t term_documents(JitaiKnowledge *knowledge, TermKind kind, uint64_t key)
{
    StoredTerm term;
    term_fetch(knowledge, term_id(kind, key), &term);
    return term.documents;
}

/* The noun, and the compounds that `note` takes, in its typed spelling and the corpus's. */
static void look_for_noun(Lookup *lookup, Text noun, uint64_t noun_key, TermVisitor *note)
{
    StoredTerm term;
    if (term_fetch(lookup->subject->knowledge, term_id(TERM_NOUN, noun_key), &term) &&
        term.text.size && !text_equal(term.text, noun) &&
        g_utf8_validate_len(term.text.data, term.text.size, NULL))
        look_for(lookup, TERM_NOUN, term.text, note);
    keep_term(lookup, term);
    look_for(lookup, TERM_NOUN, noun, note);
}

static bool add_noun(Lookup *lookup, Text noun, uint64_t noun_key)
{
    look_for_noun(lookup, noun, noun_key, note_compound);
    return add_found(lookup);
}

/* 効かなくなる for 効かない, and 重くなる for 重い. */
static bool read_onset(Lookup *lookup, Phrase *phrase)
{
    Subject *subject = lookup->subject;
    if (!text_ends_with(phrase->form, TEXT("い")))
        return false;
    Text text =
        arena_join(&subject->arena, text_without_end(phrase->form, TEXT("い")), TEXT("くなる"));
    const Lexicon *lexicon = subject->knowledge->lexicon;
    Typed onset;
    if (!read_typed(lookup->worker, text, lexicon->style, &subject->arena, &onset, NULL) ||
        !onset.is_event || !text_equal(onset.phrase.form, text))
        return false;
    phrase->form = onset.phrase.form;
    phrase->form_key = onset.phrase.form_key;
    return lexicon_rewrite(lexicon, phrase);
}

static bool add_phrase(Lookup *lookup, const Phrase *phrase)
{
    WidePhrase wide = {*phrase};
    bool has_predicate = term_documents(lookup->subject->knowledge, TERM_FORM, phrase->form_key);
    for (uint32_t i = 0; i < phrase->item_count && has_predicate; i++) {
        look_for_noun(lookup, phrase->items[i].noun, phrase->items[i].noun_key, note_kind);
        wide.nouns[i] = MAP_OF(StoredTerm);
        for (guint k = 0; k < lookup->terms->len; k++) {
            const StoredTerm *noun = &g_array_index(lookup->terms, StoredTerm, k);
            *(StoredTerm *)map_insert(&wide.nouns[i], (uint64_t)noun->id, NULL) = *noun;
        }
        g_array_set_size(lookup->terms, 0);
    }
    bool found = subject_add_wide_event(lookup->subject, &wide);
    for (uint32_t i = 0; i < phrase->item_count; i++)
        map_free(&wide.nouns[i]);
    return found;
}

/* Whoever asks about a state means its onset too. */
static bool add_event(Lookup *lookup, Phrase phrase)
{
    if (!lexicon_rewrite(lookup->subject->knowledge->lexicon, &phrase))
        return false;
    bool found = add_phrase(lookup, &phrase);
    return (read_onset(lookup, &phrase) && add_phrase(lookup, &phrase)) || found;
}

static bool is_mostly_noun(JitaiKnowledge *knowledge, const Typed *typed)
{
    return term_documents(knowledge, TERM_NOUN, typed->noun_key) >
           (uint64_t)NOUN_MAJORITY * term_documents(knowledge, TERM_FORM, typed->phrase.form_key);
}

static bool add_typed(Lookup *lookup, Text text, Typed typed)
{
    Subject *subject = lookup->subject;
    const Lexicon *lexicon = subject->knowledge->lexicon;
    bool found = typed.is_event && add_event(lookup, typed.phrase);
    /* 墜落しなかった holds a noun too, but does not mean it. */
    if (!typed.noun.size || (typed.is_event && !text_equal(typed.noun, text)))
        return found;
    lexicon_rewrite_noun(lexicon, &typed.noun, &typed.noun_key);
    if (!found || is_mostly_noun(subject->knowledge, &typed))
        return add_noun(lookup, typed.noun, typed.noun_key) || found;
    /* A cause may be written as the noun: 故障により. */
    subject_add_event(subject, &(Phrase){typed.noun, typed.noun_key});
    return true;
}

/* Alone, a wording may be analysed otherwise than it was in its sentences. */
static bool add_as_printed(Lookup *lookup, Text text)
{
    if (subject_add_printed(lookup->subject, text))
        return true;
    look_for(lookup, TERM_FORM, text, note_equal);
    if (!lookup->terms->len)
        look_for(lookup, TERM_NOUN, text, note_equal);
    return add_found(lookup);
}

static bool add_wording(Subject *subject, Worker *worker, Text text, bool *found,
                        JitaiError **error)
{
    JitaiKnowledge *knowledge = subject->knowledge;
    NounStyle style = knowledge->lexicon->style;
    Typed typed;
    if (!read_typed(worker, text, style, &subject->arena, &typed, error))
        return false;
    Text spelled = kana_spelling(knowledge, worker, text, &typed, &subject->arena);
    if (spelled.size && !read_typed(worker, spelled, style, &subject->arena, &typed, error))
        return false;
    text = spelled.size ? spelled : text;
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(StoredTerm));
    Lookup lookup = {subject, worker, text, terms, MAP_OF(bool)};
    /* The analysis leaves out what is in parentheses, and would find 倒れる（脚立） in every fall.
     */
    *found = size_before_aside(text) == text.size && add_typed(&lookup, text, typed);
    *found |= *found ? subject_add_printed(subject, text) : add_as_printed(&lookup, text);
    map_free(&lookup.verdicts);
    return true;
}

static bool load_lexicon(JitaiKnowledge *knowledge, Worker *worker, JitaiError **error)
{
    Settings settings = knowledge->settings;
    settings.lists[LIST_SEEDS] = TEXT("");
    if (!knowledge->lexicon)
        knowledge->lexicon = read_lexicon(worker, &settings, NULL, error);
    return knowledge->lexicon != NULL;
}

JitaiAnalyzer *knowledge_analyzer(JitaiKnowledge *knowledge, JitaiError **error)
{
    if (!knowledge->analyzer)
        knowledge->analyzer = jitai_analyzer_create(&(JitaiAnalyzerOptions){0}, error);
    return knowledge->analyzer;
}

/* Besides |, the / of a joined row separates wordings, and so do the marks in 墜落、転落 and
 * 墜落・転落; but not those in ドラグ・ショベル or バランスを崩し、墜落した. */
static char **split_wordings(const char *typed)
{
    g_autofree char *narrow = g_utf8_normalize(typed, -1, G_NORMALIZE_NFKC);
    bool is_list = !g_regex_match_simple("[ぁ-ゖ]", narrow, 0, 0);
    return g_regex_split_simple(is_list ? "\\||(?<=[一-龯])[/、,・](?=[一-龯])"
                                        : "\\||(?<=[ぁ-ゖ])/",
                                *narrow ? narrow : " ", 0, 0);
}

static char **read_wordings(const char *typed, JitaiError **error)
{
    if (!g_utf8_validate(typed, -1, NULL)) {
        error_set(error, JITAI_ERROR_USAGE, NULL, 0,
                  "the event is not in UTF-8. Check your locale.");
        return NULL;
    }
    g_auto(GStrv) wordings = split_wordings(typed);
    for (char **wording = wordings; *wording; wording++) {
        if (!*g_strstrip(*wording) || strlen(*wording) > LONGEST_WORDING) {
            error_set(error, JITAI_ERROR_USAGE, NULL, 0,
                      **wording
                          ? N_("the event is too long. Give a word or a short phrase, such as "
                               "バランスを崩す.")
                          : N_("the event is empty. Give a word or a short phrase, such as "
                               "バランスを崩す."));
            return NULL;
        }
    }
    return g_steal_pointer(&wordings);
}

static Subject *read_anew(JitaiKnowledge *knowledge, Worker *worker, const char *typed,
                          SubjectUse use, JitaiError **error)
{
    g_auto(GStrv) wordings = read_wordings(typed, error);
    if (!wordings || !load_lexicon(knowledge, worker, error))
        return NULL;
    g_autofree char *label = g_strjoinv(translate(" or "), wordings);
    g_autoptr(Subject) subject = subject_create(knowledge, text_of(label));
    g_autofree char *alternatives = g_strjoinv("|", wordings);
    subject->typed = arena_copy(&subject->arena, text_of(alternatives));
    for (char **wording = wordings; *wording; wording++) {
        Text text = arena_copy(&subject->arena, text_of(*wording));
        bool found;
        if (!add_wording(subject, worker, text, &found, error))
            return NULL;
        /* abs finds ABS. */
        g_autofree char *capitals = g_ascii_strup(*wording, -1);
        if (!found && strcmp(capitals, *wording) != 0 &&
            !add_wording(subject, worker, text_of(capitals), &found, error))
            return NULL;
        if (!found)
            g_array_append_val(subject->missing, text);
    }
    subject_take_concept(subject, wordings, use);
    counted_texts_sort(subject->wordings);
    return g_steal_pointer(&subject);
}

/* Of all that a subject depends on, apart from the base and its codebook. */
static uint64_t subject_key(const JitaiAnalyzer *analyzer, const char *typed, SubjectUse use)
{
    OwnModels models = analyzer_own_models(analyzer);
    uint64_t key = hash_join(hash_text((Text){(const char *)&models, sizeof models}),
                             hash_text(text_of(analyzer->dictionary)));
    return hash_join(hash_join(key, hash_text(text_of(typed))), hash_join(use, language_in_use()));
}

Subject *read_subject(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const char *typed,
                      SubjectUse use, JitaiError **error)
{
    uint64_t key = subject_key(analyzer, typed, use);
    if (knowledge->subject && knowledge->subject_key == key)
        return g_rc_box_acquire(knowledge->subject);
    g_clear_pointer(&knowledge->subject, subject_release);
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    Subject *subject = read_anew(knowledge, worker, typed, use, error);
    if (subject && !knowledge_failed(knowledge)) {
        knowledge->subject = g_rc_box_acquire(subject);
        knowledge->subject_key = key;
    }
    return subject;
}
