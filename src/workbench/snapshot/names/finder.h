/* Finds people's names, phone numbers and mail addresses. */
#pragma once

#include "analysis/analyzer.h"
#include "answer/datum.h"

typedef struct NameFinder NameFinder;

NameFinder *name_finder_create(JitaiAnalyzer *analyzer);
void name_finder_destroy(NameFinder *finder);

/* Notes which words the text shows to be people or places, for texts that don't show it. */
void name_finder_learn(NameFinder *finder, Text text);

/* Appends a ByteRange for each; they may overlap, and are in no order. */
void name_finder_find(NameFinder *finder, Text text, GArray *ranges);

/* Fails if some text could not be read, and so may hold anything. */
bool name_finder_check(NameFinder *finder, JitaiError **error);
