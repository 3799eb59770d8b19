/* Goes through a task's input. */
#include "mining/walk.h"

bool walk_sentences(const Task *task, void (*visit)(void *context, const SentenceVisit *at),
                    void *context)
{
    Arena arenas[2] = {0};
    SentenceMentions sentences[2];
    Text rest = task->input;
    bool whole = true;
    for (Row row; whole && row_next(&rest, &row); arena_reset(task->arena)) {
        Block block;
        whole = block_read(row.payload, task->arena, &block);
        for (uint32_t i = 0; whole && i < block.count; i++) {
            SentenceVisit at = {&block.documents[i], (uint32_t)row.key + i};
            for (; at.index < at.document->sentence_count; at.index++) {
                const Part *part = sentence_part(at.document, at.index);
                if (!at.index || part != sentence_part(at.document, at.index - 1))
                    at.sentence = NULL;
                if (part->role == PART_MEASURE)
                    continue;
                at.arena = &arenas[at.index % 2];
                arena_reset(at.arena);
                sentences[at.index % 2] = sentence_mentions(&at.document->sentences[at.index],
                                                            task->ranking->lexicon, at.arena);
                at.previous = at.sentence;
                at.sentence = &sentences[at.index % 2];
                visit(context, &at);
            }
        }
    }
    arena_free(&arenas[0]);
    arena_free(&arenas[1]);
    return whole;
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

/* The original is the least by its bytes, which no order of arrival changes. */
bool *find_originals(const Group *group, Map *seen, Arena *arena)
{
    bool *original = ARENA_NEW0(arena, bool, group->count);
    for (uint32_t i = 0; i < group->count; i++) {
        uint64_t copy_key;
        PLAIN_READ(&(ByteReader){group->payloads[i]}, copy_key);
        bool added;
        uint32_t *least = map_insert(seen, copy_key, &added);
        if (!added && text_compare(group->payloads[i], group->payloads[*least]) >= 0)
            continue;
        if (!added)
            original[*least] = false;
        original[i] = true;
        *least = i;
    }
    map_clear(seen);
    return original;
}
