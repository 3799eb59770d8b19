/* Weighs a report's suspects against each other, and against its telling no cause. */
#include "concepts/blame.h"

#include <math.h>

#include "concepts/suspects.h"
#include "neural/matrix.h"

enum {
    MOST_SAMPLED = 500
}; /* of reports, for an outcome's valence */

static const float LEAST_KEPT = 0.05F;
static const float CLEAR_VALENCE = 0.6F; /* of a column's value, such as 満足 */
static const float GOOD_VALENCE = 0.2F;
static const float WORSE_BY = 0.1F; /* than the whole base, for a rating to be a low one */

/* In odds, against 1 for no cause. */
VECTORISED static Pick weigh(const BlameWeights *weights, const Suspect *suspect)
{
    float hidden[BLAME_WIDTH], odds[2];
    for (size_t i = 0; i < BLAME_WIDTH; i++)
        hidden[i] = MAX(
            weights->biases[i] + dot_product(weights->hidden[i], suspect->clues, CLUE_COUNT), 0);
    for (size_t i = 0; i < 2; i++)
        odds[i] = expf(dot_product(weights->outputs[i], hidden, BLAME_WIDTH) +
                       dot_product(weights->direct[i], suspect->clues, CLUE_COUNT));
    return (Pick){suspect->side, odds[0], odds[1] / (1 + odds[1])};
}

static Pick *pick_of(Pick *picks, uint32_t count, uint32_t side)
{
    for (uint32_t i = 0; i < count; i++) {
        if (picks[i].side == side)
            return &picks[i];
    }
    return NULL;
}

/* In 床が濡れていて足を滑らせた the slip is only a step. Steps are worded alike, so their rows are
 * large, and would draw reports away from what is at fault. A step therefore hands on its claim, as
 * far as its cause is surely told. Later causes go first, so that a claim can climb a chain. */
static void pass_up(const SheetStory *story, Pick *picks, uint32_t count)
{
    for (uint32_t i = story->link_count; i-- > 0;) {
        const SheetLink *link = &story->links[i];
        Pick *cause = link->kind == LINK_CAUSE ? pick_of(picks, count, link->cause) : NULL;
        Pick *step =
            cause && cause->told >= LEAST_TOLD ? pick_of(picks, count, link->effect) : NULL;
        if (!step)
            continue;
        float chance = link->confidence * cause->told;
        cause->main += chance * step->main;
        step->main *= 1 - chance;
        step->step = MAX(step->step, chance);
    }
}

/* Returns the chance that one of them is the main cause. */
static float blame_among(const Report *report, Among among, GArray *picks)
{
    Suspect suspects[MOST_SUSPECTS];
    Pick weighed[MOST_SUSPECTS];
    uint32_t count = report_suspects(report, among, suspects);
    float total = 1;
    for (uint32_t i = 0; i < count; i++) {
        weighed[i] = weigh(&judge_weights(report->tale.stories->judge)->blame, &suspects[i]);
        total += weighed[i].main;
    }
    pass_up(&report->tale.story, weighed, count);
    for (uint32_t i = 0; i < count; i++) {
        weighed[i].main /= total;
        if (weighed[i].main >= LEAST_KEPT || weighed[i].told >= LEAST_TOLD)
            g_array_append_val(picks, weighed[i]);
    }
    return 1 - 1 / total;
}

/* A cause column comes first, unless the question is about a side within it. */
void report_blame(const Report *report, GArray *picks)
{
    const SheetStory *story = &report->tale.story;
    uint32_t outcome = report->spots[0].side;
    bool whole = outcome >= story->side_count;
    bool has_reasons = !report->only_linked &&
                       (whole || story->sides[outcome].role != PART_CAUSE) &&
                       story_has_role(story, PART_CAUSE);
    uint32_t first = picks->len;
    if (has_reasons && (blame_among(report, AMONG_REASONS, picks) >= 0.5F || whole))
        return;
    g_array_set_size(picks, first);
    blame_among(report, whole ? AMONG_TEXT : AMONG_CHAINS, picks);
}

static float spot_valence(Stories *stories, Spot spot)
{
    Tale tale = stories_tale(stories, spot.document);
    if (spot.side < tale.story.side_count)
        return tale_traits(&tale, tale.story.sides[spot.side].text)->valence;
    PartRole role = story_has_role(&tale.story, PART_CAUSE) ? PART_CAUSE : PART_TEXT;
    float sum = 0, count = 0;
    for (const SheetSide *side = tale.story.sides; side < tale.story.sides + tale.story.side_count;
         side++) {
        if (side->role == role) {
            sum += tale_traits(&tale, side->text)->valence;
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

/* Over a sample of `count` spots, or if there are none, of so many documents. */
static float mean_valence(Stories *stories, const Spot *spots, uint32_t count)
{
    float sum = 0, told = 0;
    for (uint32_t i = 0; i < count; i += count / MOST_SAMPLED + 1) {
        float valence = spot_valence(stories, spots ? spots[i] : (Spot){i, NO_SIDE});
        if (!isnan(valence)) {
            sum += valence;
            told++;
        }
    }
    return sum / MAX(told, 1);
}

static bool is_mostly_whole(const CodingRequest *request)
{
    uint32_t whole = 0;
    for (uint32_t i = 0; i < request->spot_count; i++)
        whole += request->spots[i].side == NO_SIDE;
    return whole > request->spot_count / 2;
}

/* A value such as 5 or はい says nothing, and then the reports' own words do. Those who give a low
 * rating may still be polite, but less so than the rest. */
bool outcome_is_good(Stories *stories, const CodingRequest *request)
{
    Text scope = request->scope;
    const char *equals = scope.size ? memrchr(scope.data, '=', scope.size) : NULL;
    if (equals) {
        Gist value =
            gist_of(TEXT(""), text_slice(scope, (size_t)(equals + 1 - scope.data), scope.size));
        float valence = judge_traits(stories->judge, &value).valence;
        if (!gist_is_empty(&value) && fabsf(valence) >= CLEAR_VALENCE)
            return valence > 0;
    }
    float valence = mean_valence(stories, request->spots, request->spot_count);
    return valence > GOOD_VALENCE &&
           (!is_mostly_whole(request) ||
            valence > mean_valence(stories, NULL, stories->document_count) - WORSE_BY);
}
