/* Reads JSON Lines and JSON as a table, record by record, with yajl. */
#include <yajl/yajl_parse.h>

#include "base/characters.h"
#include "base/cut.h"
#include "input/bounds.h"
#include "input/formats.h"
#include "input/json/frame.h"
#include "input/json/prescan.h"
#include "input/json/record.h"
#include "input/table/column_roles.h"
#include "input/table/header.h"
#include "input/table/prose.h"
#include "input/table/table.h"

enum {
    LONGEST_NAME_BYTES = 1000,
};

typedef enum {
    SHAPE_SCALAR,
    SHAPE_OBJECT,
    SHAPE_ARRAY,
} JsonShape;

typedef struct {
    size_t path_size;
    bool is_array;
    uint32_t item_count;
} Level;

typedef struct {
    CorpusReading *reading;
    Stream *stream;
    TableReader *table;
    yajl_handle parser;
    JsonPrescan prescan;
    GString *fed; /* what the parser was last given */
    bool by_line;
    char *text_key; /* an object with this field is a record, whatever lists it holds */
    bool in_record;
    Frame *frame; /* if the parser fills that, and not the records */
    GString *path;
    Level levels[LIMIT_DEPTH];
    int depth;
    /* The elements of a list of records are read into `inner`; all else goes into `outer`. */
    JsonRecord outer;
    JsonRecord inner;
    int inner_depth; /* that of the element being read; 0 outside one */
    size_t inner_path_size;
    uint64_t record_count;
    uint64_t value_count;
    JitaiError *fault; /* in the JSON; what the table says goes to `error` */
    JitaiError **error;
} JsonReader;

static bool hand_on(JsonReader *json, JsonRecord *record)
{
    json->record_count++;
    TableRow row =
        json_record_row(record, json->by_line ? stream_line(json->stream) : json->record_count);
    bool taken = table_add_row(json->table, &row, json->error);
    json_record_clear(record);
    return taken;
}

/* An object around a list of records is one itself only if it has something to say. */
static bool hand_on_outer(JsonReader *json)
{
    TableRow row = json_record_row(&json->outer, 0);
    bool wanted = !json->record_count;
    for (uint32_t i = 0; i < row.count; i++)
        wanted |= has_japanese(row.cells[i].text);
    if (wanted || json->value_count > 1)
        return hand_on(json, &json->outer);
    json_record_clear(&json->outer);
    return true;
}

static bool end_value(JsonReader *json)
{
    if (json->inner_depth && json->depth == json->inner_depth) {
        json->inner_depth = 0;
        json->inner_path_size = 0;
        return hand_on(json, &json->inner);
    }
    json->value_count += !json->depth;
    return json->depth || json->by_line || hand_on_outer(json);
}

/* Table Schema, as pandas writes it before the records, describes their fields. */
static bool is_in_schema(const JsonReader *json)
{
    return !json->by_line && !json->inner_depth && g_str_has_prefix(json->path->str, ".schema.");
}

/* Whether the value that starts here is one of a list of records: […], {"data": [{…}, …]},
 * {"values": [[…], …]} or {"R001": {…}, …}. */
static bool starts_record(const JsonReader *json, JsonShape shape)
{
    if (json->by_line || json->in_record || json->inner_depth || !json->depth || is_in_schema(json))
        return false;
    if (json->levels[json->depth - 1].is_array)
        return json->depth == 1 || (shape != SHAPE_SCALAR && !json->value_count);
    return json->depth == 1 && shape == SHAPE_OBJECT && strpbrk(json->path->str, "0123456789");
}

static void begin_value(JsonReader *json, JsonShape shape)
{
    if (starts_record(json, shape)) {
        json->inner_depth = json->depth;
        json->inner_path_size = json->path->len;
        return;
    }
    /* A record that is a list has its fields by position. */
    int top = json->by_line ? 0 : json->inner_depth ? json->inner_depth : -1;
    if (top >= 0 && json->depth == top + 1 && json->levels[top].is_array) {
        g_string_truncate(json->path, json->levels[top].path_size);
        g_string_append_printf(json->path, ".column %u", ++json->levels[top].item_count);
    }
}

