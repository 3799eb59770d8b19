/* Opens a knowledge base and reads its settings and records. store/schema.sql has the tables. */
#pragma once

#include "mining/settings.h"
#include "records/block.h"
#include "store/database.h"

enum {
    STORE_APPLICATION_ID = 0x4a544149, /* "JTAI" */
    STORE_FORMAT = 2,
    STORE_PATIENCE_MS = 5000, /* that a question and an edit of the codebook wait for each other */
};

/* Read-only. Refuses a file that is no knowledge base, or is of a later format. */
Database *store_open(const char *path, JitaiError **error);

/* 0 if the database is no knowledge base. */
int64_t store_format(Database *database);

/* A row of the settings table, in `arena`; empty if there is none. */
Text store_setting(Database *database, const char *name, Arena *arena);
void store_set(Database *database, const char *name, Value value);

/* The tables, views and indexes that are jitai's own, parted by spaces. */
const char *store_schema_names(Database *database, Arena *arena);

/* False for a cluster's base, which keeps only the top pairs. */
bool store_has_records(Database *database);

Settings store_settings(Database *database, Arena *arena);
void store_set_settings(Database *database, const Settings *settings);

/* Opens the block that holds `document` in `arena`, and gives the id of its first document.
 * False if there is none: the base is damaged, or keeps only the top pairs of a cluster's run. */
bool store_open_block(Database *database, uint32_t document, Arena *arena, Block *block,
                      uint32_t *first_document);
