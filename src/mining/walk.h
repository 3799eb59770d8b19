/* Goes through a task's input: the documents of its blocks, or its rows by key. */
#pragma once

#include "mining/ranking.h"

/* The task's arena lasts for one block. False if a block is damaged. */
bool walk_documents(const Task *task,
                    void (*visit)(void *context, uint32_t id, const DocumentRecord *document),
                    void *context);

/* `arena` is emptied between groups. */
void walk_groups(const Task *task, void (*visit)(void *context, const Group *group, Arena *arena),
                 void *context);

/* Puts rows in an order that follows from their content, so that sums over them come out the same
 * in every run. */
void group_sort(const Group *group);
