/* Describes a candidate pair in numbers that mean the same in every corpus. */
#include "mining/features.h"

#include <math.h>

#include "base/hash.h"
#include "mining/stem.h"
#include "mining/totals.h"

static const double HYPOTHETICAL_WEIGHT = 0.6;

Support candidate_support(const Candidate *candidate)
{
    Support ways[2] = {{false}, {true}};
    uint32_t embedded = 0;
    for (const Member *member = candidate->members; member; member = member->next) {
        const Occurrence *at = member->occurrence;
        if (!at->original)
            continue;
        if (at->head.standing == STANDING_EMBEDDED) {
            embedded++;
            continue;
        }
        bool happened = at->head.standing == STANDING_HAPPENED;
        Support *way = &ways[at->head.backward];
        way->count++;
        way->happened += happened;
        way->weight += at->pattern->reliability * (happened ? 1 : HYPOTHETICAL_WEIGHT);
    }
    Support support = ways[ways[1].weight > ways[0].weight];
    support.opposed = ways[!support.backward].weight;
    support.embedded = embedded;
    return support;
}

static float share(double part, double whole)
{
    return whole > 0 ? (float)(part / whole) : 0;
}

static float logarithm(double count)
{
    return logf((float)count);
}

/* The lower end of Wilson's interval, at one and a half standard deviations. */
static double least_share(double part, double whole)
{
    const double z = 1.5;
    double spread = z * sqrt(part * (whole - part) / whole + z * z / 4);
    return (part + z * z / 2 - spread) / (whole + z * z);
}

/* Kinds of key in the one map that counts distinct things. */
typedef enum {
    SEEN_STORY,
    SEEN_PATTERN,
    SEEN_CONTEXT,
    SEEN_ITEM,
} Seen;

static uint32_t see(Map *seen, uint64_t kind, uint64_t key)
{
    return ++*(uint32_t *)map_insert(seen, hash_join(kind, key), NULL);
}

static void count_omissions(const Mention *mention, const Phrase *printed, uint64_t side, Map *seen,
                            EventFeatures *out)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (slot >= SLOT_CLAUSE || out->printed[slot] == 0)
            out->omitted[slot] += (float)(mention->traits.slots >> slot & 1);
    }
    Subset kept = 0;
    phrase_includes(&mention->phrase, printed, &kept);
    for (uint32_t i = 0; i < mention->phrase.item_count; i++) {
        const Item *item = &mention->phrase.items[i];
        if (kept >> i & 1) {
            out->carried_items += (float)(item->attachment == ATTACHMENT_SHARED ||
                                          item->attachment == ATTACHMENT_RELATIVE);
            out->topic_items += (float)(item->attachment == ATTACHMENT_TOPIC);
            out->modified_items += (float)!!(item->marks & MARK_MODIFIED);
            out->shortened_items += (float)!!(item->marks & MARK_SHORTENED);
            out->distant_items += (float)!!(item->marks & MARK_DISTANT);
        } else if (!item_is_people(item)) {
            out->omits_thing_as_subject += (float)(slot_of(item->particle) == SLOT_GA);
            float count = (float)see(seen, SEEN_ITEM + side, item->key);
            out->commonest_omission = MAX(out->commonest_omission, count);
        }
    }
    out->relative += (float)(mention->traits.connective == CONNECTIVE_RELATIVE);
    out->continuous += (float)mention->traits.continuous;
}

static void count_occurrence(const Occurrence *at, Map *seen, PairFeatures *out)
{
    const Pattern *pattern = &at->pattern->pattern;
    out->stories += (float)(see(seen, SEEN_STORY, at->head.story) == 1);
    out->patterns += (float)(see(seen, SEEN_PATTERN, pattern->key) == 1);
    uint64_t context = 0;
    for (int side = 0; side < 2; side++) {
        const Phrase *phrase = &at->sides[side].phrase;
        context = hash_join(context, phrase_key(phrase, phrase_all_items(phrase)));
    }
    out->contexts += (float)(see(seen, SEEN_CONTEXT, context) == 1);
    out->sentence_length += (float)at->head.length;
    out->gap += log1pf(at->head.gap);
    out->reach[pattern->reach]++;
    out->tie[tie_of(pattern->connective)]++;
    Traits traits[2] = {at->sides[0].traits, at->sides[1].traits};
    out->own_subjects += (float)((traits[0].slots & traits[1].slots) >> SLOT_GA & 1);
    out->both_counted += (float)(traits[0].counted && traits[1].counted);
    if (at->participant.word.size) {
        bool same_role = text_equal(at->participant.roles[0], at->participant.roles[1]);
        out->shares_participant++;
        out->shares_role += (float)same_role;
        out->shares_agent +=
            (float)(same_role && text_equal(at->participant.roles[0], TEXT("agent")));
    }
}

