/* Sorts the wordings of a table into named groups, by their meanings and then by the codebook. */
#pragma once

#include "concepts/cluster.h"
#include "concepts/coding.h"
#include "concepts/tale.h"

#define NO_GROUP UINT32_MAX

typedef struct {
    Saying *saying;
    float weight;
    Spot spot;   /* the first that has it */
    bool wished; /* it is asked for: 喫煙所がある, from 喫煙所があるとよい */
    /* groups_make sets these. */
    uint64_t concept;
    Clustered *clustered; /* NULL if the codebook ignores it */
    uint32_t group;       /* NO_GROUP if it ignores or drops it */
} Member;

/* A wording that a report tells with a member, and that colours its meaning. */
typedef struct {
    const Member *member;
    const Member *rival;
    Saying *lead_in; /* if there is no rival */
    float weight;
} Pull;

typedef struct {
    Text name;
    const Member *model; /* the wording that stands for it; NULL if it has none */
    float weight;
    Meaning *sum;       /* of its members, each times its weight; NULL if they have no meanings */
    uint32_t documents; /* whose main group it is, before any filter */
    Text family;
    bool chosen; /* the user named it */
} RowGroup;

typedef struct {
    GArray *groups; /* RowGroup */
    Map by_name;
    Arena arena;
} Groups;

/* The groups borrow `members`. */
Groups groups_make(Stories *stories, const CodingRequest *request, GPtrArray *members,
                   const GArray *pulls);
void groups_free(Groups *groups);

static inline RowGroup *group_at(const Groups *groups, uint32_t group)
{
    return &g_array_index(groups->groups, RowGroup, group);
}

/* Adds an empty group if none has the name. */
uint32_t groups_named(Groups *groups, Text name);
