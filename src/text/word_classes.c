/* Reads the word classes and the list of transitive verbs into one table. */
#include "text/word_classes.h"

#include "base/hash.h"
#include "text/language.h"

/* In the order of their bits. */
static const char *const TRAIT_NAMES[] = {
    "light",      "framing",      "saying",   "guessing",  "hoping",     "planning",
    "transitive", "intransitive", "unwilled", "perform",   "suru",       "courtesy",
    "empty",      "leaning",      "vague",    "content",   "phenomenon", "determiner",
    "quoting",    "plural",       "title",    "time",      "person",     "phase",
    "chore",      "verbal",       "name",     "potential", "motion",     "aspect",
    "date",       "inflicted",    "honored",  "observing", "manner",     "quality",
    "affliction", "bound",        "failing",  "occurring", "feeling",    "degree",
    "human",      "reason",       "meeting"};

/* [light unwilled] */
static WordTraits read_heading(Text line)
{
    WordTraits traits = 0;
    for (Text names = text_slice(line, 1, line.size - 1); names.size;) {
        Text name = text_cut(&names, ' ');
        size_t bit = 0;
        while (bit < G_N_ELEMENTS(TRAIT_NAMES) && !text_equal(name, text_of(TRAIT_NAMES[bit])))
            bit++;
        g_assert(bit < G_N_ELEMENTS(TRAIT_NAMES));
        traits |= (WordTraits)1 << bit;
    }
    return traits;
}

static void add_traits(WordClasses *classes, Text word, WordTraits traits)
{
    WordTraits *known = map_insert(&classes->traits, hash_text(word), NULL);
    *known = traits_merge(*known, traits);
}

void word_classes_init(WordClasses *classes)
{
    classes->traits = MAP_OF(WordTraits);
    Text line;
    for (Text file = builtin_transitivity(); language_take_line(&file, &line);) {
        Text verb = text_cut(&line, '\t');
        add_traits(classes, verb,
                   text_equal(line, TEXT("を"))   ? TRAIT_TRANSITIVE
                   : text_equal(line, TEXT("が")) ? TRAIT_INTRANSITIVE
                                                  : TRAIT_VERBAL);
    }
    WordTraits traits = 0;
    for (Text file = builtin_word_classes(); language_take_line(&file, &line);) {
        if (line.data[0] == '[') {
            traits = read_heading(line);
            continue;
        }
        while (line.size)
            add_traits(classes, text_cut(&line, ' '), traits);
    }
}

void word_classes_free(WordClasses *classes)
{
    map_free(&classes->traits);
}

static WordTraits spelling_traits(const WordClasses *classes, Text spelling)
{
    const WordTraits *traits = map_find(&classes->traits, hash_text(spelling));
    return traits ? *traits : 0;
}

WordTraits word_classes_find(const WordClasses *classes, Text spelling, Text key)
{
    WordTraits traits = spelling_traits(classes, spelling);
    return text_equal(key, spelling) ? traits : traits_merge(spelling_traits(classes, key), traits);
}
