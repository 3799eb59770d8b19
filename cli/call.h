/* One run of a subcommand: its options, its operands, and what it opens and reports through. */
#pragma once

#include <glib.h>
#include <limits.h>

#include "jitai.h"

/* Marks a message for scripts/update-messages where it is translated later. Options' help and what
 * goes to call_misused or console_say need no mark. */
#define N_(message) message

typedef struct Call Call;

/* Each subcommand's file defines one, and commands.h lists them. */
typedef struct {
    const char *name;     /* "mine", "train parser" */
    const char *operands; /* "INPUT... -o KB" */
    const char *summary;  /* one short sentence */
    const char *examples; /* command lines, each indented by two spaces and ended by a newline */
    /* Adds options, calls call_parse and does the job. A failure leaves its cause in `error`. */
    bool (*run)(Call *call);
} Command;

struct Call {
    const char *const *operands; /* ended by NULL */
    unsigned operand_count;
    JitaiCorpusOptions input;
    JitaiAnalyzerOptions models;
    unsigned threads;
    bool quiet;
    JitaiSink sink;         /* standard output */
    JitaiObserver observer; /* standard error */
    JitaiError *error;      /* pass its address to the library; main prints and frees it */
    struct CallState *state;
};

Call *call_create(const Command *command, char **arguments);
void call_destroy(Call *call);

/* Rows for a table of options, which ends with {0}. The variables are a `const char *`, a
 * `const char *const *` ended by NULL, a gboolean, an int and a double. Each keeps its value unless
 * the option is given, and the call owns the strings. */
#define OPTION_TEXT(name, letter, variable, value, help)                                           \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_STRING, (void *)(variable), help, value})
#define OPTION_PATH(name, letter, variable, value, help)                                           \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_FILENAME, (void *)(variable), help, value})
#define OPTION_LIST(name, letter, variable, value, help)                                           \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_STRING_ARRAY, (void *)(variable), help, value})
#define OPTION_FLAG(name, letter, variable, help)                                                  \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_NONE, variable, help, NULL})
#define OPTION_INTEGER(name, letter, variable, value, help)                                        \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_INT, variable, help, value})
#define OPTION_REAL(name, letter, variable, value, help)                                           \
    ((GOptionEntry){name, letter, 0, G_OPTION_ARG_DOUBLE, variable, help, value})

/* The command's own options, and a set that --help shows under `heading` ("Filters:"). The table
 * is copied, but its variables must last until call_parse. An integer given is never negative. */
void call_add_options(Call *call, const GOptionEntry *entries);
void call_add_option_group(Call *call, const char *heading, const GOptionEntry *entries);

void call_add_thread_option(Call *call);

/* --input-format, --column, --encoding and the rest of `input`, with --threads. */
void call_add_input_options(Call *call);

/* --parser, --roles, --words and --dictionary. */
void call_add_model_options(Call *call);

#define ANY_NUMBER UINT_MAX

/* Reads the command line. After --help it returns false with no error, which is a success. */
bool call_parse(Call *call, unsigned least_operands, unsigned most_operands);

/* Sets a usage error (exit status 2) and returns false. */
bool call_misused(Call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets `*index` to the place of `value` among `choices`, ended by NULL, unless `value` is NULL. */
bool call_choose(Call *call, const char *option, const char *value, const char *const *choices,
                 int *index);

/* The call owns what these return; NULL is a failure. No paths means standard input. */
JitaiAnalyzer *call_open_analyzer(Call *call);
JitaiCorpus *call_open_corpus(Call *call, const char *const *paths);

/* The caller closes it. An upgrade shows its progress, and uses the models that were given. */
JitaiKnowledge *call_open_knowledge(Call *call, const char *path);
bool call_has_own_models(const Call *call);
