/* What mine, add, merge and rank share: the options of ranking, and the closing summary. */
#pragma once

#include "call.h"

typedef struct {
    JitaiMineOptions options;
    const char *output;
    const char *method;
    const char *memory;
    const char *repeats;
    gboolean force;
    bool makes_file;
} Mining;

/* Starts `mining` afresh. With `makes_file`, --output and --force are among its options. */
void mining_add_options(Call *call, Mining *mining, bool makes_file);
void mining_add_repeats_option(Call *call, Mining *mining);

/* After call_parse: completes `mining->options`, opens the analyzer, and from then on lets Ctrl-C
 * cancel cleanly. NULL is a failure. */
JitaiAnalyzer *mining_start(Call *call, Mining *mining);

/* Shows the first pairs of the knowledge base at `path`, and what to try next. */
bool mining_summarize(Call *call, const char *path);
