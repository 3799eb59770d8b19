/* Describes a pair in numbers that mean the same in every corpus. */
#include "mining/evidence/features.h"

#include <math.h>

#include "base/characters.h"
#include "base/hash.h"
#include "mining/evidence/totals.h"

enum {
    RAREST = 141,    /* as word_rarity gives it */
    MOST_TOLD = 100, /* more tellings than this say no more of a pair */
};

static float capped_log(double count)
{
    return (float)log1p(MIN(count, MOST_TOLD));
}

static void add_telling(const Ranking *ranking, const Telling *telling, float share,
                        PairFeatures *pair)
{
    const TellingHead *head = &telling->head;
    const PatternTotal *pattern = map_find(&ranking->patterns, telling->occurrence.pattern);
    float strength = (float)head->strength / CONFIDENCE_STEPS;
    pair->kinds[head->kind] += share;
    pair->causes += head->kind == TOLD_CAUSE ? strength : 0;
    pair->best_strength = MAX(pair->best_strength, strength);
    pair->reliability += share * (float)pattern->reliability;
    pair->marked += share * (float)head->marked;
    pair->backward += share * (float)head->backward;
    pair->hypothetical += share * (float)!head->reported;
    pair->direct += share * (float)(head->distance == 1);
    pair->across += share * (float)!head->distance;
    pair->gap += share * log1pf(head->gap);
    pair->sentence_length += share * log1pf((float)telling->head.length);
    pair->shares_participant += share * (float)(telling->occurrence.participant.word.size > 0);
    for (int side = 0; side < 2; side++) {
        for (SideTrait trait = 0; trait < TRAIT_COUNT; trait++)
            pair->events[side].traits[trait] += share * (float)telling_has(head, side, trait);
        pair->events[side].told_size += share * log1pf(head->text_sizes[side]);
    }
}

static void describe_tellings(const Ranking *ranking, const Support *support, Map *seen,
                              PairFeatures *pair)
{
    for (uint32_t i = 0; i < support->original_count; i++) {
        add_telling(ranking, support->originals[i], 1.0F / (float)support->original_count, pair);
        map_insert(seen, support->originals[i]->occurrence.pattern, NULL);
    }
    pair->patterns = logf((float)seen->count);
    map_clear(seen);
    pair->support = capped_log(support->original_count);
    pair->once = (float)(support->original_count == 1);
    pair->strength = capped_log(support->strength);
    pair->causes = capped_log(pair->causes);
    pair->mean_strength = (float)(support->strength / support->original_count);
    pair->opposed = (float)(support->opposed / (support->opposed + support->strength));
}

/* Returns how often the concept is told on this side of a pair. */
static double describe_use(const Ranking *ranking, const Support *support, int side,
                           EventFeatures *event)
{
    const TellingHead *head = &support->tellings->head;
    ConceptTotal total = concept_total(ranking, support->concepts[side]);
    double here = MAX(total.as_side[side], support->original_count);
    double all = here + total.as_side[!side];
    event->mentions = capped_log(all);
    event->corpus_share = (float)(all / (all + (double)ranking->total / 300 + 10));
    event->on_this_side = (float)((here + 1) / (all + 2));
    event->only_guessed = event->traits[TRAIT_GUESSED] / (float)(total.unguessed + 1);

    bool bare = !head->states[side] || has_lost_thing(head, side);
    ConceptTotal state = bare ? total : concept_total(ranking, head->states[side]);
    float uses = (float)(state.alone + state.with_setting + state.with_subject) + 1;
    event->state_alone = (float)state.alone / uses;
    event->state_with_subject = (float)state.with_subject / uses;
    event->lacks_subject = event->has_subject + event->has_object + event->has_genitive
                               ? 0
                               : event->state_with_subject;
    event->lacks_setting = event->items ? 0 : (float)state.with_setting / uses;
    return here;
}

static float rarity_of(TermId term)
{
    return term && term_is_known(term) ? (float)word_rarity(term) / RAREST : 1;
}

static Gist cached_gist(Map *gists, Text text)
{
    bool added;
    Gist *gist = map_insert(gists, hash_text(text), &added);
    if (added)
        *gist = gist_of(TEXT(""), text);
    return *gist;
}

static Gist describe_name(const Phrase *name, Describer *describer, EventFeatures *event)
{
    for (const Item *item = name->items; item < name->items + name->item_count; item++) {
        event->has_subject += (float)text_equal(item->particle, TEXT("が"));
        event->has_object += (float)text_equal(item->particle, TEXT("を"));
        event->has_genitive += (float)text_equal(item->particle, TEXT("の"));
    }
    phrase_print(name, phrase_all_items(name), g_string_truncate(describer->text, 0));
    Text text = text_of_buffer(describer->text);
    event->items = (float)name->item_count;
    event->size = log1pf((float)text.size);
    event->told_size -= event->size;
    event->in_kana = 1;
    for (size_t at = 0; at < text.size;) {
        gunichar character = char_take(text, &at);
        event->has_number = g_unichar_isdigit(character) ? 1 : event->has_number;
        event->in_kana = char_is_hiragana(character) ? event->in_kana : 0;
    }
    Gist gist = cached_gist(&describer->gists, text);
    event->words = log1pf(gist.count);
    event->is_empty = (float)(gist_is_empty(&gist));
    event->single_word = (float)(gist.count < 2);
    event->state_rarity = rarity_of(gist_head(&gist).term);
    for (uint32_t i = 0; i < gist.count; i++) {
        event->thing_rarity = MAX(event->thing_rarity, rarity_of(gist.words[i].term));
        event->unknown_words += (float)!term_is_known(gist.words[i].term) / (float)gist.count;
    }
    return gist;
}

