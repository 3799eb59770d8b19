/* Writes what was read into a new knowledge base, each report once. */
#pragma once

#include "analysis/packing.h"
#include "store/database.h"

typedef struct Intake Intake;

Intake *intake_create(Database *database, JitaiRepeats repeats, const JitaiObserver *observer);
void intake_destroy(Intake *intake);

/* ---- From a corpus ---- */

/* False, with a notice, if the base has the source's content already. */
bool intake_source(Intake *intake, const Source *source);

/* Asked of each row of the latest source: false if it is known, and needs no analysis. */
bool intake_admit(Intake *intake, const Document *document);

/* The rows that were admitted, in order. */
bool intake_rows(Intake *intake, const PackedBlock *block, JitaiError **error);

/* ---- From another base ---- */

/* Copies its sources, documents and fields. Its blocks follow, by either of the next two. */
bool intake_begin_base(Intake *intake, Database *other, JitaiError **error);
bool intake_copy_blocks(Intake *intake, Database *other, JitaiError **error);
bool intake_block(Intake *intake, const PackedBlock *block, JitaiError **error);
bool intake_end_base(Intake *intake, JitaiError **error);

/* ---- At the end ---- */

/* Takes out what was known or has been replaced, and says how many rows were. `*grew` is whether
 * anything was new or changed after the first base. */
bool intake_conclude(Intake *intake, bool *grew, JitaiError **error);
