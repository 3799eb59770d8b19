/* Cuts a file of trees into sentences, has its format parse each, and checks the result. */
#include "base/cut.h"
#include "input/trees/formats.h"

enum {
    LONGEST_SENTENCE = 128 << 20, /* bytes of lines: the tags of a 1 MB sentence take some 30 MB */
};

struct TreeReader {
    Stream *stream;
    TreeFormat format;
    uint64_t *skipped;
    GString *lines;
    TreeSentence sentence;
};

bool take_integer(Text *text, int32_t *number)
{
    size_t sign = text_starts_with(*text, TEXT("-"));
    size_t end = sign;
    *number = 0;
    for (; end < text->size && end < 9 && g_ascii_isdigit(text->data[end]); end++)
        *number = *number * 10 + (text->data[end] - '0');
    *number = sign ? -*number : *number;
    *text = text_slice(*text, end, text->size);
    return end > sign;
}

bool find_item(Text items, char separator, Text key, Text *value)
{
    while (items.size) {
        Text item = text_cut(&items, separator);
        if (text_starts_with(item, key)) {
            *value = text_slice(item, key.size, item.size);
            return true;
        }
    }
    return false;
}

bool append_percent_decoded(GString *out, Text encoded)
{
    g_autoptr(GBytes) bytes = g_uri_unescape_bytes(encoded.data, (gssize)encoded.size, NULL, NULL);
    if (!bytes)
        return false;
    Text decoded = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    for (Text rest = decoded; rest.size;) {
        Text part = text_cut(&rest, '\0');
        if (!g_utf8_validate_len(part.data, part.size, NULL))
            return false;
    }
    text_append(out, decoded);
    return true;
}

bool measure_depths(const int32_t *heads, uint32_t count, uint32_t *depths)
{
    for (uint32_t i = 0; i < count; i++)
        depths[i] = heads[i] < 0 ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t steps = 0;
        uint32_t known = i;
        for (; depths[known] == UINT32_MAX; known = (uint32_t)heads[known]) {
            if (++steps > count)
                return false;
        }
        for (uint32_t node = i; steps; node = (uint32_t)heads[node])
            depths[node] = depths[known] + steps--;
    }
    return true;
}

TreeReader *tree_reader_create(Stream *stream, TreeFormat format, uint64_t *skipped)
{
    TreeReader *reader = g_new0(TreeReader, 1);
    *reader = (TreeReader){stream, format, NULL, g_string_new("")};
    reader->skipped = skipped;
    reader->sentence.text = g_string_new("");
    reader->sentence.document = g_string_new("");
    reader->sentence.bunsetsu = g_array_new(FALSE, FALSE, sizeof(GivenBunsetsu));
    return reader;
}

void tree_reader_destroy(TreeReader *reader)
{
    g_string_free(reader->lines, TRUE);
    g_string_free(reader->sentence.text, TRUE);
    g_string_free(reader->sentence.document, TRUE);
    g_array_unref(reader->sentence.bunsetsu);
    g_free(reader);
}

static Text without_trailing_blanks(Text line)
{
    while (line.size && g_ascii_isspace(line.data[line.size - 1]))
        line.size--;
    return line;
}

static ReadStatus gather_lines(TreeReader *reader, JitaiError **error)
{
    Text ending = reader->format == TREE_FORMAT_CONLLU ? TEXT("") : TEXT("EOS");
    g_string_truncate(reader->lines, 0);
    reader->sentence.line = stream_line(reader->stream) + 1;
    Text line;
    ReadStatus status;
    while ((status = stream_read_line(reader->stream, &line, error)) == READ_OK) {
        Text bare = without_trailing_blanks(line);
        if (text_equal(bare, ending))
            return READ_OK;
        if (!bare.size && !reader->lines->len) {
            reader->sentence.line++;
            continue;
        }
        if (reader->lines->len + line.size > LONGEST_SENTENCE) {
            error_set(error, JITAI_ERROR_LIMIT, stream_name(reader->stream), reader->sentence.line,
                      "a sentence's lines take more than %d MB. Is its end marked?",
                      LONGEST_SENTENCE >> 20);
            return READ_FAILED;
        }
        text_append(reader->lines, bare.size ? line : bare);
        g_string_append_c(reader->lines, '\n');
    }
    return status == READ_END && reader->lines->len ? READ_OK : status;
}

static const char *check_tree(GivenTree tree)
{
    g_autofree int32_t *heads = g_new(int32_t, tree.bunsetsu_count);
    g_autofree uint32_t *depths = g_new(uint32_t, tree.bunsetsu_count);
    for (uint32_t i = 0; i < tree.bunsetsu_count; i++) {
        size_t end = i + 1 < tree.bunsetsu_count ? tree.bunsetsu[i + 1].begin : tree.text.size;
        heads[i] = tree.bunsetsu[i].head;
        if (tree.bunsetsu[i].begin >= end)
            return N_("a bunsetsu of this sentence has no word");
        if (heads[i] < -1 || heads[i] >= (int32_t)tree.bunsetsu_count)
            return N_("a bunsetsu depends on one that this sentence does not have");
    }
    return measure_depths(heads, tree.bunsetsu_count, depths)
               ? NULL
               : N_("the heads of this sentence go round in a circle");
}

static const char *parse_sentence(TreeReader *reader, uint64_t *line)
{
    TreeSentence *sentence = &reader->sentence;
    g_string_truncate(sentence->text, 0);
    g_array_set_size(sentence->bunsetsu, 0);
    sentence->fragment = false;
    Text lines = text_of_buffer(reader->lines);
    const char *fault = reader->format == TREE_FORMAT_CONLLU ? parse_conllu(lines, sentence, line)
                        : reader->format == TREE_FORMAT_KNP  ? parse_knp(lines, sentence, line)
                                                             : parse_cabocha(lines, sentence, line);
    if (fault)
        return fault;
    *line = 0;
    return sentence->text->len ? check_tree(tree_of_sentence(sentence)) : NULL;
}

ReadStatus tree_reader_next(TreeReader *reader, const TreeSentence **sentence, JitaiError **error)
{
    /* A document's mark outlasts an empty or skipped sentence. */
    reader->sentence.opens_document = false;
    *sentence = &reader->sentence;
    ReadStatus status;
    while ((status = gather_lines(reader, error)) == READ_OK) {
        uint64_t line = 0;
        const char *fault = parse_sentence(reader, &line);
        if (!fault && reader->sentence.text->len)
            break;
        if (fault && !reader->skipped) {
            error_set(
                error, JITAI_ERROR_INPUT, stream_name(reader->stream), reader->sentence.line + line,
                "%s. Mend it, or pass over such sentences with --skip-bad.", translate(fault));
            return READ_FAILED;
        }
        if (fault)
            ++*reader->skipped;
    }
    return status;
}
