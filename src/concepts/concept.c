/* Makes a wording's concept from its gist and the codebook. */
#include "concepts/concept.h"

#include "base/hash.h"
#include "concepts/rules.h"

Concept concept_of(const Codebook *codebook, Text thing, Text state)
{
    Gist gist = gist_of(thing, state);
    if (!codebook_rewrite(codebook, &gist))
        return (Concept){0};
    Concept found = {gist_key(&gist)};
    const Edit *edit = codebook_place(codebook, TEXT(""), thing.size ? TEXT("") : state, found.key);
    if (edit && edit->kind == EDIT_DROP)
        return (Concept){0};
    found.name = edit ? edit->name : codebook_synonym(codebook, found.key);
    if (edit)
        found.key = hash_text(edit->name) | 1;
    return found;
}
