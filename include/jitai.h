/* jitai finds what tends to lead to what in Japanese documents.
 *
 * Strings     UTF-8. Names and paths end in NUL; users' text goes by pointer and size.
 * Errors      A function that can fail returns false or NULL and, unless `error` is NULL, sets
 *             `*error`, which the caller frees with jitai_error_destroy.
 * Ownership   What `_create` or `_open` returns is the caller's, to free with the matching
 *             `_destroy` or `_close`; those accept NULL. Arguments are only borrowed for the call.
 * Threads     The library has no global state. Any number of threads may share an analyzer; every
 *             other handle serves one thread at a time. Callbacks run on the calling thread.
 * Options     Start from the `_default` function where there is one, else from all zeros. */
#ifndef JITAI_H
#define JITAI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define JITAI_VERSION "0.2.0"

/* The JITAI_VERSION of the library in use. */
const char *jitai_version(void);

/* Messages, notes and the headings that people read are Japanese if LANGUAGE, LC_ALL, LC_MESSAGES
 * or LANG says so, with no need of setlocale. A progress stage is always English, as a key; this
 * gives it, or any other of jitai's messages, in the user's language. */
const char *jitai_translate(const char *message);

/* ---- Errors, progress and output ---- */

typedef enum {
    JITAI_ERROR_USAGE = 1, /* an option's value is wrong */
    JITAI_ERROR_FILE,      /* a file can't be opened, read or written */
    JITAI_ERROR_INPUT,     /* an input is malformed or ambiguous */
    JITAI_ERROR_LIMIT,     /* an input is past a stated limit */
    JITAI_ERROR_MODEL,     /* a model or the dictionary is missing or damaged */
    JITAI_ERROR_STORE,     /* a knowledge base is damaged, busy or does not fit the request */
    JITAI_ERROR_CANCELLED, /* a callback returned false */
} JitaiErrorKind;

typedef struct {
    JitaiErrorKind kind;
    char *message; /* where, what and what to do; it starts with the path and line, if any */
    char *path;    /* NULL when no file is at fault */
    uint64_t line; /* from 1; 0 when no line is at fault */
} JitaiError;

void jitai_error_destroy(JitaiError *error);

/* Hears how a long call is going. Either function may be NULL, and so may the whole observer. */
typedef struct {
    /* `total` is 0 when unknown. Return false to cancel the call. */
    bool (*progress)(void *user_data, const char *stage, uint64_t done, uint64_t total);
    /* Something that the user should know: a column chosen, a file skipped, a seed not found. */
    void (*notice)(void *user_data, const char *message);
    void *user_data;
} JitaiObserver;

/* Receives output piece by piece. Return false to cancel the call. */
typedef struct {
    bool (*write)(void *user_data, const char *data, size_t size);
    void *user_data;
} JitaiSink;

/* ---- Corpora: the documents to read ---- */

typedef struct JitaiCorpus JitaiCorpus;

typedef struct {
    const char *format;         /* "text", "csv", …; NULL goes by content and name */
    const char *encoding;       /* NULL detects it */
    const char *const *columns; /* names or positions, ended by NULL; NULL finds the prose */
    const char *id_column;      /* the column that evidence cites; NULL cites file and row */
    const char *sheet;          /* NULL reads every visible sheet */
    bool split_lines;           /* each line is one sentence */
    bool skip_bad;              /* count bad records and go on */
    /* Like `columns`: those that tell why it happened, and what was done about it. */
    const char *const *cause_columns;
    const char *const *measure_columns;
    const char *unit; /* a document outside tables: "line", "paragraph" or "file"; NULL tells */
} JitaiCorpusOptions;

typedef struct {
    const char *name;
    const char *value;
} JitaiField;

JitaiCorpus *jitai_corpus_create(const JitaiCorpusOptions *options, JitaiError **error);
void jitai_corpus_destroy(JitaiCorpus *corpus);

