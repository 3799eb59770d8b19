/* Looks words up in the built-in thesaurus. */
#include "concepts/thesaurus.h"

#include <stdlib.h>

#include "base/model_file.h"

typedef struct {
    uint32_t word_count;
    uint32_t rewrite_count;
    Landmarks landmarks;
} Header;

Thesaurus thesaurus_builtin(void)
{
    const Header *header = (const Header *)(builtin_thesaurus().data + MODEL_HEADER_SIZE);
    const Rewrite *rewrites = (const Rewrite *)(header + 1);
    return (Thesaurus){&header->landmarks, (const WordClass *)(rewrites + header->rewrite_count),
                       rewrites, header->rewrite_count};
}

static int compare_rewrites(const void *first, const void *second)
{
    const Rewrite *a = first, *b = second;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

const Rewrite *thesaurus_rewrite(const Thesaurus *thesaurus, TermId first, TermId second)
{
    WordClass class = thesaurus_class(thesaurus, first);
    if (term_is_known(first) && !(second ? class.starts_pair : class.rewritten))
        return NULL;
    return bsearch(&(Rewrite){first, second}, thesaurus->rewrites, thesaurus->rewrite_count,
                   sizeof(Rewrite), compare_rewrites);
}
