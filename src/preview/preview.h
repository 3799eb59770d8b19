/* Shows how an input would be read: each file or sheet, with its columns and first rows. */
#pragma once

#include "answer/answer.h"

JitaiAnswer *preview_create(JitaiCorpus *corpus, uint32_t row_count, JitaiError **error);
