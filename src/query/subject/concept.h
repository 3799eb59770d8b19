/* Widens a typed event to its whole concept, so that every command counts the same reports of it.
 * The stories know that エンスト is エンジンが止まる; the index knows every argument, as in
 * 足場から墜落する, and the sound of a word in kana. */
#pragma once

#include "query/subject/subject.h"

/* Sets the subject's `match` or, for pairs, adds to its sentences. `wordings` are the alternatives
 * that were typed. Of those that are missing from the index, any that the stories know
 * leave it. */
void subject_take_concept(Subject *subject, char **wordings, SubjectUse use);
