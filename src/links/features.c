/* The link model's features. Each is the hash of a tag and a value or two. */
#include "links/features.h"

#include "base/hash.h"

enum {
    MOST_TAIL_WORDS = 8,
    MOST_ARGUMENTS = 4,
    CHARACTER = 3, /* bytes, in the tagger's text */
};

/* A tag is the hash of a feature's name, which the compiler works out in a FLAT function. */
#define FLAT __attribute__((flatten))
#define CUE(cues, name, value) add_cue(cues, hash_text(TEXT(name)), (uint64_t)(value))
#define CUE2(cues, name, first, second) CUE(cues, name, hash_join(first, second))

static inline void add_cue(Cues *cues, uint64_t tag, uint64_t value)
{
    if (cues->count < MOST_CUES)
        cues->keys[cues->count++] = (uint32_t)(hash_join(tag, value) >> 32);
}

/* 0 to 3 as they are, then ever coarser. */
static uint32_t coarse(uint32_t count)
{
    return count < 4 ? count : count < 6 ? 4 : count < 9 ? 5 : count < 15 ? 6 : count < 30 ? 7 : 8;
}

/* How a node ends, in a few dozen kinds. */
static uint64_t ending_class(const SceneNode *node)
{
    return node->event ? (uint64_t)node->outer->connective * EVENT_KIND_COUNT + node->event->kind
                       : hash_join(0, node->tail);
}

static uint64_t noun_class(const SceneNode *node)
{
    return node->noun ? node->noun->kind : NOUN_KIND_COUNT;
}

static void word_cues(const Morpheme *word, Cues *cues)
{
    const Entry *entry = word->entry;
    Text lemma = word->lemma;
    CUE(cues, "word", hash_word(word));
    CUE2(cues, "part", entry->pos * SUBPOS_COUNT + entry->subpos,
         entry->unknown ? 1 + entry->character_class : 0);
    if (entry->categories)
        CUE(cues, "categories", entry->categories);
    if (lemma.size < CHARACTER)
        return;
    CUE(cues, "first character", hash_text(text_slice(lemma, 0, CHARACTER)));
    CUE(cues, "last character", hash_text(text_slice(lemma, lemma.size - CHARACTER, lemma.size)));
}

static void tail_cues(const SceneNode *node, Cues *cues)
{
    const Morpheme *end = node->end;
    CUE(cues, "tail", node->tail);
    if (end - 1 > node->content && end[-1].entry->pos == POS_SPECIAL)
        CUE(cues, "mark", hash_text(end[-1].surface));
    while (end > node->content + 1 && end[-1].entry->pos == POS_SPECIAL)
        end--;
    CUE2(cues, "last word", end - 1 > node->content ? hash_lemma(end - 1) : 0,
         hash_text(end[-1].entry->inflection));
    const Morpheme *word = end - MIN(end - node->content - 1, MOST_TAIL_WORDS);
    for (; word < end; word++)
        CUE2(cues, "tail word", hash_lemma(word), word->entry->pos);
}

/* Whatever has few values, each 0 where it does not apply. */
typedef struct {
    uint8_t connective;
    uint8_t modality;
    uint8_t voice;
    uint8_t aspect;
    uint8_t weight;
    uint8_t noun;
    uint8_t place;
    uint8_t head;
} NodeShape;

static NodeShape shape_of(const Scene *scene, int32_t index)
{
    const SceneNode *node = &scene->nodes[index];
    const Event *event = node->event;
    bool last = index + 1 == (int32_t)scene->count;
    NodeShape shape = {.noun = 1 + noun_class(node),
                       .place =
                           1 + ((index == node->opener) | (node->opener == 0) << 1 | last << 2)};
    const Event *above = node->head == NO_NODE ? event : scene->nodes[node->head].event;
    uint32_t distance = node->head == NO_NODE ? 0 : coarse((uint32_t)(node->head - index));
    shape.head = 1 + distance * (EVENT_KIND_COUNT + 1) + (above ? above->kind : EVENT_KIND_COUNT);
    if (!event)
        return shape;
    shape.connective = 1 + node->outer->connective;
    shape.modality = 1 + event->modality;
    shape.voice = 1 + (event->voice * 2 + event->transitive) * EVENT_KIND_COUNT + event->kind;
    shape.aspect = 1 + (event->negated | event->past << 1 | event->continuous << 2);
    shape.weight = event->light | event->framing << 1;
    return shape;
}

static void shape_cues(NodeShape shape, Cues *cues)
{
    for (size_t i = 0; i < sizeof shape; i++) {
        uint8_t value = ((const uint8_t *)&shape)[i];
        if (value)
            CUE(cues, "shape", i << 8 | value);
    }
}

