/* Compares documents by a MinHash of their runs of three characters. Only the latest are
 * remembered, so memory is fixed; the reports of one incident are entered at about the same time.
 */
#include "store/copies.h"

#include "base/hash.h"
#include "base/prefetch.h"
#include "mining/plain.h"

enum {
    BINS = 32,
    BAND_BINS = 4, /* documents that agree in all of one band are compared */
    BANDS = BINS / BAND_BINS,
    EMPTY_BIN = UINT16_MAX,
    REMEMBERED = 1 << 17,
    BAND_SLOTS = 1 << 21,
    NEIGHBOURS = 8, /* the documents just before, which are compared in any case */
};

/* Far apart, a short text may well be the same by chance: 足を滑らせて転倒した。 */
typedef struct {
    uint32_t characters;
    double likeness;
} CopyDemand;

static const CopyDemand nearby = {15, 0.6};
static const CopyDemand anywhere = {25, 0.75};

typedef struct {
    uint16_t bins[BINS];
    uint32_t characters;
    uint32_t incident; /* the first document that it copies, or itself */
} TextSketch;

struct CopyFinder {
    TextSketch *sketches; /* by document, modulo REMEMBERED */
    uint32_t *bands;      /* by a band's hash, the latest document with it, plus one */
    Statement insert;
};

void copies_sketch(GString *out, uint32_t document, Text text)
{
    TextSketch sketch = {.incident = document};
    memset(sketch.bins, 0xff, sizeof sketch.bins);
    uint64_t run = 0; /* the last three characters, by seven bits of each of their bytes */
    for (size_t i = 0; i < text.size; i++) {
        run = run << 7 | (text.data[i] & 0x7f);
        if (i + 1 < text.size && !starts_character(text.data[i + 1]))
            continue;
        sketch.characters++;
        uint64_t hash = (run << 1) * 0x9e3779b97f4a7c15U;
        hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
        uint16_t *bin = &sketch.bins[hash >> 59];
        *bin = MIN(*bin, (uint16_t)(hash >> 32));
    }
    PLAIN_WRITE(out, sketch);
}

static bool is_copy(const TextSketch *a, const TextSketch *b, CopyDemand demand)
{
    unsigned used = 0;
    unsigned same = 0;
    for (int i = 0; i < BINS; i++) {
        used += (a->bins[i] & b->bins[i]) != EMPTY_BIN;
        same += a->bins[i] == b->bins[i] && a->bins[i] != EMPTY_BIN;
    }
    return MIN(a->characters, b->characters) >= demand.characters && same >= demand.likeness * used;
}

static void compare(const CopyFinder *finder, TextSketch *sketch, uint32_t earlier,
                    CopyDemand demand)
{
    const TextSketch *other = &finder->sketches[earlier % REMEMBERED];
    if (other->incident < sketch->incident && is_copy(sketch, other, demand))
        sketch->incident = other->incident;
}

static void add_document(CopyFinder *finder, TextSketch sketch)
{
    uint32_t *slots[BANDS];
    for (unsigned i = 0; i < BANDS; i++) {
        uint64_t band = 0;
        for (unsigned k = 0; k < BAND_BINS; k++)
            band = band << 16 | sketch.bins[i * BAND_BINS + k];
        slots[i] = &finder->bands[hash_join(band, (uint64_t)i * BAND_BINS) % BAND_SLOTS];
        prefetch_line(slots[i]);
    }
    uint32_t document = sketch.incident;
    for (uint32_t back = 1; back <= MIN(document, NEIGHBOURS); back++)
        compare(finder, &sketch, document - back, nearby);
    for (unsigned i = 0; i < BANDS && sketch.characters >= anywhere.characters; i++) {
        uint32_t *latest = slots[i];
        if (*latest && document - *latest < REMEMBERED)
            compare(finder, &sketch, *latest - 1, anywhere);
        *latest = document + 1;
    }
    finder->sketches[document % REMEMBERED] = sketch;
    if (sketch.incident != document)
        RUN(&finder->insert, INTEGER(document), INTEGER(sketch.incident));
}

CopyFinder *copy_finder_create(Database *database)
{
    CopyFinder *finder = g_new(CopyFinder, 1);
    *finder = (CopyFinder){
        g_new0(TextSketch, REMEMBERED), g_new0(uint32_t, BAND_SLOTS),
        statement_prepare(database, "INSERT OR IGNORE INTO copies VALUES (?1, ?2), (?2, ?2)")};
    return finder;
}

void copy_finder_destroy(CopyFinder *finder)
{
    statement_clear(&finder->insert);
    g_free(finder->sketches);
    g_free(finder->bands);
    g_free(finder);
}

void copy_finder_add(CopyFinder *finder, Text sketches)
{
    for (ByteReader in = {sketches}; in.rest.size;) {
        TextSketch sketch;
        PLAIN_READ(&in, sketch);
        add_document(finder, sketch);
    }
}