/* Adds a file, a folder, or "-" for standard input. */
bool jitai_corpus_add_path(JitaiCorpus *corpus, const char *path, JitaiError **error);

/* Adds a copy of one document. With a NULL `name`, evidence cites its number. */
bool jitai_corpus_add_document(JitaiCorpus *corpus, const char *name, const char *text, size_t size,
                               const JitaiField *fields, size_t field_count, JitaiError **error);

typedef enum {
    JITAI_PART_TEXT,    /* tells what happened */
    JITAI_PART_CAUSE,   /* tells why */
    JITAI_PART_MEASURE, /* tells what was done about it */
} JitaiPartRole;

/* One cell of prose. Nothing is read across two parts. */
typedef struct {
    JitaiPartRole role;
    const char *column; /* its name, or NULL */
    const char *text;
    size_t size;
} JitaiPart;

/* The same for a row with any number of cells of prose. One with none still counts in rates. */
bool jitai_corpus_add_row(JitaiCorpus *corpus, const char *name, const JitaiPart *parts,
                          size_t part_count, const JitaiField *fields, size_t field_count,
                          JitaiError **error);

/* ---- Analysis: trees, events and deep cases ---- */

typedef struct JitaiAnalyzer JitaiAnalyzer;

/* Paths; NULL takes what is installed or built in. */
typedef struct {
    const char *dictionary; /* the folder of MeCab's JUMAN dictionary */
    const char *parser;     /* a model from jitai_train_parser */
    const char *roles;      /* a model from jitai_train_roles */
    const char *words;      /* the user's own words, one a line */
} JitaiAnalyzerOptions;

JitaiAnalyzer *jitai_analyzer_create(const JitaiAnalyzerOptions *options, JitaiError **error);
void jitai_analyzer_destroy(JitaiAnalyzer *analyzer);

typedef struct {
    const char *format; /* "tree" (or NULL), "jsonl", "cabocha" or "conllu" */
    bool explain;       /* say why each argument has its role */
    unsigned threads;   /* 0 takes all cores */
} JitaiAnalyzeOptions;

/* Writes the analysis of every sentence, in the order of the corpus. */
bool jitai_analyze(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const JitaiAnalyzeOptions *options,
                   const JitaiSink *sink, const JitaiObserver *observer, JitaiError **error);

/* ---- Mining: making and growing a knowledge base ----
 *
 * Each call builds a new file and then puts it in place, so that a failure leaves the old one whole
 * and readers are never held up. */

typedef enum {
    JITAI_METHOD_UNSET, /* what the knowledge base already uses; for a new one, evidence */
    JITAI_METHOD_EVIDENCE,
    JITAI_METHOD_DIRECT,
    JITAI_METHOD_PMI,
    JITAI_METHOD_WEIGHTED_PMI,
} JitaiMethod;

/* What rows are that look like earlier ones. */
typedef enum {
    JITAI_REPEATS_AUTO,    /* their content and ids tell; where they can't, the call fails */
    JITAI_REPEATS_REPLACE, /* the same reports, also when in doubt */
    JITAI_REPEATS_KEEP,    /* always other reports */
} JitaiRepeats;

/* Where an option is unset (NULL or -1), an existing knowledge base keeps its own. */
typedef struct {
    JitaiMethod method;
    const char *seeds;       /* path: two events a line, tab-separated */
    const char *synonyms;    /* path: wordings of one event on a line, joined by = or tabs */
    const char *ignore;      /* path: an event a line */
    int iterations;          /* rounds of bootstrapping */
    int pairs_per_iteration; /* pairs that each round adds to the seeds */
    int max_distance;        /* most arcs between the two events of a pair */
    uint64_t memory;         /* bytes to use before spilling to disk */
    unsigned threads;        /* 0 takes all cores */
    bool force;              /* replace an existing file */
    JitaiRepeats repeats;
    const char *codebook; /* path: corrections to concepts and to the rows of causes */
} JitaiMineOptions;

JitaiMineOptions jitai_mine_options_default(void);

