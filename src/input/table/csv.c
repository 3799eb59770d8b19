/* Reads tables parted by commas, tabs or semicolons, with libcsv. */
#include <csv.h>

#include "base/characters.h"
#include "base/cut.h"
#include "input/bounds.h"
#include "input/formats.h"
#include "input/table/prose.h"
#include "input/table/table.h"

enum {
    TRIAL_ROWS = 200,
    NO_QUOTE = 0xfe, /* a byte that UTF-8 never has */
};

/* How one separator cuts the first rows of a file. */
typedef struct {
    char separator;
    uint32_t widths[TRIAL_ROWS];
    bool names[TRIAL_ROWS]; /* it has two cells or more, and no prose */
    size_t row_count;
    uint32_t width;
    uint32_t filled;
    bool prose;
    bool in_body;    /* a header can no longer come */
    size_t agreeing; /* rows of the commonest width above 1 */
    bool has_header;
} Trial;

static void try_cell(void *data, size_t size, void *pointer)
{
    Trial *trial = pointer;
    trial->width++;
    trial->filled += size > 0;
    trial->prose |= trial->row_count < TRIAL_ROWS && is_prose((Text){data, size}) &&
                    (trial->width < 3 || text_ends_with((Text){data, size}, TEXT("。")));
}

static void try_row(int terminator G_GNUC_UNUSED, void *pointer)
{
    Trial *trial = pointer;
    if (trial->row_count < TRIAL_ROWS && trial->filled) {
        trial->names[trial->row_count] = trial->filled > 1 && !trial->prose && !trial->in_body;
        trial->in_body |= trial->filled > 1 && trial->prose;
        trial->widths[trial->row_count++] = trial->width;
    }
    trial->width = trial->filled = 0;
    trial->prose = false;
}

static Trial try_separator(Text start, char separator)
{
    Trial trial = {separator};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    while (start.size && trial.row_count < TRIAL_ROWS) {
        Text line = text_cut(&start, '\n');
        csv_parse(&parser, line.data, line.size, try_cell, try_row, &trial);
        csv_parse(&parser, "\n", 1, try_cell, try_row, &trial);
    }
    csv_free(&parser);
    for (size_t i = 0; i < trial.row_count; i++) {
        size_t agreeing = 0;
        for (size_t k = i; trial.widths[i] > 1 && k < trial.row_count; k++)
            agreeing += trial.widths[k] == trial.widths[i];
        trial.agreeing = MAX(trial.agreeing, agreeing);
        trial.has_header |= trial.names[i] && 2 * agreeing > trial.row_count;
    }
    return trial;
}

/* The separator that gives a header, and then the most rows of one width. */
static Trial best_trial(Text start, const char *separators)
{
    Trial best = try_separator(start, separators[0]);
    for (const char *separator = separators + 1; *separator; separator++) {
        Trial trial = try_separator(start, *separator);
        bool better =
            trial.has_header != best.has_header ? trial.has_header : trial.agreeing > best.agreeing;
        if (better && 2 * trial.agreeing > trial.row_count)
            best = trial;
    }
    return best;
}

bool looks_like_table(Text start)
{
    Trial best = best_trial(start, "\t,;");
    return best.has_header && best.agreeing > 1 && 3 * best.agreeing >= 2 * best.row_count;
}

typedef struct {
    CorpusReading *reading;
    Stream *stream;
    TableReader *table;
    struct csv_parser parser;
    RowBuilder row;
    bool row_ended;
    uint64_t row_count;
    uint64_t first_line;
    GString *lines;      /* of the current row, as written */
    uint32_t last_width; /* of the row before */
    bool rereading;
} Csv;

static void take_cell(void *data, size_t size, void *pointer)
{
    row_builder_add(&((Csv *)pointer)->row, (Text){data, size});
}

static void end_row(int terminator G_GNUC_UNUSED, void *pointer)
{
    ((Csv *)pointer)->row_ended = true;
}

static void clear_cells(Csv *csv)
{
    csv_fini(&csv->parser, NULL, NULL, NULL);
    row_builder_clear(&csv->row);
    csv->row_ended = false;
}

/* False if text follows a closing quote. A quote inside a bare cell, 5" pipe, is only text. */
static bool parse(Csv *csv, Text text)
{
    for (size_t at = 0;; at++) {
        csv_set_opts(&csv->parser, CSV_STRICT | CSV_REPALL_NL);
        at += csv_parse(&csv->parser, text.data + at, text.size - at, take_cell, end_row, csv);
        if (at == text.size || csv->parser.quoted)
            return at == text.size;
        csv_set_opts(&csv->parser, CSV_REPALL_NL);
        csv_parse(&csv->parser, text.data + at, 1, take_cell, end_row, csv);
    }
}

/* For a line from a program that quotes nothing: "危ない"と叫んだ. */
static void parse_without_quotes(Csv *csv)
{
    clear_cells(csv);
    csv_set_quote(&csv->parser, NO_QUOTE);
    parse(csv, text_of_buffer(csv->lines));
    csv_set_quote(&csv->parser, CSV_QUOTE);
}

static bool finish_row(Csv *csv, JitaiError **error)
{
    JitaiError *cause = NULL;
    stream_check(csv->stream, text_of_buffer(csv->lines), csv->first_line, &cause);
    row_builder_check(&csv->row, stream_name(csv->stream), csv->first_line, &cause);
    TableRow row = row_builder_row(&csv->row, ++csv->row_count);
    csv->last_width = row.count ? row.width : csv->last_width;
    bool taken = cause ? reading_bad_record(csv->reading, cause, error)
                       : table_add_row(csv->table, &row, error);
    clear_cells(csv);
    g_string_truncate(csv->lines, 0);
    return taken;
}

