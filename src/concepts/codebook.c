/* Reads and writes the lines of a codebook. */
#include "concepts/codebook.h"

#include "base/characters.h"
#include "base/cut.h"
#include "concepts/rules.h"

static const struct {
    Text english;
    Text japanese;
    const char *example;
} VERBS[EDIT_KIND_COUNT] = {
    [EDIT_MERGE] = {TEXT_CELL("merge"), TEXT_CELL("統合"),
                    "ポンプの故障 = ポンプの不良, ポンプが止まる"},
    [EDIT_SPLIT] = {TEXT_CELL("split"), TEXT_CELL("分割"),
                    "split リレーの故障 = ポンプのリレー不良"},
    [EDIT_DROP] = {TEXT_CELL("drop"), TEXT_CELL("削除"), "drop 作業する"},
    [EDIT_MOVE] = {TEXT_CELL("move"), TEXT_CELL("移動"), "move ポンプの故障 = R12, R15"},
    [EDIT_SAME] = {TEXT_CELL("same"), TEXT_CELL("同義"), "same 可搬式作業台 = 立ち馬"},
    [EDIT_IGNORE] = {TEXT_CELL("ignore"), TEXT_CELL("無視"), "ignore 調査中"},
    [EDIT_APART] = {TEXT_CELL("apart"), TEXT_CELL("区別"), "apart 転倒する, 転落する"},
};

static const gunichar SEPARATORS[] = U"=＝,，、;\t→";
static const Text NO_NAME = TEXT_CELL("-");

static bool takes_name(EditKind kind)
{
    return kind != EDIT_DROP && kind != EDIT_IGNORE && kind != EDIT_APART;
}

typedef struct {
    Codebook *codebook;
    const char *path;
    uint64_t line;
    Text scope;
    GArray *cells;
} CodebookReader;

/* Reads one cell, in which "" within quotes is a quote, and the separator after it. */
static Text take_cell(Text *rest, Arena *arena)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    bool quoted = false;
    size_t at = 0;
    while (at < rest->size) {
        size_t begin = at;
        gunichar character = char_take(*rest, &at);
        bool arrow = !quoted && character == '-' && char_at(*rest, at) == '>';
        at += arrow;
        if (arrow || (!quoted && char_in(character, SEPARATORS)))
            break;
        bool doubled = character == '"' && quoted && char_at(*rest, at) == '"';
        if (character == '"' && !doubled)
            quoted = !quoted;
        else
            text_append(cell, text_slice(*rest, begin, at));
        at += doubled;
    }
    *rest = text_slice(*rest, at, rest->size);
    return arena_copy(arena, trim_blanks(text_of_buffer(cell)));
}

/* A verb is a line's first word, with a space after it. */
static void take_verb(Text *line, EditKind *kind)
{
    for (EditKind each = 0; each < EDIT_KIND_COUNT; each++) {
        Text verb = text_starts_with(*line, VERBS[each].english) ? VERBS[each].english
                                                                 : VERBS[each].japanese;
        if (!text_starts_with(*line, verb))
            continue;
        size_t next = skip_blanks(*line, verb.size);
        if (next > verb.size && !char_in(char_at(*line, next), SEPARATORS)) {
            *line = text_slice(*line, next, line->size);
            *kind = each;
            return;
        }
    }
}

static bool read_edit(CodebookReader *reader, EditKind kind, Text line, JitaiError **error)
{
    Arena *arena = &reader->codebook->arena;
    g_array_set_size(reader->cells, 0);
    while (line.size) {
        Text cell = take_cell(&line, arena);
        if (cell.size)
            g_array_append_val(reader->cells, cell);
    }
    uint32_t count = reader->cells->len;
    if (count < (kind == EDIT_SPLIT || kind == EDIT_DROP || kind == EDIT_IGNORE ? 1U : 2U))
        return !reader->path ||
               FAIL_AT(error, JITAI_ERROR_INPUT, reader->path, reader->line,
                       "this line lacks a part. Write it as in %s, or start it with # to skip it.",
                       VERBS[kind].example);
    Text *cells = memcpy(ARENA_NEW(arena, Text, count), reader->cells->data, count * sizeof(Text));
    bool named = takes_name(kind) && count > 1;
    Edit edit = {kind, reader->scope, takes_name(kind) ? cells[0] : TEXT(""), cells + named,
                 count - named};
    if (kind == EDIT_MOVE && text_equal(edit.name, NO_NAME))
        edit.name = TEXT("");
    codebook_add(reader->codebook, &edit);
    return true;
}

/* A comment starts at a # that begins the line, or that follows a space outside quotes. */
static Text without_comment(Text line)
{
    bool quoted = false, after_blank = true;
    for (size_t at = 0; at < line.size;) {
        size_t begin = at;
        gunichar character = char_take(line, &at);
        if (char_narrow(character) == '#' && after_blank && !quoted)
            return trim_blanks(text_slice(line, 0, begin));
        quoted ^= character == '"';
        after_blank = char_is_blank(character);
    }
    return trim_blanks(line);
}

