/* The documents' other columns. Names and values match whatever their width, letter case and
 * spaces; a name that is not there gets an error that lists them. */
#pragma once

#include "query/document_set.h"
#include "query/knowledge.h"

typedef struct {
    int64_t id;
    Text name;
} FieldName;

/* In the order of the input's columns. */
FieldName *fields_list(JitaiKnowledge *knowledge, Arena *arena, uint32_t *count);

bool field_find(JitaiKnowledge *knowledge, Text name, Arena *arena, FieldName *field,
                JitaiError **error);

Text fields_value(JitaiKnowledge *knowledge, FieldName field, uint32_t document, Arena *arena);

/* The same for "業種（大分類） 分類名" and "業種(大分類)分類名". Free it with g_free. */
char *loose_key(Text text);

/* A field's distinct values as they are written, of which the first is the empty one. */
typedef struct {
    Text field;
    uint32_t count;
    Text *values;
    uint32_t *sizes;   /* the documents of each */
    uint32_t *members; /* for each document, its value */
    uint32_t document_count;
} FieldCells;

FieldCells field_cells(JitaiKnowledge *knowledge, FieldName field, Arena *arena);

/* Of a list that is NULL, or ended by NULL. */
static inline bool has_items(const char *const *list)
{
    return list && *list;
}