/* Read values as people type them: "weighted-pmi"; "500M" or "1.5GB", in powers of 1024. */
bool jitai_method_parse(const char *name, JitaiMethod *method, JitaiError **error);
bool jitai_size_parse(const char *text, uint64_t *bytes, JitaiError **error);

bool jitai_mine(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const char *path,
                const JitaiMineOptions *options, const JitaiObserver *observer, JitaiError **error);

/* Takes new documents into a knowledge base without parsing its old ones again. */
bool jitai_add(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const char *path,
               const JitaiMineOptions *options, const JitaiObserver *observer, JitaiError **error);

/* Joins the knowledge bases at `sources`, a list ended by NULL. The analyzer reads seeds only. */
bool jitai_merge(JitaiAnalyzer *analyzer, const char *const *sources, const char *path,
                 const JitaiMineOptions *options, const JitaiObserver *observer,
                 JitaiError **error);

/* Ranks again without parsing. The analyzer reads seeds, synonyms and events to ignore only. */
bool jitai_rank(JitaiAnalyzer *analyzer, const char *path, const JitaiMineOptions *options,
                const JitaiObserver *observer, JitaiError **error);

/* ---- Questions: reading a knowledge base ----
 *
 * docs/questions.md gives the columns of each answer. */

typedef struct JitaiKnowledge JitaiKnowledge;

/* Read-only. The handle goes on seeing the file as it was, even if jitai_add replaces it. */
JitaiKnowledge *jitai_knowledge_open(const char *path, JitaiError **error);

/* Either function first brings a base of another version up to date: in place, or in a temporary
 * copy if it can't be written. This one tells `observer`, and uses the models of `analyzer` if they
 * are the base's. Both may be NULL. */
JitaiKnowledge *jitai_knowledge_open_with(const char *path, JitaiAnalyzer *analyzer,
                                          const JitaiObserver *observer, JitaiError **error);
void jitai_knowledge_close(JitaiKnowledge *knowledge);

typedef enum {
    JITAI_ASK_PAIRS,     /* all pairs, or those before and after `event` */
    JITAI_ASK_GROUPS,    /* `event` and its pairs, counted for each value of `by` */
    JITAI_ASK_CONTEXT,   /* what is over-represented in the documents of `event` or `where` */
    JITAI_ASK_DOCUMENTS, /* those documents, with their other columns */
    JITAI_ASK_CHAINS,    /* scenarios through `event`, or the best of all */
    JITAI_ASK_PATTERNS,  /* the patterns that mining learned */
    JITAI_ASK_INFO,      /* counts, settings, sources, and fields with their commonest values */
    JITAI_ASK_CAUSES,    /* of `event` or `outcome`; with neither, the main outcomes */
    JITAI_ASK_EFFECTS,   /* of `event` */
    JITAI_ASK_REQUESTS,  /* what the documents ask for */
} JitaiTopic;

/* All zeros asks for every pair, best first. */
typedef struct {
    JitaiTopic topic;
    const char *event;        /* as people type it; | joins wordings: "墜落|転落" */
    const char *other_event;  /* with `event`: all that links the two */
    bool before;              /* only what leads to `event` */
    bool after;               /* only what follows it */
    bool explained;           /* only the documents that hold one of its pairs, or have a row */
    bool unexplained;         /* only those that hold none */
    const char *const *where; /* each "FIELD=VALUE", or with != < <= > >=; ended by NULL */
    const char *by;           /* a field, "year" or "month" */
    const char *date_column;  /* a field, or two: "年,月"; NULL takes the only one with dates */
    const char *relation;     /* "cause", "purpose", …; commas join several */
    double min_score;
    uint32_t min_documents;
    const char *sort;  /* "score" or "documents"; NULL weighs both, or for all pairs is "score" */
    uint32_t evidence; /* sentences to quote for each pair; 0 is a few, and one in a table */
    uint64_t top;      /* the most results; 0 is all pairs, and a short list of other things */
    uint64_t skip;     /* documents to leave out at the start of a list of them */
    bool documents;    /* list the documents of the chains, causes, effects or requests */
    /* Opens one row: a pair by its rank, and any other by its name, which is "" for the documents
     * without a cause. Further names go down the tree. Ended by NULL. */
    const char *const *row;

    /* For causes, effects and requests. */
    const char *const *outcome; /* in place of `event`: conditions, as in `where` */
    uint32_t depth;             /* the levels of a tree of causes of causes; 0 is 1 */
    bool settings;              /* what was going on, in place of the causes */
    bool measures;              /* cross the rows with the countermeasures taken */
    bool rising;                /* the rows that are new or rising lately */
    bool families;              /* roll the rows up into their families */
    /* These narrow `documents` to one count of an answer. */
    bool mentions;       /* all that tell the row, as their main one or not */
    const char *wording; /* of the row or, without one, of the event */
    const char *part;
    const char *measure;
} JitaiQuestion;

