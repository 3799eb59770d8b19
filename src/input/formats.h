/* The readers of each format. Each reads the current source to its end. */
#pragma once

#include "input/bytes/package.h"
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

bool pdf_read(CorpusReading *reading, InputFile *file, JitaiError **error);

/* Unlike the others, these begin and end their own sources: in a workbook, one for each sheet. */
bool docx_read(CorpusReading *reading, const Package *package, JitaiError **error);
bool xlsx_read(CorpusReading *reading, const Package *package, JitaiError **error);
bool xls_read(CorpusReading *reading, InputFile *file, Text records, JitaiError **error);
