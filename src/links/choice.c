/* Scores the pairs of likely sides, and keeps the links that make a story. */
#include "links/choice.h"

#include <math.h>

/* The confidence from which a link is told, and from which it is kept as doubtful. The best F1
 * comes from telling what is likelier than half of that F1. */
#define TOLD 0.37F
#define DOUBTFUL 0.15F

/* In genres that it has not seen the network is too sure, until its odds are scaled by this. */
#define MODESTY 0.85F

/* Two sides are not tried together if their odds of being linked add up to less. */
#define LEAST_JOINT_ODDS (-2.0F)

enum {
    TRIAL_BATCH = 16,
};

static void propose(const PairTrial *trial, const float chances[BOND_COUNT], GArray *links)
{
    Bond best = BOND_CAUSE;
    for (Bond bond = 0; bond < BOND_COUNT; bond++)
        best = chances[bond] > chances[best] ? bond : best;
    if (chances[best] < DOUBTFUL)
        return;
    bool backward = best == BOND_REASON;
    NodeLink link = {trial->ends[backward], trial->ends[!backward],
                     best == BOND_SETTING ? LINK_SETTING : LINK_CAUSE,
                     roundf(chances[best] * CONFIDENCE_STEPS) / CONFIDENCE_STEPS};
    g_array_append_val(links, link);
}

static void judge_trials(const LinkScorer *scorer, PairTrial *trials, uint32_t count, GArray *links)
{
    for (PairTrial *trial = trials; trial < trials + count; trial++) {
        pair_score(scorer, trial);
        for (int bond = 0; bond < BOND_COUNT; bond++)
            trial->odds[bond] *= MODESTY;
        odds_to_chances(trial->odds, BOND_COUNT);
        propose(trial, trial->odds, links);
    }
}

/* 雨で遅れたのではない */
static bool is_denied(const SceneNode *node)
{
    return node->event && node->outer->connective == CONNECTIVE_OTHER &&
           text_equal(node->outer->connective_text, TEXT("ではない"));
}

/* The 主たる of 天候が主たる要因だ. */
static bool only_weighs_cause(const Scene *scene, const SceneNode *node)
{
    const Event *head = node->head != NO_NODE ? scene->nodes[node->head].event : NULL;
    Pos pos = node->content->entry->pos;
    return head && head->explains && !node->event && (pos == POS_ADJECTIVE || pos == POS_ADNOMINAL);
}

static void propose_links(LinkScorer *scorer, const Scene *scene, GArray *links)
{
    int32_t likely[LONGEST_SEQUENCE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        likely[count] = (int32_t)i;
        count += scorer->node_parts[i].odds[ODDS_LINKED] > LEAST_LINKED_ODDS &&
                 scene->nodes[i].content->entry->pos != POS_SPECIAL &&
                 !is_denied(&scene->nodes[i]) && !only_weighs_cause(scene, &scene->nodes[i]);
    }
    if (count > 1)
        scorer_cast_for(scorer, scene, likely, count);
    /* A batch is described before it is scored, so that the waits for its rows overlap. */
    PairTrial trials[TRIAL_BATCH];
    uint32_t waiting = 0;
    for (uint32_t left = 0; left < count; left++) {
        for (uint32_t right = left + 1; right < MIN(count, left + 1 + LINK_REACH); right++) {
            if (scorer->node_parts[likely[left]].odds[ODDS_LINKED] +
                    scorer->node_parts[likely[right]].odds[ODDS_LINKED] <
                LEAST_JOINT_ODDS)
                continue;
            pair_describe(scorer, scene, likely[left], likely[right], &trials[waiting++]);
            if (waiting == TRIAL_BATCH) {
                judge_trials(scorer, trials, waiting, links);
                waiting = 0;
            }
        }
    }
    judge_trials(scorer, trials, waiting, links);
}

/* What is brought about in 値下げで採算が悪化した is the worsening, so the verb takes the link. */
static void pass_effects_to_verbs(const Scene *scene, GArray *links)
{
    for (guint i = links->len; i-- > 0;) {
        NodeLink *link = &g_array_index(links, NodeLink, i);
        if (!node_is_mere_subject(scene, link->effect) || link->cause == link->effect + 1)
            continue;
        link->effect++;
        for (NodeLink *twin = (NodeLink *)links->data; twin < (NodeLink *)links->data + links->len;
             twin++) {
            if (twin != link && twin->cause == link->cause && twin->effect == link->effect) {
                *twin = twin->confidence < link->confidence ? *link : *twin;
                g_array_remove_index(links, i);
                break;
            }
        }
    }
}

static int surest_first(const void *first, const void *second)
{
    const NodeLink *a = first;
    const NodeLink *b = second;
    return (a->confidence < b->confidence) - (a->confidence > b->confidence);
}

/* Whether told causes lead from one node to another. */
static bool leads_to(const GArray *links, int32_t from, int32_t to)
{
    int32_t reached[LONGEST_SEQUENCE];
    uint64_t seen[LONGEST_SEQUENCE / 64] = {0};
    uint32_t count = 0;
    reached[count++] = from;
    seen[from / 64] = 1ULL << from % 64;
    for (uint32_t at = 0; at < count; at++) {
        for (guint i = 0; i < links->len; i++) {
            const NodeLink *link = &g_array_index(links, NodeLink, i);
            int32_t next = link->effect;
            if (link->cause != reached[at] || !link->told || link->kind != LINK_CAUSE ||
                seen[next / 64] >> next % 64 & 1)
                continue;
            if (next == to)
                return true;
            seen[next / 64] |= 1ULL << next % 64;
            reached[count++] = next;
        }
    }
    return false;
}

void choose_links(LinkScorer *scorer, const Scene *scene, GArray *links)
{
    g_array_set_size(links, 0);
    propose_links(scorer, scene, links);
    pass_effects_to_verbs(scene, links);
    g_array_sort(links, surest_first);
    for (guint i = 0; i < links->len; i++) {
        NodeLink *link = &g_array_index(links, NodeLink, i);
        link->told = link->confidence >= TOLD && !leads_to(links, link->effect, link->cause);
    }
    for (guint i = links->len; i-- > 0;) {
        NodeLink *link = &g_array_index(links, NodeLink, i);
        bool told = link->told;
        link->told = false;
        if (link->kind == LINK_CAUSE && leads_to(links, link->cause, link->effect))
            g_array_remove_index(links, i);
        else
            link->told = told;
    }
}
