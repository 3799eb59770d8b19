/* Makes documents of the lines or paragraphs of a file: one of each, or one of them all. */
#include "input/pages/passages.h"

#include <inttypes.h>

#include "input/bounds.h"

static DocumentUnit unit_named(const char *name)
{
    static const char *const NAMES[] = {NULL, "line", "paragraph", "file"};
    DocumentUnit unit = UNIT_FILE;
    while (unit && g_strcmp0(name, NAMES[unit]) != 0)
        unit--;
    return unit;
}

bool unit_check(const char *name, JitaiError **error)
{
    return unit_named(name) ||
           FAIL(error, JITAI_ERROR_USAGE,
                "no unit is called \"%s\". Choose line, paragraph or file.", name);
}

Passages passages_create(CorpusReading *reading)
{
    return (Passages){reading, unit_named(reading->options->unit), g_string_new("")};
}

void passages_free(Passages *passages)
{
    g_string_free(passages->whole, TRUE);
}

bool passages_add(Passages *passages, Text text, uint64_t page, uint64_t number, JitaiError **error)
{
    CorpusReading *reading = passages->reading;
    if (passages->unit == UNIT_FILE) {
        g_string_append(passages->whole, passages->whole->len ? "\n\n" : "");
        text_append(passages->whole, text);
        return passages->whole->len <= LIMIT_RECORD_BYTES ||
               FAIL_AT(error, JITAI_ERROR_LIMIT, reading->source.name, 0,
                       "is over %d MB, which is the limit for one document. Leave --unit out.",
                       LIMIT_RECORD_MEGABYTES);
    }
    reading_cite(reading, page ? page : number);
    if (page)
        g_string_append_printf(reading->citation, ":%" PRIu64, number);
    return reading_emit(reading,
                        (Document){.name = text_of_buffer(reading->citation), .text = text}, error);
}

bool passages_finish(Passages *passages, JitaiError **error)
{
    Document whole = {.name = reading_cite(passages->reading, 0),
                      .text = text_of_buffer(passages->whole)};
    return !whole.text.size || reading_emit(passages->reading, whole, error);
}

void passages_tell(const Passages *passages, const char *choice)
{
    CorpusReading *reading = passages->reading;
    if (!reading->options->unit && reading_is_news(reading, choice))
        observer_notice(reading->observer, "%s: %s", reading->source.name, translate(choice));
}
