/* Packs analysed documents into a block. */
#include "records/block.h"

#include "base/bytes.h"
#include "base/compression.h"
#include "base/hash.h"
#include "base/map.h"
#include "records/layout.h"

enum {
    COMPRESSION_LEVEL = 1,
    SIDE_REACH = 36, /* the bytes before a side's span from which its words are looked for */
};

struct BlockWriter {
    GString *sections[SECTION_COUNT];
    Map tables[TABLE_COUNT]; /* a definition's hash to its number */
    Text document;
    size_t sentences_end;
    uint32_t document_count;
    uint32_t sentence_count;
};

BlockWriter *block_writer_create(void)
{
    BlockWriter *writer = g_new0(BlockWriter, 1);
    for (int i = 0; i < SECTION_COUNT; i++)
        writer->sections[i] = g_string_new(NULL);
    for (int i = 0; i < TABLE_COUNT; i++)
        writer->tables[i] = MAP_OF(uint32_t);
    return writer;
}

void block_writer_destroy(BlockWriter *writer)
{
    if (!writer)
        return;
    for (int i = 0; i < SECTION_COUNT; i++)
        g_string_free(writer->sections[i], TRUE);
    for (int i = 0; i < TABLE_COUNT; i++)
        map_free(&writer->tables[i]);
    g_free(writer);
}

static void put(BlockWriter *writer, unsigned section, uint64_t number)
{
    bytes_put_number(writer->sections[section], number);
}

/* A head, governor or argument as its distance: 0 for none, odd rightward, even leftward. */
static void put_target(BlockWriter *writer, uint32_t from, int32_t to)
{
    int64_t distance = (int64_t)to - from;
    put(writer, SECTION_TARGETS,
        to < 0 ? 0 : (uint64_t)(distance >= 0 ? 2 * distance + 1 : -2 * distance));
}

/* Cites the entry of `table` that has this hash. True if it is new, and so must be defined. */
static bool cite(BlockWriter *writer, Table table, uint64_t hash)
{
    bool added;
    uint32_t *number = map_insert(&writer->tables[table], hash, &added);
    put(writer, table, *number);
    if (added)
        *number = writer->tables[table].count;
    return added;
}

static inline Cut cut_of(Text text, Text likely)
{
    if (text_starts_with(likely, text) && (text.size || !likely.size))
        return (Cut){.back = (uint32_t)(likely.size - text.size)};
    const char *found = text.size && text.size < likely.size ? text_find(likely, text) : NULL;
    if (!found)
        return (Cut){text.size ? text.data : "", .size = (uint32_t)text.size};
    size_t front = (size_t)(found - likely.data);
    return (Cut){.front = (uint32_t)front, .back = (uint32_t)(likely.size - text.size - front)};
}

/* The text, then the key. */
__attribute__((always_inline)) static inline void cuts_of(Word word, Word likely, Cut cuts[2])
{
    cuts[0] = cut_of(word.text, likely.text);
    bool as_likely = !cuts[0].spelled && word.text.size == likely.text.size;
    cuts[1] = cut_of(word.key, as_likely ? likely.key : word.text);
}

/* Cites the entry that these cuts define, and writes them if it is new. */
static inline bool cite_cuts(BlockWriter *writer, Table table, const Cut *cuts, size_t count,
                             uint64_t hash)
{
    for (const Cut *cut = cuts; cut < cuts + count; cut++)
        hash = hash_join(hash, cut->spelled ? hash_text((Text){cut->spelled, cut->size})
                                            : (uint64_t)cut->front << 32 | cut->back);
    if (!cite(writer, table, hash))
        return false;
    for (const Cut *cut = cuts; cut < cuts + count; cut++) {
        if (cut->spelled) {
            put(writer, SECTION_DEFINITIONS, SPELLED + cut->size);
            text_append(writer->sections[SECTION_DEFINITIONS], (Text){cut->spelled, cut->size});
        } else if (cut->front || cut->back) {
            put(writer, SECTION_DEFINITIONS, CUT_FROM_LIKELY);
            put(writer, SECTION_DEFINITIONS, cut->front);
            put(writer, SECTION_DEFINITIONS, cut->back);
        } else {
            put(writer, SECTION_DEFINITIONS, AS_LIKELY);
        }
    }
    return true;
}

static void put_word(BlockWriter *writer, Word word)
{
    Cut cuts[2];
    cuts_of(word, (Word){0}, cuts);
    cite_cuts(writer, TABLE_WORDS, cuts, G_N_ELEMENTS(cuts), 0);
}