static bool exceed(JsonReader *json, const char *message, int limit)
{
    return FAIL(&json->fault, JITAI_ERROR_LIMIT, message, limit);
}

static bool add_cell(JsonReader *json, JsonRecord *record, Text name, Text text)
{
    uint32_t column = table_column(json->table, name);
    if (column >= LIMIT_COLUMNS)
        return exceed(json, N_("the records have over %d different fields, which is the limit."),
                      LIMIT_COLUMNS);
    json_record_add(record, column, text);
    return record->bytes <= LIMIT_RECORD_BYTES ||
           exceed(json, N_("the record is over %d MB, which is the limit."),
                  LIMIT_RECORD_MEGABYTES);
}

static bool take_scalar(JsonReader *json, Text text)
{
    begin_value(json, SHAPE_SCALAR);
    if (is_blank(text) || is_in_schema(json))
        return end_value(json);
    /* Each part of the path starts with a dot. */
    Text path = text_of_buffer(json->path);
    size_t begin = json->inner_path_size + 1;
    Text name = begin < path.size ? text_slice(path, begin, path.size) : TEXT("text");
    json->in_record |= !json->by_line && json->depth == 1 && !json->inner_depth &&
                       name_matches(name, json->text_key);
    return add_cell(json, json->inner_depth ? &json->inner : &json->outer, name, text) &&
           end_value(json);
}

static int on_null(void *json)
{
    return take_scalar(json, TEXT(""));
}

static int on_boolean(void *json, int value)
{
    return take_scalar(json, value ? TEXT("true") : TEXT("false"));
}

static int on_number(void *json, const char *data, size_t size)
{
    return take_scalar(json, (Text){data, size});
}

static int on_string(void *json, const unsigned char *data, size_t size)
{
    return take_scalar(json, (Text){(const char *)data, size});
}

static bool refuse_frame(JsonReader *json)
{
    return FAIL(
        &json->fault, JITAI_ERROR_INPUT,
        "the JSON goes column by column, but is no plain table or is over %d MB. In pandas, "
        "save it with orient=\"records\".",
        LIMIT_FRAME_MEGABYTES);
}

static int on_key(void *pointer, const unsigned char *data, size_t size)
{
    JsonReader *json = pointer;
    Text key = {(const char *)data, size};
    g_string_truncate(json->path, json->levels[json->depth - 1].path_size);
    g_string_append_c(json->path, '.');
    text_append(json->path, key);
    if (json->path->len > LONGEST_NAME_BYTES)
        return exceed(json, N_("a field's name is over %d bytes, which is the limit."),
                      LONGEST_NAME_BYTES);
    if (json->depth == 2 && !json->by_line && !json->inner_depth && text_equal(key, TEXT("0")))
        return refuse_frame(json);
    return true;
}

static bool open_level(JsonReader *json, bool is_array)
{
    if (json->depth == LIMIT_DEPTH)
        return exceed(json, N_("the JSON is nested over %d deep, which is the limit."),
                      LIMIT_DEPTH);
    begin_value(json, is_array ? SHAPE_ARRAY : SHAPE_OBJECT);
    json->levels[json->depth++] = (Level){json->path->len, is_array};
    return true;
}

static int on_object(void *json)
{
    return open_level(json, false);
}

static int on_array(void *json)
{
    return open_level(json, true);
}

static int on_close(void *pointer)
{
    JsonReader *json = pointer;
    g_string_truncate(json->path, json->levels[--json->depth].path_size);
    return end_value(json);
}

