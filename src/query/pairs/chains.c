/* Grows chains an arrow at a time, keeping the best of each length, and picks a varied few. */
#include "query/pairs/chains.h"

#include <math.h>

#include "base/hash.h"
#include "query/pairs/joints.h"
#include "query/repeats.h"

enum {
    USUAL_CHAINS = 10,
    LEAST_BEAM = 150,
    MOST_BEAM = 5000,
    BEAM_PER_CHAIN = 5,
};

typedef struct {
    Arrow *arrows[MOST_ARROWS];
    uint32_t count;
    DocumentList documents; /* that hold every arrow */
    double merit;
    uint64_t key;
} Path;

typedef struct {
    JointFinder finder;
    Bearing bearing;
    uint32_t beam;
    GArray *paths; /* those kept so far, the longest last */
    Map seen;
} ChainSearch;

/* The share of its arrows that tell a cause. What merely comes next is mostly routine: found, taken
 * to hospital, died. The paper's methods name no relation, and are taken at their word. */
static double causal_share(const Path *path)
{
    uint32_t causes = 0;
    for (uint32_t i = 0; i < path->count; i++) {
        Text relation = path->arrows[i]->pair.relation;
        causes += !relation.size || text_equal(relation, TEXT("cause"));
    }
    return (causes + 0.25) / (path->count + 0.25);
}

/* Length and support both count, so that neither one long report nor one stock phrase wins. */
static double path_merit(JitaiKnowledge *knowledge, const Path *path)
{
    double confidence = 1;
    for (uint32_t i = 0; i < path->count; i++)
        confidence = MIN(confidence, pair_confidence(&path->arrows[i]->pair));
    /* Any long sentence makes a chain; it is the second incident that shows a pattern. */
    double support = count_incidents(knowledge, path->documents) - 0.8;
    return confidence * causal_share(path) * log1p(support) *
           (path->count > 1 ? path->count : 0.001);
}

static void offer(ChainSearch *search, Path path)
{
    path.key = 0;
    for (uint32_t i = 0; i < path.count; i++)
        path.key = hash_join(path.key, path.arrows[i]->pair.rank);
    bool added;
    map_insert(&search->seen, path.key, &added);
    if (!added)
        return;
    path.merit = path_merit(search->finder.knowledge, &path);
    g_array_append_val(search->paths, path);
}

static bool has_form(const Path *path, uint64_t form_key)
{
    for (uint32_t i = 0; i < path->count; i++) {
        const PairEvent *events = path->arrows[i]->pair.events;
        if (events[0].form_key == form_key || events[1].form_key == form_key)
            return true;
    }
    return false;
}

static void extend(ChainSearch *search, const Path *path, Direction direction)
{
    uint32_t count;
    Arrow *const *joints = arrow_joints(
        &search->finder, path->arrows[direction ? path->count - 1 : 0], direction, &count);
    for (Arrow *const *joint = joints; joint < joints + count; joint++) {
        if (has_form(path, (*joint)->pair.events[direction].form_key))
            continue;
        Path longer = {.count = path->count + 1};
        memcpy(longer.arrows + !direction, path->arrows, path->count * sizeof *path->arrows);
        longer.arrows[direction ? path->count : 0] = *joint;
        longer.documents =
            documents_shared(path->documents, (*joint)->documents, search->finder.arena);
        if (longer.documents.count)
            offer(search, longer);
    }
}

