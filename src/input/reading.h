/* One pass over a corpus, as the readers of all formats see it: where documents and faults go. */
#pragma once

#include "base/map.h"
#include "input/bytes/stream.h"
#include "input/corpus.h"

/* Things of one kind to tell the user of: how many, and the first few by name. */
typedef struct {
    uint64_t count;
    GString *names;
} NameTally;

typedef struct {
    const JitaiCorpusOptions *options;
    const CorpusHandler *handler;
    const JitaiObserver *observer;
    Map seen; /* the hashes of the sources so far */

    Source source;
    uint64_t record_count;
    bool announced;
    bool repeated;
    /* These say why a reader returned false, where that need not end the run. */
    bool declined;     /* the handler does not want the source */
    bool unfit;        /* the file is no document */
    bool unreadable;   /* it is unfit, but may hold reports, so the user is told why */
    bool lacks_column; /* the table lacks a column that was asked for */
    GString *citation;
    GString *last_choice;

    uint64_t document_count; /* of all sources */
    uint64_t bad_records;
    JitaiError *first_bad;
    NameTally unfit_files;
    NameTally repeated_files;

    const InputFile *file; /* the one being read, if any */
    uint64_t bytes_done;   /* before that file */
    uint64_t bytes_total;
    uint64_t bytes_reported;
} CorpusReading;

CorpusReading reading_start(const JitaiCorpusOptions *options, const CorpusHandler *handler,
                            const JitaiObserver *observer);

/* Tells the user what was left out. */
void reading_summarize(const CorpusReading *reading);
void reading_free(CorpusReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CorpusReading, reading_free)

/* False if that content was read before. `name` has to last until the source ends. */
bool reading_begin_source(CorpusReading *reading, const char *name, uint64_t hash);

/* Takes what the source's reader returned, and gives whether the run goes on. */
bool reading_end_source(CorpusReading *reading, bool read);

/* "reports.csv:12", or the source's name alone for row 0. It lasts until the next call. */
Text reading_cite(CorpusReading *reading, uint64_t row);

/* Numbers the document and hands it on. */
bool reading_emit(CorpusReading *reading, Document document, JitaiError **error);

/* Takes `cause` over. Under --skip-bad it is counted; otherwise this fails with it. */
bool reading_bad_record(CorpusReading *reading, JitaiError *cause, JitaiError **error);

/* The next line that decodes; the others are bad records. */
ReadStatus read_sound_line(CorpusReading *reading, Stream *stream, Text *line, JitaiError **error);

/* Fails for a file that is no document, which a folder or an archive is allowed to hold. */
#define FAIL_UNFIT(reading, error, name, ...)                                                      \
    ((reading)->unfit = true, FAIL_AT(error, JITAI_ERROR_INPUT, name, 0, __VA_ARGS__))

#define FAIL_UNREADABLE(reading, error, name, ...)                                                 \
    ((reading)->unreadable = true, FAIL_UNFIT(reading, error, name, __VA_ARGS__))

bool reading_refuse_password(CorpusReading *reading, const char *name, JitaiError **error);

/* Whether a choice differs from the last one, so that a folder of like files is reported once. */
bool reading_is_news(CorpusReading *reading, const char *choice);

bool reading_progress(CorpusReading *reading, JitaiError **error);

NameTally tally_create(void);
void tally_free(NameTally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NameTally, tally_free)
void tally_add(NameTally *tally, const char *name);
