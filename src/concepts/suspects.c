/* Works out the clues to a report's main cause. */
#include "concepts/suspects.h"

#include <math.h>

#include "concepts/reach.h"

enum {
    LONG_REPORT = 3
}; /* in sentences */

typedef struct {
    const Report *report;
    const Tale *tale;
    const Reach *reach;
    Among among;
    uint32_t count;
    uint32_t sides[MOST_SUSPECTS];
    Traits traits[MOST_SUSPECTS]; /* with the valence turned so that 1 agrees with the outcome's */
    float *clue;                  /* the next to write */
} Inquest;

#define CLUES(inquest, ...)                                                                        \
    add_clues(inquest, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

static void add_clues(Inquest *inquest, const float *clues, size_t count)
{
    memcpy(inquest->clue, clues, count * sizeof *clues);
    inquest->clue += count;
}

static uint32_t sentence_count(const Inquest *inquest)
{
    const SheetStory *story = &inquest->tale->story;
    return story->sides[story->side_count - 1].sentence + 1;
}

/* A tree of causes has no branch along doubtful links. */
#define LEAST_BRANCH_STRENGTH 0.35F

/* A longer report often tells its cause apart from the outcome, with nothing to link the two. */
static float claim_of(const Inquest *inquest, uint32_t side)
{
    const SheetSide *told = &inquest->tale->story.sides[side];
    const Reach *reach = &inquest->reach[side];
    if (reach->named || told->role == PART_MEASURE)
        return 0;
    float least = inquest->report->only_linked ? LEAST_BRANCH_STRENGTH : 0;
    if (inquest->among == AMONG_CHAINS && reach->strength > least)
        return 4 + reach->strength;
    if (told->role != (inquest->among == AMONG_REASONS ? PART_CAUSE : PART_TEXT) ||
        (inquest->among == AMONG_CHAINS &&
         (inquest->report->only_linked || sentence_count(inquest) < LONG_REPORT)))
        return 0;
    return 2 + reach->causes + tale_traits(inquest->tale, told->text)->blame;
}

/* Where there are too many, each new one puts out the weakest. */
static void round_up(Inquest *inquest)
{
    float claims[MOST_SUSPECTS];
    for (uint32_t side = 0; side < inquest->tale->story.side_count; side++) {
        float claim = claim_of(inquest, side);
        if (claim == 0)
            continue;
        if (inquest->count == MOST_SUSPECTS) {
            uint32_t weakest = 0;
            for (uint32_t i = 1; i < MOST_SUSPECTS; i++)
                weakest = claims[i] <= claims[weakest] ? i : weakest;
            if (claim <= claims[weakest])
                continue;
            size_t after = --inquest->count - weakest;
            memmove(&claims[weakest], &claims[weakest + 1], after * sizeof *claims);
            memmove(&inquest->sides[weakest], &inquest->sides[weakest + 1],
                    after * sizeof(uint32_t));
        }
        claims[inquest->count] = claim;
        inquest->sides[inquest->count++] = side;
    }
    for (uint32_t i = 0; i < inquest->count; i++) {
        inquest->traits[i] =
            *tale_traits(inquest->tale, inquest->tale->story.sides[inquest->sides[i]].text);
        inquest->traits[i].valence *= inquest->report->good ? 1 : -1;
    }
}

static void describe_report(Inquest *inquest)
{
    float valence = 0, surest_link = 0;
    for (uint32_t i = 0; i < inquest->count; i++) {
        valence += inquest->traits[i].valence / (float)inquest->count;
        surest_link = MAX(surest_link, inquest->reach[inquest->sides[i]].causes);
    }
    bool whole = inquest->among != AMONG_CHAINS;
    CLUES(inquest, inquest->among == AMONG_REASONS, whole, inquest->report->good, whole * valence,
          whole * surest_link, 1 / (float)inquest->count, logf((float)inquest->count) / 2);
}

static void describe_links(Inquest *inquest, uint32_t suspect)
{
    Reach reach = inquest->reach[inquest->sides[suspect]];
    float strongest = 0;
    for (uint32_t i = 0; i < inquest->count; i++)
        strongest = MAX(strongest, inquest->reach[inquest->sides[i]].strength);
    bool astray = inquest->among == AMONG_CHAINS && reach.strength == 0;
    Traits own = inquest->traits[suspect];
    float length = logf((float)MIN(sentence_count(inquest), 8)) / 2;
    CLUES(inquest, astray, astray * own.blame, astray * own.valence, astray * strongest,
          astray * length, astray * reach.causes, strongest, length);
    CLUES(inquest, reach.strength, sqrtf(reach.strength), reach.strength - strongest,
          reach.steps == 1, reach.steps == 2, reach.steps > 2, reach.caused, reach.causes,
          reach.strength * (1 - reach.caused), reach.setting, reach.marked * reach.causes);
}

/* A side whose own cause is one to blame is only a step, and one with a bad effect is to blame. */
static void describe_neighbours(Inquest *inquest, uint32_t suspect)
{
    const SheetStory *story = &inquest->tale->story;
    uint32_t side = inquest->sides[suspect];
    float blamed_cause = 0, bad_cause = 0, bad_effect = 0, in_setting = 0, conditional = 0;
    for (const SheetLink *link = story->links; link < story->links + story->link_count; link++) {
        if (link->effect != side && link->cause != side)
            continue;
        if (link->kind == LINK_SETTING) {
            in_setting = MAX(in_setting, link->effect == side ? link->confidence : 0);
            continue;
        }
        const Traits *other =
            tale_traits(inquest->tale, story->sides[link->cause + link->effect - side].text);
        float agrees =
            link->confidence * (1 + (inquest->report->good ? other->valence : -other->valence)) / 2;
        if (link->effect == side) {
            blamed_cause = MAX(blamed_cause, link->confidence * (1 + other->blame) / 2);
            bad_cause = MAX(bad_cause, agrees);
        } else {
            bad_effect = MAX(bad_effect, agrees);
            conditional = MAX(conditional, link->modality == MODALITY_CONDITION);
        }
    }
    CLUES(inquest, blamed_cause, bad_cause, bad_effect, in_setting, conditional);
}

static void describe_place(Inquest *inquest, uint32_t suspect)
{
    const SheetStory *story = &inquest->tale->story;
    uint32_t side = inquest->sides[suspect];
    uint32_t sentence = story->sides[side].sentence;
    bool chained = inquest->among == AMONG_CHAINS;
    uint32_t outcome = chained ? inquest->report->spots[0].side : side;
    float sentences = (float)sentence - (float)story->sides[outcome].sentence;
    CLUES(inquest, side < outcome, side + 1 == outcome, chained && sentences == 0,
          MIN(fabsf(sentences), 4) / 4, !suspect, 1 / (float)(suspect + 1),
          suspect + 1 == inquest->count,
          side + 1 == story->side_count || story->sides[side + 1].sentence != sentence,
          sentence == story->sides[inquest->sides[0]].sentence);
}

static void describe_form(Inquest *inquest, uint32_t suspect)
{
    const SheetSide *side = &inquest->tale->story.sides[inquest->sides[suspect]];
    const Gist *gist = tale_gist(inquest->tale, side->text);
    GistWord head = gist_head(gist);
    WordKind kind = head.term && term_is_known(head.term) ? word_kind(head.term) : WORD_UNKNOWN;
    Modality modality = side->modality;
    CLUES(inquest, modality == MODALITY_GUESS, modality == MODALITY_CONDITION,
          modality == MODALITY_INTENTION, modality >= MODALITY_WISH && modality <= MODALITY_REQUEST,
          !tale_lacks(inquest->tale, side->thing), side->text == side->state, head.denied,
          gist->unable, gist_is_empty(gist), head.family > 0, kind == WORD_NOUN, kind == WORD_VERB,
          kind == WORD_ADJECTIVE, gist->count == 1, (float)MIN(gist->count, 6) / 6,
          text_ends_with(tale_saying(inquest->tale, side->state)->text, TEXT("する")));
}

static void describe_traits(Inquest *inquest, uint32_t suspect)
{
    Traits own = inquest->traits[suspect];
    Traits most = {-1, -1}, most_before = most;
    for (uint32_t i = 0; i < inquest->count; i++) {
        if (i == suspect)
            most_before = most;
        most.valence = MAX(most.valence, inquest->traits[i].valence);
        most.blame = MAX(most.blame, inquest->traits[i].blame);
    }
    uint32_t side = inquest->sides[suspect];
    const Traits *state = tale_traits(inquest->tale, inquest->tale->story.sides[side].state);
    bool whole = inquest->among != AMONG_CHAINS;
    CLUES(inquest, own.valence, whole * own.valence, inquest->report->good * own.valence,
          own.valence - most.valence, most_before.valence, own.blame, whole * own.blame,
          own.blame - most.blame, most_before.blame, own.blame * inquest->reach[side].strength,
          state->blame, whole * MIN(own.valence, 0), logf(own.substance + 0.05F) / 2,
          logf(state->substance + 0.05F) / 2, whole * (float)!suspect, 1);
}

uint32_t report_suspects(const Report *report, Among among, Suspect suspects[MOST_SUSPECTS])
{
    g_autofree Reach *reach = report_reach(report, TOWARD_CAUSES);
    Inquest inquest = {report, &report->tale, reach, among};
    round_up(&inquest);
    for (uint32_t i = 0; i < inquest.count; i++) {
        suspects[i].side = inquest.sides[i];
        inquest.clue = suspects[i].clues;
        describe_report(&inquest);
        describe_links(&inquest, i);
        describe_neighbours(&inquest, i);
        describe_place(&inquest, i);
        describe_form(&inquest, i);
        describe_traits(&inquest, i);
        g_assert(inquest.clue == suspects[i].clues + CLUE_COUNT);
    }
    return inquest.count;
}
