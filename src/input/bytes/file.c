/* The bytes of one file, unpacked, which can be read more than once. */
#include "input/bytes/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>
#include <zlib.h>

#include "input/bounds.h"
#include "input/bytes/encoding.h"
#include "input/bytes/temporary.h"
#include "input/document.h"

enum {
    BLOCK_BYTES = 64 << 10,
    KEPT_UNPACKED_BYTES = 32 << 20, /* of the packed file */
};

struct InputFile {
    char *name;
    int descriptor;
    uint64_t origin; /* where its bytes begin there */
    uint64_t size;
    uint64_t position;
    struct archive *archive;
    uint64_t span_begin, span_end; /* what it takes up of the outermost file */
    int format;
    char *member;        /* the current member's name */
    bool member_waiting; /* its header was read to tell the format, and is not yet announced */
    bool empty;
    int nesting;
    InputFile *outermost; /* it answers for all that its members expand to */
    uint64_t expanded;
    char packed[BLOCK_BYTES];
    char unpacked[BLOCK_BYTES];
};

static la_ssize_t read_packed(struct archive *archive, void *pointer, const void **bytes)
{
    InputFile *file = pointer;
    size_t wanted = MIN(BLOCK_BYTES, file->size - MIN(file->size, file->position));
    ssize_t size =
        pread(file->descriptor, file->packed, wanted, (off_t)(file->origin + file->position));
    if (size < 0)
        archive_set_error(archive, errno, "%s", translate_errno(errno));
    else
        file->position += (uint64_t)size;
    *bytes = file->packed;
    return size;
}

static la_int64_t seek_packed(struct archive *archive G_GNUC_UNUSED, void *pointer,
                              la_int64_t offset, int whence)
{
    InputFile *file = pointer;
    uint64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->position : file->size;
    uint64_t position = base + (uint64_t)offset;
    if (position > INT64_MAX)
        return ARCHIVE_FATAL;
    file->position = position;
    return (la_int64_t)position;
}

static bool fail_because(const InputFile *file, const char *cause, JitaiError **error)
{
    g_autofree char *valid =
        g_strstrip(g_utf8_make_valid(cause ? cause : translate("cut short"), -1));
    return FAIL_AT(error, JITAI_ERROR_INPUT, file->name, 0,
                   "can't be unpacked (%s). If it is damaged or has a password, save it again.",
                   valid);
}

static bool fail_to_unpack(const InputFile *file, JitaiError **error)
{
    return fail_because(file, archive_error_string(file->archive), error);
}

/* libarchive does not compare gzip's checksum, so zlib goes through the file first. */
static bool check_gzip(InputFile *file, JitaiError **error)
{
    if (!file_starts_with(file, TEXT("\x1f\x8b")))
        return true;
    lseek(file->descriptor, (off_t)file->origin, SEEK_SET);
    gzFile stream = gzdopen(dup(file->descriptor), "rb");
    if (!stream)
        return fail_because(file, translate_errno(errno), error);
    int size;
    while ((size = gzread(stream, file->unpacked, BLOCK_BYTES)) > 0 &&
           file_count_expansion(file, (uint64_t)size, error))
        continue;
    if (gzclose(stream) != Z_OK || size < 0)
        return fail_because(file, size < 0 ? translate("wrong data or checksum") : NULL, error);
    return !size;
}

/* libarchive gives names in the locale's encoding, and none that the locale can't spell. */
static int read_header(InputFile *file, struct archive_entry **entry)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    int status = archive_read_next_header(file->archive, entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        const char *name = archive_entry_pathname(*entry);
        g_free(file->member);
        file->member = encoding_decode_name(name ? name : "?");
    }
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return status;
}

static ReadStatus next_regular_member(InputFile *file, JitaiError **error)
{
    for (;;) {
        struct archive_entry *entry;
        int status = read_header(file, &entry);
        if (status == ARCHIVE_EOF)
            return READ_END;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return fail_to_unpack(file, error);
        if (archive_entry_filetype(entry) == AE_IFREG)
            return READ_OK;
    }
}

