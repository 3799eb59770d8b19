/* 64-bit hashes that are the same on every machine; models and knowledge bases depend on them. */
#pragma once

#include <stdint.h>

/* Most texts are a word long, so the call would cost more than the hash. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/text.h"

static inline uint64_t hash_text(Text text)
{
    return XXH3_64bits(text.data, text.size);
}

/* The hash of an ordered pair. */
static inline uint64_t hash_join(uint64_t first, uint64_t second)
{
    uint64_t hash = (first ^ (first >> 29)) * 0x9e3779b97f4a7c15U + second;
    hash = (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93U;
    return hash ^ (hash >> 32);
}
