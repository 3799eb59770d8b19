/* Reads the clues off a clause. */
#include "roles/clues.h"

#include "base/arena.h"
#include "base/cut.h"
#include "base/hash.h"
#include "base/prefetch.h"
#include "roles/noun_class.h"
#include "roles/rules.h"
#include "syntax/bunsetsu.h"

typedef enum {
    CORE_SUBJECT,
    CORE_OBJECT,
    CORE_DATIVE,
    CORE_QUOTE,
    CORE_SOURCE,
    CORE_COUNT,
} CoreCase;

static const Text CORE_PARTICLES[CORE_COUNT] = {TEXT_CELL("が"), TEXT_CELL("を"), TEXT_CELL("に"),
                                                TEXT_CELL("と"), TEXT_CELL("から")};

/* The clues that follow from a dictionary entry alone. */
typedef struct {
    Clue head;
    Clue hypernym;
    Clue verb;
    Clue categories;
    Clue valency;
    NounClass noun_class;
    bool ready;
} EntryClues;

struct ClueFinder {
    GArray *entries;              /* of EntryClues, by the entry's id */
    GArray *arguments;            /* of Clues */
    Clue frames[1 << CORE_COUNT]; /* by a bit for each CoreCase */
    Arena arena;
};

const char *clue_name(ClueKind kind)
{
    static const char *const names[CLUE_COUNT] = {
        [CLUE_ANY] = "any argument",
        [CLUE_PARTICLE] = "particle",
        [CLUE_CASE] = "case",
        [CLUE_MARKER] = "written with",
        [CLUE_ATTACHMENT] = "link",
        [CLUE_POSITION] = "position",
        [CLUE_NOUN] = "noun",
        [CLUE_HEAD] = "head noun",
        [CLUE_NOUN_END] = "noun ending in",
        [CLUE_CLASS] = "noun class",
        [CLUE_CATEGORIES] = "category",
        [CLUE_TAG] = "tagged",
        [CLUE_HYPERNYM] = "noun's field",
        [CLUE_MODIFIER] = "after",
        [CLUE_PREDICATE] = "predicate",
        [CLUE_VERB] = "verb",
        [CLUE_KANJI] = "predicate has",
        [CLUE_LAST_KANJI] = "predicate has",
        [CLUE_ENDING] = "predicate ending in",
        [CLUE_VALENCY] = "predicate type",
        [CLUE_VOICE] = "voice",
        [CLUE_FRAME] = "clause with",
        [CLUE_SUBJECT_CLASS] = "subject",
        [CLUE_OBJECT_CLASS] = "object",
        [CLUE_INNER_HEAD] = "innermost noun",
        [CLUE_INNER_CLASS] = "innermost class",
        [CLUE_INNER_CASE] = "innermost case",
        [CLUE_OBLIQUE] = "case",
        [CLUE_EARLIER_ROLE] = "otherwise",
    };
    return names[kind];
}

static Clue numbered_clue(ClueKind kind, uint64_t number, Text text)
{
    return (Clue){hash_join(kind, number) | 1, text};
}

Clue clue_of(ClueKind kind, Text text)
{
    return numbered_clue(kind, hash_text(text), text);
}

static Clue clue_if_any(ClueKind kind, Text text)
{
    return text.size ? clue_of(kind, text) : (Clue){0};
}

static Clue clue_of_word(ClueKind kind, Word word)
{
    return word.key.size ? numbered_clue(kind, hash_text(word.key), word.text) : (Clue){0};
}

/* A sibling's clue as one of another kind. */
static Clue borrowed_clue(ClueKind kind, Clue clue)
{
    return clue.hash ? numbered_clue(kind, clue.hash, clue.text) : clue;
}

