/* Goes forth and back through the link model, from a lesson's labels to the weights. */
#include "learn.h"

#include <math.h>

#include "neural/training/sequence_pass.h"

#define DROPOUT 0.2F
#define MEANING_DROPOUT 0.1F
#define INDIRECT_SHARE 0.5F /* how far A → C counts as right beside A → B → C */
#define PUSH 0.4F           /* the length of an adversarial step, for each node */

/* The weights of the other losses, against that of the links. */
#define LINKED_WEIGHT 0.5F
#define SPAN_WEIGHT 0.3F
#define THING_WEIGHT 0.4F

#define NEGLIGIBLE 2e-3F

/* One lesson on its way; each array has an element for each node. */
typedef struct {
    LinkLearner *learner;
    Optimizer *optimizer;
    const Matrix *matrices;
    const LinkScorer *scorer;
    const Lesson *lesson;
    PairParts *pair_gradients;
    NodeParts *node_gradients;
} LessonPass;

static void drop_some(const LessonPass *pass, LinkMatrix table, const CueRows *all, CueRows *kept)
{
    CueRows copy = *all;
    kept->count = drop_rows(pass->optimizer, copy.rows, copy.count, pass->learner->chances[table],
                            kept->rows);
}

/* The loss is logistic. */
static void learn_odds(const LessonPass *pass, int32_t node, NodeOdds which, float wanted,
                       float weight)
{
    float chance = pass->scorer->node_parts[node].odds[which];
    odds_to_chances(&chance, 1);
    pass->node_gradients[node].odds[which] += weight * (chance - wanted);
}

static void learn_affinity(const LessonPass *pass, int32_t cause, int32_t effect, float error)
{
    const PairParts *parts = pass->scorer->pair_parts;
    add_scaled(pass->pair_gradients[cause].affinities[0], parts[effect].affinities[1], error,
               AFFINITY_WIDTH);
    add_scaled(pass->pair_gradients[effect].affinities[1], parts[cause].affinities[0], error,
               AFFINITY_WIDTH);
}

/* The reverse of pair_score. */
static void pair_back(const LessonPass *pass, const PairTrial *trial,
                      const float errors[BOND_COUNT])
{
    _Alignas(64) float gradient[PAIR_WIDTH] = {0};
    for (Bond bond = 0; bond < BOND_COUNT; bond++) {
        _Alignas(64) float hidden[PAIR_WIDTH];
        memcpy(hidden, trial->hidden, sizeof hidden);
        learn_output(pass->optimizer, &pass->matrices[BOND_OUTPUT], bond, hidden, errors[bond]);
        add_scaled(gradient, hidden, 1, PAIR_WIDTH);
    }
    learn_rows(pass->optimizer, &pass->matrices[PAIR_TABLE], trial->rows.rows, trial->rows.count,
               gradient);
    for (int way = 0; way < 2; way++) {
        add_scaled(pass->pair_gradients[trial->ends[way]].ends[way], gradient, 1, PAIR_WIDTH);
        for (uint32_t i = 0; i < trial->route.lengths[way]; i++)
            add_scaled(pass->pair_gradients[trial->route.above[way][i]].above[way], gradient, 1,
                       PAIR_WIDTH);
    }
    learn_affinity(pass, trial->ends[0], trial->ends[1], errors[BOND_CAUSE]);
    learn_affinity(pass, trial->ends[1], trial->ends[0], errors[BOND_REASON]);
}

/* The loss is the cross-entropy of a softmax over the bonds and none. An indirect cause may be
 * either its bond or none. */
static void learn_pair(const LessonPass *pass, int32_t left, int32_t right,
                       const TaughtPair *taught)
{
    unsigned wanted = lesson_pair(pass->lesson, left, right);
    if (wanted == PAIR_UNJUDGED)
        return;
    PairTrial trial;
    pair_describe(pass->scorer, &pass->lesson->scene, left, right, &trial);
    drop_some(pass, PAIR_TABLE, &trial.rows, &trial.rows);
    pair_score(pass->scorer, &trial);
    float *errors = trial.odds;
    float none = odds_to_chances(errors, BOND_COUNT);
    if (taught) {
        for (int bond = 0; bond < BOND_COUNT; bond++)
            errors[bond] -= taught->chances[bond];
    } else if (wanted < BOND_COUNT) {
        errors[wanted] -= 1;
    } else if (wanted != PAIR_NOTHING) {
        float *bond = &errors[wanted == PAIR_INDIRECT ? BOND_CAUSE : BOND_REASON];
        *bond -= INDIRECT_SHARE * *bond / (INDIRECT_SHARE * *bond + none);
    }
    if (taught || wanted < BOND_COUNT || none < 1 - NEGLIGIBLE)
        pair_back(pass, &trial, errors);
}

