/* Mining on a thread of its own, while the page asks how it is going. */
#pragma once

#include "base/text.h"
#include "workbench/server/uploads.h"

typedef struct MiningJob MiningJob;

/* Takes the corpus over. It adds to the base at `path` if there is one, and makes it if not. */
MiningJob *mining_job_start(JitaiAnalyzer *analyzer, UploadedCorpus *uploaded, const char *path,
                            Parameters *parameters);

bool mining_job_is_running(MiningJob *job);
void mining_job_cancel(MiningJob *job);

/* Cancels it, and waits for its end. */
void mining_job_destroy(MiningJob *job);

/* Writes the members "running", "stage", "done", "total", "notices", "base" and "error". */
void mining_job_write(MiningJob *job, GString *out);

/* Writes the member "error". */
void error_write(const JitaiError *error, GString *out);