ClueFinder *clue_finder_create(void)
{
    ClueFinder *finder = g_new(ClueFinder, 1);
    *finder = (ClueFinder){g_array_new(FALSE, TRUE, sizeof(EntryClues)),
                           g_array_new(FALSE, FALSE, sizeof(Clues))};
    for (uint32_t frame = 0; frame < G_N_ELEMENTS(finder->frames); frame++) {
        Text particles = frame ? TEXT("") : TEXT("none");
        for (CoreCase core = 0; core < CORE_COUNT; core++)
            if (frame & 1U << core)
                particles = arena_join(&finder->arena, particles, CORE_PARTICLES[core]);
        finder->frames[frame] = numbered_clue(CLUE_FRAME, frame, particles);
    }
    return finder;
}

void clue_finder_destroy(ClueFinder *finder)
{
    g_array_unref(finder->entries);
    g_array_unref(finder->arguments);
    arena_free(&finder->arena);
    g_free(finder);
}

static Text valency_of(const Entry *entry)
{
    Text partner = entry_note(entry, TEXT("自他動詞:"));
    if (partner.size)
        return text_starts_with(partner, TEXT("自")) ? TEXT("transitive") : TEXT("intransitive");
    if (entry->pos == POS_VERB)
        return entry_note(entry, TEXT("補文")).size ? TEXT("quoting verb") : TEXT("verb");
    if (entry->pos == POS_NOUN && entry_note(entry, TEXT("補文")).size)
        return TEXT("quoting verbal noun");
    return entry->pos == POS_ADJECTIVE ? TEXT("adjective") : TEXT("verbal noun");
}

static const EntryClues *entry_clues(ClueFinder *finder, const Entry *entry)
{
    if (entry->id >= finder->entries->len)
        g_array_set_size(finder->entries, entry->id + 1);
    EntryClues *clues = &g_array_index(finder->entries, EntryClues, entry->id);
    if (clues->ready)
        return clues;
    Word word = {entry->lemma, entry->canonical.size ? entry->canonical : entry->lemma};
    Text hypernym = entry_note(entry, TEXT("Wikipedia上位語:"));
    Text field = hypernym.size ? text_cut(&hypernym, '/') : entry_note(entry, TEXT("ドメイン:"));
    Text categories = entry_note(entry, TEXT("カテゴリ:"));
    *clues = (EntryClues){
        .head = clue_of_word(CLUE_HEAD, word),
        .hypernym = clue_if_any(CLUE_HYPERNYM, field),
        .verb = clue_of_word(CLUE_VERB, word),
        .categories = numbered_clue(CLUE_CATEGORIES, entry->categories,
                                    categories.size ? categories : TEXT("none")),
        .valency = clue_of(CLUE_VALENCY, valency_of(entry)),
        .noun_class = noun_class_of_entry(entry),
        .ready = true,
    };
    return clues;
}

void clue_finder_prefetch(const ClueFinder *finder, const Sentence *sentence)
{
    for (uint32_t i = 0; i < sentence->morpheme_count; i++) {
        const Entry *entry = sentence->morphemes[i].entry;
        if (is_content_word(entry) && entry->id < finder->entries->len)
            PREFETCH(&g_array_index(finder->entries, EntryClues, entry->id), 1);
    }
}

static Text last_characters(Text text, int count)
{
    size_t begin = text.size;
    while (begin && count) {
        begin--;
        count -= starts_character(text.data[begin]);
    }
    return text_slice(text, begin, text.size);
}

/* A new predicate often shares a kanji with known ones: 転落, 落下, 崩落. */
static void find_kanji(Text predicate, Clue *clues)
{
    for (size_t at = 0; at < predicate.size; at++) {
        uint8_t lead = (uint8_t)predicate.data[at];
        if (lead >= 0xe4 && lead <= 0xe9)
            clues[clues[CLUE_KANJI].hash ? CLUE_LAST_KANJI : CLUE_KANJI] =
                clue_of(CLUE_KANJI, text_slice(predicate, at, at + 3));
    }
}

static const Morpheme *content_word(const Sentence *sentence, uint32_t bunsetsu)
{
    const Morpheme *morphemes = sentence->morphemes;
    return &morphemes[sentence->bunsetsu[bunsetsu].words.content];
}

