/* Totals each concept over the corpus and names it. */
#include "mining/evidence/totals.h"

#include "base/hash.h"
#include "mining/evidence/phrasing.h"
#include "mining/walk.h"

enum {
    SMALL_CORPUS = 30000, /* below this many tellings, too few pairs recur to leave the rest out */
    LEAST_ALONE = 2,
    ALONE_ONE_IN = 4,
    CLEAR_VOTES = 4, /* for a name; a wording with a guessed particle has one */
};

/* What a row says of the concept that is its key. */
typedef enum {
    ROW_WORDING,      /* a side has it, and is worded so */
    ROW_NAMED,        /* the same, with the codebook's name for a wording */
    ROW_WITH_SETTING, /* a side would have it without its thing */
    ROW_WITH_SUBJECT,
} ConceptRowKind;

typedef struct {
    uint64_t copy_key;
    uint64_t wordings[2]; /* hashes of the phrase's core, and of all of it */
    uint16_t kind;
    uint16_t side;
    uint16_t alone; /* the side names no thing */
    uint16_t guessed;
} ConceptRow;

static uint64_t hash_spelling(const Phrase *phrase, bool only_core)
{
    uint64_t hash = hash_join(phrase->form_key, hash_text(phrase->form));
    for (const Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        if (item->need || !only_core)
            hash = hash_join(hash ^ item->key, hash_text(item->noun));
    }
    return hash;
}

void write_concept_rows(GString *rows, const Telling *telling, int side, Text name)
{
    const TellingHead *head = &telling->head;
    const Phrase *phrase = &telling->occurrence.events[side];
    Phrase named;
    if (name.size) {
        named = (Phrase){name, text_equal(name, phrase->form) ? phrase->form_key : hash_text(name)};
        phrase = &named;
    }
    ConceptRow row = {head->copy_key + (uint64_t)side,
                      {hash_spelling(phrase, true), hash_spelling(phrase, false)},
                      name.size ? ROW_NAMED : ROW_WORDING,
                      (uint16_t)side,
                      !telling_has(head, side, TRAIT_THING),
                      telling_has(head, side, TRAIT_GUESSED)};
    size_t begin = row_begin(rows, head->concepts[side]);
    PLAIN_WRITE(rows, row);
    phrase_write(rows, phrase);
    row_end(rows, begin);
    if (!head->states[side] || head->states[side] == head->concepts[side])
        return;
    row.kind = telling_has(head, side, TRAIT_OBLIQUE) ? ROW_WITH_SETTING : ROW_WITH_SUBJECT;
    begin = row_begin(rows, head->states[side]);
    PLAIN_WRITE(rows, row);
    row_end(rows, begin);
}

static bool stands_alone(const ConceptTotal *state)
{
    return state->alone >= LEAST_ALONE &&
           state->alone * ALONE_ONE_IN >= state->alone + state->with_setting + state->with_subject;
}

typedef struct {
    Text phrase;    /* the least by its bytes, which no order of arrival changes */
    uint32_t count; /* of votes */
} WordingVotes;

typedef struct {
    const Task *task;
    Map seen;
    Map wordings[2]; /* as in ConceptRow */
    uint64_t sides;
} ConceptTotaller;

static void count_wording(Map *wordings, uint64_t hash, Text phrase, uint32_t votes)
{
    WordingVotes *wording = map_insert(wordings, hash, NULL);
    if (!wording->count || text_compare(phrase, wording->phrase) < 0)
        wording->phrase = phrase;
    wording->count += votes;
}

static WordingVotes commonest_wording(const Map *wordings)
{
    WordingVotes best = {0};
    for (uint32_t i = 0; i < wordings->count; i++) {
        const WordingVotes *at = map_value_at(wordings, i);
        if (at->count > best.count ||
            (at->count == best.count && text_compare(at->phrase, best.phrase) < 0))
            best = *at;
    }
    return best;
}

/* The commonest core; but the whole of a wording that most of the concept's `sides` have. */
static Phrase choose_name(const ConceptTotaller *totaller, uint32_t sides)
{
    WordingVotes whole = commonest_wording(&totaller->wordings[1]);
    bool is_usual = 2 * whole.count > CLEAR_VOTES * sides;
    Phrase name;
    phrase_read(
        &(ByteReader){is_usual ? whole.phrase : commonest_wording(totaller->wordings).phrase},
        &name);
    return is_usual ? name : phrase_core(&name, true);
}

typedef struct {
    ConceptTotal total;
    uint32_t settings[2];                /* as in `as_side`, of the rows ROW_WITH_SETTING */
    uint32_t rows[ROW_WITH_SUBJECT + 1]; /* with their copies */
} ConceptCounts;

static void count_row(ConceptTotaller *totaller, Text payload, ConceptCounts *counts)
{
    ByteReader in = {payload};
    ConceptRow row;
    PLAIN_READ(&in, row);
    counts->rows[row.kind]++;
    for (int i = 0; i < 2 && row.kind <= ROW_NAMED; i++)
        count_wording(&totaller->wordings[i], row.wordings[i], in.rest,
                      row.guessed ? 1 : CLEAR_VOTES);
    bool original;
    map_insert(&totaller->seen,
               hash_join(row.copy_key, row.kind * 4U + row.alone * 2U + row.guessed), &original);
    if (!original)
        return;
    if (row.kind == ROW_WITH_SUBJECT) {
        counts->total.with_subject++;
    } else if (row.kind == ROW_WITH_SETTING) {
        counts->total.with_setting++;
        counts->settings[row.side]++;
    } else {
        counts->total.as_side[row.side]++;
        counts->total.alone += row.alone;
        counts->total.unguessed += !row.guessed;
        totaller->sides++;
    }
}

