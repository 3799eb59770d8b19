/* Carries a cluster's base into the present format. It has no text to analyse again. */
#pragma once

#include "mining/typed.h"
#include "store/database.h"

/* Copies its tables, and gives its events the keys that typing them now gives. */
bool top_pairs_carry(Database *old, Database *draft, Worker *worker, const Settings *settings,
                     JitaiError **error);
