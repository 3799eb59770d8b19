/* What the corpus tells of two concepts. */
#include "mining/evidence/support.h"

#include "base/hash.h"
#include "mining/evidence/totals.h"
#include "mining/walk.h"

static Support read_direction(const Group *group, bool ascending, Map *seen, Arena *arena)
{
    Telling *tellings = ARENA_NEW(arena, Telling, group->count);
    Support support = {.tellings = tellings,
                       .originals = ARENA_NEW(arena, const Telling *, group->count)};
    for (uint32_t i = 0; i < group->count; i++) {
        Telling *telling = &tellings[support.count];
        ByteReader in = {group->payloads[i]};
        if (bytes_get_number(&in) != ascending)
            continue;
        PLAIN_READ(&in, telling->head);
        occurrence_read(&in, &telling->occurrence);
        bool new_wording = !support.count++ || telling[-1].head.copy_key != telling->head.copy_key;
        bool new_document;
        map_insert(seen, hash_join(telling->occurrence.place.document, 0), &new_document);
        if (new_wording && new_document) {
            support.originals[support.original_count++] = telling;
            support.strength += (double)telling->head.strength / CONFIDENCE_STEPS;
        }
    }
    map_clear(seen);
    return support;
}

/* Of the concepts that share the side's name, the one told most often speaks for all. */
static void name_side(const Ranking *ranking, Support *support, int side)
{
    const Telling *best = support->tellings;
    for (const Telling *at = best + 1; at < support->tellings + support->count; at++) {
        uint64_t key = at->head.concepts[side], rival = best->head.concepts[side];
        if (key != rival &&
            concept_total(ranking, key).as_side[side] > concept_total(ranking, rival).as_side[side])
            best = at;
    }
    support->concepts[side] = best->head.concepts[side];
    support->names[side] = best->occurrence.events[side];
    ranking_get_name(ranking, support->concepts[side], &support->names[side]);
}

bool read_support(const Ranking *ranking, const Group *group, Map *seen, Arena *arena,
                  Support *support)
{
    if (group->count < least_support(ranking))
        return false;
    group_sort(group);
    Support directions[2] = {read_direction(group, false, seen, arena),
                             read_direction(group, true, seen, arena)};
    bool ascending = directions[1].strength > directions[0].strength;
    *support = directions[ascending];
    support->opposed = directions[!ascending].strength;
    bool reported = false;
    for (uint32_t i = 0; i < support->count; i++)
        reported |= support->tellings[i].head.reported;
    if (!reported || support->original_count < least_support(ranking))
        return false;
    for (int side = 0; side < 2; side++)
        name_side(ranking, support, side);
    return true;
}
