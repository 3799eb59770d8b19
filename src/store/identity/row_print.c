/* Takes the prints of rows, as they are read or as they are stored. */
#include "store/identity/row_print.h"

#include "base/hash.h"
#include "records/stored_text.h"

enum {
    STOCK_ANSWER_BYTES = 36,
    TELLING_BYTES = 60,
    SHINGLE_BYTES = 9, /* three Japanese characters */
};

static Text trimmed(Text text)
{
    size_t begin = 0, end = text.size;
    while (begin < end && g_ascii_isspace(text.data[begin]))
        begin++;
    while (begin < end && g_ascii_isspace(text.data[end - 1]))
        end--;
    return text_slice(text, begin, end);
}

/* One-permutation MinHash, of which a byte is kept for each bin; 0 marks an empty bin. */
static void draw_sketch(Text text, uint8_t sketch[SKETCH_BYTES])
{
    uint64_t least[SKETCH_BYTES];
    memset(least, 0xff, sizeof least);
    for (size_t at = 0; at + SHINGLE_BYTES <= text.size; at++) {
        if (!starts_character(text.data[at]))
            continue;
        uint64_t hash = hash_text((Text){text.data + at, SHINGLE_BYTES});
        least[hash % SKETCH_BYTES] = MIN(least[hash % SKETCH_BYTES], hash);
    }
    for (int i = 0; i < SKETCH_BYTES; i++)
        sketch[i] = least[i] == UINT64_MAX ? 0 : (uint8_t)(least[i] / SKETCH_BYTES % 255 + 1);
}

static void count_column(RowPrint *print, uint64_t name)
{
    print->columns |= 1U << name % 32;
    print->width++;
}

static RowPrint print_prose(const Document *document, bool sketched)
{
    RowPrint print = {.is_telling = document->text.size > TELLING_BYTES};
    for (uint32_t i = 0; i < document->part_count; i++) {
        Text cell = trimmed(part_slice(&document->parts[i], document->text));
        uint64_t hash = hash_text(cell);
        print.keys[KEY_WHOLE] += hash_join(hash, document->parts[i].role);
        count_column(&print, document->parts[i].role);
        if (i)
            continue;
        print.keys[KEY_OPENING] = hash;
        print.opening_is_long = cell.size > STOCK_ANSWER_BYTES;
        if (sketched)
            draw_sketch(cell, print.sketch);
    }
    return print;
}

static bool starts_numbering(Text id)
{
    id = text_without_end(id, TEXT("1"));
    while (text_ends_with(id, TEXT("0")))
        id.size--;
    return !id.size || !g_ascii_isdigit(id.data[id.size - 1]);
}

static void print_field(RowPrint *print, Field field, Text id_column)
{
    uint64_t name = hash_text(field.name), value = hash_text(field.value);
    print->keys[KEY_WHOLE] += hash_join(name, value);
    print->has_fields = true;
    count_column(print, name);
    if (id_column.size && text_equal(field.name, id_column)) {
        print->keys[KEY_ID] = value;
        char last = field.value.data[field.value.size - 1];
        print->id_starts = (last == '0' || last == '1') && starts_numbering(field.value);
    }
}

RowPrint row_print(const Document *document, const char *id_column)
{
    RowPrint print = print_prose(document, id_column);
    for (uint32_t i = 0; i < document->field_count; i++) {
        if (document->fields[i].value.size)
            print_field(&print, document->fields[i], text_of(id_column));
    }
    return print;
}

bool row_prints_alike(const RowPrint *a, const RowPrint *b)
{
    if (!a->keys[KEY_OPENING] || !b->keys[KEY_OPENING] ||
        a->keys[KEY_OPENING] == b->keys[KEY_OPENING])
        return true;
    int filled = 0, equal = 0;
    for (int i = 0; i < SKETCH_BYTES; i++) {
        filled += a->sketch[i] || b->sketch[i];
        equal += a->sketch[i] && a->sketch[i] == b->sketch[i];
    }
    return equal && 2 * equal >= filled;
}

static void print_texts(Database *database, uint32_t first, uint32_t end, bool sketched,
                        GArray *prints)
{
    g_auto(Statement) blocks = statement_prepare(
        database, "SELECT data FROM blocks WHERE first_document >= ? AND first_document < ?");
    g_auto(Statement) rows =
        statement_prepare(database, "SELECT source FROM documents WHERE id >= ?");
    BIND(&blocks, INTEGER(first), INTEGER(end));
    BIND(&rows, INTEGER(first));
    for (g_auto(Arena) arena = {0}; statement_step(&blocks); arena_reset(&arena)) {
        Text plain;
        StoredTexts texts;
        if (!block_decompress(column_text(&blocks, 0), &arena, &plain) ||
            !stored_texts_read(plain, &arena, &texts))
            return;
        for (uint32_t i = 0; i < texts.count && statement_step(&rows); i++) {
            StoredPrint row = {print_prose(&texts.documents[i], sketched),
                               (uint32_t)column_integer(&rows, 0)};
            g_array_append_val(prints, row);
        }
    }
}

GArray *stored_prints(Database *database, uint32_t first, uint32_t end, const char *id_column)
{
    GArray *prints = g_array_new(FALSE, FALSE, sizeof(StoredPrint));
    print_texts(database, first, end, id_column, prints);
    if (prints->len != end - first)
        database_fail_damaged(database);
    g_auto(Statement) select = statement_prepare(
        database, "SELECT document, fields.name, value, coalesce(id_column, ?) FROM fields "
                  "CROSS JOIN cells ON field = fields.id CROSS JOIN documents ON documents.id = "
                  "document CROSS JOIN sources ON sources.id = source "
                  "WHERE document >= ? AND document < ? AND value != ''");
    for (BIND(&select, STRING(text_of(id_column)), INTEGER(first), INTEGER(end));
         statement_step(&select);)
        print_field(&g_array_index(prints, StoredPrint, column_integer(&select, 0) - first).print,
                    (Field){column_text(&select, 1), column_text(&select, 2)},
                    column_text(&select, 3));
    return prints;
}
