/* Finds a side's span, thing and state. */
#include "links/wording.h"

#include "events/conjugate.h"
#include "links/compound.h"

/* Where the word before `end` stops, in bytes of the sentence as written. */
static uint32_t offset_of(const SceneNode *node, const Morpheme *end)
{
    const Sentence *sentence = node->in.sentence;
    return end < sentence->morphemes + sentence->morpheme_count ? end->begin
                                                                : (uint32_t)sentence->text.size;
}

/* The ない of 切れない and the そうだ of 切れそうだ, but not the のだ of 切れたのだ. */
static bool is_own_ending(const SceneNode *node, const Morpheme *word)
{
    Pos pos = word->entry->pos;
    if (pos == POS_AUXILIARY)
        return node->event && word[-1].entry->pos != POS_PARTICLE &&
               !text_starts_with(word->lemma, TEXT("の"));
    return pos == POS_VERB || pos == POS_ADJECTIVE || pos == POS_SUFFIX;
}

/* The helpers in 開ける|ことが|できない carry its meaning, and those in 開く|おそれが|ある do not.
 */
static bool is_telling_helper(const SceneNode *node, const Morpheme *word)
{
    return node->event && (node->event->negated || node->event->voice == VOICE_POTENTIAL) &&
           (text_equal(word->lemma, TEXT("ない")) || text_equal(word->lemma, TEXT("できる")));
}

/* Past the node's own endings, but before its connective. */
static const Morpheme *own_end(const SceneNode *node)
{
    const Morpheme *helpers = node->first + node_bunsetsu(node)->count;
    const Morpheme *end = node->content + 1;
    for (const Morpheme *word = end; word < node->end; word++) {
        if (word < helpers ? is_own_ending(node, word) : is_telling_helper(node, word))
            end = word + 1;
    }
    return end;
}

/* The tagger reads 不調により as a form of 不調だ, and then より. */
static Text glued_particle(const SceneNode *node)
{
    const Morpheme *word = node->content;
    Text stem = text_without_end(word->lemma, TEXT("だ"));
    bool glued = node->event && node->event->kind == EVENT_NOUN && word->entry->inflection.size &&
                 text_starts_with(word->surface, stem);
    return glued ? text_slice(word->surface, stem.size, word->surface.size) : TEXT("");
}

Text node_marker(const SceneNode *node, Arena *arena)
{
    const Event *event = node->outer;
    if (!event || event->kind == EVENT_NOUN || event->connective == CONNECTIVE_END)
        return arena_join(arena, glued_particle(node),
                          words_as_written(own_end(node), node->end, arena));
    bool only_inflected = text_ends_with(event->connective_text, TEXT("形")); /* 連用形 */
    return arena_copy(arena, only_inflected ? TEXT("") : event->connective_text);
}

static bool is_clause_before_noun(const Scene *scene, int32_t clause)
{
    const SceneNode *node = &scene->nodes[clause];
    return node->event && node->head == clause + 1 && node[1].noun &&
           node->event->connective == CONNECTIVE_RELATIVE;
}

/* What is many, or there, is the noun as its clause narrows it. */
static bool narrows_argument(const Scene *scene, int32_t side, int32_t clause)
{
    const Event *event = scene->nodes[side].event;
    return event && event->light && is_clause_before_noun(scene, clause) &&
           scene->nodes[clause + 1].head == side;
}

/* The bare 作業 of 板を外す作業中 and 板を外す作業を行う, which the clause before it tells. */
static bool names_chore(const Scene *scene, int32_t side, int32_t noun)
{
    const SceneNode *node = &scene->nodes[noun];
    const Event *event = scene->nodes[side].event;
    return event && event->light && event->chore && node->noun &&
           (noun == side || (noun + 1 == side && node_is_fused(node)));
}

bool side_needs_more(const Scene *scene, int32_t node, int32_t first)
{
    const SceneNode *nodes = scene->nodes;
    const SceneNode *before = &nodes[first - 1];
    if (before->head != first)
        return false;
    if (names_chore(scene, node, first) && node_ends_adnominally(before))
        return true;
    if (nodes[first].event && first == node)
        return node_is_fused(before) ||
               (before->argument && nodes[node].event->light && !before->pause);
    if (node_is_fused(&nodes[first]))
        return false;
    return (nodes[first].noun && nodes[first].noun->kind == NOUN_EMPTY) ||
           narrows_argument(scene, node, first - 1);
}

/* A noun without its names and numbers, and without a modifier that it has taken along. */
static Word plain_noun(const Noun *noun)
{
    return noun->general.text.size && noun->general.text.size <= noun->word.text.size
               ? noun->general
               : noun->word;
}

/* The だけ of 階段だけ。 and 2台までです is what the statement says. */
static Word with_limit(const SceneNode *node, Word noun, Arena *arena)
{
    static const char *const LIMITS[] = {"だけ", "のみ", "ばかり", "まで", NULL};
    const Morpheme *next = node->content + 1;
    for (const char *const *limit = LIMITS; *limit && next < node->end; limit++) {
        if (text_equal(next->surface, text_of(*limit)) && node->head == NO_NODE)
            return word_join(noun, word_of(next->surface), arena);
    }
    return noun;
}

/* A noun needs its だ only after a subject: 操作の誤り, but 受付が13階だ. */
static Word copula_word(const SceneNode *node, Arena *arena)
{
    Word form = node->event->form;
    Word noun = {text_without_end(form.text, TEXT("だ")), text_without_end(form.key, TEXT("だ"))};
    if (noun.text.size == form.text.size)
        return form;
    noun = with_limit(node, noun, arena);
    return node->has_subject ? word_join(noun, word_of(TEXT("だ")), arena) : noun;
}

