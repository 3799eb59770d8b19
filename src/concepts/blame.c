/* Weighs a report's suspects against each other, and against its telling no cause. */
#include "concepts/blame.h"

#include <math.h>

#include "concepts/suspects.h"
#include "neural/matrix.h"

enum {
    MOST_SAMPLED = 500
}; /* of reports, for an outcome's valence */

static const float LEAST_KEPT = 0.05F;
/* The share of its odds that an unlinked side loses to a sure link. The network would let words
 * that merely sound like a fault overrule what the writer gave as the cause. */
static const float MOST_OUTDONE = 0.95F;
static const float CLEAR_VALENCE = 0.6F; /* of a column's value, such as 満足 */
static const float GOOD_VALENCE = 0.2F;
static const float WORSE_BY = 0.1F; /* than the whole base, for a rating to be a low one */

typedef struct {
    float values[VIEW_COUNT][BLAME_WIDTH];
} Views;

static void rectify(float layer[BLAME_WIDTH])
{
    for (size_t i = 0; i < BLAME_WIDTH; i++)
        layer[i] = MAX(layer[i], 0);
}

static void read_suspect(const BlameWeights *weights, const Report *report, const Suspect *suspect,
                         float layer[BLAME_WIDTH])
{
    const Traits *traits = tale_traits(&report->tale, report->tale.story.sides[suspect->side].text);
    BlameInputs inputs = {.agreement = report->good ? traits->valence : -traits->valence};
    memcpy(inputs.clues, suspect->clues, sizeof inputs.clues);
    memcpy(inputs.tone, traits->tone, sizeof inputs.tone);
    if (report->good)
        memcpy(inputs.tone_if_good, traits->tone, sizeof inputs.tone);
    add_product(*weights->first, G_N_ELEMENTS(weights->first), BLAME_WIDTH, (float *)&inputs,
                layer);
    rectify(layer);
}

static void show(const Views *seen, float weight, float view[BLAME_WIDTH])
{
    for (size_t i = 0; i < BLAME_WIDTH; i++)
        view[i] += weight * seen->values[VIEW_OWN][i];
}

/* A side whose own cause is one to blame is only a step, and one with a bad effect is to blame. So
 * each suspect is shown those around it. */
VECTORISED static void look_around(const Lineup *lineup, Views *views)
{
    for (const Lead *lead = lineup->leads; lead < lineup->leads + lineup->lead_count; lead++) {
        show(&views[lead->cause], lead->confidence, views[lead->effect].values[VIEW_CAUSES]);
        show(&views[lead->effect], lead->confidence, views[lead->cause].values[VIEW_EFFECTS]);
    }
    for (uint32_t i = 1; i < lineup->count; i++) {
        show(&views[i - 1], 1, views[i].values[VIEW_PREVIOUS]);
        show(&views[i], 1, views[i - 1].values[VIEW_NEXT]);
    }
}

/* In odds, against 1 for no cause. */
VECTORISED static Pick weigh(const BlameWeights *weights, const Views *views, uint32_t side)
{
    float layer[BLAME_WIDTH], odds[2];
    memcpy(layer, weights->biases, sizeof layer);
    add_product(*weights->second, G_N_ELEMENTS(weights->second), BLAME_WIDTH, (const float *)views,
                layer);
    rectify(layer);
    for (size_t i = 0; i < 2; i++)
        odds[i] = expf(dot_product(weights->outputs[i][0], views->values[VIEW_OWN], BLAME_WIDTH) +
                       dot_product(weights->outputs[i][1], layer, BLAME_WIDTH));
    return (Pick){side, odds[0], odds[1] / (1 + odds[1])};
}

/* In 床が濡れていて足を滑らせた the slip is only a step. Steps are worded alike, so their rows are
 * large, and would draw reports away from what is at fault. A step therefore hands on its
 * claim, as far as its cause is surely told. Later causes go first, so that a claim can climb a
 * chain. */
static void pass_up(const Lineup *lineup, Pick *picks)
{
    for (uint32_t i = lineup->lead_count; i-- > 0;) {
        Lead lead = lineup->leads[i];
        Pick *cause = &picks[lead.cause], *step = &picks[lead.effect];
        if (cause->told < LEAST_TOLD)
            continue;
        float chance = lead.confidence * cause->told;
        cause->main += chance * step->main;
        step->main *= 1 - chance;
        step->step = MAX(step->step, chance);
    }
}

/* Returns the chance that one of them is the main cause. */
static float blame_among(const Report *report, Among among, GArray *picks)
{
    const BlameWeights *weights = &judge_weights(report->tale.stories->judge)->blame;
    Lineup lineup;
    line_up_suspects(report, among, &lineup);
    Views views[MOST_SUSPECTS];
    memset(views, 0, lineup.count * sizeof *views);
    for (uint32_t i = 0; i < lineup.count; i++)
        read_suspect(weights, report, &lineup.suspects[i], views[i].values[VIEW_OWN]);
    look_around(&lineup, views);

    Pick weighed[MOST_SUSPECTS];
    float total = 1;
    for (uint32_t i = 0; i < lineup.count; i++) {
        weighed[i] = weigh(weights, &views[i], lineup.suspects[i].side);
        weighed[i].main *= 1 - MOST_OUTDONE * lineup.suspects[i].outdone;
        total += weighed[i].main;
    }
    pass_up(&lineup, weighed);
    for (uint32_t i = 0; i < lineup.count; i++) {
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
