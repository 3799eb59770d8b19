/* Cuts a compound noun before its last word. */
#include "links/compound.h"

#include "text/normalize.h"

Text words_as_written(const Morpheme *first, const Morpheme *end, Arena *arena)
{
    while (first < end && first->entry->pos == POS_SPECIAL)
        first++;
    while (first < end && end[-1].entry->pos == POS_SPECIAL)
        end--;
    size_t size = 0;
    for (const Morpheme *word = first; word < end; word++)
        size += word->surface.size;
    char *joined = arena_alloc(arena, size);
    char *next = joined;
    for (const Morpheme *word = first; word < end; word++) {
        Subpos mark = word->entry->subpos;
        if (mark != SUBPOS_OPEN_BRACKET && mark != SUBPOS_CLOSE_BRACKET)
            next = mempcpy(next, word->surface.data, word->surface.size);
    }
    return size ? narrow_text((Text){joined, (size_t)(next - joined)}, arena) : TEXT("");
}

/* Where the last word starts, with its prefix and suffixes: 点検|不十分, 部品|老朽化. */
static const Morpheme *last_word(const SceneNode *node)
{
    const Morpheme *word = node->content;
    while (word > node->first && word->entry->pos == POS_SUFFIX)
        word--;
    while (word > node->first && word[-1].entry->pos == POS_PREFIX)
        word--;
    return word;
}

bool node_has_inner_thing(const SceneNode *node)
{
    if (node_argument(node, node))
        return node->noun;
    const Morpheme *word = last_word(node);
    if (word == node->first || (node->event && node->event->kind == EVENT_VERB))
        return false;
    const Entry *before = word[-1].entry;
    return (before->pos == POS_NOUN && before->subpos != SUBPOS_NUMERAL) ||
           before->subpos == SUBPOS_NOUN_SUFFIX;
}

static Text without_start(Text text, Text start)
{
    return text_slice(text, start.size, text.size);
}

Word node_inner_thing(const SceneNode *node, Word *state, Arena *arena)
{
    if (node_argument(node, node))
        return node->noun->general.text.size ? node->noun->general : node->noun->word;
    Text thing = words_as_written(node->first, last_word(node), arena);
    if (text_equal(thing, state->text)) /* the last word was only the 等 of 台風等 */
        return (Word){TEXT(""), TEXT("")};
    if (thing.size < state->text.size && text_starts_with(state->text, thing)) {
        Text rest = without_start(state->text, thing);
        bool same_start = thing.size < state->key.size && text_starts_with(state->key, thing);
        *state = (Word){rest, same_start ? without_start(state->key, thing) : rest};
    }
    return (Word){thing, thing};
}
