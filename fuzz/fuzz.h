/* What the fuzz targets share. */
#pragma once

#include "base/error.h"
#include "input/corpus.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define FUZZ(bytes)                                                                                \
    static void fuzz(Text bytes);                                                                  \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)                                   \
    {                                                                                              \
        fuzz((Text){(const char *)data, size});                                                    \
        return 0;                                                                                  \
    }                                                                                              \
    static void fuzz(Text bytes)

/* The last byte, which chooses options, so that an ordinary file is a good seed. */
unsigned fuzz_choice(Text bytes);

/* The path of a file that holds `bytes` until the next call. */
const char *fuzz_file(Text bytes);

/* The same for a model, with its checksum made right so that the loader reads on. */
const char *fuzz_model_file(Text bytes);

/* The same for a zip, whose members are `bytes` cut at each form feed. `names` end in NULL. */
const char *fuzz_zip_file(Text bytes, const char *const *names);

/* The characters of `bytes` that are UTF-8. */
GString *fuzz_text(Text bytes);

/* With the built-in models, kept for the whole run. */
JitaiAnalyzer *fuzz_analyzer(void);

/* Aborts unless there is an error exactly when the call failed, and frees it. */
void fuzz_check(bool done, JitaiError **error);

/* Aborts if a document breaks the promises of input/document.h. */
extern const CorpusHandler FUZZ_HANDLER;

/* Reads a file with that handler. */
void fuzz_read(const char *path, const char *format, unsigned choice);

/* Analyses a corpus, in the output format that `choice` picks, and destroys it. */
void fuzz_analyze(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, unsigned choice);
JitaiCorpus *fuzz_corpus_of(Text text);

extern const JitaiSink FUZZ_SINK;
