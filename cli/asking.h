/* What the subcommands that put a question to a knowledge base have in common. */
#pragma once

#include "call.h"

typedef struct {
    JitaiQuestion question;
    JitaiLayout layout;
    const char *output;
    gboolean documents;
    gboolean mentions;
    gboolean rising;
    gboolean families;
    const char *const *by;
    int depth;
    int top; /* -1 unless given */
    int width;
    int evidence;
    int min_documents;
    const char *const *wordings; /* of --or */
    gboolean before;
    gboolean after;
} Asking;

#define ASKING_FORMATS N_("table (default), csv, tsv, xlsx, jsonl, json")
#define GRAPH_FORMATS N_("table (default), csv, tsv, xlsx, jsonl, json, dot, graphml")
#define ROW_FORMATS N_("table (default), csv, tsv, xlsx, jsonl, json, dot, graphml, codebook")

/* Starts `asking`, and adds --output, --width, and --format and --top with this help. */
void asking_add_output_options(Call *call, Asking *asking, const char *formats, const char *top);

/* --documents, and --row with this help. */
void asking_add_document_options(Call *call, Asking *asking, const char *row);

/* --evidence and --sort. */
void asking_add_pair_options(Call *call, Asking *asking);

/* --or, --before and --after, with the options of the models that read the event. */
void asking_add_event_options(Call *call, Asking *asking);

/* --where, --date-column, --relation, --min-score and --min-documents. */
void asking_add_filter_options(Call *call, Asking *asking);

/* Starts `asking` for a table of causes, effects or requests, with the options that they share. */
void asking_add_row_options(Call *call, Asking *asking, JitaiTopic topic);

bool asking_wants_table(const Asking *asking);

typedef bool AnswerWriter(Call *call, const void *question, const JitaiLayout *layout,
                          const JitaiSink *sink);

/* Has `write` write an answer in the format, and to the place, that the options chose. */
bool asking_write(Call *call, const Asking *asking, AnswerWriter *write, const void *question);

/* Asks the knowledge base that the first operand names, about the events of the others. Without
 * --top, it asks for `usual_top` results. */
bool asking_run(Call *call, Asking *asking, unsigned usual_top);

/* asking_run for a list that is cut short only in a table on a terminal. */
bool asking_run_list(Call *call, Asking *asking);