static int compare_paths(const void *left, const void *right)
{
    const Path *a = left;
    const Path *b = right;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static void grow(ChainSearch *search)
{
    GArray *paths = search->paths;
    for (guint start = 0, length = 1; start < paths->len; length++) {
        qsort(&g_array_index(paths, Path, start), paths->len - start, sizeof(Path), compare_paths);
        guint end = MIN(paths->len, start + search->beam);
        g_array_set_size(paths, end);
        for (; start < end; start++) {
            Path path = g_array_index(paths, Path, start);
            if (length < MOST_ARROWS && search->bearing != BEARING_BEFORE)
                extend(search, &path, FORWARD);
            if (length < MOST_ARROWS && search->bearing != BEARING_AFTER)
                extend(search, &path, BACKWARD);
        }
    }
}

static bool start_path(void *context, const StoredPair *pair)
{
    ChainSearch *search = context;
    Arrow *arrow = arrow_create(&search->finder, pair);
    if (arrow->documents.count)
        offer(search, (Path){{arrow}, 1, arrow->documents});
    return true;
}

static void start_paths(ChainSearch *search, const Subject *subject, PairFilter filter)
{
    filter.order = ORDER_WEIGHT;
    filter.top = search->beam;
    if (!subject) {
        pairs_each(search->finder.knowledge, &filter, start_path, search);
        return;
    }
    g_autoptr(Neighbours) neighbours = neighbours_find(subject, NULL, search->bearing, &filter);
    for (guint i = 0; i < neighbours->list->len; i++) {
        const Neighbour *neighbour = &g_array_index(neighbours->list, Neighbour, i);
        start_path(search, neighbour_evidence(neighbour));
    }
}

/* The merit that is left once the arrows in `shown` have been seen. */
static double fresh_merit(const Path *path, const Map *shown)
{
    uint32_t fresh = 0;
    for (uint32_t i = 0; i < path->count; i++)
        fresh += !map_find(shown, path->arrows[i]->pair.rank);
    return fresh ? path->merit * fresh / path->count : -1;
}

static Chain chain_of(const Path *path)
{
    Chain chain = {.arrow_count = path->count, .documents = path->documents};
    chain.score = path->arrows[0]->pair.score;
    for (uint32_t i = 0; i < path->count; i++) {
        chain.arrows[i] = &path->arrows[i]->pair;
        chain.score = MIN(chain.score, chain.arrows[i]->score);
    }
    return chain;
}

static uint32_t pick(const GArray *paths, uint32_t most, Chain *chains)
{
    g_auto(Map) shown = MAP_OF(bool);
    for (uint32_t count = 0;; count++) {
        const Path *best = NULL;
        double best_merit = -1;
        for (guint i = 0; i < paths->len && count < most; i++) {
            const Path *path = &g_array_index(paths, Path, i);
            double merit = path->merit > best_merit ? fresh_merit(path, &shown) : -1;
            best = merit > best_merit ? path : best;
            best_merit = MAX(best_merit, merit);
        }
        if (!best)
            return count;
        chains[count] = chain_of(best);
        for (uint32_t i = 0; i < best->count; i++)
            map_insert(&shown, best->arrows[i]->pair.rank, NULL);
    }
}

Chain *chains_find(JitaiKnowledge *knowledge, const Subject *subject, Bearing bearing,
                   const PairFilter *filter, Arena *arena, uint32_t *count)
{
    uint32_t most = filter->top ? (uint32_t)MIN(filter->top, MOST_BEAM) : USUAL_CHAINS;
    g_autoptr(GArray) paths = g_array_new(FALSE, FALSE, sizeof(Path));
    ChainSearch search = {joint_finder(knowledge, filter, arena), bearing,
                          CLAMP(most * BEAM_PER_CHAIN, LEAST_BEAM, MOST_BEAM), paths, MAP_OF(bool)};
    start_paths(&search, subject, *filter);
    grow(&search);
    joint_finder_clear(&search.finder);
    map_free(&search.seen);
    Chain *chains = ARENA_NEW(arena, Chain, most);
    *count = pick(paths, most, chains);
    return chains;
}

Text chain_event(const Chain *chain, uint32_t step)
{
    Text arriving = step ? chain->arrows[step - 1]->events[1].text : TEXT("");
    Text leaving = step < chain->arrow_count ? chain->arrows[step]->events[0].text : TEXT("");
    return leaving.size > arriving.size ? leaving : arriving;
}

static Place place_in(const StoredPair *pair, uint32_t document)
{
    Place place = {0};
    for (ByteReader in = {pair->places}; place_read(&in, &place) && place.document != document;)
        continue;
    return place;
}

Place chain_place(const Chain *chain, uint32_t index)
{
    Place place = place_in(chain->arrows[0], chain->documents.ids[index]);
    Place last = place_in(chain->arrows[chain->arrow_count - 1], chain->documents.ids[index]);
    place.sentences[1] = last.sentences[1];
    place.heads[1] = last.heads[1];
    return place;
}
