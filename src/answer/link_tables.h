/* Documents' links as the tables of an answer. */
#pragma once

#include "answer/answer.h"
#include "links/story.h"

/* An answer with an empty table for each of these audiences. */
JitaiAnswer *link_tables_create(Audience audience);

void link_tables_add(JitaiAnswer *answer, Text name, Text text, const Story *story);
