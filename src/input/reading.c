/* One pass over a corpus, as the readers of all formats see it: where documents and faults go. */
#include "input/reading.h"

#include <inttypes.h>

enum {
    NAMES_TOLD = 20,
};

CorpusReading reading_start(const JitaiCorpusOptions *options, const CorpusHandler *handler,
                            const JitaiObserver *observer)
{
    return (CorpusReading){.options = options,
                           .handler = handler,
                           .observer = observer,
                           .seen = MAP_OF(bool),
                           .citation = g_string_new(""),
                           .last_choice = g_string_new(""),
                           .unfit_files = tally_create(),
                           .repeated_files = tally_create()};
}

void reading_free(CorpusReading *reading)
{
    map_free(&reading->seen);
    g_string_free(reading->citation, TRUE);
    g_string_free(reading->last_choice, TRUE);
    tally_free(&reading->unfit_files);
    tally_free(&reading->repeated_files);
    jitai_error_destroy(reading->first_bad);
}

NameTally tally_create(void)
{
    return (NameTally){0, g_string_new("")};
}

void tally_free(NameTally *tally)
{
    g_string_free(tally->names, TRUE);
}

void tally_add(NameTally *tally, const char *name)
{
    if (tally->count <= NAMES_TOLD)
        g_string_append_printf(tally->names, "%s%s", tally->count ? ", " : "",
                               tally->count < NAMES_TOLD ? name : "…");
    tally->count++;
}

static void tell_tally(const CorpusReading *reading, const NameTally *tally, const char *reason)
{
    if (tally->count)
        observer_notice(reading->observer,
                        translate_plural("skipped %" PRIu64 " file %s: %s",
                                         "skipped %" PRIu64 " files %s: %s", tally->count),
                        tally->count, translate(reason), tally->names->str);
}

void reading_summarize(const CorpusReading *reading)
{
    tell_tally(reading, &reading->unfit_files, N_("with no documents"));
    tell_tally(reading, &reading->repeated_files, N_("with the same content as an earlier one"));
    uint64_t count = reading->bad_records;
    if (count && reading->first_bad)
        observer_notice(reading->observer,
                        translate_plural("skipped %" PRIu64 " bad record, starting with %s",
                                         "skipped %" PRIu64 " bad records, starting with %s",
                                         count),
                        count, reading->first_bad->message);
    else if (count)
        observer_notice(reading->observer,
                        translate_plural("skipped %" PRIu64 " bad record.",
                                         "skipped %" PRIu64 " bad records.", count),
                        count);
}

bool reading_begin_source(CorpusReading *reading, const char *name, uint64_t hash)
{
    reading->source = (Source){name, hash, "",
                               .cut = reading->options->split_lines ? CUT_BY_LINES : CUT_BY_RULES};
    reading->record_count = 0;
    reading->announced = reading->declined = false;
    reading->repeated = map_find(&reading->seen, hash);
    if (reading->repeated)
        tally_add(&reading->repeated_files, name);
    return !reading->repeated;
}

/* It waits for the first document, since only by then is the text column known. */
static bool announce(CorpusReading *reading)
{
    const CorpusHandler *handler = reading->handler;
    if (!reading->announced) {
        reading->announced = true;
        map_insert(&reading->seen, reading->source.hash, NULL);
        reading->declined =
            handler->source && !handler->source(handler->user_data, &reading->source);
    }
    return !reading->declined;
}

bool reading_end_source(CorpusReading *reading, bool read)
{
    if (read && !reading->announced)
        tally_add(&reading->unfit_files, reading->source.name);
    return read || reading->declined;
}

Text reading_cite(CorpusReading *reading, uint64_t row)
{
    /* printf would take a tenth of the time that a short row takes to read. */
    char suffix[sizeof ":18446744073709551615"];
    size_t begin = sizeof suffix;
    for (; row; row /= 10)
        suffix[--begin] = (char)('0' + row % 10);
    if (begin < sizeof suffix)
        suffix[--begin] = ':';
    g_string_assign(reading->citation, reading->source.name);
    text_append(reading->citation, (Text){suffix + begin, sizeof suffix - begin});
    return text_of_buffer(reading->citation);
}

bool reading_progress(CorpusReading *reading, JitaiError **error)
{
    uint64_t done = reading->bytes_done + (reading->file ? file_position(reading->file) : 0);
    if (done <= reading->bytes_reported)
        return true;
    reading->bytes_reported = done;
    return observer_progress(reading->observer, "reading", done, MAX(done, reading->bytes_total),
                             error);
}

bool reading_emit(CorpusReading *reading, Document document, JitaiError **error)
{
    Part whole = {0, (uint32_t)document.text.size, PART_TEXT, TEXT("")};
    if (!document.part_count && document.text.size) {
        document.parts = &whole;
        document.part_count = 1;
    }
    document.by_line = reading->options->split_lines;
    if (document.trees)
        reading->source.cut = CUT_BY_TREES;
    if (document.text.size) {
        document.record = ++reading->record_count;
        reading->document_count++;
    }
    return announce(reading) &&
           reading->handler->document(reading->handler->user_data, &document, error) &&
           reading_progress(reading, error);
}

bool reading_bad_record(CorpusReading *reading, JitaiError *cause, JitaiError **error)
{
    if (!reading->options->skip_bad) {
        char *advised =
            g_strconcat(cause->message, translate(" --skip-bad leaves such records out."), NULL);
        g_free(cause->message);
        cause->message = advised;
        return error_pass(error, cause);
    }
    reading->bad_records++;
    reading->record_count++;
    error_pass(&reading->first_bad, cause);
    return true;
}

bool reading_refuse_password(CorpusReading *reading, const char *name, JitaiError **error)
{
    return FAIL_UNREADABLE(reading, error, name, "has a password. Save a copy without one.");
}

bool reading_is_news(CorpusReading *reading, const char *choice)
{
    bool news = strcmp(reading->last_choice->str, choice) != 0;
    g_string_assign(reading->last_choice, choice);
    return news;
}

ReadStatus read_sound_line(CorpusReading *reading, Stream *stream, Text *line, JitaiError **error)
{
    stream_keep_damage(stream);
    for (;;) {
        JitaiError *cause = NULL;
        ReadStatus status = stream_read_line(stream, line, error);
        if (status != READ_OK || stream_check(stream, *line, stream_line(stream), &cause))
            return status;
        if (!reading_bad_record(reading, cause, error))
            return READ_FAILED;
    }
}