/* What the teachers say of two nodes, or NULL. `next` moves along their pairs. */
static const TaughtPair *find_taught(const Lesson *lesson, uint32_t *next, int32_t left,
                                     int32_t right)
{
    for (; *next < lesson->taught_count; ++*next) {
        const int32_t *ends = lesson->taught[*next].ends;
        if (ends[0] > left || (ends[0] == left && ends[1] >= right))
            return ends[0] == left && ends[1] == right ? &lesson->taught[*next] : NULL;
    }
    return NULL;
}

static void learn_links(const LessonPass *pass)
{
    const Lesson *lesson = pass->lesson;
    int32_t likely[LONGEST_SEQUENCE] = {0};
    uint32_t count = 0;
    for (int32_t node = 0; node < (int32_t)lesson->scene.count; node++) {
        if (!lesson->unjudged[node])
            learn_odds(pass, node, ODDS_LINKED, lesson->linked[node], LINKED_WEIGHT);
        likely[count] = node;
        count += lesson->linked[node] > 0.1F ||
                 pass->scorer->node_parts[node].odds[ODDS_LINKED] > LEAST_LINKED_ODDS - 1;
    }
    for (uint32_t left = 0, next = 0; left < count; left++) {
        for (uint32_t right = left + 1; right < MIN(count, left + 1 + LINK_REACH); right++)
            learn_pair(pass, likely[left], likely[right],
                       find_taught(lesson, &next, likely[left], likely[right]));
    }
}

static void learn_span(const LessonPass *pass, const LessonSide *side)
{
    const SceneNode *nodes = pass->lesson->scene.nodes;
    for (int32_t node = side->node - 1; node >= MAX(side->first - 1, nodes[side->node].opener);
         node--) {
        if (nodes[node].head == NO_NODE || nodes[node].head > side->node)
            break;
        learn_odds(pass, node, ODDS_BELONGS, (float)(node >= side->first), SPAN_WEIGHT);
    }
}

static bool is_the_thing(const Scene *scene, const LessonSide *side, int32_t noun)
{
    if (side->thing == NO_NODE || noun == side->thing)
        return noun == side->thing;
    const Noun *wanted = scene->nodes[side->thing].noun;
    return wanted && noun != side->node && side->thing != side->node &&
           text_equal(scene->nodes[noun].noun->word.key, wanted->word.key);
}

/* The reverse of thing_score. */
static void thing_back(const LessonPass *pass, ThingTrial *trial, float error)
{
    NodeParts *side = &pass->node_gradients[trial->side];
    learn_output(pass->optimizer, &pass->matrices[THING_OUTPUT], 0, trial->hidden, error);
    learn_rows(pass->optimizer, &pass->matrices[THING_TABLE], trial->rows.rows, trial->rows.count,
               trial->hidden);
    add_scaled(side->asks, trial->hidden, 1, THING_WIDTH);
    add_scaled(pass->node_gradients[trial->noun].answers, trial->hidden, 1, THING_WIDTH);
    side->odds[ODDS_NO_THING] -= error;
}

/* The loss is that of a softmax over the nouns and none, in which any mention of the thing is
 * right. */
static void learn_thing(const LessonPass *pass, const LessonSide *side)
{
    const Scene *scene = &pass->lesson->scene;
    int32_t nouns[MOST_THING_CHOICES];
    ThingTrial trials[MOST_THING_CHOICES];
    float chances[MOST_THING_CHOICES];
    uint32_t count = list_things(scene, side->node, true, nouns);
    for (uint32_t i = 0; i < count; i++) {
        thing_describe(pass->scorer, scene, side->node, nouns[i], i, &trials[i]);
        drop_some(pass, THING_TABLE, &trials[i].rows, &trials[i].rows);
        thing_score(pass->scorer, &trials[i]);
        chances[i] = trials[i].odds;
    }
    odds_to_chances(chances, count);
    float right = 0;
    for (uint32_t i = 0; i < count; i++)
        right += is_the_thing(scene, side, nouns[i]) ? chances[i] : 0;
    if (right == 0 && side->thing != NO_NODE && side->thing != side->node)
        return; /* out of reach */
    for (uint32_t i = 0; i < count; i++) {
        float wanted = right > 0 && is_the_thing(scene, side, nouns[i]) ? chances[i] / right : 0;
        if (chances[i] > NEGLIGIBLE || wanted > 0)
            thing_back(pass, &trials[i], THING_WEIGHT * (chances[i] - wanted));
    }
}

