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

/* Whether its other words only say where or how: 屋根から地面に墜落する, but not 客が減る. */
static bool is_circumstantial(const Gist *gist)
{
    for (uint32_t i = 0; i + 1 < gist->count; i++) {
        if (gist->words[i].tie == TIE_SUBJECT || gist->words[i].tie == TIE_OBJECT)
            return false;
    }
    return gist->count > 1 && gist_word(gist, 1).tie == TIE_OBLIQUE;
}

/* A single word such as 減る must not take in whatever falls. */
static const Clustered *leader_of(const Leaders *leaders, const Gist *gist)
{
    for (uint32_t i = 0; leaders && i < leaders->count; i++) {
        const Gist *leading = &leaders->heaviest[i]->gist;
        if ((leading->count > 1 || is_circumstantial(gist)) && gist_tells(gist, leading))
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
        if (leader)
            continue;
        Leaders *leaders = map_insert(&by_head, head, NULL);
        if (leaders->count < MOST_LEADERS)
            leaders->heaviest[leaders->count++] = each;
    }
    return clusters;
}
