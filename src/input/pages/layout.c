/* Tells from the start of a plain text how its documents are laid out. */
#include "input/pages/layout.h"

#include "base/characters.h"
#include "base/cut.h"
#include "input/table/prose.h"
#include "text/wrap.h"

enum {
    /* A title or a stray blank line does not make paragraphs of a list of reports. */
    FEWEST_PARAGRAPHS = 3,
    /* In lines that end a sentence. */
    USUAL_PARAGRAPH = 5,
    LONGEST_PARAGRAPH = 10,
    SHORTEST_BATCH = 4,
    /* At least one line in so many of a story refers to the one before. */
    STORY_RATIO = 10,
    FEWEST_NOTES = 4,
};

typedef struct {
    size_t unstopped; /* lines of prose without 。 */
    size_t wrapped;   /* of those */
    size_t finished;  /* of those: they end as a sentence does */
    size_t groups;
    size_t groups_of_lines; /* with more than one */
    size_t like_first;      /* groups with as many whole lines as the first */
    size_t first_size;
    size_t in_usual, in_long, in_overlong; /* whole lines, by the size of their group */
    size_t later_lines;                    /* whole ones that are not the first of their group */
    size_t tied;                           /* of those */
} LineCounts;

/* その際, しかし, 【原因】, 対策： */
static bool ties_back(Text line)
{
    static const char *const OPENERS[] = {"その", "そこ",   "それ",   "そして",  "この",
                                          "これ", "また",   "しかし", "だが",    "すると",
                                          "なお", "さらに", "当該",   "ところが"};
    line = trim_blanks(line);
    for (size_t i = 0; i < G_N_ELEMENTS(OPENERS); i++) {
        if (text_starts_with(line, text_of(OPENERS[i])))
            return true;
    }
    return line_opens_label(line);
}

/* Returns whether the line is wrapped onto the next. */
static bool count_ending(LineCounts *counts, Text start, Text line)
{
    size_t newline = (size_t)(line.data - start.data) + line.size;
    bool wrapped = newline < start.size && line_is_wrapped(start, newline);
    line = trim_end(line);
    if (!line_ends_in_stop(line) && is_prose(line)) {
        counts->unstopped++;
        counts->wrapped += wrapped;
        counts->finished += line_ends_like_sentence(line);
    }
    return wrapped;
}

static void count_group(LineCounts *counts, Text start, Text *rest)
{
    size_t size = 0;
    bool wrapped = false;
    for (Text line; rest->size && !is_blank(line = text_cut(rest, '\n'));) {
        counts->later_lines += size && !wrapped;
        counts->tied += size && !wrapped && ties_back(line);
        size += !wrapped;
        wrapped = count_ending(counts, start, line);
    }
    if (!size)
        return;
    if (!counts->groups++)
        counts->first_size = size;
    counts->groups_of_lines += size > 1;
    counts->like_first += size == counts->first_size;
    *(size <= USUAL_PARAGRAPH     ? &counts->in_usual
      : size <= LONGEST_PARAGRAPH ? &counts->in_long
                                  : &counts->in_overlong) += size;
}

/* Groups that are long, or all of one size, are batches of reports unless their lines hang
 * together. */
static bool has_paragraphs(const LineCounts *counts)
{
    if (counts->groups < FEWEST_PARAGRAPHS ||
        counts->in_usual + counts->in_long <= counts->in_overlong)
        return false;
    bool even = counts->first_size >= SHORTEST_BATCH && counts->like_first + 1 >= counts->groups;
    bool batches = even || counts->in_usual < counts->in_long + counts->in_overlong;
    return !batches || STORY_RATIO * counts->tied >= counts->later_lines;
}

TextLayout layout_detect(Text start)
{
    LineCounts counts = {0};
    for (Text rest = start; rest.size;)
        count_group(&counts, start, &rest);
    bool ragged = counts.unstopped >= FEWEST_NOTES && 4 * counts.wrapped <= counts.unstopped;
    bool finished = counts.unstopped > 1 && 4 * counts.finished >= 3 * counts.unstopped;
    return (TextLayout){has_paragraphs(&counts), counts.groups > 1 && counts.groups_of_lines,
                        ragged || finished};
}
