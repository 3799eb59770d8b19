/* Finds the rows of a table that share a thing or a fault. */
#pragma once

#include "concepts/groups.h"

/* Sets the family of each group that has documents, if another such group shares it. */
void find_families(Stories *stories, const Groups *groups);
