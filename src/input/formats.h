/* The readers of each format. Each reads the current source to its end. */
#pragma once

#include "input/bytes/stream.h"
#include "input/reading.h"

bool plain_read(CorpusReading *reading, Stream *stream, JitaiError **error);

bool csv_read(CorpusReading *reading, Stream *stream, JitaiError **error);
bool tsv_read(CorpusReading *reading, Stream *stream, JitaiError **error);
/* Whether the start of a file has a header and rows of one width. */
bool looks_like_table(Text start);

/* JSON Lines, or JSON in any layout. */
bool json_read(CorpusReading *reading, Stream *stream, JitaiError **error);
bool jsonl_read(CorpusReading *reading, Stream *stream, JitaiError **error);
bool looks_like_json(Text start);

bool html_read(CorpusReading *reading, Stream *stream, JitaiError **error);
bool looks_like_html(Text start);

/* Unlike the others, this begins and ends its own sources: one for each sheet. */
bool xlsx_read(CorpusReading *reading, InputFile *file, JitaiError **error);
