/* Builds the word lists into the library. */
#include "base/embed.h"
#include "text/language.h"

EMBED(builtin_word_classes, "language/word-classes.txt")
EMBED(builtin_spellings, "language/spellings.txt")
EMBED(builtin_homophones, "language/homophones.txt")
EMBED(builtin_informal_forms, "language/informal-forms.txt")
EMBED(builtin_transitivity, "models/transitivity.txt")
