/* Chooses the wording that stands for a cluster, and makes a row's name of it. */
#pragma once

#include "concepts/groups.h"

typedef struct {
    const Member *model;
    Text name;
} Naming;

/* `members` are those of one cluster, heaviest first, and there is at least one. */
Naming name_cluster(Stories *stories, const CodingRequest *request, const Member *const *members,
                    uint32_t count);

/* The reason for a rating may only name a thing, and leave unsaid what was wrong: ロッカー. */
bool is_mere_hint(const CodingRequest *request, Text wording, const Gist *gist);
