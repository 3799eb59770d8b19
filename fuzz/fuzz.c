/* What the fuzz targets share. */
#include "fuzz.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/cut.h"
#include "base/hash.h"
#include "input/bytes/encoding.h"
#include "text/split.h"

enum {
    MODEL_HEADER_BYTES = 64,
};

unsigned fuzz_choice(Text bytes)
{
    return bytes.size ? (unsigned char)bytes.data[bytes.size - 1] : 0;
}

const char *fuzz_file(Text bytes)
{
    static int descriptor;
    static char *path;
    if (!path) {
        descriptor = memfd_create("input", 0);
        path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    }
    if (ftruncate(descriptor, (off_t)bytes.size) ||
        pwrite(descriptor, bytes.data, bytes.size, 0) != (ssize_t)bytes.size)
        g_error("can't write the input");
    return path;
}

const char *fuzz_model_file(Text bytes)
{
    if (bytes.size < MODEL_HEADER_BYTES)
        return fuzz_file(bytes);
    g_autofree char *sealed = g_memdup2(bytes.data, bytes.size);
    uint64_t checksum = GUINT64_TO_LE(hash_text(text_slice(bytes, MODEL_HEADER_BYTES, bytes.size)));
    memcpy(sealed + MODEL_HEADER_BYTES - sizeof checksum, &checksum, sizeof checksum);
    return fuzz_file((Text){sealed, bytes.size});
}

const char *fuzz_zip_file(Text bytes, const char *const *names)
{
    size_t capacity = bytes.size + (64 << 10);
    size_t size;
    g_autofree char *zip = g_malloc(capacity);
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_zip_set_compression_store(writer);
    archive_write_open_memory(writer, zip, capacity, &size);
    Text rest = bytes;
    for (size_t i = 0; names[i] && rest.size; i++) {
        Text part = text_cut(&rest, '\f');
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)part.size);
        archive_write_header(writer, entry);
        archive_write_data(writer, part.data, part.size);
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return fuzz_file((Text){zip, size});
}

GString *fuzz_text(Text bytes)
{
    GString *text = g_string_new("");
    while (bytes.size) {
        const char *end;
        g_utf8_validate_len(bytes.data, bytes.size, &end);
        size_t size = (size_t)(end - bytes.data);
        text_append(text, text_slice(bytes, 0, size + (size < bytes.size && !*end)));
        bytes = text_slice(bytes, MIN(size + 1, bytes.size), bytes.size);
    }
    return text;
}

JitaiAnalyzer *fuzz_analyzer(void)
{
    static JitaiAnalyzer *analyzer;
    JitaiError *error = NULL;
    if (!analyzer && !(analyzer = jitai_analyzer_create(&(JitaiAnalyzerOptions){0}, &error)))
        g_error("%s", error->message);
    return analyzer;
}

void fuzz_check(bool done, JitaiError **error)
{
    g_assert_true(done == !*error);
    g_clear_pointer(error, jitai_error_destroy);
}

static bool check_document(void *user_data G_GNUC_UNUSED, const Document *document,
                           JitaiError **error G_GNUC_UNUSED)
{
    g_assert_true(!document->record == !document->text.size && document->name.size);
    g_assert_true(is_valid_utf8(document->name) && is_valid_utf8(document->text));
    for (uint32_t i = 0; i < document->field_count; i++)
        g_assert_true(is_valid_utf8(document->fields[i].name) &&
                      is_valid_utf8(document->fields[i].value));
    g_auto(Arena) arena = {0};
    SentenceList list = split_sentences(document_copy(document, &arena).text, false, &arena);
    for (size_t i = 0; i < list.count; i++)
        g_assert_true(list.sentences[i].size && is_valid_utf8(list.sentences[i]));
    return true;
}

const CorpusHandler FUZZ_HANDLER = {.document = check_document};

void fuzz_read(const char *path, const char *format, unsigned choice)
{
    static const char *const COLUMNS[] = {"text", "2", NULL};
    JitaiCorpusOptions options = {.format = format,
                                  .encoding = format && !(choice & 1) ? "utf-8" : NULL,
                                  .skip_bad = choice & 2,
                                  .columns = choice & 4 ? COLUMNS + !(choice & 8) : NULL,
                                  .id_column = choice & 16 && choice & 64 ? "1" : NULL,
                                  .unit = choice & 32 && choice & 64 ? "file" : NULL,
                                  .split_lines = choice & 128};
    JitaiCorpus *corpus = jitai_corpus_create(&options, NULL);
    JitaiError *error = NULL;
    fuzz_check(jitai_corpus_add_path(corpus, path, &error) &&
                   corpus_read(corpus, &FUZZ_HANDLER, NULL, &error),
               &error);
    jitai_corpus_destroy(corpus);
}

static bool discard(void *user_data G_GNUC_UNUSED, const char *data, size_t size)
{
    hash_text((Text){data, size});
    return true;
}

const JitaiSink FUZZ_SINK = {discard};

JitaiCorpus *fuzz_corpus_of(Text text)
{
    JitaiCorpus *corpus = jitai_corpus_create(NULL, NULL);
    g_assert_true(jitai_corpus_add_document(corpus, NULL, text.data, text.size, NULL, 0, NULL));
    return corpus;
}

void fuzz_analyze(JitaiAnalyzer *analyzer, JitaiCorpus *corpus, unsigned choice)
{
    static const char *const FORMATS[] = {"tree", "jsonl", "cabocha", "conllu"};
    JitaiAnalyzeOptions options = {FORMATS[choice % 4], choice % 8 < 2, .threads = 1};
    JitaiError *error = NULL;
    fuzz_check(jitai_analyze(analyzer, corpus, &options, &FUZZ_SINK, NULL, &error), &error);
    jitai_corpus_destroy(corpus);
}