static void restart_parser(JsonReader *json)
{
    static const yajl_callbacks CALLBACKS = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_key,
                                             on_close,  on_array,   on_close};
    g_clear_pointer(&json->parser, yajl_free);
    json->parser = json->frame ? frame_parser(json->frame) : yajl_alloc(&CALLBACKS, NULL, json);
    yajl_config(json->parser, yajl_allow_multiple_values, 1);
    yajl_config(json->parser, yajl_dont_validate_strings, 1); /* the stream has done that */
    json->prescan = (JsonPrescan){0};
    json->depth = 0;
    g_string_truncate(json->path, 0);
    json_record_clear(&json->outer);
}

/* Says what stopped the parser at `line`. NULL if the table did, which has its own error. */
static JitaiError *describe_fault(JsonReader *json, yajl_status status, uint64_t line)
{
    JitaiError *cause = NULL;
    const char *name = stream_name(json->stream);
    if (json->fault) {
        error_set(&cause, json->fault->kind, name, line, "%s", json->fault->message);
        g_clear_pointer(&json->fault, jitai_error_destroy);
    } else if (status == yajl_status_error) {
        unsigned char *message = yajl_get_error(json->parser, 0, NULL, 0);
        const char *detail = strstr(g_strdelimit((char *)message, "\n", '\0'), ": ");
        detail = detail ? detail + 2 : "";
        error_set(&cause, JITAI_ERROR_INPUT, name, line, "broken JSON (%.*s).",
                  (int)strcspn(detail, "."), detail);
        yajl_free_error(json->parser, message);
    } else if (status == yajl_status_ok) {
        error_set(&cause, JITAI_ERROR_INPUT, name, line,
                  "broken JSON (the line is not one whole record).");
    }
    return cause;
}

static yajl_status feed(JsonReader *json, Text text)
{
    bool sound = json_prescan(&json->prescan, text, g_string_truncate(json->fed, 0));
    yajl_status status =
        yajl_parse(json->parser, (const unsigned char *)json->fed->str, json->fed->len);
    if (status != yajl_status_ok || sound)
        return status;
    error_set(&json->fault, JITAI_ERROR_INPUT, NULL, 0,
              "a \\u escape is half of a surrogate pair.");
    return yajl_status_error;
}

static bool read_line(JsonReader *json, Text line)
{
    json->value_count = 0;
    yajl_status status = feed(json, trim_blanks(line));
    if (status == yajl_status_ok && json->value_count == 1 && !json->depth &&
        (status = feed(json, TEXT("\n"))) == yajl_status_ok)
        return hand_on(json, &json->outer);
    JitaiError *cause = describe_fault(json, status, stream_line(json->stream));
    restart_parser(json);
    return reading_bad_record(json->reading, cause, json->error);
}

static bool read_lines(JsonReader *json)
{
    Text line;
    ReadStatus status;
    while ((status = read_sound_line(json->reading, json->stream, &line, json->error)) == READ_OK) {
        if (!is_blank(line) && !read_line(json, line))
            return false;
    }
    return status == READ_END;
}

static size_t progress(const JsonReader *json)
{
    return json->frame ? json->frame->bytes : json->record_count + json->outer.bytes;
}

static bool read_whole(JsonReader *json)
{
    Text text;
    ReadStatus read;
    size_t unbroken = 0; /* bytes since the last record, which yajl may be holding as one string */
    for (uint64_t line = 1; (read = stream_read(json->stream, &text, json->error)) == READ_OK;
         line = stream_line(json->stream) + 1) {
        size_t before = progress(json);
        yajl_status status = feed(json, text);
        unbroken = before == progress(json) ? unbroken + text.size : 0;
        if (json->frame && (status == yajl_status_client_canceled ||
                            progress(json) > (size_t)LIMIT_FRAME_MEGABYTES << 20))
            refuse_frame(json);
        else if (status == yajl_status_ok && unbroken <= LIMIT_RECORD_BYTES)
            continue;
        else if (status == yajl_status_ok)
            exceed(json, N_("the record is over %d MB, which is the limit."),
                   LIMIT_RECORD_MEGABYTES);
        line += count_lines(
            (Text){json->fed->str, MIN(json->fed->len, yajl_get_bytes_consumed(json->parser))});
        return error_pass(json->error, describe_fault(json, status, line));
    }
    if (read == READ_FAILED)
        return false;
    yajl_status status = feed(json, TEXT(" ")); /* for what the prescan holds back */
    status = status == yajl_status_ok ? yajl_complete_parse(json->parser) : status;
    return status == yajl_status_ok ||
           error_pass(json->error, describe_fault(json, status, stream_line(json->stream) + 1));
}