enum {
    RECENT = 3,
};

/* The largest Jaccard index between a sentence's nouns and those of a few others. */
static float likeness(uint64_t nouns, const uint64_t others[RECENT])
{
    float largest = 0;
    for (int i = 0; i < RECENT && others[i]; i++) {
        float index =
            share(__builtin_popcountll(nouns & others[i]), __builtin_popcountll(nouns | others[i]));
        largest = MAX(largest, index);
    }
    return largest;
}

static void divide(float *counts, size_t size, float whole)
{
    for (size_t i = 0; i < size; i++)
        counts[i] /= whole;
}

static void describe_occurrences(const Candidate *candidate, Support support,
                                 const Phrase printed[2], Map *seen, PairFeatures *out)
{
    uint64_t recent[RECENT] = {0};
    uint32_t number = 0;
    for (const Member *member = candidate->members; member; member = member->next) {
        const Occurrence *at = member->occurrence;
        if (!at->original || at->head.standing == STANDING_EMBEDDED ||
            at->head.backward != support.backward)
            continue;
        count_occurrence(at, seen, out);
        out->likeness += likeness(at->head.nouns, recent);
        recent[number++ % RECENT] = at->head.nouns;
        for (int side = 0; side < 2; side++)
            count_omissions(&at->sides[side != support.backward], &printed[side], (uint64_t)side,
                            seen, &out->events[side]);
    }
    map_clear(seen);

    float count = (float)support.count;
    for (int tie = 0; tie < TIE_COUNT; tie++)
        out->ties += (float)(out->tie[tie] > 0);
    out->ties = logf(out->ties);
    out->unlike_support = logf(count - out->likeness);
    out->likeness = share(out->likeness, count - 1);
    out->gap /= count;
    out->direct_support = log1pf(out->reach[REACH_DIRECT]);
    out->stories = logf(out->stories);
    out->patterns = logf(out->patterns);
    out->contexts = logf(out->contexts);
    out->sentence_length = log1pf(out->sentence_length / count);
    divide(out->reach, G_N_ELEMENTS(out->reach), count);
    divide(out->tie, TIE_COUNT, count);
    out->shares_participant /= count;
    out->shares_role /= count;
    out->shares_agent /= count;
    out->own_subjects /= count;
    out->both_counted /= count;
    for (EventFeatures *event = out->events; event < out->events + 2; event++) {
        divide(event->omitted, SLOT_COUNT, count);
        event->omits_thing_as_subject /= count;
        event->commonest_omission /= count + 1;
        event->carried_items /= count;
        event->topic_items /= count;
        event->modified_items /= count;
        event->shortened_items /= count;
        event->distant_items /= count;
        event->relative /= count;
        event->continuous /= count;
    }
}

static void describe_wording(const Phrase *phrase, Traits traits, const Stem *stem,
                             EventFeatures *out)
{
    for (const Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        out->printed[slot_of(item->particle)]++;
        out->prints_people += (float)item_is_people(item);
        out->prints_place += (float)(item->kind == NOUN_PLACE);
        out->prints_short_noun += (float)(item->noun.size <= sizeof "手" - 1);
    }
    out->kind[traits.kind] = 1;
    out->passive = (float)(traits.voice == VOICE_PASSIVE);
    out->negated = traits.negated;
    out->light = traits.light;
    out->light_and_bare = (float)(traits.light && !phrase->item_count);
    out->verbal_noun = (float)(stem->count > 1 && !stem->broken);
    out->compound = stem->broken;
    out->in_kana = (float)!stem->count;
    out->form_length = logarithm((double)phrase->form.size + 1);
}

/* A rare predicate's shares are drawn toward 0 by one imagined mention. */
static void describe_usage(const Ranking *ranking, uint64_t key, uint64_t form_key,
                           EventFeatures *out)
{
    double mentions = (double)event_weight(ranking, key);
    double form_mentions = (double)event_weight(ranking, form_key);
    out->mentions = logarithm(mentions);
    out->corpus_share = logarithm(mentions / (double)ranking->total);
    out->form_corpus_share = logarithm(form_mentions / (double)ranking->total);
    out->share_of_form = key == form_key ? 0 : share(mentions, form_mentions);
    const FormUsage *usage = map_find(&ranking->usages, form_key);
    double whole = form_mentions + 1;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        out->takes[slot] = share(usage->slots[slot], whole);
    out->is_bare = share(usage->bare, whole);
    for (int tie = 0; tie < TIE_COUNT; tie++)
        out->ends_in[tie] = share(usage->ties[tie], whole);
    out->is_caused = share(usage->caused, whole);
    out->follows = share(usage->follows, whole);
    out->is_continuous = share(usage->continuous, whole);
    out->takes_people = share(usage->person_subject, whole);
    out->item_variety = share(usage->distinct_items, usage->items + 1);
    out->commonest_item = share(usage->commonest_item, whole);
}