static void event_cues(const SceneNode *node, Cues *cues)
{
    const Event *event = node->event;
    CUE2(cues, "connective", node->outer->connective, hash_text(node->outer->connective_text));
    for (uint32_t i = 0; i < MIN(event->argument_count, MOST_ARGUMENTS); i++) {
        const Argument *argument = &event->arguments[event->argument_count - 1 - i];
        const Noun *noun = &node->in.events->nouns[argument->bunsetsu];
        CUE2(cues, "argument", hash_text(argument->particle), noun->kind);
        if (!i && !argument->circumstance)
            CUE(cues, "nearest argument", hash_lemma(&node->in.sentence->morphemes[noun->head]));
    }
}

static void neighbour_cues(const Scene *scene, const SceneNode *node, Cues *cues)
{
    if (node->content > node->first)
        CUE(cues, "word before", hash_lemma(node->content - 1));
    if (node->event)
        event_cues(node, cues);
    if (node->head == NO_NODE)
        return;
    CUE(cues, "head's word", scene->nodes[node->head].word);
    CUE(cues, "head's ending", ending_class(&scene->nodes[node->head]));
}

FLAT void node_cues(const Scene *scene, int32_t index, CueGroup group, Cues *cues)
{
    const SceneNode *node = &scene->nodes[index];
    if (group == GROUP_WORD)
        word_cues(node->content, cues);
    else if (group == GROUP_TAIL)
        tail_cues(node, cues);
    else if (group == GROUP_SHAPE)
        shape_cues(shape_of(scene, index), cues);
    else
        neighbour_cues(scene, node, cues);
}

static uint64_t morpheme_key(const Morpheme *word)
{
    return hash_join(word->entry->id, hash_lemma(word));
}

void node_group_keys(const Scene *scene, int32_t index, uint64_t keys[RECURRING_GROUPS])
{
    const SceneNode *node = &scene->nodes[index];
    keys[GROUP_WORD] = morpheme_key(node->content);
    keys[GROUP_TAIL] = node->tail;
    for (const Morpheme *word = node->content + 1; word < node->end; word++)
        keys[GROUP_TAIL] = hash_join(keys[GROUP_TAIL], morpheme_key(word));
    NodeShape shape = shape_of(scene, index);
    keys[GROUP_SHAPE] = hash_text((Text){(const char *)&shape, sizeof shape});
}

static void climb(TreeRoute *route, int way, int32_t node)
{
    if (route->lengths[way] == LONGEST_ROUTE)
        route->lengths[way]--; /* the last place goes to the highest */
    route->above[way][route->lengths[way]++] = node;
}

TreeRoute route_between(const Scene *scene, int32_t left, int32_t right)
{
    const SceneNode *nodes = scene->nodes;
    TreeRoute route = {.meeting = NO_NODE};
    int32_t at[2] = {left, right};
    while (at[0] != at[1]) {
        int way = at[0] == NO_NODE || (at[1] != NO_NODE && at[1] < at[0]);
        at[way] = nodes[at[way]].head;
        if (at[way] != NO_NODE && at[0] != at[1])
            climb(&route, way, at[way]);
    }
    route.meeting = at[0];
    if (route.meeting != NO_NODE && route.lengths[0] &&
        route.above[0][route.lengths[0] - 1] == route.meeting) {
        route.lengths[0]--;
        climb(&route, 1, route.meeting);
    }
    return route;
}

/* The highest node on one way that is below the meeting. */
static const SceneNode *branch_of(const Scene *scene, const TreeRoute *route, int way,
                                  int32_t start)
{
    uint32_t length = route->lengths[way];
    length -= length && route->above[way][length - 1] == route->meeting;
    return &scene->nodes[length ? route->above[way][length - 1] : start];
}

/* How the clauses of two nodes are related. */
static uint32_t kinship_of(const Scene *scene, int32_t left, int32_t right)
{
    const SceneNode *nodes = scene->nodes;
    int32_t parent = nodes[left].governor;
    if (nodes[left].opener != nodes[right].opener)
        return 8 + MIN(nodes[right].in.index - nodes[left].in.index, 3);
    if (nodes[left].head == right)
        return 0;
    if (parent == right)
        return 1;
    if (parent == nodes[right].governor)
        return 2;
    if (parent != NO_NODE && nodes[parent].governor == right)
        return 3;
    if (parent != NO_NODE && nodes[parent].governor == nodes[right].governor)
        return 4;
    return parent > right ? 5 : 6;
}

/* Bit 0: the events have a noun in common. Bit 1: it is the subject of both. */
static uint32_t shared_nouns(const SceneNode *left, const SceneNode *right)
{
    uint32_t shared = 0;
    if (!left->event || !right->event)
        return 0;
    for (uint32_t i = 0; i < MIN(left->event->argument_count, MOST_ARGUMENTS); i++) {
        const Argument *mine = &left->event->arguments[i];
        Text noun = left->in.events->nouns[mine->bunsetsu].general.key;
        for (uint32_t k = 0; noun.size && k < MIN(right->event->argument_count, MOST_ARGUMENTS);
             k++) {
            const Argument *theirs = &right->event->arguments[k];
            if (text_equal(noun, right->in.events->nouns[theirs->bunsetsu].general.key))
                shared |= 1 | text_equal(mine->particle, theirs->particle) << 1;
        }
    }
    return shared;
}

