/* The files that the page has sent. They have no name on disk, so nothing outlives the server. */
#pragma once

#include "workbench/parameters.h"

enum {
    MOST_UPLOADS = 400, /* the oldest gives way */
};

typedef struct {
    uint32_t number; /* from 1; 0 is a free place */
    int descriptor;
    char *name; /* for citing only */
} Upload;

typedef struct {
    Upload files[MOST_UPLOADS];
    uint32_t count; /* ever taken */
} Uploads;

void uploads_clear(Uploads *uploads);

/* Takes the descriptor over, and returns the file's number. */
uint32_t uploads_add(Uploads *uploads, int descriptor, const char *name);

/* Lets go of each "file". */
void uploads_discard(Uploads *uploads, Parameters *parameters);

/* A corpus of each "file", with the options among the parameters. */
typedef struct {
    JitaiCorpus *corpus;
    GArray *descriptors; /* its own, so that it may outlive the uploads */
    char *first_name;
} UploadedCorpus;

bool uploaded_corpus_open(UploadedCorpus *uploaded, Uploads *uploads, Parameters *parameters,
                          JitaiError **error);
void uploaded_corpus_clear(UploadedCorpus *uploaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UploadedCorpus, uploaded_corpus_clear)
