/* Chooses the features that the link model will know. */
#include "base/hash.h"
#include "base/map.h"
#include "learn.h"

#define LEAST_COUNT 3.0F
#define RARE_COUNT 5.0F /* a feature of this count is left out half the time */
#define LEAST_CHANCE 0.1F

typedef struct {
    uint32_t key;
    float count; /* of the lessons that have it, by their shares */
    const Lesson *last;
} CueCount;

static void count_cues(Map *counts, const Cues *cues, const Lesson *lesson)
{
    for (uint32_t i = 0; i < cues->count; i++) {
        CueCount *count = map_insert(counts, hash_join(0, cues->keys[i]), NULL);
        if (count->last != lesson)
            *count = (CueCount){cues->keys[i], count->count + MIN(lesson->share, 1), lesson};
    }
}

static Cues all_node_cues(const Scene *scene, int32_t node)
{
    Cues cues = {0};
    for (CueGroup group = 0; group < GROUP_COUNT; group++)
        node_cues(scene, node, group, &cues);
    return cues;
}

static void count_lesson(Map counts[CUE_TABLE_COUNT], const Lesson *lesson)
{
    const Scene *scene = &lesson->scene;
    Cues cues;
    for (int32_t node = 0; node < (int32_t)scene->count; node++) {
        cues = all_node_cues(scene, node);
        count_cues(&counts[NODE_TABLE], &cues, lesson);
        if (lesson->linked[node] < 0.5F && !scene->nodes[node].event)
            continue;
        for (int32_t right = node + 1, seen = 0; right < (int32_t)scene->count && seen < LINK_REACH;
             right++) {
            if (lesson->linked[right] < 0.5F && !scene->nodes[right].event)
                continue;
            seen++;
            TreeRoute route = route_between(scene, node, right);
            pair_cues(scene, node, right, &route, &cues);
            count_cues(&counts[PAIR_TABLE], &cues, lesson);
        }
    }
    for (const LessonSide *side = lesson->sides; side < lesson->sides + lesson->side_count;
         side++) {
        int32_t nouns[MOST_THING_CHOICES];
        uint32_t count = side->has_wording ? list_things(scene, side->node, true, nouns) : 0;
        for (uint32_t i = 0; i < count; i++) {
            thing_cues(scene, side->node, nouns[i], i, &cues);
            count_cues(&counts[THING_TABLE], &cues, lesson);
        }
    }
}

static int by_key(const void *first, const void *second)
{
    const CueCount *a = first;
    const CueCount *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static int commonest_first(const void *first, const void *second)
{
    const CueCount *a = first;
    const CueCount *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : by_key(a, b);
}

static const float *keep_common(const Map *counts, FeatureIndex *index, Arena *arena)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(CueCount));
    for (uint32_t i = 0; i < counts->count; i++) {
        const CueCount *count = map_value_at(counts, i);
        if (count->count >= LEAST_COUNT)
            g_array_append_vals(list, count, 1);
    }
    g_array_sort(list, commonest_first);
    g_array_sort(g_array_set_size(list, MIN(list->len, MOST_FEATURES)), by_key);
    uint32_t *keys = ARENA_NEW(arena, uint32_t, list->len);
    float *chances = ARENA_NEW(arena, float, list->len);
    for (guint i = 0; i < list->len; i++) {
        const CueCount *cue = &g_array_index(list, CueCount, i);
        keys[i] = GUINT32_TO_LE(cue->key);
        chances[i] = LEAST_CHANCE + (1 - LEAST_CHANCE) * RARE_COUNT / (RARE_COUNT + cue->count);
    }
    feature_index_init(index, (const char *)keys, list->len);
    return chances;
}

void choose_cues(LinkLearner *learner, GArray *lessons, Arena *arena)
{
    Map counts[CUE_TABLE_COUNT] = {MAP_OF(CueCount), MAP_OF(CueCount), MAP_OF(CueCount)};
    for (guint i = 0; i < lessons->len; i++)
        count_lesson(counts, &g_array_index(lessons, Lesson, i));
    for (int table = 0; table < CUE_TABLE_COUNT; table++) {
        learner->chances[table] =
            keep_common(&counts[table], &learner->model->features[table], arena);
        map_free(&counts[table]);
    }
    for (guint i = 0; i < lessons->len; i++) {
        Lesson *lesson = &g_array_index(lessons, Lesson, i);
        lesson->rows = ARENA_NEW(arena, CueRows, lesson->scene.count);
        for (uint32_t node = 0; node < lesson->scene.count; node++) {
            Cues cues = all_node_cues(&lesson->scene, (int32_t)node);
            cue_rows(learner->model, NODE_TABLE, &cues, &lesson->rows[node]);
        }
    }
}
