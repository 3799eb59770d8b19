/* Keeps the documents that a caller adds one by one, on disk once there are many. */
#include "input/added.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/hash.h"
#include "input/bounds.h"
#include "input/bytes/encoding.h"
#include "input/bytes/temporary.h"
#include "input/parted_text.h"

G_STATIC_ASSERT((int)JITAI_PART_CAUSE == PART_CAUSE && (int)JITAI_PART_MEASURE == PART_MEASURE);

enum {
    BLOCK_BYTES = 1 << 20,
};

struct AddedDocuments {
    GString *block; /* the latest documents */
    int descriptor; /* of the earlier blocks; -1 while there are none */
    GArray *block_sizes;
    uint64_t written;
    uint64_t count;
    uint64_t hash;
};

AddedDocuments *added_create(void)
{
    AddedDocuments *added = g_new(AddedDocuments, 1);
    *added = (AddedDocuments){g_string_new(""), -1, g_array_new(FALSE, FALSE, sizeof(size_t))};
    return added;
}

void added_destroy(AddedDocuments *added)
{
    if (added->descriptor >= 0)
        close(added->descriptor);
    g_string_free(added->block, TRUE);
    g_array_unref(added->block_sizes);
    g_free(added);
}

uint64_t added_size(const AddedDocuments *added)
{
    return added->written + added->block->len;
}

static bool write_block(AddedDocuments *added, JitaiError **error)
{
    if (added->descriptor < 0 && (added->descriptor = temporary_file(error)) < 0)
        return false;
    lseek(added->descriptor, (off_t)added->written, SEEK_SET);
    if (!temporary_write(added->descriptor, text_of_buffer(added->block), error))
        return false;
    g_array_append_val(added->block_sizes, added->block->len);
    added->written += added->block->len;
    g_string_truncate(added->block, 0);
    return true;
}

static Text text_of_part(const JitaiPart *part)
{
    return (Text){part->text, part->size};
}

static bool check_row(const AddedRow *row, JitaiError **error)
{
    size_t size = 0;
    for (size_t i = 0; i < row->part_count; i++)
        size += MIN(row->parts[i].size, LIMIT_RECORD_BYTES + 1);
    if (size > LIMIT_RECORD_BYTES || row->part_count + row->field_count > LIMIT_COLUMNS + 1)
        return FAIL(error, JITAI_ERROR_LIMIT,
                    "document %s is over %d MB or %d fields, which is the limit. Break it up.",
                    row->name, LIMIT_RECORD_MEGABYTES, LIMIT_COLUMNS);
    bool valid = is_valid_utf8(text_of(row->name));
    for (size_t i = 0; i < row->part_count; i++) {
        const JitaiPart *part = &row->parts[i];
        if (part->role > JITAI_PART_MEASURE)
            return FAIL(error, JITAI_ERROR_USAGE, "there is no role numbered %u.", part->role);
        valid &= is_valid_utf8(text_of_part(part)) && is_valid_utf8(text_of(part->column));
    }
    const JitaiField *fields = row->fields;
    for (size_t i = 0; i < row->field_count; i++) {
        valid &= is_valid_utf8(text_of(fields[i].name)) && is_valid_utf8(text_of(fields[i].value));
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (!g_strcmp0(fields[earlier].name, fields[i].name))
                return FAIL(error, JITAI_ERROR_INPUT,
                            "document %s has two fields called \"%s\". Rename one.", row->name,
                            fields[i].name ? fields[i].name : "");
        }
    }
    return valid ||
           FAIL(error, JITAI_ERROR_INPUT, "document %s is not UTF-8. Convert it.", row->name);
}

static void write_row(GString *block, const AddedRow *row)
{
    bytes_put_text(block, text_of(row->name));
    bytes_put_number(block, row->part_count);
    for (unsigned role = 0; role < PART_ROLE_COUNT; role++) {
        for (size_t i = 0; i < row->part_count; i++) {
            if (row->parts[i].role != role)
                continue;
            bytes_put_number(block, role);
            bytes_put_text(block, text_of(row->parts[i].column));
            bytes_put_text(block, text_of_part(&row->parts[i]));
        }
    }
    bytes_put_number(block, row->field_count);
    for (size_t i = 0; i < row->field_count; i++) {
        bytes_put_text(block, text_of(row->fields[i].name));
        bytes_put_text(block, text_of(row->fields[i].value));
    }
}

bool added_append(AddedDocuments *added, AddedRow row, JitaiError **error)
{
    char number[sizeof "18446744073709551615"];
    if (!row.name) {
        g_snprintf(number, sizeof number, "%" PRIu64, added->count + 1);
        row.name = number;
    }
    if (!check_row(&row, error) || (added->block->len >= BLOCK_BYTES && !write_block(added, error)))
        return false;
    GString *block = added->block;
    size_t begin = block->len;
    write_row(block, &row);
    added->hash = hash_join(added->hash, hash_text((Text){block->str + begin, block->len - begin}));
    added->count++;
    return true;
}

static bool read_block(Text block, CorpusReading *reading, JitaiError **error)
{
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_auto(PartedText) text = parted_text_create();
    for (ByteReader reader = {block}; reader.rest.size;) {
        Text name = bytes_get_text(&reader);
        parted_text_clear(&text);
        for (uint64_t left = bytes_get_number(&reader); left; left--) {
            PartRole role = bytes_get_below(&reader, PART_ROLE_COUNT);
            Text column = bytes_get_text(&reader);
            parted_text_add(&text, role, column, bytes_get_text(&reader));
        }
        Document document = parted_text_document(&text);
        g_array_set_size(fields, 0);
        for (uint64_t left = bytes_get_number(&reader); left; left--) {
            Field field = {bytes_get_text(&reader)};
            field.value = bytes_get_text(&reader);
            if (!field.value.size)
                continue;
            g_array_append_val(fields, field);
            if (reading->source.id_column &&
                text_equal(field.name, text_of(reading->source.id_column)))
                document.report = hash_text(field.value);
        }
        document.name = name;
        document.fields = (const Field *)fields->data;
        document.field_count = fields->len;
        if (!reading_emit(reading, document, error))
            return false;
    }
    reading->bytes_done += block.size;
    return true;
}

static bool read_blocks(const AddedDocuments *added, CorpusReading *reading, JitaiError **error)
{
    off_t position = 0;
    for (guint i = 0; i < added->block_sizes->len; i++) {
        size_t size = g_array_index(added->block_sizes, size_t, i);
        g_autofree char *block = g_malloc(size);
        if (pread(added->descriptor, block, size, position) != (ssize_t)size)
            return FAIL_AT(error, JITAI_ERROR_FILE, g_get_tmp_dir(), 0,
                           "can't read a temporary file back. Set TMPDIR to another folder.");
        if (!read_block((Text){block, size}, reading, error))
            return false;
        position += (off_t)size;
    }
    return read_block(text_of_buffer(added->block), reading, error);
}

bool added_read(const AddedDocuments *added, CorpusReading *reading, JitaiError **error)
{
    if (!reading_begin_source(reading, SOURCE_ADDED, added->hash))
        return true;
    reading->source.id_column = reading->options->id_column;
    return reading_end_source(reading, read_blocks(added, reading, error));
}
