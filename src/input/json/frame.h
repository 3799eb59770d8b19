/* JSON that holds a table column by column, or apart from its header, as pandas and R save it:
 *
 *     {"id": {"0": 1, "1": 2}, "text": {"0": "…", "1": "…"}}
 *     {"id": [1, 2], "text": ["…", "…"]}
 *     {"columns": ["id", "text"], "data": [[1, "…"], [2, "…"]]}
 *
 * No row is whole before the file ends, so a frame is held in memory. */
#pragma once

#include <yajl/yajl_parse.h>

#include "base/arena.h"
#include "base/map.h"

typedef struct {
    uint32_t row; /* from 0 */
    uint32_t column;
    Text text;
} FrameCell;

typedef struct {
    GArray *names; /* of Text */
    GArray *cells; /* by row, once it is closed */
    size_t bytes;

    Arena arena;
    Map rows; /* their numbers, by the hash of their keys */
    int depth;
    bool closed;
    bool is_split; /* it started with "columns" */
    bool in_list;
    Text member; /* the key of the outermost object */
    uint32_t row;
    uint32_t column;
    uint32_t list_length; /* of the last column that was a list */
} Frame;

/* Whether the start of a file, which may be all of it, has one of those shapes throughout. */
bool looks_like_frame(Text start);

Frame frame_create(void);
void frame_free(Frame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_free)

/* A parser that fills the frame. It cancels itself at what does not fit the shape. */
yajl_handle frame_parser(Frame *frame);
