/* Chooses the causes that a report gives for an outcome. */
#pragma once

#include "concepts/picks.h"

/* Appends to `picks`. */
void report_blame(const Report *report, GArray *picks);