static bool hand_on_frame(JsonReader *json)
{
    const GArray *cells = json->frame->cells;
    const Text *names = (const Text *)json->frame->names->data;
    for (guint i = 0; i < MIN(json->frame->names->len, LIMIT_COLUMNS); i++)
        table_column(json->table, names[i]);
    for (guint i = 0; i < cells->len; i++) {
        const FrameCell *cell = &g_array_index(cells, FrameCell, i);
        if (!is_blank(cell->text) && !add_cell(json, &json->outer, names[cell->column], cell->text))
            return error_pass(json->error, describe_fault(json, yajl_status_ok, 0));
        if ((i + 1 == cells->len || cell[1].row != cell->row) && !hand_on(json, &json->outer))
            return false;
    }
    return true;
}

static Text next_line(Text *rest)
{
    *rest = text_slice(*rest, skip_blanks(*rest, 0), rest->size);
    return trim_end(text_cut(rest, '\n'));
}

/* Whether records stand a line each. Of a file with one line, only the name can tell. */
static bool has_lines(Text start, bool named_so)
{
    Text first = next_line(&start);
    bool opens_layout = char_in(char_before(first, first.size), U"{[,");
    if (!first.size || opens_layout || (first.data[0] == '[' && !text_ends_with(first, TEXT("]"))))
        return !first.size;
    return char_in(char_at(next_line(&start), 0), U"{[\"") ||
           (text_ends_with(first, TEXT("}")) && (start.size || named_so));
}

bool looks_like_json(Text start)
{
    size_t at = skip_blanks(start, 0);
    gunichar opener = char_take(start, &at);
    gunichar next = char_at(start, skip_blanks(start, at));
    bool opens = (opener == '{' && next == '"') || (opener == '[' && char_in(next, U"{\""));
    Text line = next_line(&start);
    return opens && (line.size > LONGEST_NAME_BYTES || char_before(line, line.size) < 0x80);
}

static bool read_records(CorpusReading *reading, Stream *stream, bool by_line, JitaiError **error)
{
    const char *column = first_named_column(reading->options);
    g_autofree char *text_key = name_key(text_of(column ? column : "text"));
    g_autoptr(TableReader) table = table_create(reading, '\0');
    g_autoptr(GString) fed = g_string_new("");
    g_autoptr(GString) path = g_string_new("");
    JsonReader json = {reading,
                       stream,
                       table,
                       .by_line = by_line,
                       .text_key = text_key,
                       .path = path,
                       .fed = fed,
                       .outer = json_record_create(),
                       .inner = json_record_create(),
                       .error = error};
    g_auto(Frame) frame = frame_create();
    json.frame = !json.by_line && looks_like_frame(stream_peek(stream)) ? &frame : NULL;
    restart_parser(&json);
    bool read = (json.by_line ? read_lines(&json) : read_whole(&json)) &&
                (!json.frame || hand_on_frame(&json)) && table_finish(table, error);
    yajl_free(json.parser);
    json_record_free(&json.outer);
    json_record_free(&json.inner);
    return read;
}

bool json_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    return read_records(reading, stream, has_lines(stream_peek(stream), false), error);
}

bool jsonl_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    return read_records(reading, stream, has_lines(stream_peek(stream), true), error);
}
