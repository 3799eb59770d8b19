/* The wording that both formats of an analysis share. */
#include "output/analysis/analysis.h"

Text argument_word(const Analysis *analysis, const Argument *argument)
{
    Text word = analysis->events->nouns[argument->bunsetsu].word.text;
    return word.size ? word : bunsetsu_text(analysis->sentence, argument->bunsetsu);
}

/* Copies `piece` to `phrase` at `size`, unless `phrase` is NULL, and returns the new size. */
static size_t put(char *phrase, size_t size, Text piece)
{
    if (phrase && piece.size)
        memcpy(phrase + size, piece.data, piece.size);
    return size + piece.size;
}

static size_t put_argument(char *phrase, size_t size, const Analysis *analysis,
                           const Argument *argument)
{
    const Noun *noun = &analysis->events->nouns[argument->bunsetsu];
    /* The general wording is the longer one where it has taken a modifier along: 脚立の上. */
    Text word =
        noun->general.text.size > noun->word.text.size ? noun->general.text : noun->word.text;
    if (argument->circumstance || !word.size || !argument->particle.size)
        return size;
    Text particle = argument->particle;
    if (argument->attachment == ATTACHMENT_LISTED)
        particle = argument->marker.size && !text_equal(argument->marker, TEXT("も"))
                       ? argument->marker
                       : TEXT("、");
    return put(phrase, put(phrase, size, word), particle);
}

/* A subject leads even where the text has it last: 荷を運ぶ作業員 gives 作業員が荷を運ぶ. */
static bool leads(const Argument *argument)
{
    return argument->attachment == ATTACHMENT_RELATIVE &&
           text_equal(argument->particle, TEXT("が"));
}

static size_t put_event(char *phrase, const Analysis *analysis, const Event *event)
{
    size_t size = 0;
    for (int leading = 1; leading >= 0; leading--) {
        for (uint32_t i = 0; i < event->argument_count; i++) {
            if (leads(&event->arguments[i]) == leading)
                size = put_argument(phrase, size, analysis, &event->arguments[i]);
        }
    }
    return put(phrase, size, event->form.text);
}

Text event_text(const Analysis *analysis, const Event *event)
{
    char *phrase = arena_alloc(analysis->arena, put_event(NULL, analysis, event));
    return (Text){phrase, put_event(phrase, analysis, event)};
}