static bool start_reading(InputFile *file, JitaiError **error)
{
    archive_read_free(file->archive);
    file->position = 0;
    struct archive *archive = file->archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    archive_read_set_read_callback(archive, read_packed);
    archive_read_set_seek_callback(archive, seek_packed);
    archive_read_set_callback_data(archive, file);
    if (archive_read_open1(archive) != ARCHIVE_OK)
        return fail_to_unpack(file, error);
    ReadStatus status = next_regular_member(file, error);
    file->format = archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK;
    file->member_waiting = status == READ_OK;
    file->empty = status == READ_END;
    return status != READ_FAILED;
}

bool file_rewind(InputFile *file, JitaiError **error)
{
    file->expanded = 0;
    return start_reading(file, error);
}

static uint64_t size_of(int descriptor)
{
    off_t size = lseek(descriptor, 0, SEEK_END);
    return (uint64_t)MAX(0, size);
}

/* Takes `descriptor` and `name` over. */
static InputFile *adopt(int descriptor, char *name, MemberCopy extent, InputFile *parent,
                        JitaiError **error)
{
    g_autoptr(InputFile) file = g_malloc(sizeof *file);
    memset(file, 0, offsetof(InputFile, packed));
    file->name = name;
    file->descriptor = descriptor;
    file->origin = extent.offset;
    file->size = extent.size;
    file->span_begin = extent.span_begin;
    file->span_end = extent.span_end;
    file->nesting = parent ? parent->nesting + 1 : 0;
    file->outermost = parent ? parent->outermost : file;
    return check_gzip(file, error) && file_rewind(file, error) ? g_steal_pointer(&file) : NULL;
}

InputFile *file_open(const char *path, JitaiError **error)
{
    return file_open_as(path, NULL, error);
}

InputFile *file_open_as(const char *path, const char *alias, JitaiError **error)
{
    bool standard = !strcmp(path, "-");
    g_autofree char *name = encoding_decode_name(alias      ? alias
                                                 : standard ? SOURCE_STANDARD_INPUT
                                                            : path);
    int descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_set(error, JITAI_ERROR_FILE, name, 0, "can't be opened: %s.", translate_errno(errno));
        return NULL;
    }
    struct stat status;
    if (standard || fstat(descriptor, &status) || !S_ISREG(status.st_mode)) {
        int pipe = descriptor;
        descriptor = temporary_copy(pipe, name, error);
        close(pipe);
    }
    if (descriptor < 0)
        return NULL;
    uint64_t size = size_of(descriptor);
    return adopt(descriptor, g_steal_pointer(&name), (MemberCopy){0, size, 0, size}, NULL, error);
}

void file_close(InputFile *file)
{
    if (!file)
        return;
    archive_read_free(file->archive);
    close(file->descriptor);
    g_free(file->member);
    g_free(file->name);
    g_free(file);
}

const char *file_name(const InputFile *file)
{
    return file->name;
}

uint64_t file_position(const InputFile *file)
{
    double share = file->position < file->size ? (double)file->position / (double)file->size : 1;
    return file->span_begin + (uint64_t)(share * (double)(file->span_end - file->span_begin));
}

uint64_t file_size(const InputFile *file)
{
    return file->outermost->span_end;
}

bool file_starts_with(const InputFile *file, Text signature)
{
    char start[16];
    ssize_t size =
        pread(file->descriptor, start, MIN(sizeof start, file->size), (off_t)file->origin);
    return text_starts_with((Text){start, (size_t)MAX(size, 0)}, signature);
}

bool file_is_archive(const InputFile *file)
{
    return file->format == ARCHIVE_FORMAT_ZIP || file->format == ARCHIVE_FORMAT_TAR;
}

static bool is_packed(const InputFile *file)
{
    return file_is_archive(file) || archive_filter_count(file->archive) > 1;
}

bool file_count_expansion(InputFile *file, uint64_t size, JitaiError **error)
{
    InputFile *outermost = file->outermost;
    outermost->expanded += size;
    if (outermost->expanded <= MAX(LIMIT_EXPANSION_FREE_BYTES, LIMIT_EXPANSION * file_size(file)))
        return true;
    return FAIL_AT(error, JITAI_ERROR_LIMIT, outermost->name, 0,
                   "expands to over %d times its size, which is the limit. If you trust it, unpack "
                   "it first.",
                   LIMIT_EXPANSION);
}

