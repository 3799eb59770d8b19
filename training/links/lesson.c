/* Analyses labelled documents, and finds the node of each labelled span. */
#include "lesson.h"

#include "text/split.h"

/* The columns of a line. Offsets count bytes, and a list's items are joined by spaces. A line
 * without labels ends after its text. */
enum {
    COLUMN_SHARE,
    COLUMN_TEXT,  /* with C's escapes */
    COLUMN_SPANS, /* begin, end, and the end of the thing: 0 for none, or one of the marks below */
    COLUMN_LINKS, /* the places of the cause and the effect among the spans, and the LinkKind */
    COLUMN_COUNT,
};

enum {
    THING_NOT_LABELLED = -1,
    SPAN_UNJUDGED = -2,
};

typedef struct {
    int values[3];
} Triple;

static GArray *read_triples(const char *list)
{
    GArray *triples = g_array_new(FALSE, FALSE, sizeof(Triple));
    for (char *rest = (char *)list; rest && *rest;) {
        Triple triple;
        for (int i = 0; i < 3; i++)
            triple.values[i] = (int)g_ascii_strtoll(rest, &rest, 10);
        g_array_append_val(triples, triple);
    }
    return triples;
}

/* The last node that starts before the offset; none if the scene was full before it. */
static int32_t node_before(const Scene *scene, int offset)
{
    int32_t node = (int32_t)scene->count - 1;
    while (node >= 0 &&
           (int)(scene->nodes[node].in.offset + scene->nodes[node].first->begin) >= offset)
        node--;
    return node + 1 == LONGEST_SEQUENCE ? NO_NODE : node;
}

/* Returns the span's place among the sides, or -1. */
static int32_t take_span(Lesson *lesson, const int span[3])
{
    int32_t node = node_before(&lesson->scene, span[1]);
    if (node == NO_NODE)
        return -1;
    if (span[2] == SPAN_UNJUDGED) {
        lesson->unjudged[node] = true;
        return -1;
    }
    if (lesson->side_of[node] < 0) {
        lesson->side_of[node] = (int32_t)lesson->side_count;
        lesson->sides[lesson->side_count++] =
            (LessonSide){node, node_before(&lesson->scene, span[0] + 1),
                         node_before(&lesson->scene, span[2]), span[2] != THING_NOT_LABELLED};
    }
    return lesson->side_of[node];
}

static uint8_t *pair_of(const Lesson *lesson, int32_t first, int32_t second)
{
    bool backward = lesson->sides[first].node > lesson->sides[second].node;
    return &lesson->pairs[(backward ? second : first) * (size_t)lesson->side_count +
                          (backward ? first : second)];
}

static void mark_indirect(Lesson *lesson, bool *leads)
{
    size_t count = lesson->side_count;
    for (size_t via = 0; via < count; via++) {
        for (size_t i = 0; i < count * count; i++)
            leads[i] |= leads[i / count * count + via] && leads[via * count + i % count];
    }
    for (size_t i = 0; i < count * count; i++) {
        int32_t cause = (int32_t)(i / count);
        int32_t effect = (int32_t)(i % count);
        uint8_t *pair = pair_of(lesson, cause, effect);
        if (leads[i] && *pair == PAIR_NOTHING)
            *pair = lesson->sides[cause].node < lesson->sides[effect].node ? PAIR_INDIRECT
                                                                           : PAIR_INDIRECT_BACKWARD;
    }
}

static void take_links(Lesson *lesson, const GArray *links, const int32_t *places, Arena *arena)
{
    size_t count = lesson->side_count;
    lesson->pairs =
        memset(ARENA_NEW(arena, uint8_t, count * count + 1), PAIR_NOTHING, count * count);
    g_autofree bool *leads = g_new0(bool, count *count + 1);
    for (guint i = 0; i < links->len; i++) {
        const int *link = g_array_index(links, Triple, i).values;
        int32_t cause = places[link[0]];
        int32_t effect = places[link[1]];
        if (cause < 0 || effect < 0 || cause == effect)
            continue;
        int32_t ends[2] = {lesson->sides[cause].node, lesson->sides[effect].node};
        bool backward = ends[0] > ends[1];
        if (link[2] == LINK_SETTING && backward)
            continue;
        *pair_of(lesson, cause, effect) = link[2] == LINK_SETTING ? BOND_SETTING
                                          : backward              ? BOND_REASON
                                                                  : BOND_CAUSE;
        leads[cause * count + effect] = link[2] == LINK_CAUSE;
        lesson->linked[ends[0]] = lesson->linked[ends[1]] = 1;
    }
    mark_indirect(lesson, leads);
}

