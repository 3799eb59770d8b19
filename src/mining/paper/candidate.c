/* The pairs that one group of occurrences could stand for. */
#include "mining/paper/candidate.h"

#include "base/hash.h"
#include "mining/paper/totals.h"

static void add_member(Map *candidates, Candidate found, const Occurrence *occurrence, Arena *arena)
{
    Candidate *known = map_insert(candidates, hash_join(found.keys[0], found.keys[1]), NULL);
    CandidateMember *member = ARENA_NEW(arena, CandidateMember, 1);
    *member = (CandidateMember){occurrence, known->members};
    *known = found;
    known->members = member;
}

void find_candidates(const Ranking *ranking, const Occurrence *occurrences, uint32_t count,
                     Map *candidates, Arena *arena)
{
    map_clear(candidates);
    for (const Occurrence *at = occurrences; at < occurrences + count; at++) {
        if (!pattern_weight(ranking, at->pattern))
            continue;
        for (Subset first = 0; first <= phrase_all_items(&at->events[0]); first++) {
            uint64_t key = phrase_key(&at->events[0], first);
            for (Subset second = 0; second <= phrase_all_items(&at->events[1]); second++)
                add_member(candidates,
                           (Candidate){{key, phrase_key(&at->events[1], second)}, {first, second}},
                           at, arena);
        }
    }
}

bool next_part(PartWalk *walk)
{
    const Candidate *whole = walk->whole;
    Subset all = whole->subsets[0] | whole->subsets[1] << MOST_ITEMS;
    if (walk->next == all)
        return false;
    uint64_t first = phrase_key(candidate_side(whole, 0), walk->next & whole->subsets[0]);
    uint64_t second = phrase_key(candidate_side(whole, 1), walk->next >> MOST_ITEMS);
    walk->part = map_find(walk->candidates, hash_join(first, second));
    walk->next = (walk->next - all) & all;
    return true;
}