static void find_predicate_clues(ClueFinder *finder, const Sentence *sentence, const Event *event,
                                 Clue *clues)
{
    const Entry *entry = content_word(sentence, event->bunsetsu)->entry;
    const EntryClues *known = entry_clues(finder, entry);
    clues[CLUE_ANY] = numbered_clue(CLUE_ANY, 0, TEXT(""));
    clues[CLUE_PREDICATE] = clue_of_word(CLUE_PREDICATE, event->predicate);
    clues[CLUE_VERB] = entry->unknown ? (Clue){0} : known->verb;
    find_kanji(event->predicate.text, clues);
    clues[CLUE_ENDING] = clue_of(CLUE_ENDING, last_characters(event->predicate.text, 2));
    clues[CLUE_VALENCY] =
        event->kind == EVENT_VERB
            ? known->valency
            : clue_of(CLUE_VALENCY, event->kind == EVENT_NOUN ? TEXT("bare noun") : TEXT("state"));
    if (event->voice != VOICE_ACTIVE)
        clues[CLUE_VOICE] = clue_of(CLUE_VOICE, text_of(voice_name(event->voice)));
}

/* 直すため is a purpose and 壊れたため a cause; 机の上 is a place and 協議の上 is not. */
static Clue modifier_clue(ClueFinder *finder, const Sentence *sentence, const EventList *events,
                          uint32_t bunsetsu)
{
    bool modified = bunsetsu && sentence->bunsetsu[bunsetsu - 1].head == (int32_t)bunsetsu;
    const Event *clause = event_at(events, bunsetsu);
    if (!clause && modified)
        clause = event_at(events, bunsetsu - 1);
    if (clause) {
        bool settled = clause->past || clause->negated || clause->continuous;
        uint64_t shape = (clause->connective * 2 + settled) * 2 + (clause->kind == EVENT_VERB);
        return numbered_clue(CLUE_MODIFIER, shape, text_of(connective_name(clause->connective)));
    }
    if (!modified)
        return (Clue){0};
    const Entry *entry = content_word(sentence, bunsetsu - 1)->entry;
    return clue_of(CLUE_MODIFIER, noun_class_name(entry_clues(finder, entry)->noun_class));
}

static void find_noun_clues(ClueFinder *finder, const Sentence *sentence, const EventList *events,
                            uint32_t bunsetsu, Clue *clues)
{
    const Noun *noun = &events->nouns[bunsetsu];
    const Morpheme *head =
        noun->word.text.size ? &sentence->morphemes[noun->head] : content_word(sentence, bunsetsu);
    const Entry *entry = head->entry;
    const EntryClues *known = entry_clues(finder, entry);
    NounClass noun_class = noun_class_in_phrase(known->noun_class, noun);
    clues[CLUE_NOUN] = clue_of_word(CLUE_NOUN, noun->word);
    clues[CLUE_HEAD] = entry->unknown ? clue_of(CLUE_HEAD, head->surface) : known->head;
    clues[CLUE_NOUN_END] = clue_if_any(CLUE_NOUN_END, last_characters(noun->word.text, 1));
    clues[CLUE_CLASS] = numbered_clue(CLUE_CLASS, noun_class, noun_class_name(noun_class));
    clues[CLUE_CATEGORIES] = known->categories;
    uint64_t tag = entry->unknown ? 0 : entry->pos * SUBPOS_COUNT + entry->subpos;
    clues[CLUE_TAG] = numbered_clue(CLUE_TAG, tag * NOUN_KIND_COUNT + noun->kind,
                                    entry->unknown ? TEXT("unknown") : entry->features);
    clues[CLUE_HYPERNYM] = known->hypernym;
    clues[CLUE_MODIFIER] = modifier_clue(finder, sentence, events, bunsetsu);
}

/* A passive's subject behaves like an active object, and a causative's like no other. */
static Text underlying_case(const Event *event, const Argument *argument)
{
    if (!text_equal(argument->particle, TEXT("が")))
        return argument->particle;
    if (event->voice == VOICE_CAUSATIVE)
        return TEXT("が of a causative");
    return event->voice == VOICE_PASSIVE ? TEXT("を") : argument->particle;
}

