/* Puts dialect and contractions into standard Japanese before they are tagged: 入らへん,
 * 分かんない. */
#pragma once

#include <mecab.h>

#include "text/normalize.h"

enum {
    RESPELLING_BUCKETS = 256,
};

/* The list of informal forms; any number of threads may share it. */
typedef struct {
    GArray *forms;
    /* By a hash of a form's first character, a bit for each hash of its second. */
    uint64_t followers[RESPELLING_BUCKETS];
} Respellings;

void respellings_init(Respellings *respellings);
void respellings_free(Respellings *respellings);

/* `normal` itself where nothing changes. `mecab` and `lattice` judge each change. */
NormalText respell(const Respellings *respellings, mecab_t *mecab, mecab_lattice_t *lattice,
                   NormalText normal, Arena *arena);
