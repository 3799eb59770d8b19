/* The stories and the codebook of an open knowledge base. */
#pragma once

#include "concepts/coding.h"
#include "query/knowledge.h"

/* Both are read when first asked for and last as long as the handle. NULL on failure. */
Stories *knowledge_stories(JitaiKnowledge *knowledge);
const Codebook *knowledge_codebook(JitaiKnowledge *knowledge);

/* From now on the handle answers by this codebook, in place of the one that the base remembers. */
bool knowledge_use_codebook(JitaiKnowledge *knowledge, CodebookFile file, JitaiError **error);

/* coding_make over the base's stories. Opening a row asks for the same table again, so the handle
 * remembers its last few large ones. The result lasts until knowledge_end, or as long as `arena`.
 */
Coding knowledge_coding(JitaiKnowledge *knowledge, const CodingRequest *request, Arena *arena);