/* What the model is shown of a node. */
typedef struct {
    float meaning[MEANING_WIDTH];
    CueRows rows;
} NodeInput;

/* What sum_nodes does, with some features left out. */
static void sum_some(const LessonPass *pass, uint32_t node, NodeInput *input, float *sum)
{
    drop_some(pass, NODE_TABLE, &pass->lesson->rows[node], &input->rows);
    bool hidden = optimizer_draw(pass->optimizer) < MEANING_DROPOUT;
    sum_node(pass->learner->model, &input->rows, hidden ? NULL : pass->lesson->vectors[node],
             input->meaning, sum);
}

static void learn_nodes(const LessonPass *pass, const NodeInput *kept, const Context *gradients)
{
    uint32_t count = pass->lesson->scene.count;
    const float *meanings[LONGEST_SEQUENCE];
    float(*sums)[BUNSETSU_WIDTH] = arena_alloc(&pass->learner->arena, count * sizeof *sums);
    for (uint32_t i = 0; i < count; i++) {
        learn_rows(pass->optimizer, &pass->matrices[NODE_TABLE], kept[i].rows.rows,
                   kept[i].rows.count, gradients[i].own);
        memcpy(sums[i], gradients[i].own, sizeof *sums);
        meanings[i] = kept[i].meaning;
    }
    learn_layer(pass->optimizer, &pass->matrices[MEANING_LAYER], meanings, count,
                (const float *)sums);
}

/* `push`, unless it is NULL, is added to each node's sum. Returns the gradients of those sums. */
static Context *learn_once(LinkLearner *learner, const Lesson *lesson, const Context *push)
{
    Arena *arena = &learner->arena;
    LinkScorer *scorer = learner->scorer;
    uint32_t count = scorer->sequence.count = lesson->scene.count;
    LessonPass pass = {learner,
                       learner->optimizer,
                       learner->model->matrices,
                       scorer,
                       lesson,
                       ARENA_NEW0(arena, PairParts, count),
                       ARENA_NEW0(arena, NodeParts, count)};
    SequencePass reading = sequence_pass_begin(pass.optimizer, &scorer->sequence, DROPOUT, arena);
    NodeInput *kept = ARENA_NEW(arena, NodeInput, count);
    for (uint32_t i = 0; i < count; i++) {
        sum_some(&pass, i, &kept[i], scorer->sequence.contexts[i].own);
        if (push)
            add_scaled(scorer->sequence.contexts[i].own, push[i].own, 1, BUNSETSU_WIDTH);
    }
    sequence_pass_read(&reading);
    scorer_cast_parts(scorer, reading.shown);
    learn_links(&pass);
    for (const LessonSide *side = lesson->sides; side < lesson->sides + lesson->side_count;
         side++) {
        if (side->has_wording) {
            learn_span(&pass, side);
            learn_thing(&pass, side);
        }
    }
    sequence_pass_learn_layer(&reading, &pass.matrices[PAIR_LAYER],
                              (const float *)pass.pair_gradients);
    sequence_pass_learn_layer(&reading, &pass.matrices[NODE_LAYER],
                              (const float *)pass.node_gradients);
    sequence_pass_back(&reading);
    learn_nodes(&pass, kept, reading.gradients);
    return reading.gradients;
}

/* The second time, each node is pushed the way that hurts most (Miyato et al. 2017). */
void learn_lesson(LinkLearner *learner, const Lesson *lesson)
{
    arena_reset(&learner->arena);
    Context *push = learn_once(learner, lesson, NULL);
    if (!lesson->labelled)
        return;
    float total = 1e-6F;
    for (uint32_t i = 0; i < lesson->scene.count; i++)
        total += dot_product(push[i].own, push[i].own, BUNSETSU_WIDTH);
    float scale = PUSH * sqrtf((float)lesson->scene.count / total);
    for (uint32_t i = 0; i < lesson->scene.count; i++) {
        for (size_t k = 0; k < BUNSETSU_WIDTH; k++)
            push[i].own[k] *= scale;
    }
    learn_once(learner, lesson, push);
}