typedef struct {
    /* "table" (or NULL), "tsv", "csv", "xlsx", "jsonl" or "json"; for a table of pairs, causes,
     * effects or requests also "dot" or "graphml"; for the last three also "codebook". */
    const char *format;
    unsigned width; /* the columns that a table must fit; 0 cuts nothing */
    unsigned rows;  /* where a table for people would show all rows, the most; 0 is all */
} JitaiLayout;

/* Writes the answer. `analyzer` reads the typed events; if it is NULL and there are some, the
 * handle makes a default one. Totals, and suggestions when nothing matches, are part of a table;
 * with other formats they go to the observer as notices. */
bool jitai_ask(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const JitaiQuestion *question,
               const JitaiLayout *layout, const JitaiSink *sink, const JitaiObserver *observer,
               JitaiError **error);

typedef enum {
    JITAI_CELL_EMPTY,
    JITAI_CELL_TEXT,
    JITAI_CELL_INTEGER,
    JITAI_CELL_REAL,
    JITAI_CELL_BOOLEAN,
} JitaiCellType;

typedef struct {
    const char *column;
    JitaiCellType type;
    const char *text; /* followed by a NUL; "" unless the type is text */
    size_t size;
    double number;
} JitaiCell;

/* Receives an answer row by row. The cells last for the call. Return false to cancel. */
typedef struct {
    bool (*row)(void *user_data, const JitaiCell *cells, size_t count);
    void *user_data;
} JitaiRowSink;

/* The same answer as values: the rows and columns of the format "csv". */
bool jitai_ask_rows(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer,
                    const JitaiQuestion *question, const JitaiRowSink *sink,
                    const JitaiObserver *observer, JitaiError **error);

/* An answer that is kept, to be written in any format without asking again. It does not need its
 * knowledge base, and any number of threads may write it at once. */
typedef struct JitaiAnswer JitaiAnswer;

JitaiAnswer *jitai_answer_create(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer,
                                 const JitaiQuestion *question, JitaiError **error);
void jitai_answer_destroy(JitaiAnswer *answer);

/* These write what jitai_ask and jitai_ask_rows do. */
bool jitai_answer_write(const JitaiAnswer *answer, const JitaiLayout *layout, const JitaiSink *sink,
                        const JitaiObserver *observer, JitaiError **error);
bool jitai_answer_write_rows(const JitaiAnswer *answer, const JitaiRowSink *sink,
                             const JitaiObserver *observer, JitaiError **error);

/* How a corpus would be read: for each file or sheet, its columns, a guess at the use of each
 * ("text", "cause", "measure", "outcome", "id" or "date"), and its first `rows` rows, up to 1,000.
 */
JitaiAnswer *jitai_corpus_preview(JitaiCorpus *corpus, unsigned rows, JitaiError **error);

/* ---- Links: what each document says caused what ----
 *
 * These need no knowledge base. docs/links.md gives the columns. A `threads` of 0 takes all cores.
 */