/* The head, and what it says more or less of. Each new word costs the judge time, and the others
 * seldom change the tone. */
static Gist state_of(const Gist *gist)
{
    Gist state = *gist;
    state.count = (uint8_t)MIN(gist->count, 1 + gist_is_graded(gist));
    memcpy(state.words, gist->words + gist->count - state.count, state.count * sizeof(GistWord));
    return state;
}

/* A verdict is a lone word of praise or complaint: 便利だ. It makes a clear effect, but no cause.
 */
static void describe_tone(Judge *judge, const Gist *gist, EventFeatures *event)
{
    Gist state = state_of(gist);
    Traits traits = judge_traits(judge, &state);
    event->valence = traits.valence;
    event->feeling = fabsf(traits.valence);
    event->blame = traits.blame;
    event->substance = log1pf(traits.substance);
    event->graded = (float)gist_is_graded(gist);
    event->in_family = (float)(gist_head(gist).family > 0);
    event->verdict = event->single_word * event->feeling * event->traits[TRAIT_ADJECTIVE];
    event->bare_noun = event->traits[TRAIT_NOUN] * (1 - event->feeling);
}

/* Alike events are often one happening told twice, or two items of a list. */
static void compare_gists(const Gist gists[2], PairFeatures *pair)
{
    if (!gists[0].count || !gists[1].count)
        return;
    uint32_t shared = 0;
    for (uint32_t i = 0; i < gists[0].count; i++)
        shared += gist_find(&gists[1], &(Gist){1, .words = {gists[0].words[i]}}) >= 0;
    pair->shared_words = (float)shared / (float)MAX(gists[0].count, gists[1].count);
    pair->one_contains_other = (float)(shared >= MIN(gists[0].count, gists[1].count));
    pair->same_state = (float)(gist_head(&gists[0]).term == gist_head(&gists[1]).term);
    pair->same_thing = (float)(gists[0].words[0].term == gists[1].words[0].term);
    Pole poles[2] = {gist_pole(&gists[0]), gist_pole(&gists[1])};
    if (poles[0].scale == poles[1].scale)
        pair->same_scale = poles[0].low == poles[1].low ? 1.0F : -1.0F;
    pair->states_alike = term_likeness(gist_head(&gists[0]).term, gist_head(&gists[1]).term);
    pair->things_alike = term_likeness(gists[0].words[0].term, gists[1].words[0].term);
}

/* Good seldom comes of bad: 雨 → 助かる has lost the roof that helped. And a verdict is only as
 * specific as its reason: 回れる → 満足する. */
static void compare_events(const EventFeatures *first, const EventFeatures *second,
                           PairFeatures *pair)
{
    float agreement = first->valence * second->valence;
    pair->same_valence = MAX(agreement, 0);
    pair->valences_clash = MAX(-agreement, 0);
    pair->guessed_same_thing = pair->same_thing * second->traits[TRAIT_REWORDED];
    pair->lone_words = first->single_word * second->single_word;
    pair->bare_verdict = pair->lone_words * MAX(second->verdict, second->valence);
}

Describer describer_create(void)
{
    return (Describer){MAP_OF(bool), MAP_OF(Gist), g_string_new(NULL),
                       judge_create(builtin_cause_model())};
}

void describer_free(Describer *describer)
{
    map_free(&describer->seen);
    map_free(&describer->gists);
    g_string_free(describer->text, TRUE);
    judge_destroy(describer->judge);
}

PairFeatures describe_pair(const Ranking *ranking, const Support *support, Describer *describer)
{
    PairFeatures pair = {0};
    describe_tellings(ranking, support, &describer->seen, &pair);
    Gist gists[2];
    double told[2];
    for (int side = 0; side < 2; side++) {
        gists[side] = describe_name(&support->names[side], describer, &pair.events[side]);
        describe_tone(describer->judge, &gists[side], &pair.events[side]);
        told[side] = describe_use(ranking, support, side, &pair.events[side]);
    }
    compare_gists(gists, &pair);
    compare_events(&pair.events[0], &pair.events[1], &pair);
    double together = support->original_count;
    double expected = told[0] * told[1] / ((double)ranking->total / 2 + 1);
    pair.pmi = (float)log((together + 0.5) / (expected + 0.5));
    pair.forward_chance = (float)(together / (told[0] + 2));
    pair.backward_chance = (float)(together / (told[1] + 2));
    return pair;
}