FLAT void pair_cues(const Scene *scene, int32_t left, int32_t right, const TreeRoute *route,
                    Cues *cues)
{
    const SceneNode *from = &scene->nodes[left];
    const SceneNode *to = &scene->nodes[right];
    uint64_t kinship = kinship_of(scene, left, right);
    bool apart = from->opener != to->opener;
    uint32_t between = to->events_before - from->events_before - (from->event != NULL);
    uint64_t from_class = hash_join(kinship, ending_class(from));
    cues->count = 0;
    CUE2(cues, "shape", kinship, route->lengths[0] * 8 + route->lengths[1]);
    CUE2(cues, "distance", apart, coarse((uint32_t)(right - left)));
    CUE2(cues, "events between", kinship, coarse(between));
    CUE2(cues, "pauses between", apart,
         coarse(to->pauses_before - from->pauses_before) * 2 + from->pause);
    CUE(cues, "left ending", from_class);
    CUE2(cues, "left tail", kinship, from->tail);
    CUE2(cues, "right tail", kinship, to->tail);
    CUE2(cues, "both endings", from_class, ending_class(to));
    CUE2(cues, "shared", apart, shared_nouns(from, to) * 2 + (from->word == to->word));
    const SceneNode *branches[2] = {branch_of(scene, route, 0, left),
                                    branch_of(scene, route, 1, right)};
    if (route->meeting != right)
        CUE2(cues, "branches", hash_join(apart, ending_class(branches[0])),
             ending_class(branches[1]));
    if (branches[0] != from) {
        CUE2(cues, "left branch", branches[0]->word, branches[0]->tail);
        CUE2(cues, "left branch's ending", hash_join(route->meeting == right, ending_class(from)),
             ending_class(branches[0]));
        CUE2(cues, "way up", from_class, ending_class(&scene->nodes[from->head]));
    }
    if (apart) {
        const SceneNode *opener = &scene->nodes[to->opener];
        bool leads = to->events_before == opener->events_before;
        CUE2(cues, "opener", kinship, opener->word);
        CUE2(cues, "opening", to->in.events->opener,
             kinship * 4 + (leads ? 2 : 0) + (from->opener == 0));
    } else if (route->meeting != right && route->meeting != NO_NODE) {
        CUE2(cues, "meeting", scene->nodes[route->meeting].word, branches[1]->tail);
    }
}

/* Where a noun stands to a side that does not have it as an argument. */
static uint32_t bearing_of(const Scene *scene, int32_t side, int32_t noun)
{
    const SceneNode *nodes = scene->nodes;
    int32_t head = nodes[noun].head;
    if (nodes[noun].opener != nodes[side].opener)
        return 8 + MIN(nodes[side].in.index - nodes[noun].in.index, 3);
    if (noun >= side)
        return noun == side ? 0 : noun == nodes[side].head ? 1 : 2;
    if (head == side)
        return 3;
    if (head != NO_NODE && nodes[head].head == side)
        return 4;
    if (head > side)
        return 5;
    return nodes[noun].governor != NO_NODE && nodes[nodes[noun].governor].governor == side ? 6 : 7;
}

FLAT void thing_cues(const Scene *scene, int32_t side, int32_t noun, uint32_t rank, Cues *cues)
{
    const SceneNode *asker = &scene->nodes[side];
    const SceneNode *answer = &scene->nodes[noun];
    const Event *event = asker->event;
    const Argument *argument = node_argument(asker, answer);
    uint64_t bearing = bearing_of(scene, side, noun);
    uint64_t gaps =
        !event ? 0 : 1 | asker->has_subject << 1 | asker->has_object << 2 | event->transitive << 3;
    cues->count = 0;
    CUE2(cues, "rank", bearing, coarse(rank));
    CUE2(cues, "tail", bearing, answer->tail);
    CUE2(cues, "gaps", bearing, gaps);
    CUE2(cues, "noun", argument != NULL, noun_class(answer));
    if (argument) {
        uint64_t particle = hash_text(argument->particle);
        CUE2(cues, "case", particle, argument->attachment * 2 + argument->circumstance);
        CUE2(cues, "case and gaps", particle, gaps);
        CUE2(cues, "case and word", particle, asker->word);
    } else {
        CUE2(cues, "tail and gaps", answer->tail, gaps);
        if (answer->head != NO_NODE)
            CUE2(cues, "its head", bearing, ending_class(&scene->nodes[answer->head]));
    }
}
