/* Looks for a column's value in the text of the reports that have it. */
#include "query/causes/outcome_spots.h"

/* The values as a typed event: 墜落|転落. */
static Text typed_values(const char *const *conditions, Arena *arena)
{
    static const char *const separators[] = {"、", "・", "，", "／", ",", "/"};
    g_autoptr(GString) typed = g_string_new(NULL);
    for (; conditions && *conditions; conditions++) {
        const char *sign = strpbrk(*conditions, "=!<>");
        if (sign && *sign == '=')
            g_string_append_printf(typed, "%s%s", typed->len ? "|" : "", sign + 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        g_string_replace(typed, separators[i], "|", 0);
    return arena_copy(arena, text_of_buffer(typed));
}

uint32_t match_count_within(const Match *match, const DocumentSet *scope)
{
    uint32_t count = 0;
    for (const Spot *spot = match->spots; spot < match->spots + match->spot_count; spot++)
        count += (spot == match->spots || spot->document != spot[-1].document) &&
                 (!scope || document_set_has(scope, spot->document));
    return count;
}

const Spot *outcome_spots(Stories *stories, const Codebook *codebook, const DocumentSet *picked,
                          const char *const *conditions, Arena *arena, uint32_t *count)
{
    Text typed = typed_values(conditions, arena);
    Match match = typed.size ? stories_match(stories, codebook, typed, arena) : (Match){0};
    if (!match.spot_count || 2 * match_count_within(&match, picked) <= picked->count)
        match.spot_count = 0;
    Spot *spots = ARENA_NEW(arena, Spot, picked->count + match.spot_count);
    uint32_t next = 0;
    *count = 0;
    FOR_EACH_DOCUMENT (document, picked) {
        uint32_t first = *count;
        for (; next < match.spot_count && match.spots[next].document <= document; next++) {
            if (match.spots[next].document == document)
                spots[(*count)++] = match.spots[next];
        }
        if (*count == first)
            spots[(*count)++] = (Spot){document, NO_SIDE};
    }
    return spots;
}
