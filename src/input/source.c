/* Tells what a file is and gives it to that format's reader; an archive, member by member. */
#include "input/source.h"

#include "base/cut.h"
#include "input/bytes/compound.h"
#include "input/formats.h"
#include "input/office.h"
#include "input/table/column_roles.h"
#include "input/table/prose.h"
#include "input/trees/trees.h"

typedef bool (*ReadStream)(CorpusReading *reading, Stream *stream, JitaiError **error);

typedef struct {
    const char *name;
    const char *extensions[3];
    ReadStream read;
    TreeFormat trees; /* a format that is no stream of text has neither */
} InputFormat;

static const InputFormat FORMATS[] = {
    {"text", {"txt", "md"}, plain_read},
    {"csv", {"csv"}, csv_read},
    {"tsv", {"tsv", "tab"}, tsv_read},
    {"json", {"json"}, json_read},
    {"jsonl", {"jsonl", "ndjson"}, jsonl_read},
    {"html", {"html", "htm", "xhtml"}, html_read},
    {"xlsx"},
    {"xls"},
    {"docx"},
    {"pdf"},
    {"cabocha", {"cabocha"}, .trees = TREE_FORMAT_CABOCHA},
    {"knp", {"knp"}, .trees = TREE_FORMAT_KNP},
    {"conllu", {"conllu"}, .trees = TREE_FORMAT_CONLLU},
};

static const InputFormat *format_named(const char *name)
{
    for (size_t i = 0; name && i < G_N_ELEMENTS(FORMATS); i++) {
        if (!g_ascii_strcasecmp(name, FORMATS[i].name))
            return &FORMATS[i];
    }
    return NULL;
}

bool source_format_check(const char *name, JitaiError **error)
{
    if (format_named(name))
        return true;
    g_autoptr(GString) names = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", FORMATS[i].name);
    return FAIL(error, JITAI_ERROR_USAGE, "no input format is called \"%s\". Choose from %s.", name,
                names->str);
}

/* reports.CSV.gz is a csv. */
static const InputFormat *format_of_name(const char *path)
{
    static const char *const PACKED[] = {"gz", "bz2", "xz", "zst", NULL};
    g_autofree char *name = g_ascii_strdown(path, -1);
    char *dot;
    while ((dot = strrchr(name, '.')) && g_strv_contains(PACKED, dot + 1))
        *dot = '\0';
    for (size_t i = 0; dot && i < G_N_ELEMENTS(FORMATS); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(FORMATS[i].extensions); k++) {
            if (!g_strcmp0(FORMATS[i].extensions[k], dot + 1))
                return &FORMATS[i];
        }
    }
    return NULL;
}

static const InputFormat *detect_format(const JitaiCorpusOptions *options, Stream *stream)
{
    Text start = stream_peek(stream);
    TreeFormat trees = tree_format_detect(start);
    for (size_t i = 0; trees && i < G_N_ELEMENTS(FORMATS); i++) {
        if (FORMATS[i].trees == trees)
            return &FORMATS[i];
    }
    const InputFormat *by_name = format_of_name(stream_name(stream));
    if (looks_like_html(start))
        return format_named("html");
    /* Trees whose first lines are broken should get their reader's error, not pass for prose. */
    bool in_tokens = text_find(start, TEXT("\nEOS\n")) || text_find(start, TEXT("\t_\t"));
    if (by_name && (by_name->trees ? in_tokens : by_name->read != plain_read))
        return by_name;
    if (looks_like_json(start))
        return format_named("json");
    /* Excel saves "Unicode text", a table with tabs, as .txt. */
    bool may_be_table = first_named_column(options) || !(options->split_lines || options->unit);
    bool table =
        (first_named_column(options) && !by_name) || (may_be_table && looks_like_table(start));
    return format_named(table ? "csv" : "text");
}

static bool emit_tree_document(void *reading, const Document *document, JitaiError **error)
{
    return reading_emit(reading, *document, error);
}