static bool take_line(Csv *csv, Text line, uint64_t number, JitaiError **error);

/* Reads the current row's lines again from the one numbered `first`, each as a row. */
static bool reread_lines(Csv *csv, uint64_t first, JitaiError **error)
{
    g_autoptr(GString) lines = csv->lines;
    csv->lines = g_string_new("");
    clear_cells(csv);
    csv->rereading = true;
    Text rest = text_of_buffer(lines);
    for (uint64_t number = csv->first_line; rest.size; number++) {
        Text line = text_cut(&rest, '\n');
        if (number >= first && !take_line(csv, line, number, error))
            return false;
    }
    csv->rereading = false;
    return true;
}

/* The row's first line is the bad record; the lines that its quote swallowed are read again. */
static bool refuse_open_quote(Csv *csv, JitaiError **error)
{
    JitaiError *cause = NULL;
    error_set(&cause, JITAI_ERROR_INPUT, stream_name(csv->stream), csv->first_line,
              "a cell opens with \" and is not closed at its end, or within %d MB. Close it, and "
              "write a \" inside it as \"\".",
              LIMIT_RECORD_MEGABYTES);
    csv->row_count++;
    return reading_bad_record(csv->reading, cause, error) &&
           reread_lines(csv, csv->first_line + 1, error);
}

/* The current row's lines, as they are if a quote is only text. */
typedef struct {
    size_t count;
    bool all_fit;      /* each is as wide as the row before */
    bool has_dittos;   /* a cell is a lone " */
    bool has_quoting;  /* one has a " among other text */
    bool ditto_inside; /* it is not the last cell, where it may open a text that starts a line down
                        */
} BareLines;

static BareLines cut_bare(const Csv *csv)
{
    BareLines bare = {.all_fit = csv->last_width > 1};
    char separator = (char)csv->parser.delim_char;
    for (Text rest = text_of_buffer(csv->lines); rest.size && bare.all_fit; bare.count++) {
        Text line = text_cut(&rest, '\n');
        uint32_t width = char_before(line, line.size) == (gunichar)separator;
        for (; line.size; width++) {
            Text cell = text_cut(&line, separator);
            bool ditto = text_equal(cell, TEXT("\""));
            bare.has_dittos |= ditto;
            bare.ditto_inside |= ditto && width + 1 < csv->last_width;
            bare.has_quoting |= !ditto && text_find(cell, TEXT("\""));
        }
        bare.all_fit = width == csv->last_width;
    }
    return bare;
}

/* R004,",転倒した。 */
static bool is_line_with_dittos(const Csv *csv)
{
    if (csv->row_ended && csv->row.width == csv->last_width)
        return false;
    BareLines bare = cut_bare(csv);
    return bare.all_fit && bare.ditto_inside && !bare.has_quoting;
}

/* Two stray quotes make one cell of all the rows between them. */
static bool swallows_rows(const Csv *csv)
{
    BareLines bare = cut_bare(csv);
    bool only_dittos = bare.has_dittos && !bare.has_quoting;
    return bare.all_fit && (only_dittos || (bare.count > 2 && csv->last_width > 2));
}

static bool take_line(Csv *csv, Text line, uint64_t number, JitaiError **error)
{
    size_t begin = csv->lines->len;
    if (!begin)
        csv->first_line = number;
    text_append(csv->lines, line);
    g_string_append_c(csv->lines, '\n');
    bool parsed = parse(csv, text_slice(text_of_buffer(csv->lines), begin, csv->lines->len));
    if (begin && (!parsed || csv->lines->len > LIMIT_RECORD_BYTES))
        return refuse_open_quote(csv, error);
    if (begin && csv->row_ended && swallows_rows(csv))
        return reread_lines(csv, csv->first_line, error);
    /* No line is read a third time, which could take quadratic time. */
    if (!parsed || (csv->rereading && !csv->row_ended) || (!begin && is_line_with_dittos(csv)))
        parse_without_quotes(csv);
    return !csv->row_ended || finish_row(csv, error);
}

static bool read_rows(CorpusReading *reading, Stream *stream, const char *separators,
                      JitaiError **error)
{
    char separator = best_trial(stream_peek(stream), separators).separator;
    g_autoptr(TableReader) table = table_create(reading, separator);
    Csv csv = {reading, stream, table, .row = row_builder_create(), .lines = g_string_new("")};
    csv_init(&csv.parser, 0);
    csv_set_delim(&csv.parser, (unsigned char)separator);
    csv_set_blk_size(&csv.parser, STREAM_PEEK_BYTES);
    stream_keep_damage(stream);
    Text line;
    ReadStatus status;
    while ((status = stream_read_line(stream, &line, error)) == READ_OK &&
           take_line(&csv, line, stream_line(stream), error))
        continue;
    bool read = status == READ_END && (!csv.lines->len || refuse_open_quote(&csv, error)) &&
                table_finish(table, error);
    csv_free(&csv.parser);
    row_builder_free(&csv.row);
    g_string_free(csv.lines, TRUE);
    return read;
}

bool csv_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    return read_rows(reading, stream, ",\t;", error);
}

bool tsv_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    return read_rows(reading, stream, "\t,;", error);
}