/* Writes the links in the order of the corpus: "jsonl", "csv" and "tsv" as they are found. */
bool jitai_links(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, unsigned threads,
                 const JitaiLayout *layout, const JitaiSink *sink, const JitaiObserver *observer,
                 JitaiError **error);

/* The same as an answer that is kept. */
JitaiAnswer *jitai_links_create(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, unsigned threads,
                                const JitaiObserver *observer, JitaiError **error);

/* ---- The workbench, and the report: its snapshot in one HTML file that opens offline ---- */

typedef struct JitaiServer JitaiServer;

/* Listens on the loopback address, for the base at `path`, which need not exist yet; with NULL, for
 * those of the working folder. A `port` of 0 takes any, and -1 the usual one if it is free. The
 * analyzer must outlast the server. */
JitaiServer *jitai_server_create(JitaiAnalyzer *analyzer, const char *path, int port,
                                 const JitaiObserver *observer, JitaiError **error);
void jitai_server_destroy(JitaiServer *server);

/* For the browser. It holds the key, and lasts as long as the server. */
const char *jitai_server_address(const JitaiServer *server);

/* Serves until the observer's `progress`, which is called several times a second, returns false. */
void jitai_server_run(JitaiServer *server, const JitaiObserver *observer);

typedef struct {
    const char *title;        /* NULL takes the knowledge base's name */
    const char *const *where; /* as in JitaiQuestion */
    const char *const *by;    /* the only fields that go into the file; ended by NULL */
    const char *date_column;  /* adds trends; "year" or "month" in `by` sets their step */
    const char *relation;
    double min_score;
    uint32_t min_documents;
    uint32_t top;      /* the most pairs; 0 is all */
    uint32_t evidence; /* quotes for each row; 0 leaves out sentences and documents' names */
    bool force;        /* replace a file that is no report */
    bool keep_names;   /* don't mask people's names, phone numbers and mail addresses */
    /* Tables of causes to put before the main ones: one for each event, and one for `outcome`, as
     * in JitaiQuestion. Both are ended by NULL. */
    const char *const *events;
    const char *const *outcome;
} JitaiReportOptions;

JitaiReportOptions jitai_report_options_default(void);

/* Puts the file in place only once it is whole. The observer hears what it holds. */
bool jitai_report(JitaiKnowledge *knowledge, const char *path, const JitaiReportOptions *options,
                  const JitaiObserver *observer, JitaiError **error);

/* ---- Training and measuring the parser ---- */

/* Treebanks are files in the format of KNP, CaboCha or CoNLL-U, in lists ended by NULL. */
typedef struct {
    const char *dictionary;             /* as in JitaiAnalyzerOptions */
    const char *words;                  /* as in JitaiAnalyzerOptions */
    const char *const *rough_treebanks; /* trees that a parser made, which are trusted less */
    unsigned epochs; /* passes over the exact trees; 0 takes 20, or more of few */
    unsigned seed;   /* the same seed and trees give the same model */
} JitaiTrainParserOptions;

/* Writes a model for JitaiAnalyzerOptions.parser at `path`. */
bool jitai_train_parser(const char *const *treebanks, const char *path,
                        const JitaiTrainParserOptions *options, const JitaiObserver *observer,
                        JitaiError **error);

/* F1 is 2 * right / (wanted + found). */
typedef struct {
    uint64_t wanted;
    uint64_t found;
    uint64_t right;
} JitaiTally;

typedef struct {
    uint64_t sentences;
    JitaiTally bunsetsu;       /* from raw text */
    JitaiTally arcs;           /* from raw text: both bunsetsu must be right too */
    JitaiTally predicate_arcs; /* those of the arcs that join two predicates */
    JitaiTally heads;          /* with the treebank's bunsetsu given */
} JitaiParserScores;

/* Parses the text of the treebanks with the analyzer's parser, and compares the trees. */
bool jitai_evaluate_parser(JitaiAnalyzer *analyzer, const char *const *treebanks,
                           JitaiParserScores *scores, const JitaiObserver *observer,
                           JitaiError **error);

