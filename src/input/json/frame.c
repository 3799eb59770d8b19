/* Gathers the cells of JSON that holds a table column by column. */
#include "input/json/frame.h"

#include "base/characters.h"
#include "base/hash.h"

enum {
    IN_FRAME = 1,
    IN_MEMBER,
    IN_ROW, /* of "data" */
};

Frame frame_create(void)
{
    return (Frame){g_array_new(FALSE, FALSE, sizeof(Text)),
                   g_array_new(FALSE, FALSE, sizeof(FrameCell)), .rows = MAP_OF(uint32_t)};
}

void frame_free(Frame *frame)
{
    g_array_unref(frame->names);
    g_array_unref(frame->cells);
    arena_free(&frame->arena);
    map_free(&frame->rows);
}

static Text keep(Frame *frame, Text text)
{
    frame->bytes += sizeof(FrameCell) + text.size;
    return arena_copy(&frame->arena, text);
}

static bool is_in(const Frame *frame, const char *member)
{
    return frame->is_split && text_equal(frame->member, text_of(member));
}

static bool take_scalar(Frame *frame, Text text)
{
    if (frame->depth != (is_in(frame, "data") ? IN_ROW : IN_MEMBER))
        return false;
    text = keep(frame, text);
    if (is_in(frame, "columns")) {
        g_array_append_val(frame->names, text);
        return true;
    }
    g_array_append_val(frame->cells, ((FrameCell){frame->row, frame->column, text}));
    if (frame->depth == IN_ROW)
        return frame->column++ < frame->names->len;
    frame->row++;
    return true;
}

static int on_null(void *frame)
{
    return take_scalar(frame, TEXT(""));
}

static int on_boolean(void *frame, int value)
{
    return take_scalar(frame, value ? TEXT("true") : TEXT("false"));
}

static int on_number(void *frame, const char *data, size_t size)
{
    return take_scalar(frame, (Text){data, size});
}

static int on_string(void *frame, const unsigned char *data, size_t size)
{
    return take_scalar(frame, (Text){(const char *)data, size});
}

/* Only a number is sure to name a row: {"R001": {"text": …}} is a record. */
static bool take_row_key(Frame *frame, Text key)
{
    for (size_t i = 0; i < key.size; i++) {
        if (!g_ascii_isdigit(key.data[i]))
            return false;
    }
    bool added;
    uint32_t *row = map_insert(&frame->rows, hash_text(key), &added);
    if (added)
        *row = frame->rows.count - 1;
    frame->row = *row;
    return true;
}

static int on_key(void *pointer, const unsigned char *data, size_t size)
{
    Frame *frame = pointer;
    Text key = {(const char *)data, size};
    if (frame->depth == IN_MEMBER)
        return take_row_key(frame, key);
    frame->is_split |= !frame->member.data && text_equal(key, TEXT("columns"));
    frame->member = keep(frame, key);
    frame->row = 0;
    frame->column = frame->names->len;
    if (!is_in(frame, "columns") && !is_in(frame, "data"))
        g_array_append_val(frame->names, frame->member);
    return true;
}

static int on_object(void *pointer)
{
    Frame *frame = pointer;
    frame->in_list = false;
    return ++frame->depth <= IN_MEMBER && !frame->closed && !frame->is_split && !frame->list_length;
}

static int on_array(void *pointer)
{
    Frame *frame = pointer;
    frame->in_list = true;
    if (++frame->depth == IN_ROW)
        frame->column = 0;
    return frame->depth == IN_ROW ? is_in(frame, "data")
                                  : frame->depth == IN_MEMBER && !frame->rows.count;
}

static int compare_rows(const void *left, const void *right)
{
    const FrameCell *a = left;
    const FrameCell *b = right;
    return (a->row > b->row) - (a->row < b->row);
}

static int on_close(void *pointer)
{
    Frame *frame = pointer;
    int depth = frame->depth--;
    frame->row += depth == IN_ROW;
    if (depth == IN_FRAME) {
        frame->closed = true;
        g_array_sort(frame->cells, compare_rows);
        return frame->cells->len > 0;
    }
    if (depth == IN_ROW || !frame->in_list || is_in(frame, "columns"))
        return true;
    /* Lists of unlike lengths are the fields of one record. */
    bool even = frame->row && (!frame->list_length || frame->list_length == frame->row);
    frame->list_length = frame->row;
    return even;
}

yajl_handle frame_parser(Frame *frame)
{
    static const yajl_callbacks CALLBACKS = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_key,
                                             on_close,  on_array,   on_close};
    return yajl_alloc(&CALLBACKS, NULL, frame);
}

bool looks_like_frame(Text start)
{
    g_auto(Frame) frame = frame_create();
    yajl_handle parser = frame_parser(&frame);
    yajl_status status = yajl_parse(parser, (const unsigned char *)start.data, start.size);
    yajl_free(parser);
    return status == yajl_status_ok && frame.cells->len;
}
