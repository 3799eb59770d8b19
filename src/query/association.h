/* Whether something is more common in a part of the documents than chance would make it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t count; /* documents that have it */
    uint32_t total;
} Share;

enum {
    FEWEST_TESTED = 3, /* documents; less is no finding, however unlikely */
    COMMON_THING = 63, /* documents; more make no difference to how a test is counted */
};

static inline double share_ratio(Share share)
{
    return share.total ? (double)share.count / share.total : 0;
}

/* In each of these, `whole` includes `part`. */

/* How many times as common it is in the part as in the whole. */
double lift(Share part, Share whole);

/* Dunning's G² for the part against the rest; 0 unless it is more common in the part. */
double over_representation(Share part, Share whole);

/* Fisher's exact test: the chance of so many or more in the part. It is 1 where that is plainly too
 * large to matter. */
double chance_of_excess(Share part, Share whole);

/* Cochran and Armitage's test: the chance of so steep a rise or fall along `count` periods.
 * `*direction` is 1 for a rise and -1 for a fall. */
double chance_of_trend(const uint32_t *counts, const uint32_t *totals, uint32_t count,
                       int *direction);

/* Tests of one kind, of which an answer has at most three: with so many words, chance would drown
 * the few tests of totals if they were judged together. All zeros is an empty family. */
typedef struct {
    GArray *chances;                   /* only the small ones */
    uint64_t count;                    /* of the tests that were added one by one */
    uint32_t things[COMMON_THING + 1]; /* by their documents */
    uint64_t
        reaches[COMMON_THING + 1]; /* their tests, by the bits of the least chance they allow */
} TestFamily;

/* Adds a test, and returns its chance. */
double family_add(TestFamily *family, double chance);

/* For testing each of many things in each of some parts: add all the things, then the parts, and
 * note the chances that may be small. A thing that is too rare to reach a chance is not counted
 * against it (Tarone's rule), so the thousands of rare words hide nothing. */
void family_add_thing(TestFamily *family, uint32_t documents);
void family_add_part(TestFamily *family, Share size);
void family_note(TestFamily *family, double chance);

/* Benjamini and Hochberg's limit: among the tests of an answer whose chance is no greater, at most
 * one in twenty is expected to be false. It frees the family. */
double family_limit(TestFamily *family);
