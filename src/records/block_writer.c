/* Packs analysed documents into a block. */
#include "records/block.h"

#include "base/bytes.h"
#include "base/compression.h"
#include "base/hash.h"
#include "base/map.h"
#include "records/layout.h"

enum {
    COMPRESSION_LEVEL = 1,
};

struct BlockWriter {
    GString *sections[SECTION_COUNT];
    Map tables[TABLE_COUNT]; /* a definition's hash to its number */
    GString *definition;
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
    writer->definition = g_string_new(NULL);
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
    g_string_free(writer->definition, TRUE);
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

static void define_text(BlockWriter *writer, Text text, Text likely)
{
    GString *out = writer->definition;
    const char *found = NULL;
    if (text.size && text.size < likely.size)
        found = text_starts_with(likely, text)
                    ? likely.data
                    : memmem(likely.data, likely.size, text.data, text.size);
    if (found) {
        bytes_put_number(out, CUT_FROM_LIKELY);
        bytes_put_number(out, (size_t)(found - likely.data));
        bytes_put_number(out, likely.size - text.size - (size_t)(found - likely.data));
    } else if (text_equal(text, likely)) {
        bytes_put_number(out, AS_LIKELY);
    } else {
        bytes_put_number(out, SPELLED + text.size);
        text_append(out, text);
    }
}

static void define_word(BlockWriter *writer, Word word, Word likely)
{
    define_text(writer, word.text, likely.text);
    define_text(writer, word.key, text_equal(word.text, likely.text) ? likely.key : word.text);
}

static void cite_definition(BlockWriter *writer, Table table)
{
    bool added;
    Text definition = text_of_buffer(writer->definition);
    uint32_t *number = map_insert(&writer->tables[table], hash_text(definition), &added);
    if (added) {
        *number = writer->tables[table].count;
        text_append(writer->sections[SECTION_DEFINITIONS], definition);
    }
    put(writer, table, added ? 0 : *number);
    writer->definition->len = 0;
}

static void put_noun(BlockWriter *writer, const Noun *noun, Text written)
{
    define_word(writer, noun->word, (Word){written, written});
    define_word(writer, noun->general, noun->word);
    bytes_put_number(writer->definition, noun->kind);
    cite_definition(writer, TABLE_NOUNS);
}

static void put_predicate(BlockWriter *writer, const Event *event)
{
    define_word(writer, event->form, (Word){0});
    define_word(writer, event->predicate, event->form);
    bytes_put_number(writer->definition, event->kind);
    bytes_put_number(writer->definition, event->voice);
    bytes_put_number(writer->definition, (event->negated ? FLAG_NEGATED : 0) |
                                             (event->light ? FLAG_LIGHT : 0) |
                                             (event->framing ? FLAG_FRAMING : 0));
    cite_definition(writer, TABLE_PREDICATES);
}

static void put_ending(BlockWriter *writer, const Event *event)
{
    bytes_put_text(writer->definition, event->connective_text);
    bytes_put_number(writer->definition, event->connective);
    bytes_put_number(writer->definition, event->modality);
    bytes_put_number(writer->definition,
                     (event->past ? FLAG_PAST : 0) | (event->continuous ? FLAG_CONTINUOUS : 0));
    cite_definition(writer, TABLE_ENDINGS);
}

static void put_argument(BlockWriter *writer, const Argument *argument, uint32_t predicate)
{
    bytes_put_text(writer->definition, argument->particle);
    bytes_put_text(writer->definition, argument->role);
    bytes_put_number(writer->definition, argument->attachment);
    bytes_put_number(writer->definition, argument->circumstance);
    cite_definition(writer, TABLE_SLOTS);
    put_target(writer, predicate, (int32_t)argument->bunsetsu);
}

static void put_event(BlockWriter *writer, const Event *events, uint32_t index)
{
    const Event *event = &events[index];
    put_predicate(writer, event);
    put_ending(writer, event);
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

static void put_word(BlockWriter *writer, Word word)
{
    define_word(writer, word, (Word){0});
    cite_definition(writer, TABLE_WORDS);
}

static void put_side(BlockWriter *writer, const Side *side, const Side *before)
{
    put(writer, SECTION_SIDES, side->sentence - before->sentence);
    put(writer, SECTION_SIDES,
        side->bunsetsu - (side->sentence == before->sentence ? before->bunsetsu : 0));
    put(writer, SECTION_SIDES, side->modality);
    put(writer, SECTION_SPANS, side->end - before->end);
    put(writer, SECTION_SPANS, side->end - side->begin);
    bool has_state = text_ends_with(side->text, side->state.text);
    Text front = has_state ? text_without_end(side->text, side->state.text) : side->text;
    Text span = text_slice(writer->document, side->begin, side->end);
    size_t copied = 0;
    while (copied < MIN(front.size, span.size) && front.data[copied] == span.data[copied])
        copied++;
    while (copied && copied < front.size && !starts_character(front.data[copied]))
        copied--;
    put(writer, SECTION_SPANS, (span.size - copied) * 2 + has_state);
    Text rest = text_slice(front, copied, front.size);
    put_word(writer, (Word){rest, rest});
    put_word(writer, side->thing);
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