static bool read_stream(CorpusReading *reading, InputFile *file, bool in_folder, JitaiError **error)
{
    const JitaiCorpusOptions *options = reading->options;
    JitaiError *cause = NULL;
    g_autoptr(Stream) stream = stream_open_file(file, options->encoding, &cause);
    if (!stream) {
        reading->unfit = g_str_has_suffix(cause->message, translate(STREAM_BINARY));
        return error_pass(error, cause);
    }
    const InputFormat *format =
        options->format ? format_named(options->format) : detect_format(options, stream);
    Text start = stream_peek(stream);
    if (!format->read && !format->trees)
        return FAIL_UNFIT(reading, error, file_name(file), "is no %s file.", format->name);
    if (!options->format && format->read != html_read && text_starts_with(start, TEXT("<?xml")))
        return FAIL_UNFIT(reading, error, file_name(file),
                          "is XML. To read the text of all its elements, add --input-format html.");
    if (in_folder && format->read == plain_read && !options->split_lines &&
        start.size < STREAM_PEEK_BYTES && !has_japanese(start))
        return FAIL_UNFIT(reading, error, file_name(file), "holds no Japanese.");
    if (format->read)
        return format->read(reading, stream, error);
    CorpusHandler handler = {.document = emit_tree_document, .user_data = reading};
    return trees_read(stream, format->trees, &handler,
                      options->skip_bad ? &reading->bad_records : NULL, error);
}

static bool read_single(CorpusReading *reading, InputFile *file, bool in_folder, JitaiError **error)
{
    Text start = TEXT("");
    if (file_read(file, &start, error) == READ_FAILED)
        return false;
    bool is_compound = text_starts_with(start, COMPOUND_SIGNATURE);
    bool is_pdf = text_starts_with(start, TEXT("%PDF-"));
    if (!file_rewind(file, error))
        return false;
    if (is_compound)
        return office_read_compound(reading, file, error);
    uint64_t hash;
    if (!file_hash(file, &hash, error))
        return false;
    return !reading_begin_source(reading, file_name(file), hash) ||
           reading_end_source(reading, is_pdf ? pdf_read(reading, file, error)
                                              : read_stream(reading, file, in_folder, error));
}

bool is_system_file(const char *path)
{
    for (Text rest = text_of(path); rest.size;) {
        Text name = text_cut(&rest, '/');
        bool hidden = text_starts_with(name, TEXT(".")) && !text_starts_with(TEXT(".."), name);
        if (hidden || text_starts_with(name, TEXT("~$")) || text_equal(name, TEXT("__MACOSX")))
            return true;
    }
    return false;
}

static bool read_members(CorpusReading *reading, InputFile *archive, JitaiError **error)
{
    const char *name;
    ReadStatus status;
    while ((status = file_next_member(archive, &name, error)) == READ_OK) {
        if (is_system_file(name)) {
            g_autofree char *path = g_build_filename(file_name(archive), name, NULL);
            tally_add(&reading->unfit_files, path);
            continue;
        }
        g_autoptr(InputFile) member = file_open_member(archive, error);
        if (!member || !source_read(reading, member, true, error))
            return false;
    }
    return status == READ_END;
}

static bool read_archive(CorpusReading *reading, InputFile *file, JitaiError **error)
{
    ReadStatus status = office_find_package(file, error);
    if (status == READ_OK)
        return office_read_package(reading, file, error);
    return status == READ_END && file_rewind(file, error) && read_members(reading, file, error);
}

/* Takes `cause` over, for a file that is one of many. */
static bool pass_over(CorpusReading *reading, const InputFile *file, bool begun, JitaiError *cause,
                      JitaiError **error)
{
    bool bad = cause->kind == JITAI_ERROR_INPUT || cause->kind == JITAI_ERROR_LIMIT;
    if (reading->unfit && !reading->unreadable)
        tally_add(&reading->unfit_files, file_name(file));
    else if (reading->unreadable || (bad && !begun && reading->options->skip_bad))
        observer_notice(reading->observer, "skipped %s", cause->message);
    else
        return error_pass(error, cause);
    reading->unfit = reading->unreadable = false;
    jitai_error_destroy(cause);
    return true;
}

bool source_read(CorpusReading *reading, InputFile *file, bool in_folder, JitaiError **error)
{
    JitaiError *cause = NULL;
    uint64_t documents_before = reading->document_count;
    reading->unfit = reading->unreadable = false;
    reading->file = file;
    bool read = file_is_archive(file) ? read_archive(reading, file, &cause)
                                      : read_single(reading, file, in_folder, &cause);
    reading->file = NULL;
    if (read || !in_folder)
        return read || error_pass(error, cause);
    return pass_over(reading, file, reading->document_count > documents_before, cause, error);
}
