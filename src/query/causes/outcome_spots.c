/* Looks for a column's value in the text of the reports that have it. */
#include "query/causes/outcome_spots.h"

#include "query/subject/reader.h"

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

static uint32_t match_count_within(const Match *match, const DocumentSet *scope)
{
    uint32_t count = 0;
    for (const Spot *spot = match->spots; spot < match->spots + match->spot_count; spot++)
        count += (spot == match->spots || spot->document != spot[-1].document) &&
                 document_set_has(scope, spot->document);
    return count;
}

/* NULL if the values can't be read as an event. */
static Subject *read_values(const Inquiry *inquiry)
{
    Text typed = typed_values(inquiry->question->outcome, inquiry->arena);
    if (!typed.size)
        return NULL;
    return read_subject(inquiry->knowledge, inquiry->analyzer, typed.data, SUBJECT_OF_ROWS, NULL);
}

const Spot *outcome_spots(const Inquiry *inquiry, const DocumentSet *picked, bool in_text,
                          uint32_t *count)
{
    g_autoptr(Subject) subject = in_text ? read_values(inquiry) : NULL;
    Match match = subject ? subject->match : (Match){0};
    if (2 * match_count_within(&match, picked) <= picked->count)
        match.spot_count = 0;
    Spot *spots = ARENA_NEW(inquiry->arena, Spot, picked->count + match.spot_count);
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
