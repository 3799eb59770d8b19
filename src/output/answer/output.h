/* Where a rendered answer goes. The first failure to write sticks. */
#pragma once

#include "answer/answer.h"

typedef struct {
    const JitaiSink *sink; /* NULL keeps all in the buffer */
    unsigned width;        /* that a table for people must fit; 0 cuts nothing */
    unsigned rows;         /* the most that it shows of a table that sets no limit; 0 is all */
    GString *buffer;       /* what is not yet written */
    bool started;          /* something has been written */
    Arena arena;           /* for one row */
    JitaiError *error;
} Output;

/* Ends a row: writes the buffer once it is large, and empties the arena. False after a failure. */
bool output_flow(Output *output);

/* Writes the rest and frees the output's memory. */
bool output_finish(Output *output, JitaiError **error);
