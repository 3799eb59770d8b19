/* What joins two events in a text. */
#include "mining/pattern.h"

#include "base/hash.h"
#include "mining/plain.h"

Ancestry bunsetsu_ancestry(const Sentence *sentence, uint32_t bunsetsu, uint32_t distance)
{
    Ancestry line = {.count = 0};
    int32_t at = (int32_t)bunsetsu;
    for (; at >= 0 && line.count <= distance; at = sentence->bunsetsu[at].head)
        line.nodes[line.count++] = at;
    return line;
}

Ancestry clause_ancestry(const EventList *events, uint32_t event, uint32_t distance)
{
    Ancestry line = {.count = 0};
    int32_t at = (int32_t)event;
    for (; at >= 0 && line.count <= distance; at = events->events[at].governor)
        line.nodes[line.count++] = at;
    return line;
}

bool find_shape(const Ancestry lines[2], uint32_t distance, uint32_t steps[2])
{
    for (steps[0] = 0; steps[0] < lines[0].count; steps[0]++) {
        for (steps[1] = 0; steps[1] < lines[1].count && steps[0] + steps[1] <= distance;
             steps[1]++) {
            if (lines[0].nodes[steps[0]] == lines[1].nodes[steps[1]])
                return true;
        }
    }
    return false;
}

void pattern_extend(Pattern *pattern, Text words)
{
    size_t length = strlen(pattern->name);
    if (!words.size || length + words.size >= sizeof pattern->name)
        return;
    memcpy(pattern->name + length, words.data, words.size);
    pattern->key = hash_text((Text){pattern->name, length + words.size});
}

Pattern pattern_of_shape(const uint32_t steps[2])
{
    Pattern pattern = {0};
    pattern_extend(&pattern,
                   (Text){(char[]){(char)('0' + steps[0]), '-', (char)('0' + steps[1])}, 3});
    return pattern;
}

PatternTotal *patterns_count(Map *totals, const Pattern *pattern)
{
    PatternTotal *total = map_insert(totals, pattern->key, NULL);
    if (!total->count++)
        total->pattern = *pattern;
    return total;
}

void patterns_write(const Map *totals, GString *out)
{
    bytes_put_number(out, totals->count);
    for (uint32_t i = 0; i < totals->count; i++)
        PLAIN_WRITE(out, *(const PatternTotal *)map_value_at(totals, i));
}

void patterns_absorb(Map *totals, ByteReader *in)
{
    for (uint64_t left = bytes_get_number(in); left; left--) {
        PatternTotal found;
        PLAIN_READ(in, found);
        PatternTotal *total = map_insert(totals, found.pattern.key, NULL);
        total->pattern = found.pattern;
        total->count += found.count;
        total->strength += found.strength;
        total->seed_hits += found.seed_hits;
    }
}
