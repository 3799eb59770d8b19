/* Words a side of a story as a phrase. */
#include "mining/evidence/phrasing.h"

#include "base/hash.h"

static const Text GA = TEXT_CELL("が");
static const Text WO = TEXT_CELL("を");
static const Text NO = TEXT_CELL("の");

const Event *side_event(const DocumentRecord *document, const Side *side)
{
    return event_at(&document->sentences[side->sentence].events, side->bunsetsu);
}

/* 配管の腐食 has the form 腐食, but オイル漏れ is one word. */
static void phrase_of_noun(const Side *side, const Noun *noun, Phrase *phrase)
{
    Word form = side->state;
    if (side->thing.text.size && text_starts_with(noun->general.text, side->thing.text))
        form = noun->general;
    else if (side->thing.text.size && text_find(noun->word.text, side->thing.text))
        form = noun->word;
    phrase->form = form.text;
    phrase->form_key = hash_text(form.key);
    phrase->item_count = 0;
}

static Need need_of(const Side *side, const Phrase *phrase, const Item *item)
{
    Text thing = side->thing.text;
    if (thing.size && (text_find(item->noun, thing) || text_ends_with(thing, item->noun)))
        return NEED_THING;
    bool is_companion =
        item->bunsetsu + 1 == side->bunsetsu && side->state.text.size > phrase->form.size;
    return is_companion ? NEED_STATE : NEED_NONE;
}

/* Returns whether the thing is among the items that stay. */
static bool keep_own_items(const DocumentRecord *document, const Side *side, Phrase *phrase)
{
    const Sentence *sentence = &document->sentences[side->sentence].sentence;
    size_t offset = (size_t)(sentence->text.data - document->text.data);
    bool has_thing = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        Item item = phrase->items[i];
        item.need = need_of(side, phrase, &item);
        has_thing |= item.need == NEED_THING;
        if (item.need == NEED_THING && item.noun.size < side->thing.text.size)
            item.noun = side->thing.text; /* 閉まっている店 */
        if (item.need || (item.bunsetsu <= side->bunsetsu &&
                          offset + sentence->bunsetsu[item.bunsetsu].end > side->begin))
            phrase->items[kept++] = item;
    }
    phrase->item_count = kept;
    return has_thing;
}

/* The particle that follows the thing in the side's own text. */
static Text particle_of_thing(const Side *side, bool is_noun)
{
    static const Text particles[] = {
        TEXT_CELL("での"), TEXT_CELL("からの"), TEXT_CELL("への"), TEXT_CELL("との"),
        TEXT_CELL("が"),   TEXT_CELL("を"),     TEXT_CELL("の"),   TEXT_CELL("に"),
        TEXT_CELL("で"),   TEXT_CELL("から"),   TEXT_CELL("と"),   TEXT_CELL("へ"),
    };
    const char *at = text_find(side->text, side->thing.text);
    size_t end = at ? (size_t)(at - side->text.data) + side->thing.text.size : side->text.size;
    for (size_t i = 0; i < G_N_ELEMENTS(particles); i++) {
        if (text_starts_with(text_slice(side->text, end, side->text.size), particles[i]))
            return particles[i];
    }
    return is_noun ? NO : GA;
}

static void bring_in_thing(const Side *side, bool is_noun, Phrase *phrase)
{
    Item thing = {.particle = particle_of_thing(side, is_noun), TEXT("object"), .need = NEED_THING};
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        if (text_equal(phrase->items[i].particle, thing.particle))
            thing.particle = NO; /* not ポンプが軸が折れる */
    }
    bool owns_item = text_equal(thing.particle, NO) && phrase->item_count;
    if (owns_item && !phrase->items[0].need)
        phrase->items[0].need = NEED_THING; /* 倉庫の屋根から */
    else if (!phrase->item_count && !is_noun && text_equal(thing.particle, NO))
        thing.particle = GA;
    item_set_noun(&thing, side->thing.text, hash_text(side->thing.key));
    if (phrase->item_count < MOST_ITEMS)
        memmove(phrase->items + 1, phrase->items, phrase->item_count++ * sizeof(Item));
    phrase->items[0] = thing;
}

bool phrase_of_side(const DocumentRecord *document, const Side *side, Phrase *phrase)
{
    const EventList *events = &document->sentences[side->sentence].events;
    const Event *event = side_event(document, side);
    if (event)
        phrase_of(events, (uint32_t)(event - events->events), NOUNS_GENERAL, phrase);
    else
        phrase_of_noun(side, &events->nouns[side->bunsetsu], phrase);
    bool has_thing = keep_own_items(document, side, phrase);
    bool is_noun = event ? event->kind == EVENT_NOUN : events->nouns[side->bunsetsu].word.text.size;
    if (has_thing || text_find(phrase->form, side->thing.text) ||
        text_find(events->nouns[side->bunsetsu].word.text, side->thing.text))
        return false;
    bring_in_thing(side, is_noun, phrase);
    return !is_noun;
}

Phrase phrase_core(const Phrase *phrase, bool with_thing)
{
    Subset core = 0;
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        Need need = phrase->items[i].need;
        core |= (Subset)(need == NEED_STATE || (need == NEED_THING && with_thing)) << i;
    }
    return phrase_select(phrase, core);
}

bool phrase_has_oblique_thing(const Phrase *phrase)
{
    for (uint32_t i = phrase->item_count; i--;) {
        Text particle = phrase->items[i].particle;
        if (phrase->items[i].need == NEED_THING)
            return !text_equal(particle, GA) && !text_equal(particle, WO) &&
                   !text_equal(particle, NO);
    }
    return false;
}