static void find_particle_clues(const Event *event, const Argument *argument, Clue *clues)
{
    static const char *const attachments[ATTACHMENT_COUNT] = {
        "direct", "topic", "modified noun", "shared", "part of the predicate", "listed"};
    clues[CLUE_PARTICLE] = clue_of(CLUE_PARTICLE, argument->particle);
    clues[CLUE_CASE] = clue_of(CLUE_CASE, underlying_case(event, argument));
    if (argument->attachment != ATTACHMENT_RELATIVE)
        clues[CLUE_MARKER] = clue_of(CLUE_MARKER, argument->marker);
    clues[CLUE_ATTACHMENT] =
        numbered_clue(CLUE_ATTACHMENT, argument->attachment * 2 + argument->circumstance,
                      text_of(attachments[argument->attachment]));
}

static CoreCase core_case(const Argument *argument)
{
    CoreCase core = 0;
    while (core < CORE_COUNT && !text_equal(argument->particle, CORE_PARTICLES[core]))
        core++;
    return core;
}

static Clue sibling_class(ClueKind kind, const Clues *sibling, const Clues *own)
{
    if (sibling == own)
        return (Clue){0};
    return sibling ? borrowed_clue(kind, sibling->of[CLUE_CLASS]) : clue_of(kind, TEXT("none"));
}

static void find_sibling_clues(const ClueFinder *finder, const Event *event, Clues *all)
{
    const Clues *holders[CORE_COUNT + 1] = {0};
    uint32_t frame = 0;
    for (uint32_t i = 0; i < event->argument_count; i++) {
        CoreCase core = core_case(&event->arguments[i]);
        if (core > CORE_DATIVE)
            all[i].of[CLUE_OBLIQUE] = borrowed_clue(CLUE_OBLIQUE, all[i].of[CLUE_CASE]);
        if (event->arguments[i].circumstance)
            core = CORE_COUNT;
        holders[core] = &all[i];
        frame |= core < CORE_COUNT ? 1U << core : 0;
    }
    const Clues *inner = &all[innermost_argument(event)];
    for (Clues *own = all; own < all + event->argument_count; own++) {
        Clue *clues = own->of;
        clues[CLUE_FRAME] = finder->frames[frame];
        clues[CLUE_POSITION] = numbered_clue(CLUE_POSITION, own == inner,
                                             own == inner ? TEXT("innermost") : TEXT("outer"));
        clues[CLUE_SUBJECT_CLASS] = sibling_class(CLUE_SUBJECT_CLASS, holders[CORE_SUBJECT], own);
        clues[CLUE_OBJECT_CLASS] = sibling_class(CLUE_OBJECT_CLASS, holders[CORE_OBJECT], own);
        if (own == inner)
            continue;
        clues[CLUE_INNER_HEAD] = borrowed_clue(CLUE_INNER_HEAD, inner->of[CLUE_HEAD]);
        clues[CLUE_INNER_CLASS] = borrowed_clue(CLUE_INNER_CLASS, inner->of[CLUE_CLASS]);
        clues[CLUE_INNER_CASE] = borrowed_clue(CLUE_INNER_CASE, inner->of[CLUE_CASE]);
    }
}

Clues *find_clues(ClueFinder *finder, const Sentence *sentence, const EventList *events,
                  const Event *event)
{
    if (!event->argument_count)
        return NULL;
    if (finder->arguments->len < event->argument_count)
        g_array_set_size(finder->arguments, event->argument_count);
    Clues *all = (Clues *)finder->arguments->data;
    Clues shared = {0};
    find_predicate_clues(finder, sentence, event, shared.of);
    for (uint32_t i = 0; i < event->argument_count; i++) {
        all[i] = shared;
        find_particle_clues(event, &event->arguments[i], all[i].of);
        find_noun_clues(finder, sentence, events, event->arguments[i].bunsetsu, all[i].of);
    }
    find_sibling_clues(finder, event, all);
    return all;
}