static bool is_heading(Text line)
{
    return char_narrow(char_at(line, 0)) == '[' && char_narrow(char_before(line, line.size)) == ']';
}

static void read_heading(CodebookReader *reader, Text line)
{
    size_t begin = 0;
    char_take(line, &begin);
    Text scope = trim_blanks(text_slice(line, begin, char_start(line, line.size - 1)));
    reader->scope =
        text_equal(scope, TEXT("all")) ? TEXT("") : arena_copy(&reader->codebook->arena, scope);
}

/* `kind` is that of a line without a verb. Only a codebook, of merges, has verbs and headings. */
static bool read_file(Codebook *codebook, CodebookFile file, EditKind kind, JitaiError **error)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Text));
    g_autofree char *valid =
        g_utf8_make_valid(file.text.size ? file.text.data : "", (gssize)file.text.size);
    CodebookReader reader = {codebook, file.path, 1, TEXT(""), cells};
    for (Text rest = text_of(valid); rest.size; reader.line++) {
        Text line = without_comment(text_cut(&rest, '\n'));
        EditKind verb = kind;
        if (kind == EDIT_MERGE && is_heading(line)) {
            read_heading(&reader, line);
            continue;
        }
        if (kind == EDIT_MERGE)
            take_verb(&line, &verb);
        if (line.size && !read_edit(&reader, verb, line, error))
            return false;
    }
    return true;
}

Codebook *codebook_read(CodebookFile codebook, CodebookFile synonyms, CodebookFile ignore,
                        JitaiError **error)
{
    g_autoptr(Codebook) book = g_new(Codebook, 1);
    *book = (Codebook){.rules = g_ptr_array_new(),
                       .rewrites = g_ptr_array_new(),
                       .places = MAP_OF(CodebookRule *),
                       .names = MAP_OF(uint64_t),
                       .moved = MAP_OF(bool)};
    if (!read_file(book, synonyms, EDIT_SAME, error) ||
        !read_file(book, ignore, EDIT_IGNORE, error) ||
        !read_file(book, codebook, EDIT_MERGE, error))
        return NULL;
    codebook_finish(book);
    return g_steal_pointer(&book);
}

void codebook_free(Codebook *codebook)
{
    if (!codebook)
        return;
    g_ptr_array_unref(codebook->rules);
    g_ptr_array_unref(codebook->rewrites);
    map_free(&codebook->places);
    map_free(&codebook->names);
    map_free(&codebook->moved);
    arena_free(&codebook->arena);
    g_free(codebook);
}

static bool needs_quotes(Text cell)
{
    for (size_t at = 0; at < cell.size;) {
        gunichar character = char_take(cell, &at);
        if (char_in(character, SEPARATORS) || char_in(char_narrow(character), U"\"#[>") ||
            char_is_blank(character))
            return true;
    }
    return false;
}

/* A line break would end the line, and wordings are compared without their spaces. */
static void append_on_one_line(GString *out, Text text, bool doubles_quotes)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '"' && doubles_quotes)
            g_string_append_c(out, '"');
        g_string_append_c(out, text.data[i] == '\n' ? ' ' : text.data[i]);
    }
}

static void append_cell(GString *out, const char *before, Text cell)
{
    const char *quote = needs_quotes(cell) ? "\"" : "";
    g_string_append_printf(out, "%s%s", before, quote);
    append_on_one_line(out, cell, true);
    g_string_append(out, quote);
}

void codebook_append_line(GString *text, const Edit *edit)
{
    if (edit->kind != EDIT_MERGE)
        g_string_append_printf(text, "%.*s ", TEXT_ARGS(VERBS[edit->kind].english));
    if (takes_name(edit->kind))
        append_cell(text, "", edit->name.size ? edit->name : NO_NAME);
    for (uint32_t i = 0; i < edit->item_count; i++)
        append_cell(text, i ? ", " : takes_name(edit->kind) ? " = " : "", edit->items[i]);
}

void codebook_append_heading(GString *text, Text scope)
{
    g_autoptr(GString) heading = g_string_new("[");
    append_on_one_line(heading, scope.size ? scope : TEXT("all"), false);
    g_string_append_c(heading, ']');
    Text last = TEXT("[all]");
    for (Text rest = text_of_buffer(text); rest.size;) {
        Text line = without_comment(text_cut(&rest, '\n'));
        last = is_heading(line) ? line : last;
    }
    bool same = text_equal(last, text_of_buffer(heading));
    if (text->len && text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
    if (!same)
        g_string_append_printf(text, "%s%s\n", text->len ? "\n" : "", heading->str);
}

void codebook_append(GString *text, const Edit *edit)
{
    codebook_append_heading(text, edit->scope);
    codebook_append_line(text, edit);
    g_string_append_c(text, '\n');
}