/* The rules of events pass over some predicates, as the 多く of 店が多く残念. */
static Word head_word(const SceneNode *node, Arena *arena)
{
    const Event *event = node->event;
    if (event)
        return event->kind == EVENT_COPULA ? copula_word(node, arena) : event->form;
    const Morpheme *content = node->content;
    if (node->noun && node_is_nominal(node))
        return with_limit(
            node, node->noun->kind >= NOUN_TIME ? node->noun->word : plain_noun(node->noun), arena);
    const Morpheme *end = own_end(node);
    bool owned = node->noun && node->bunsetsu && text_equal(node->first[-1].surface, TEXT("の")) &&
                 text_equal(content->entry->inflection, TEXT("語幹")); /* 意識の希薄 */
    if (end > content + 1 || !content->entry->inflection.size || node->first < content || owned)
        return word_of(words_as_written(node->first, end, arena));
    return word_of(content->lemma);
}

static Word thing_of(const Scene *scene, SidePlan plan, Arena *arena)
{
    const SceneNode *node = &scene->nodes[plan.thing];
    const Noun *noun = node->noun;
    Word thing = noun->general.text.size ? noun->general : noun->word;
    if (plan.thing <= plan.first || plan.thing > plan.node ||
        thing.text.size > noun->word.text.size ||
        !narrows_argument(scene, plan.node, plan.thing - 1))
        return thing;
    for (int32_t i = plan.thing - 1; i >= plan.first && scene->nodes[i].head <= plan.thing; i--) {
        const SceneNode *before = &scene->nodes[i];
        thing =
            word_join(word_of(words_as_written(before->first, before->end, arena)), thing, arena);
    }
    return thing;
}

/* The word just before a predicate stays with it, unless it is the thing or a person:
 * バランスを崩す, 古く感じる, and 異音がする of a pump. */
static Word with_companion(const Scene *scene, SidePlan plan, Word state, Arena *arena)
{
    const SceneNode *side = &scene->nodes[plan.node];
    bool owned = plan.thing != NO_NODE && plan.thing + 2 == plan.node && node_is_owner(side - 2);
    if ((plan.first == plan.node && !owned) || plan.thing == plan.node - 1 || !side->event)
        return state;
    const SceneNode *before = side - 1;
    bool weak = side->event->light || side->event->framing;
    const Argument *argument = node_argument(side, before);
    if (argument && argument->attachment == ATTACHMENT_FUSED)
        return state;
    if (weak && before->content->entry->pos == POS_ADJECTIVE && !before->event)
        return word_join(word_of(words_as_written(before->first, before->end, arena)), state,
                         arena);
    if (!argument || argument->circumstance || !before->noun || !before->noun->general.text.size ||
        before->noun->kind == NOUN_PERSON || node_is_same_vehicle(before) ||
        !argument->particle.size || !(weak || argument_is_core(argument)))
        return state;
    Word noun = word_join(plain_noun(before->noun), word_of(argument->particle), arena);
    return word_join(noun, state, arena);
}

/* 閉めていなかった tells of an omission, and 閉めない would tell of a refusal. */
static bool is_left_undone(const Event *event)
{
    return event && event->kind == EVENT_VERB && event->negated && event->continuous;
}

/* The 米国 of 米国テロ is left out of the state, but a reader needs it. */
static bool keeps_place_name(const SceneNode *node)
{
    return node->noun && (!node->event || node->event->kind == EVENT_NOUN) &&
           node->first + 1 == node->content && node->first->entry->subpos == SUBPOS_PLACE_NAME;
}

/* The side's last word, as its text ends. */
static Text head_text(const SceneNode *node, Word state, Arena *arena)
{
    if (is_left_undone(node->event))
        return conjugate_not_yet(state.text, arena);
    bool whole = node_stays_noun(node) ||
                 (keeps_place_name(node) && text_ends_with(node->noun->word.text, state.text));
    return whole ? node->noun->word.text : state.text;
}

static Word copy_word(Word word, Arena *arena)
{
    Text text = arena_copy(arena, word.text);
    return (Word){text, text_equal(word.key, word.text) ? text : arena_copy(arena, word.key)};
}

Side side_word(const Scene *scene, SidePlan plan, GString *buffer, Arena *arena)
{
    const SceneNode *node = &scene->nodes[plan.node];
    const Morpheme *first = scene->nodes[plan.first].first;
    while (first < node->content && first->entry->pos == POS_SPECIAL)
        first++;
    Text written = text_slice(node->in.sentence->text, 0, offset_of(node, own_end(node)));
    uint32_t end = (uint32_t)text_without_end(written, glued_particle(node)).size;
    Word state = head_word(node, arena);
    g_string_truncate(buffer, 0);
    print_side(scene, plan, head_text(node, state, arena), buffer, arena);
    Word thing = word_of(TEXT(""));
    if (plan.thing == plan.node)
        thing = node_inner_thing(node, &state, arena);
    else if (plan.thing != NO_NODE)
        thing = thing_of(scene, plan, arena);
    return (Side){
        .sentence = node->in.index,
        .bunsetsu = node->bunsetsu,
        .begin = node->in.offset + first->begin,
        .end = node->in.offset + end,
        .text = arena_copy(arena, text_of_buffer(buffer)),
        .thing = copy_word(thing, arena),
        .state = copy_word(with_companion(scene, plan, state, arena), arena),
        .modality = node_modality(node),
    };
}