static void put_noun(BlockWriter *writer, const Noun *noun, Text written)
{
    Cut cuts[4];
    cuts_of(noun->word, (Word){written, written}, cuts);
    cuts_of(noun->general, noun->word, cuts + 2);
    if (cite_cuts(writer, TABLE_NOUNS, cuts, G_N_ELEMENTS(cuts), noun->kind))
        put(writer, SECTION_DEFINITIONS, noun->kind);
}

/* Cites an entry that is some small numbers and then some texts. */
static inline void put_plain_entry(BlockWriter *writer, Table table, Text numbers,
                                   const Text *texts, size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < numbers.size; i++)
        hash = hash << 8 | (uint8_t)numbers.data[i];
    for (size_t i = 0; i < count; i++)
        hash = hash_join(hash, hash_text(texts[i]));
    if (!cite(writer, table, hash))
        return;
    text_append(writer->sections[SECTION_DEFINITIONS], numbers);
    for (size_t i = 0; i < count; i++)
        bytes_put_text(writer->sections[SECTION_DEFINITIONS], texts[i]);
}

static void put_ending(BlockWriter *writer, const Event *event)
{
    int flags = event->negated * FLAG_NEGATED | event->light * FLAG_LIGHT |
                event->framing * FLAG_FRAMING | event->past * FLAG_PAST |
                event->continuous * FLAG_CONTINUOUS;
    const char numbers[] = {(char)event->kind, (char)event->voice, (char)event->connective,
                            (char)event->modality, (char)flags};
    put_plain_entry(writer, TABLE_ENDINGS, (Text){numbers, sizeof numbers}, &event->connective_text,
                    1);
}

static void put_argument(BlockWriter *writer, const Argument *argument, uint32_t predicate)
{
    const char numbers[] = {(char)argument->attachment, (char)argument->circumstance};
    put_plain_entry(writer, TABLE_SLOTS, (Text){numbers, sizeof numbers},
                    (Text[]){argument->particle, argument->role}, 2);
    put_target(writer, predicate, (int32_t)argument->bunsetsu);
}

static void put_event(BlockWriter *writer, const Event *events, uint32_t index)
{
    const Event *event = &events[index];
    put_ending(writer, event);
    put_word(writer, event->form);
    put_target(writer, index ? event[-1].bunsetsu : 0, (int32_t)event->bunsetsu);
    put_target(writer, index, event->governor);
    put(writer, SECTION_TARGETS, event->argument_count);
    for (uint32_t i = 0; i < event->argument_count; i++)
        put_argument(writer, &event->arguments[i], event->bunsetsu);
}

static void end_document(BlockWriter *writer)
{
    if (writer->document_count)
        bytes_put_number(writer->sections[SECTION_NAMES], writer->sentence_count);
}

static void put_parts(BlockWriter *writer, const Part *parts, uint32_t count, size_t text_size)
{
    put(writer, SECTION_PARTS, count);
    for (uint32_t i = 0; i < count; i++) {
        put(writer, SECTION_PARTS, parts[i].begin - (i ? parts[i - 1].end : 0));
        put(writer, SECTION_PARTS, text_size - parts[i].end);
        put(writer, SECTION_PARTS, parts[i].role);
        bytes_put_text(writer->sections[SECTION_PARTS], parts[i].column);
    }
}

void block_writer_add_document(BlockWriter *writer, Text name, Text text, const Part *parts,
                               uint32_t part_count)
{
    end_document(writer);
    bytes_put_text(writer->sections[SECTION_NAMES], name);
    bytes_put_text(writer->sections[SECTION_TEXTS], text);
    put_parts(writer, parts, part_count, text.size);
    writer->document = text;
    writer->sentences_end = 0;
    writer->sentence_count = 0;
    writer->document_count++;
}

void block_writer_add_sentence(BlockWriter *writer, const Sentence *sentence,
                               const EventList *events)
{
    size_t begin = (size_t)(sentence->text.data - writer->document.data);
    put(writer, SECTION_COUNTS, begin - writer->sentences_end);
    put(writer, SECTION_COUNTS, sentence->text.size);
    writer->sentences_end = begin + sentence->text.size;
    writer->sentence_count++;
    put(writer, SECTION_COUNTS, sentence->bunsetsu_count);
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++) {
        Text written =
            text_slice(sentence->text, sentence->bunsetsu[i].begin, sentence->bunsetsu[i].end);
        put(writer, SECTION_SIZES, written.size);
        put_target(writer, i, sentence->bunsetsu[i].head);
        put_noun(writer, &events->nouns[i], written);
    }
    put(writer, SECTION_COUNTS, events->opener);
    put(writer, SECTION_COUNTS, events->count);
    for (uint32_t i = 0; i < events->count; i++)
        put_event(writer, events->events, i);
}

