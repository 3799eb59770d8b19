/* The pairs that lead to an event, follow it, or link it to another. */
#include "query/pairs/neighbours.h"

enum {
    FEWEST_BESIDE = 2, /* documents; one shared sentence ties nothing to a noun */
};

const char *bearing_name(Bearing bearing)
{
    static const char *const names[BEARING_COUNT] = {"",        "before", "after",
                                                     "between", "beside", "via"};
    return names[bearing];
}

typedef struct {
    JitaiKnowledge *knowledge;
    PairFilter filter; /* without its least number of documents, which is for the matching ones */
    uint32_t min_documents;
    Neighbours *found;
    Map listed; /* ranks */
} NeighbourSearch;

/* What the first and the second event of a place must be; NULL allows any. */
typedef struct {
    const Subject *subjects[2];
    const DocumentSet *documents;
} PlaceDemand;

static bool meets_demand(const void *context, Place place)
{
    const PlaceDemand *demand = context;
    for (int i = 0; i < 2; i++) {
        if (demand->subjects[i] &&
            !subject_in_sentence(demand->subjects[i], place.document, place.sentences[i]))
            return false;
    }
    return document_set_has(demand->documents, place.document);
}

static bool is_worded_so(const StoredPair *pair, const PlaceDemand *demand)
{
    for (int i = 0; i < 2; i++) {
        if (demand->subjects[i] &&
            subject_fit(demand->subjects[i], pair->events[i].id) != FIT_WHOLE)
            return false;
    }
    return true;
}

/* A pair in the very words of the question stays, even if it is only ever supposed. */
static bool read_neighbour(NeighbourSearch *search, uint32_t rank, Bearing bearing,
                           PlaceDemand demand, Neighbour *neighbour)
{
    JitaiKnowledge *knowledge = search->knowledge;
    Arena *arena = &search->found->arena;
    StoredPair pair;
    if (map_find(&search->listed, rank) || !pair_fetch(knowledge, rank, arena, &pair) ||
        !pair_filter(knowledge, &pair, &search->filter, arena))
        return false;
    *neighbour = (Neighbour){bearing, pair, pair};
    if (knowledge->has_records) {
        demand.documents = search->found->documents;
        pair_narrow(knowledge, &neighbour->matching, meets_demand, &demand, arena);
    }
    return neighbour->matching.documents >= search->min_documents &&
           (neighbour->matching.count ||
            (bearing < BEARING_BESIDE && is_worded_so(&pair, &demand)));
}

static void list_neighbour(NeighbourSearch *search, const Neighbour *neighbour)
{
    bool added;
    map_insert(&search->listed, neighbour->pair.rank, &added);
    if (added)
        g_array_append_vals(search->found->list, neighbour, 1);
}

/* The ranks of the pairs that have the subject as their first (0) or second (1) event. */
static Map ranks_of(const Subject *subject, int position)
{
    g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < subject->events.count; i++) {
        uint32_t event = (uint32_t)map_key_at(&subject->events, i);
        if (subject->postings->len || subject_fit(subject, event) == FIT_WHOLE)
            pairs_of_event(subject->knowledge, event, position, ranks);
    }
    g_array_sort(ranks, compare_numbers);
    Map distinct = MAP_OF(bool);
    for (guint i = 0; i < ranks->len; i++)
        map_insert(&distinct, g_array_index(ranks, uint32_t, i), NULL);
    return distinct;
}

static void find_side(NeighbourSearch *search, const Subject *subject, Bearing bearing)
{
    int position = bearing == BEARING_BEFORE;
    PlaceDemand demand = {0};
    demand.subjects[position] = subject;
    g_auto(Map) ranks = ranks_of(subject, position);
    for (uint32_t i = 0; i < ranks.count; i++) {
        Neighbour neighbour;
        if (read_neighbour(search, (uint32_t)map_key_at(&ranks, i), bearing, demand, &neighbour))
            list_neighbour(search, &neighbour);
    }
}

typedef struct {
    NeighbourSearch *search;
    PlaceDemand demand;
    Arena arena; /* for one pair */
} BesideSearch;

static bool consider_beside(void *context, const StoredPair *pair)
{
    BesideSearch *beside = context;
    StoredPair matching = *pair;
    arena_reset(&beside->arena);
    pair_narrow(beside->search->knowledge, &matching, meets_demand, &beside->demand,
                &beside->arena);
    Neighbour neighbour;
    if (matching.documents >= FEWEST_BESIDE &&
        read_neighbour(beside->search, pair->rank, BEARING_BESIDE, beside->demand, &neighbour))
        list_neighbour(beside->search, &neighbour);
    return true;
}

static void find_beside(NeighbourSearch *search, const Subject *subject)
{
    PairFilter filter = search->filter;
    filter.scope = search->found->documents;
    filter.min_documents = FEWEST_BESIDE;
    BesideSearch beside = {search, {{subject}, search->found->documents}};
    pairs_each_count(search->knowledge, &filter, consider_beside, &beside);
    arena_free(&beside.arena);
}