static Lesson make_lesson(char *const *columns, Scene scene, Arena *arena)
{
    g_autoptr(GArray) spans = read_triples(columns[COLUMN_SPANS]);
    g_autoptr(GArray) links = read_triples(columns[COLUMN_SPANS] ? columns[COLUMN_LINKS] : NULL);
    Lesson lesson = {
        .scene = {ARENA_NEW(arena, SceneNode, scene.count), scene.count},
        .sides = ARENA_NEW(arena, LessonSide, spans->len),
        .side_of = ARENA_NEW(arena, int32_t, scene.count),
        .labelled = columns[COLUMN_SPANS],
        .linked = ARENA_NEW0(arena, float, scene.count),
        .vectors = ARENA_NEW(arena, const int8_t *, scene.count),
        .unjudged = ARENA_NEW0(arena, bool, scene.count),
        .share = (float)g_ascii_strtod(columns[COLUMN_SHARE], NULL),
    };
    for (uint32_t i = 0; i < scene.count; i++) {
        lesson.scene.nodes[i] = scene.nodes[i];
        lesson.side_of[i] = -1;
        lesson.vectors[i] = node_vector(&scene.nodes[i]);
    }
    int32_t *places = ARENA_NEW(arena, int32_t, spans->len);
    for (guint i = 0; i < spans->len; i++)
        places[i] = take_span(&lesson, g_array_index(spans, Triple, i).values);
    take_links(&lesson, links, places, arena);
    return lesson;
}

typedef struct {
    char **columns;
    Text text;
    guint end; /* of its passages */
} LabelledLine;

static GArray *split_lines(char *const *lines, GArray *passages, Arena *arena)
{
    GArray *labelled = g_array_new(FALSE, FALSE, sizeof(LabelledLine));
    for (; *lines && **lines; lines++) {
        LabelledLine line = {g_strsplit(*lines, "\t", COLUMN_COUNT)};
        g_autofree char *text = g_strcompress(line.columns[COLUMN_TEXT]);
        line.text = arena_copy(arena, text_of(text));
        SentenceList list = split_sentences(line.text, false, arena);
        for (size_t i = 0; i < list.count; i++)
            g_array_append_vals(passages, &(Passage){list.sentences[i]}, 1);
        line.end = passages->len;
        g_array_append_val(labelled, line);
    }
    return labelled;
}

GArray *lessons_read(const char *path, Worker *worker, Arena *arena, JitaiError **error)
{
    g_autofree char *content = NULL;
    if (!g_file_get_contents(path, &content, NULL, NULL)) {
        error_set(error, JITAI_ERROR_FILE, path, 0, "can't read the examples.");
        return NULL;
    }
    g_auto(GStrv) lines = g_strsplit(content, "\n", -1);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Passage));
    g_autoptr(GArray) labelled = split_lines(lines, list, arena);
    Passage *passages =
        memcpy(ARENA_NEW(arena, Passage, list->len), list->data, list->len * sizeof(Passage));
    bool done = worker_analyze_all(worker, passages, list->len, DEPTH_EVENTS, error) == list->len;
    GArray *lessons = done ? g_array_new(FALSE, FALSE, sizeof(Lesson)) : NULL;
    g_autofree SceneNode *nodes = g_new(SceneNode, LONGEST_SEQUENCE);
    for (guint i = 0, at = 0; i < labelled->len; i++) {
        const LabelledLine *line = &g_array_index(labelled, LabelledLine, i);
        Scene scene = {nodes};
        for (uint32_t index = 0; done && at < line->end; at++, index++) {
            uint32_t offset = (uint32_t)(passages[at].text.data - line->text.data);
            scene_add(&scene,
                      (SceneSentence){&passages[at].sentence, &passages[at].events, index, offset},
                      0);
        }
        if (scene.count) {
            Lesson lesson = make_lesson(line->columns, scene, arena);
            g_array_append_val(lessons, lesson);
        }
        g_strfreev(line->columns);
    }
    return lessons;
}

unsigned lesson_pair(const Lesson *lesson, int32_t left, int32_t right)
{
    int32_t first = lesson->side_of[left];
    int32_t second = lesson->side_of[right];
    unsigned pair = first < 0 || second < 0 ? PAIR_NOTHING : *pair_of(lesson, first, second);
    return pair == PAIR_NOTHING && lesson->unjudged[left] ? PAIR_UNJUDGED : pair;
}