/* Its size and its place where the document has it just so. Else 0, or 1 and then the word. */
static void put_word_of_side(BlockWriter *writer, Word word, const Side *side)
{
    Text near = text_slice(writer->document, side->begin - MIN(side->begin, SIDE_REACH), side->end);
    const char *found =
        word.text.size && text_equal(word.text, word.key) ? text_find(near, word.text) : NULL;
    bool cited = !found && (word.text.size || word.key.size);
    put(writer, SECTION_SPANS, cited ? 1 : word.text.size * 2);
    if (found)
        put(writer, SECTION_SPANS, (size_t)(near.data + near.size - found));
    else if (cited)
        put_word(writer, word);
}

static void put_side(BlockWriter *writer, const Side *side, const Side *before)
{
    put(writer, SECTION_SIDES, side->sentence - before->sentence);
    put(writer, SECTION_SIDES,
        side->bunsetsu - (side->sentence == before->sentence ? before->bunsetsu : 0));
    bool has_state = text_ends_with(side->text, side->state.text);
    put(writer, SECTION_SIDES, side->modality * 2 + has_state);
    put(writer, SECTION_SPANS, side->end - before->end);
    put(writer, SECTION_SPANS, side->end - side->begin);
    Text front = has_state ? text_without_end(side->text, side->state.text) : side->text;
    put_word_of_side(writer, (Word){front, front}, side);
    put_word_of_side(writer, side->thing, side);
    put_word(writer, side->state);
}

static void put_link(BlockWriter *writer, const Link *link)
{
    put(writer, SECTION_LINKS, link->cause);
    put(writer, SECTION_LINKS, link->effect);
    put(writer, SECTION_LINKS, link->modality * LINK_KIND_COUNT + link->kind);
    put(writer, SECTION_LINKS, (uint64_t)(link->confidence * CONFIDENCE_STEPS + 0.5F));
    put_word(writer, (Word){link->marker, link->marker});
}

void block_writer_add_story(BlockWriter *writer, const Story *story)
{
    put(writer, SECTION_SIDES, story->side_count);
    for (uint32_t i = 0; i < story->side_count; i++)
        put_side(writer, &story->sides[i], i ? &story->sides[i - 1] : &(Side){0});
    put(writer, SECTION_LINKS, story->link_count);
    put(writer, SECTION_LINKS, story->doubtful_count);
    for (uint32_t i = 0; i < story->link_count + story->doubtful_count; i++)
        put_link(writer, &story->links[i]);
}

void block_writer_add_record(BlockWriter *writer, const DocumentRecord *document)
{
    block_writer_add_document(writer, document->name, document->text, document->parts,
                              document->part_count);
    for (uint32_t i = 0; i < document->sentence_count; i++)
        block_writer_add_sentence(writer, &document->sentences[i].sentence,
                                  &document->sentences[i].events);
    block_writer_add_story(writer, &document->story);
}

static void compress(ZSTD_CCtx *context, ZSTD_outBuffer *out, const GString *part,
                     ZSTD_EndDirective then)
{
    size_t left = zstd_result(
        ZSTD_compressStream2(context, out, &(ZSTD_inBuffer){part->str, part->len}, then));
    g_assert(!ZSTD_isError(left));
}

void block_writer_finish(BlockWriter *writer, GString *out)
{
    end_document(writer);
    g_autoptr(GString) header = g_string_new(NULL);
    bytes_put_number(header, TABLE_COUNT);
    bytes_put_number(header, SECTION_COUNT);
    bytes_put_number(header, writer->document_count);
    for (int i = 0; i < TABLE_COUNT; i++)
        bytes_put_number(header, writer->tables[i].count);
    size_t size = 0;
    for (int i = 0; i < SECTION_COUNT; i++) {
        bytes_put_number(header, writer->sections[i]->len);
        size += writer->sections[i]->len;
    }
    size += header->len;

    size_t start = out->len;
    g_string_set_size(out,
                      start + ZSTD_compressBound(size) + SECTION_COUNT * ZSTD_compressBound(0));
    ZSTD_outBuffer packed = {out->str, out->len, start};
    ZSTD_CCtx *context = zstd_compressor_create();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context, size);
    compress(context, &packed, header, ZSTD_e_continue);
    for (int i = 0; i < SECTION_COUNT; i++)
        compress(context, &packed, writer->sections[i],
                 i + 1 < SECTION_COUNT ? ZSTD_e_flush : ZSTD_e_end);
    ZSTD_freeCCtx(context);
    g_string_truncate(out, packed.pos);
}
