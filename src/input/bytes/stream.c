/* One file as UTF-8 text, whatever its compression and encoding. */
#include "input/bytes/stream.h"

#include "base/characters.h"
#include "base/cut.h"
#include "input/bounds.h"
#include "input/bytes/encoding.h"

enum {
    DETECTION_BYTES = 16 << 10,
};

struct Stream {
    InputFile *file;
    bool owns_file;
    char *encoding;
    Decoder *decoder;   /* NULL while all has been ASCII, which tells nothing */
    GString *undecided; /* bytes that wait for the decoder */
    GString *text;
    size_t taken; /* of `text` */
    uint64_t line;
    bool after_return; /* the text so far ends in a CR, so an LF may follow */
    bool ended;
    bool damaged;
    bool keeps_damage;
};

static Text unread(const Stream *stream)
{
    return text_slice(text_of_buffer(stream->text), stream->taken, stream->text->len);
}

/* Turns CRLF and CR into LF, from `begin` on. */
static void unify_line_ends(Stream *stream, size_t begin)
{
    GString *text = stream->text;
    size_t size = begin;
    for (Text rest = text_slice(text_of_buffer(text), begin, text->len); rest.size;) {
        if (stream->after_return && rest.data[0] == '\n')
            rest = text_slice(rest, 1, rest.size);
        size_t before = rest.size;
        Text run = text_cut(&rest, '\r');
        memmove(text->str + size, run.data, run.size);
        size += run.size;
        stream->after_return = run.size < before;
        if (stream->after_return)
            text->str[size++] = '\n';
    }
    g_string_truncate(text, size);
}

static bool detect_encoding(Stream *stream, JitaiError **error)
{
    Text bytes = text_of_buffer(stream->undecided);
    size_t ascii = 0;
    while (ascii < bytes.size && is_plain_ascii(text_slice(bytes, ascii, ascii + 1)))
        ascii++;
    /* Whole units of UTF-16 and UTF-32 stay whole. */
    size_t begin = ascii > DETECTION_BYTES / 2 ? ascii / 4 * 4 : 0;
    Detected detected = encoding_detect(text_slice(bytes, begin, bytes.size));
    if (!detected.name && !detected.guess)
        return FAIL_AT(error, JITAI_ERROR_INPUT, stream_name(stream), 0, STREAM_BINARY);
    if (!detected.name)
        return FAIL_AT(error, JITAI_ERROR_INPUT, stream_name(stream),
                       stream->line + count_lines(unread(stream)) +
                           count_lines(text_slice(bytes, 0, ascii)) + 1,
                       "can't tell the encoding. Name it with --encoding, or save it as UTF-8.");
    stream->encoding = g_strdup(detected.name);
    stream->decoder = decoder_create(detected.name);
    return true;
}

static bool decode(Stream *stream, Text bytes, JitaiError **error)
{
    if (!stream->decoder && !stream->undecided->len && is_plain_ascii(bytes)) {
        text_append(stream->text, bytes);
        return true;
    }
    if (!stream->decoder) {
        /* One more block makes sure of a full sample after the first telling byte. */
        bool enough = stream->undecided->len || stream->ended;
        text_append(stream->undecided, bytes);
        if (!enough)
            return true;
        if (!detect_encoding(stream, error))
            return false;
        bytes = text_of_buffer(stream->undecided);
    }
    stream->damaged |= !decoder_append(stream->decoder, bytes, stream->ended, stream->text);
    return true;
}

/* Adds the next block of the file to the unread text. */
static bool fill(Stream *stream, JitaiError **error)
{
    g_string_erase(stream->text, 0, (gssize)stream->taken);
    stream->taken = 0;
    size_t begin = stream->text->len;
    Text bytes = TEXT("");
    ReadStatus status = file_read(stream->file, &bytes, error);
    stream->ended = status == READ_END;
    if (status == READ_FAILED || !decode(stream, bytes, error))
        return false;
    unify_line_ends(stream, begin);
    return true;
}

