/* Changes one of the user's lists, such as the codebook, in a finished knowledge base. */
#pragma once

#include "base/error.h"
#include "mining/settings.h"

typedef bool ListReviser(GString *list, void *user_data, JitaiError **error);

/* Unlike the rest of a base a list is changed in place, in one transaction, so that it takes no
 * longer in a large base than in a small one. The pairs follow it from the next ranking on. */
bool store_revise_list(const char *path, UserList list, ListReviser *revise, void *user_data,
                       JitaiError **error);