static void describe_overlap(const Phrase printed[2], const Stem stems[2], PairFeatures *out)
{
    for (uint32_t i = 0; i < printed[0].item_count; i++) {
        for (uint32_t k = 0; k < printed[1].item_count; k++) {
            const Item *a = &printed[0].items[i];
            const Item *b = &printed[1].items[k];
            out->same_noun += (float)(a->noun_key == b->noun_key);
            out->same_particles += (float)text_equal(a->particle, b->particle);
        }
    }
    Stem texts[2] = {stems[0], stems[1]};
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < printed[side].item_count; i++)
            stem_extend(&texts[side], printed[side].items[i].noun);
    }
    out->text_overlap =
        share(stem_overlap(&texts[0], &texts[1]), MIN(texts[0].count, texts[1].count));
    out->kanji_overlap =
        share(stem_overlap(&stems[0], &stems[1]), MIN(stems[0].count, stems[1].count));
    out->one_contains_other = (float)(out->kanji_overlap >= 1);
}

static float alike_in_use(const Ranking *ranking, const Phrase printed[2])
{
    const FormUsage *first = map_find(&ranking->usages, printed[0].form_key);
    const FormUsage *second = map_find(&ranking->usages, printed[1].form_key);
    if (!first->nouns || !second->nouns)
        return 0;
    return cosf((float)G_PI / 64 * (float)__builtin_popcountll(first->nouns ^ second->nouns));
}

static double chance_count(const Ranking *ranking, uint64_t first, uint64_t second)
{
    return (double)event_weight(ranking, first) * (double)event_weight(ranking, second) /
           (double)ranking->total;
}

static void describe_association(const Ranking *ranking, const uint64_t keys[2], Support support,
                                 PairFeatures *out)
{
    double count = support.count;
    double expected = chance_count(ranking, keys[0], keys[1]);
    double first = MAX((double)event_weight(ranking, keys[0]), count);
    double second = MAX((double)event_weight(ranking, keys[1]), count);
    out->support = logarithm(count);
    out->weight = logarithm(support.weight);
    out->reliability = share(support.weight, count);
    out->backward = share(support.opposed, support.weight + support.opposed);
    out->hypothetical = share(count - support.happened, count);
    out->embedded = share(support.embedded, count + support.embedded);
    out->pmi = logarithm(count / expected);
    /* Dunning's ratio, for Poisson counts. */
    out->likelihood_ratio =
        logarithm(1 + (count > expected ? count * out->pmi - count + expected : 0));
    out->least_forward = (float)least_share(count, first);
    out->least_backward = (float)least_share(count, second);
    out->forward_odds = logarithm(support.weight / (first + 2));
    out->backward_odds = logarithm(support.weight / (second + 2));
}

void describe_candidate(const Ranking *ranking, const Candidate *candidate, Support support,
                        Support bare, Map *seen, Features *features)
{
    *features = (Features){0};
    PairFeatures *out = &features->named;
    Phrase printed[2];
    Stem stems[2];
    uint64_t keys[2];
    for (int side = 0; side < 2; side++) {
        int stored = side != support.backward;
        const Mention *mention = candidate_side(candidate, stored);
        keys[side] = candidate->keys[stored];
        printed[side] = commonest_spelling(ranking, &mention->phrase, candidate->subsets[stored]);
        stems[side] = stem_of(printed[side].form);
        describe_wording(&printed[side], mention->traits, &stems[side], &out->events[side]);
        describe_usage(ranking, keys[side], printed[side].form_key, &out->events[side]);
    }
    describe_occurrences(candidate, support, printed, seen, out);
    describe_overlap(printed, stems, out);
    out->alike_in_use = alike_in_use(ranking, printed);
    describe_association(ranking, keys, support, out);

    double with = bare.backward == support.backward ? bare.weight : bare.opposed;
    out->bare_support = logarithm(with);
    out->bare_pmi =
        logarithm(with / chance_count(ranking, printed[0].form_key, printed[1].form_key));
    out->bare_backward = 1 - share(with, bare.weight + bare.opposed);
    out->share_of_bare = share(support.weight, with);
}