Stream *stream_open_file(InputFile *file, const char *encoding, JitaiError **error)
{
    if (encoding && !encoding_check(encoding, error))
        return NULL;
    if (file_is_archive(file)) {
        error_set(error, JITAI_ERROR_INPUT, file_name(file), 0,
                  "is a workbook or an archive, where text is needed. Save it as text or CSV.");
        return NULL;
    }
    g_autoptr(Stream) stream = g_new0(Stream, 1);
    stream->file = file;
    stream->encoding = g_strdup(encoding);
    stream->decoder = encoding ? decoder_create(encoding) : NULL;
    stream->undecided = g_string_new("");
    stream->text = g_string_new("");
    while (!stream->ended && stream->text->len < STREAM_PEEK_BYTES + sizeof "\uFEFF") {
        if (!fill(stream, error))
            return NULL;
    }
    if (text_starts_with(unread(stream), TEXT("\uFEFF")))
        stream->taken = strlen("\uFEFF");
    return g_steal_pointer(&stream);
}

Stream *stream_open(const char *path, const char *encoding, JitaiError **error)
{
    InputFile *file = file_open(path, error);
    Stream *stream = file ? stream_open_file(file, encoding, error) : NULL;
    if (stream)
        stream->owns_file = true;
    else
        file_close(file);
    return stream;
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    if (stream->owns_file)
        file_close(stream->file);
    g_clear_pointer(&stream->decoder, decoder_destroy);
    g_string_free(stream->undecided, TRUE);
    g_string_free(stream->text, TRUE);
    g_free(stream->encoding);
    g_free(stream);
}

Text stream_peek(Stream *stream)
{
    Text text = unread(stream);
    return text_slice(text, 0, MIN(text.size, STREAM_PEEK_BYTES));
}

void stream_keep_damage(Stream *stream)
{
    stream->keeps_damage = true;
}

bool stream_check(const Stream *stream, Text text, uint64_t line, JitaiError **error)
{
    const char *damage =
        stream->damaged && text.size ? memchr(text.data, STREAM_DAMAGE, text.size) : NULL;
    return !damage ||
           FAIL_AT(error, JITAI_ERROR_INPUT, stream_name(stream),
                   line + count_lines((Text){text.data, (size_t)(damage - text.data)}),
                   "has bytes that are not %s. If it is in another encoding, name that with "
                   "--encoding.",
                   stream->encoding);
}

ReadStatus stream_read_line(Stream *stream, Text *line, JitaiError **error)
{
    const char *newline;
    size_t searched = 0;
    Text text = unread(stream);
    while (!(newline = memchr(text.data + searched, '\n', text.size - searched)) &&
           !stream->ended && text.size <= LIMIT_RECORD_BYTES) {
        searched = text.size;
        if (!fill(stream, error))
            return READ_FAILED;
        text = unread(stream);
    }
    if (!text.size)
        return READ_END;
    *line = text_slice(text, 0, newline ? (size_t)(newline - text.data) : text.size);
    stream->taken += line->size + (newline != NULL);
    stream->line++;
    if (line->size > LIMIT_RECORD_BYTES)
        return FAIL_AT(error, JITAI_ERROR_LIMIT, stream_name(stream), stream->line,
                       "the line is over %d MB, which is the limit. Break it into shorter ones.",
                       LIMIT_RECORD_MEGABYTES);
    return stream->keeps_damage || stream_check(stream, *line, stream->line, error) ? READ_OK
                                                                                    : READ_FAILED;
}

ReadStatus stream_read(Stream *stream, Text *text, JitaiError **error)
{
    while (!unread(stream).size && !stream->ended) {
        if (!fill(stream, error))
            return READ_FAILED;
    }
    *text = unread(stream);
    stream->taken += text->size;
    if (!stream->keeps_damage && !stream_check(stream, *text, stream->line + 1, error))
        return READ_FAILED;
    stream->line += count_lines(*text);
    return text->size ? READ_OK : READ_END;
}

InputFile *stream_file(const Stream *stream)
{
    return stream->file;
}

const char *stream_name(const Stream *stream)
{
    return file_name(stream->file);
}

uint64_t stream_line(const Stream *stream)
{
    return stream->line;
}
