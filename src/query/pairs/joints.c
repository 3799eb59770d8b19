/* Two arrows fit together where reports tell of both. */
#include "query/pairs/joints.h"

#include "query/pairs/details.h"

enum {
    MOST_CROSSING_ARROWS = 60,
    RARE_ARROW = 10, /* documents; for a commoner arrow, sharing only one is an accident */
};

/* The arrows that have one predicate as their first event, or as their second; heaviest first. */
typedef struct {
    Arrow **arrows;
    uint32_t count;
} Crossing;

JointFinder joint_finder(JitaiKnowledge *knowledge, const PairFilter *filter, Arena *arena)
{
    return (JointFinder){knowledge, filter, arena, MAP_OF(Crossing), MAP_OF(Arrow *)};
}

void joint_finder_clear(JointFinder *finder)
{
    map_free(&finder->crossings);
    map_free(&finder->arrows);
}

Arrow *arrow_create(JointFinder *finder, const StoredPair *pair)
{
    Arrow *arrow = ARENA_NEW0(finder->arena, Arrow, 1);
    arrow->pair = pair_copy(pair, finder->arena);
    arrow->documents = pair_documents(pair, finder->arena);
    return arrow;
}

/* NULL if the pair does not pass the filter. */
static Arrow *arrow_of_rank(JointFinder *finder, uint32_t rank)
{
    bool added;
    Arrow **arrow = map_insert(&finder->arrows, rank, &added);
    g_auto(Arena) arena = {0};
    StoredPair pair;
    if (added && pair_fetch(finder->knowledge, rank, &arena, &pair) &&
        pair_filter(finder->knowledge, &pair, finder->filter, &arena))
        *arrow = arrow_create(finder, &pair);
    return *arrow;
}

static int compare_arrows(const void *a, const void *b)
{
    return pair_compare(&(*(Arrow *const *)a)->pair, &(*(Arrow *const *)b)->pair, ORDER_WEIGHT);
}

static Crossing read_crossing(JointFinder *finder, uint64_t form_key, int position)
{
    g_auto(Arena) arena = {0};
    uint32_t event_count;
    const PairEvent *events = events_of_form(finder->knowledge, form_key, &arena, &event_count);
    g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < event_count; i++)
        pairs_of_event(finder->knowledge, events[i].id, position, ranks);
    Crossing crossing = {ARENA_NEW(finder->arena, Arrow *, ranks->len)};
    g_auto(Map) seen = MAP_OF(bool);
    for (guint i = 0; i < ranks->len; i++) {
        bool added;
        map_insert(&seen, g_array_index(ranks, uint32_t, i), &added);
        Arrow *arrow = added ? arrow_of_rank(finder, g_array_index(ranks, uint32_t, i)) : NULL;
        if (arrow && arrow->pair.events[position].form_key == form_key)
            crossing.arrows[crossing.count++] = arrow;
    }
    qsort(crossing.arrows, crossing.count, sizeof *crossing.arrows, compare_arrows);
    crossing.count = MIN(crossing.count, MOST_CROSSING_ARROWS);
    return crossing;
}

static Crossing crossing_at(JointFinder *finder, uint64_t form_key, int position)
{
    uint64_t key = form_key + (uint64_t)position;
    if (!map_find(&finder->crossings, key)) {
        Crossing crossing = read_crossing(finder, form_key, position);
        *(Crossing *)map_insert(&finder->crossings, key, NULL) = crossing;
    }
    return *(Crossing *)map_find(&finder->crossings, key);
}

/* 墜落する and 足場から墜落する may be one happening; 頭を打つ and 杭を打つ may not. */
static bool may_be_same(JointFinder *finder, const PairEvent *a, const PairEvent *b)
{
    if (a->id == b->id)
        return true;
    g_auto(Arena) arena = {0};
    Phrase first = pair_event_phrase(finder->knowledge, a, &arena);
    Phrase second = pair_event_phrase(finder->knowledge, b, &arena);
    return phrase_includes(&first, &second, NULL) || phrase_includes(&second, &first, NULL);
}

static void find_joints(JointFinder *finder, Arrow *arrow, Direction direction)
{
    const PairEvent *middle = &arrow->pair.events[direction];
    Crossing leaving = crossing_at(finder, middle->form_key, !direction);
    Arrow **joints = ARENA_NEW(finder->arena, Arrow *, leaving.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < leaving.count; i++) {
        Arrow *next = leaving.arrows[i];
        uint32_t both = documents_count_shared(arrow->documents, next->documents);
        bool rare = MIN(arrow->documents.count, next->documents.count) <= RARE_ARROW;
        if (both > 1 ||
            (both && rare && may_be_same(finder, middle, &next->pair.events[!direction])))
            joints[count++] = next;
    }
    arrow->joints[direction] = joints;
    arrow->joint_counts[direction] = count;
}

Arrow *const *arrow_joints(JointFinder *finder, Arrow *arrow, Direction direction, uint32_t *count)
{
    if (!arrow->joints[direction])
        find_joints(finder, arrow, direction);
    *count = arrow->joint_counts[direction];
    return arrow->joints[direction];
}