/* The many concepts that are told once take no room. */
static void total_concept(void *context, const Group *group, Arena *arena G_GNUC_UNUSED)
{
    ConceptTotaller *totaller = context;
    if (is_telling_row(group->key))
        return;
    ConceptCounts counts = {0};
    for (uint32_t i = 0; i < group->count; i++)
        count_row(totaller, group->payloads[i], &counts);
    uint32_t sides = counts.rows[ROW_WORDING] + counts.rows[ROW_NAMED];
    bool absorbs = stands_alone(&counts.total) && counts.total.with_setting;
    for (int side = 0; side < 2 && absorbs; side++)
        counts.total.as_side[side] += counts.settings[side];
    if (group->count > 1 || counts.rows[ROW_NAMED]) {
        GString *out = totaller->task->result;
        bool named = absorbs || counts.rows[ROW_NAMED] || totaller->wordings[1].count > 1;
        /* A lone wording is the name as it stands, and each telling brings it along. */
        uint32_t voters = named ? sides + absorbs * counts.rows[ROW_WITH_SETTING] : 0;
        Phrase name = choose_name(totaller, voters);
        counts.total.name = phrase_whole_key(&name);
        bytes_put_hash(out, group->key);
        PLAIN_WRITE(out, counts.total);
        bytes_put_number(out, named);
        if (named)
            phrase_write(out, &name);
    }
    map_clear(&totaller->seen);
    map_clear(&totaller->wordings[0]);
    map_clear(&totaller->wordings[1]);
}

/* The result ends with the key 0 and the number of sides. */
static bool total_concepts(const Task *task)
{
    ConceptTotaller totaller = {task, MAP_OF(bool), {MAP_OF(WordingVotes), MAP_OF(WordingVotes)}};
    walk_groups(task, total_concept, &totaller);
    bytes_put_hash(task->result, 0);
    bytes_put_number(task->result, totaller.sides);
    map_free(&totaller.seen);
    map_free(&totaller.wordings[0]);
    map_free(&totaller.wordings[1]);
    return true;
}

static void absorb_totals(Ranking *ranking, Text result)
{
    ByteReader in = {result};
    for (uint64_t key; (key = bytes_get_hash(&in));) {
        plain_read(&in, map_insert(&ranking->concepts, key, NULL), sizeof(ConceptTotal));
        if (bytes_get_number(&in)) {
            Phrase name;
            phrase_read(&in, &name);
            ranking_set_name(ranking, key, &name);
        }
    }
    ranking->total += bytes_get_number(&in);
}

ConceptTotal concept_total(const Ranking *ranking, uint64_t key)
{
    const ConceptTotal *total = map_find(&ranking->concepts, key);
    return total ? *total : (ConceptTotal){0};
}

uint32_t least_support(const Ranking *ranking)
{
    return ranking->total / 2 < SMALL_CORPUS ? 1 : 2;
}

/* Returns the key of the side's name, or 0 if its concept is too rare to be in a pair. */
static uint64_t settle_side(const Ranking *ranking, TellingHead *head, ByteReader rest, int side)
{
    if (telling_has(head, side, TRAIT_OBLIQUE) && head->states[side]) {
        ConceptTotal state = concept_total(ranking, head->states[side]);
        if (stands_alone(&state))
            head->concepts[side] = head->states[side];
    }
    ConceptTotal total = concept_total(ranking, head->concepts[side]);
    if (total.as_side[side] || least_support(ranking) > 1)
        return total.as_side[side] ? total.name : 0;
    Occurrence only;
    occurrence_read(&rest, &only);
    return phrase_whole_key(&only.events[side]);
}

static bool group_tellings(const Task *task)
{
    Text rest = task->input;
    for (Row row; row_next(&rest, &row);) {
        if (!is_telling_row(row.key))
            continue;
        ByteReader in = {row.payload};
        TellingHead head;
        PLAIN_READ(&in, head);
        uint64_t first = settle_side(task->ranking, &head, in, 0);
        uint64_t second = first ? settle_side(task->ranking, &head, in, 1) : 0;
        if (!second || first == second)
            continue;
        size_t begin = row_begin(task->rows, hash_join(MIN(first, second), MAX(first, second)));
        bytes_put_number(task->rows, first < second);
        PLAIN_WRITE(task->rows, head);
        text_append(task->rows, in.rest);
        row_end(task->rows, begin);
    }
    return true;
}

const Step step_total_concepts = {N_("counting events"), DATASET_EVENTS, DATASET_NONE,
                                  total_concepts,        absorb_totals,  true};
const Step step_group_tellings = {N_("grouping pairs"), DATASET_EVENTS, DATASET_OCCURRENCES,
                                  group_tellings};