/* Half-ways out of one event and into the other, by the predicate in the middle. */
static void find_via(NeighbourSearch *search, const Subject *const ends[2], const Map ranks[2])
{
    g_autoptr(GArray) halves = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    g_auto(Map) middles = MAP_OF(unsigned); /* a bit for each end that reaches it */
    for (int end = 0; end < 2; end++) {
        PlaceDemand demand = {0};
        demand.subjects[end] = ends[end];
        for (uint32_t i = 0; i < ranks[end].count; i++) {
            Neighbour half;
            if (!read_neighbour(search, (uint32_t)map_key_at(&ranks[end], i), BEARING_VIA, demand,
                                &half))
                continue;
            half.is_second_half = end;
            g_array_append_val(halves, half);
            *(unsigned *)map_insert(&middles, half.pair.events[!end].form_key, NULL) |= 1U << end;
        }
    }
    for (guint i = 0; i < halves->len; i++) {
        const Neighbour *half = &g_array_index(halves, Neighbour, i);
        if (*(unsigned *)map_find(&middles, half->pair.events[!half->is_second_half].form_key) == 3)
            list_neighbour(search, half);
    }
}

static void find_between(NeighbourSearch *search, const Subject *from, const Subject *to)
{
    Map ranks[2] = {ranks_of(from, 0), ranks_of(to, 1)};
    PlaceDemand demand = {{from, to}};
    for (uint32_t i = 0; i < ranks[0].count; i++) {
        uint32_t rank = (uint32_t)map_key_at(&ranks[0], i);
        Neighbour neighbour;
        if (map_find(&ranks[1], rank) &&
            read_neighbour(search, rank, BEARING_BETWEEN, demand, &neighbour))
            list_neighbour(search, &neighbour);
    }
    find_via(search, demand.subjects, ranks);
    map_free(&ranks[0]);
    map_free(&ranks[1]);
}

static int compare_neighbours(const void *left, const void *right, void *order)
{
    const Neighbour *a = left;
    const Neighbour *b = right;
    int apart = 2 * ((int)a->bearing - (int)b->bearing) + a->is_second_half - b->is_second_half;
    return apart ? apart : pair_compare(&a->matching, &b->matching, *(PairOrder *)order);
}

void neighbours_keep_top(Neighbours *neighbours, uint64_t top)
{
    if (!top)
        return;
    uint32_t quotas[BEARING_COUNT] = {0};
    for (uint64_t left = MIN(top, neighbours->list->len), bearing = 0; left; bearing++) {
        if (quotas[bearing % BEARING_COUNT] < neighbours->found[bearing % BEARING_COUNT]) {
            quotas[bearing % BEARING_COUNT]++;
            left--;
        }
    }
    Neighbour *all = (Neighbour *)neighbours->list->data;
    guint kept = 0;
    for (guint i = 0; i < neighbours->list->len; i++) {
        if (quotas[all[i].bearing]) {
            quotas[all[i].bearing]--;
            all[kept++] = all[i];
        }
    }
    g_array_set_size(neighbours->list, kept);
}

DocumentSet *subject_documents(const Subject *subject, const Subject *other,
                               const DocumentSet *scope)
{
    DocumentSet *documents = document_set_copy(scope, subject->knowledge->document_count);
    document_set_keep(documents, subject->documents);
    document_set_keep(documents, other ? other->documents : NULL);
    return documents;
}

static void find_all(NeighbourSearch *search, const Subject *subject, const Subject *other,
                     Bearing bearing)
{
    if (other && bearing != BEARING_BEFORE)
        find_between(search, subject, other);
    if (other && bearing != BEARING_AFTER)
        find_between(search, other, subject);
    if (!other && bearing != BEARING_AFTER)
        find_side(search, subject, BEARING_BEFORE);
    if (!other && bearing != BEARING_BEFORE)
        find_side(search, subject, BEARING_AFTER);
    if (bearing == BEARING_NONE && !other && subject->has_noun && search->found->documents->count)
        find_beside(search, subject);
}

static void mark_explained(Neighbours *found)
{
    g_autoptr(DocumentSet) recurring = document_set_create(found->documents->limit);
    for (guint i = 0; i < found->list->len; i++) {
        const Neighbour *neighbour = &g_array_index(found->list, Neighbour, i);
        if (found->explaining && neighbour->bearing != found->explaining)
            continue;
        pair_add_documents(&neighbour->matching, found->explained);
        if (neighbour->matching.documents > 1)
            pair_add_documents(&neighbour->matching, recurring);
    }
    found->explained_once = found->explained->count - recurring->count;
}

Neighbours *neighbours_find(const Subject *subject, const Subject *other, Bearing bearing,
                            const PairFilter *filter)
{
    Neighbours *found = g_new0(Neighbours, 1);
    found->list = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    found->documents = subject_documents(subject, other, filter->scope);
    found->explained = document_set_create(found->documents->limit);
    found->explaining = other                          ? BEARING_BETWEEN
                        : bearing || subject->has_noun ? bearing
                                                       : BEARING_BEFORE;
    NeighbourSearch search = {subject->knowledge, *filter, filter->min_documents, found,
                              MAP_OF(bool)};
    search.filter.min_documents = 0;
    find_all(&search, subject, other, bearing);
    map_free(&search.listed);
    mark_explained(found);
    g_array_sort_with_data(found->list, compare_neighbours, &search.filter.order);
    for (guint i = 0; i < found->list->len; i++)
        found->found[g_array_index(found->list, Neighbour, i).bearing]++;
    neighbours_keep_top(found, filter->top);
    return found;
}

void neighbours_destroy(Neighbours *neighbours)
{
    g_array_unref(neighbours->list);
    g_free(neighbours->documents);
    g_free(neighbours->explained);
    arena_free(&neighbours->arena);
    g_free(neighbours);
}
