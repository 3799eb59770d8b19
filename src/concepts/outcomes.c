/* Puts each outcome under the heaviest one that it tells. */
#include "concepts/outcomes.h"

#include "base/map.h"
#include "concepts/tale.h"

enum {
    MOST_LEADERS = 64, /* that end in one word and take in others */
};

typedef struct {
    uint32_t count;
    const Clustered *heaviest[MOST_LEADERS];
} Leaders;

static const Clustered *leader_of(const Leaders *leaders, const Gist *gist)
{
    for (uint32_t i = 0; leaders && i < leaders->count; i++) {
        if (gist_tells(gist, &leaders->heaviest[i]->gist))
            return leaders->heaviest[i];
    }
    return NULL;
}

uint32_t cluster_outcomes(Clustered *const *concepts, uint32_t count)
{
    g_auto(Map) by_head = MAP_OF(Leaders);
    uint32_t clusters = 0;
    for (uint32_t i = 0; i < count; i++) {
        Clustered *each = concepts[i];
        TermId head = gist_head(&each->gist).term;
        const Clustered *leader = leader_of(map_find(&by_head, head), &each->gist);
        each->leads = !leader;
        each->cluster = leader ? leader->cluster : clusters++;
        /* 減る alone would take in whatever falls. */
        if (leader || each->gist.count < 2)
            continue;
        Leaders *leaders = map_insert(&by_head, head, NULL);
        if (leaders->count < MOST_LEADERS)
            leaders->heaviest[leaders->count++] = each;
    }
    return clusters;
}
