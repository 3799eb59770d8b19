/* Finds a table's header among its first rows, below any titles. */
#pragma once

#include "input/table/row.h"

enum {
    DEEPEST_HEADER = 50, /* in rows */
};

typedef struct {
    size_t first;   /* the rows before it are titles */
    size_t count;   /* 0, 1, or 2 where merged cells stand over their parts */
    size_t remarks; /* further rows that describe the columns */
} TableHeader;

/* `wanted` is the name of a column that the user asked for, or NULL. */
TableHeader header_find(TableRows sample, uint32_t column_count, const char *wanted);

/* A name as it is compared, without regard to case, width or spaces. */
char *name_key(Text name);
bool name_matches(Text name, const char *key);

/* 4 for "4", or for "D" as a spreadsheet calls it; 0 if it is neither. */
uint64_t column_position(const char *wanted);