ReadStatus file_read(InputFile *file, Text *bytes, JitaiError **error)
{
    la_ssize_t size =
        file->empty ? 0 : archive_read_data(file->archive, file->unpacked, BLOCK_BYTES);
    if (size < 0)
        return fail_to_unpack(file, error);
    *bytes = (Text){file->unpacked, (size_t)size};
    if (is_packed(file) && !file_count_expansion(file, bytes->size, error))
        return READ_FAILED;
    return size ? READ_OK : READ_END;
}

GBytes *file_load(InputFile *file, JitaiError **error)
{
    g_autoptr(GString) content = g_string_new("");
    Text bytes;
    ReadStatus status;
    while ((status = file_read(file, &bytes, error)) == READ_OK) {
        text_append(content, bytes);
        if (MAX(content->len, file->size) > (size_t)LIMIT_LOADED_MEGABYTES << 20) {
            error_set(error, JITAI_ERROR_LIMIT, file->name, 0,
                      "is over %d MB, which is the limit for its format. Break it up.",
                      LIMIT_LOADED_MEGABYTES);
            return NULL;
        }
    }
    return status == READ_END ? g_string_free_to_bytes(g_steal_pointer(&content)) : NULL;
}

static void replace_content(InputFile *file, int descriptor)
{
    close(file->descriptor);
    file->descriptor = descriptor;
    file->origin = 0;
    file->size = size_of(descriptor);
}

/* Unpacking is most of the cost of reading, so where there is room the result is kept. */
bool file_hash(InputFile *file, uint64_t *hash, JitaiError **error)
{
    int copy = is_packed(file) && file->size <= KEPT_UNPACKED_BYTES ? temporary_file(NULL) : -1;
    bool copied = copy >= 0;
    XXH3_state_t *state = XXH3_createState();
    XXH3_64bits_reset(state);
    Text bytes;
    ReadStatus status;
    while ((status = file_read(file, &bytes, error)) == READ_OK) {
        XXH3_64bits_update(state, bytes.data, bytes.size);
        copied = copied && temporary_write(copy, bytes, NULL);
    }
    *hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    if (copied && status == READ_END)
        replace_content(file, copy);
    else if (copy >= 0)
        close(copy);
    return status == READ_END && file_rewind(file, error);
}

ReadStatus file_next_member(InputFile *archive, const char **name, JitaiError **error)
{
    ReadStatus status = archive->empty            ? READ_END
                        : archive->member_waiting ? READ_OK
                                                  : next_regular_member(archive, error);
    archive->member_waiting = false;
    archive->empty = status == READ_END;
    *name = archive->member;
    return status;
}

ReadStatus file_find_member(InputFile *archive, const char *name, JitaiError **error)
{
    if (archive->format != ARCHIVE_FORMAT_ZIP)
        return READ_END;
    if (!start_reading(archive, error))
        return READ_FAILED;
    const char *member;
    ReadStatus status;
    while ((status = file_next_member(archive, &member, error)) == READ_OK &&
           g_ascii_strcasecmp(member, name))
        continue;
    return status;
}

bool file_copy_member(InputFile *archive, int descriptor, MemberCopy *copy, JitaiError **error)
{
    *copy = (MemberCopy){size_of(descriptor), .span_begin = file_position(archive)};
    Text bytes;
    ReadStatus status;
    while ((status = file_read(archive, &bytes, error)) == READ_OK &&
           temporary_write(descriptor, bytes, error))
        copy->size += bytes.size;
    copy->span_end = file_position(archive);
    copy->span_begin = MIN(copy->span_begin, copy->span_end);
    return status == READ_END;
}

InputFile *file_open_copy(InputFile *archive, const char *member, int descriptor, MemberCopy copy,
                          JitaiError **error)
{
    if (archive->nesting < LIMIT_NESTING)
        return adopt(fcntl(descriptor, F_DUPFD_CLOEXEC, 0),
                     g_build_filename(archive->name, member, NULL), copy, archive, error);
    error_set(error, JITAI_ERROR_LIMIT, archive->name, 0,
              "archives are nested over %d deep, which is the limit. Unpack it first.",
              LIMIT_NESTING);
    return NULL;
}

InputFile *file_open_member(InputFile *archive, JitaiError **error)
{
    int descriptor = temporary_file(error);
    if (descriptor < 0)
        return NULL;
    MemberCopy copy;
    InputFile *member = file_copy_member(archive, descriptor, &copy, error)
                            ? file_open_copy(archive, archive->member, descriptor, copy, error)
                            : NULL;
    close(descriptor);
    return member;
}
