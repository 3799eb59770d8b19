/* Chooses the causes that a report gives for an outcome. */
#pragma once

#include "concepts/picks.h"

/* Appends to `picks`. */
void report_blame(const Report *report, GArray *picks);

/* Whether the outcome is good news, so that its reasons are praise and no complaints. */
bool outcome_is_good(Stories *stories, const CodingRequest *request);
