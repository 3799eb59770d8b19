/* The nearest-neighbour chain algorithm, in time that grows with the square of the count. */
#include "concepts/linkage.h"

#include <glib.h>

static uint32_t nearest(const Linkage *linkage, uint32_t cluster, uint32_t preferred)
{
    const float *row = &linkage->likeness[(size_t)cluster * linkage->count];
    uint32_t best = preferred;
    for (uint32_t other = 0; other < linkage->count; other++) {
        if (row[other] > row[best] && linkage->pulls[other] > 0)
            best = other;
    }
    return best;
}

/* The update of Lance and Williams. */
static void merge(Linkage *linkage, uint32_t kept, uint32_t gone)
{
    size_t count = linkage->count;
    float share = linkage->pulls[gone] / (linkage->pulls[kept] + linkage->pulls[gone]);
    float *row = &linkage->likeness[kept * count];
    for (size_t other = 0; other < count; other++) {
        if (other != kept && linkage->pulls[other] > 0) {
            row[other] += share * (linkage->likeness[gone * count + other] - row[other]);
            linkage->likeness[other * count + kept] = row[other];
        }
    }
    linkage->pulls[kept] += linkage->pulls[gone];
    linkage->pulls[gone] = 0;
    linkage->parents[gone] = kept;
}

/* Follows a chain of nearest neighbours until two are each other's. */
void link_clusters(Linkage *linkage, float least)
{
    g_autofree uint32_t *chain = g_new(uint32_t, linkage->count + 1);
    uint32_t length = 0;
    for (uint32_t start = 0; start < linkage->count;) {
        if (!length && linkage->pulls[start] == 0) {
            start++;
            continue;
        }
        if (!length)
            chain[length++] = start;
        uint32_t last = chain[length - 1];
        uint32_t before = chain[length > 1 ? length - 2 : 0];
        uint32_t next = nearest(linkage, last, before);
        if (linkage->likeness[(size_t)last * linkage->count + next] < least) {
            linkage->pulls[chain[--length]] = 0;
        } else if (length > 1 && next == before) {
            merge(linkage, MIN(last, next), MAX(last, next));
            length -= 2;
        } else {
            chain[length++] = next;
        }
    }
}
