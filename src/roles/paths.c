/* Finds the best paths, the most promising first. A path's worth depends on its length as well as
 * on its product, so the search keeps the best product of each length for each word. */
#include "roles/paths.h"

/* Each deepening follows the paths that promise at least this share of the bound. */
static const double DEEPENING = 0.9;

/* The best path of some length to some word. */
typedef struct {
    double product; /* 0 if there is none, or a shorter one has as much */
    uint32_t previous;
    bool open; /* it has not been followed further yet */
} PathStep;

/* Shibuki eq. 4, for one path. */
static double path_worth(double product, uint32_t arc_count)
{
    return product / arc_count;
}

static PathStep *level(const PathSearch *search, uint32_t arc_count)
{
    return g_array_index(search->levels, PathStep *, arc_count);
}

static void add_level(PathSearch *search)
{
    PathStep *steps = g_new0(PathStep, search->word_count);
    g_array_append_val(search->levels, steps);
}

static bool is_best_product(const PathSearch *search, uint32_t word, uint32_t arc_count,
                            double product)
{
    for (uint32_t length = arc_count + 1; length-- > 0;)
        if (level(search, length)[word].product >= product)
            return false;
    return true;
}

static void follow(PathSearch *search, ArcFinder *finder, uint32_t word, uint32_t arc_count)
{
    if (search->levels->len == arc_count + 1)
        add_level(search);
    PathStep *from = &level(search, arc_count)[word];
    PathStep *next = level(search, arc_count + 1);
    from->open = false;
    uint32_t count;
    const RoleArc *arcs = arcs_of(finder, word, &count);
    for (const RoleArc *arc = arcs; arc < arcs + count; arc++) {
        double product = from->product * arc->similarity;
        if (!is_best_product(search, arc->word, arc_count + 1, product))
            continue;
        next[arc->word] = (PathStep){product, word, true};
        search->worth[arc->word] =
            MAX(search->worth[arc->word], path_worth(product, arc_count + 1));
    }
}

/* Follows each open path that one more arc could leave worth `threshold`. */
static void follow_down_to(PathSearch *search, ArcFinder *finder, double threshold)
{
    search->bound = 0;
    for (uint32_t arc_count = 0; arc_count < search->levels->len; arc_count++) {
        const PathStep *steps = level(search, arc_count);
        for (uint32_t word = 0; word < search->word_count; word++) {
            if (!steps[word].open)
                continue;
            double promise = path_worth(steps[word].product, arc_count + 1);
            if (promise >= threshold)
                follow(search, finder, word, arc_count);
            else
                search->bound = MAX(search->bound, promise);
        }
    }
}

PathSearch *path_search_create(const WordNetwork *network, ArcFinder *finder, uint32_t word)
{
    uint32_t word_count = network_word_count(network);
    PathSearch *search = g_new(PathSearch, 1);
    *search = (PathSearch){g_new0(double, word_count), 1,
                           g_array_new(FALSE, FALSE, sizeof(PathStep *)), word_count};
    add_level(search);
    level(search, 0)[word] = (PathStep){1, word, true};
    search->worth[word] = 1;
    follow_down_to(search, finder, 1);
    return search;
}

void path_search_destroy(PathSearch *search)
{
    if (!search)
        return;
    for (uint32_t arc_count = 0; arc_count < search->levels->len; arc_count++)
        g_free(level(search, arc_count));
    g_array_unref(search->levels);
    g_free(search->worth);
    g_free(search);
}

void path_search_deepen(PathSearch *search, ArcFinder *finder)
{
    follow_down_to(search, finder, search->bound * DEEPENING);
}

GArray *path_search_trace(const PathSearch *search, uint32_t word)
{
    uint32_t arc_count = 0;
    while (path_worth(level(search, arc_count)[word].product, MAX(arc_count, 1)) <
           search->worth[word])
        arc_count++;
    GArray *path = g_array_new(FALSE, FALSE, sizeof word);
    g_array_append_val(path, word);
    for (; arc_count > 0; arc_count--) {
        word = level(search, arc_count)[word].previous;
        g_array_prepend_val(path, word);
    }
    return path;
}