/* ---- Teaching and measuring deep cases ---- */

/* Examples are files, in lists ended by NULL, with a sentence on each line: either typed, as in
 * [agent 両親が][object 離婚届を]届ける, or JSON. The observer hears of each line that is skipped.
 */
typedef struct {
    /* "extend" (or NULL) adds to the analyzer's model; "linear", "two-fork" and "particle" learn
     * from the examples alone. */
    const char *method;
    const char *encoding; /* NULL detects it */
} JitaiTrainRolesOptions;

/* Writes a model for JitaiAnalyzerOptions.roles at `path`. */
bool jitai_train_roles(JitaiAnalyzer *analyzer, const char *const *examples, const char *path,
                       const JitaiTrainRolesOptions *options, const JitaiObserver *observer,
                       JitaiError **error);

typedef struct {
    const char *format;   /* "table" (or NULL), "tsv", "csv" or "jsonl" */
    const char *encoding; /* NULL detects it */
} JitaiEvaluateRolesOptions;

/* Analyses the text of the examples and compares the roles. Writes the accuracy, the coverage, each
 * role's precision and recall, and the confusions. */
bool jitai_evaluate_roles(JitaiAnalyzer *analyzer, const char *const *examples,
                          const JitaiEvaluateRolesOptions *options, const JitaiSink *sink,
                          const JitaiObserver *observer, JitaiError **error);

/* ---- Clusters: mining on many machines ----
 *
 * The library decides what to compute, and the caller moves opaque pieces of data between machines,
 * which must all have the same build and models. jitai.spark in the Python package is such a
 * caller. */

/* Receives pieces, each with a number whose meaning the function gives. */
typedef struct {
    bool (*write)(void *user_data, int64_t key, const char *data, size_t size);
    void *user_data;
} JitaiPieceSink;

/* Analyses a share of the documents into pieces of dataset 1. A key is its piece's number of
 * documents; the caller replaces it by the total of the keys of all earlier pieces. */
bool jitai_cluster_parse(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, const JitaiPieceSink *sink,
                         JitaiError **error);

/* One pass over a dataset. `plan` holds what to do, and the corpus's totals so far. */
typedef struct {
    const char *stage;
    unsigned input;
    unsigned output;  /* 0 if it makes no dataset */
    bool keeps_input; /* a later step reads it again */
    const char *plan;
    size_t plan_size;
} JitaiStep;

typedef struct JitaiTask JitaiTask;

JitaiTask *jitai_task_create(JitaiAnalyzer *analyzer, const char *plan, size_t size,
                             JitaiError **error);
void jitai_task_destroy(JitaiTask *task);

/* Works on one piece. A piece with the key -1 is a result. All others with equal keys, joined in
 * any order, make one piece of the output. The same piece always gives the same output. */
bool jitai_task_run(JitaiTask *task, int64_t key, const char *data, size_t size,
                    const JitaiPieceSink *sink, JitaiError **error);

typedef struct {
    /* Runs a task of the step on each piece of its input, and writes each result to `results`. */
    bool (*run)(void *user_data, const JitaiStep *step, const JitaiSink *results);
    /* The pieces of `dataset` are JSON Lines, a pair a line. Sorts them by the member "order" and
     * keeps the first `most`. Writes the Base64 member "row" of those that the base is to hold to
     * `rows`, each decoded. */
    bool (*finish)(void *user_data, unsigned dataset, uint64_t most, const JitaiSink *rows);
    uint32_t piece_count; /* of each dataset that a step makes; one piece must fit in memory */
    void *user_data;
} JitaiCluster;

/* Ranks dataset 1, and writes a knowledge base with the top pairs and no records. */
bool jitai_cluster_mine(JitaiAnalyzer *analyzer, const JitaiCluster *cluster, const char *path,
                        const JitaiMineOptions *options, const JitaiObserver *observer,
                        JitaiError **error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
