/* Goes through a task's input. */
#include "mining/walk.h"

#include <stdlib.h>

bool walk_documents(const Task *task,
                    void (*visit)(void *context, uint32_t id, const DocumentRecord *document),
                    void *context)
{
    Text rest = task->input;
    for (Row row; row_next(&rest, &row); arena_reset(task->arena)) {
        Block block;
        if (!block_read(row.payload, task->arena, &block))
            return false;
        for (uint32_t i = 0; i < block.count; i++)
            visit(context, (uint32_t)row.key + i, &block.documents[i]);
        if (task->rider)
            task->rider(task->rider_context, (uint32_t)row.key, &block);
    }
    return true;
}

void walk_groups(const Task *task, void (*visit)(void *context, const Group *group, Arena *arena),
                 void *context)
{
    g_auto(Arena) arena = {0};
    uint32_t count;
    const Group *groups = rows_group(task->input, task->arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        visit(context, &groups[i], &arena);
        arena_reset(&arena);
    }
}

static int compare_payloads(const void *a, const void *b)
{
    return text_compare(*(const Text *)a, *(const Text *)b);
}

void group_sort(const Group *group)
{
    qsort(group->payloads, group->count, sizeof(Text), compare_payloads);
}
