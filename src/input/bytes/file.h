/* The bytes of one file, unpacked, which can be read more than once. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef enum {
    READ_FAILED,
    READ_END,
    READ_OK,
} ReadStatus;

typedef struct InputFile InputFile;

/* `path` may be "-". What can be read only once, such as a pipe, is copied to a temporary file. */
InputFile *file_open(const char *path, JitaiError **error);
/* The same under another name, unless that is NULL. */
InputFile *file_open_as(const char *path, const char *alias, JitaiError **error);
void file_close(InputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputFile, file_close)

const char *file_name(const InputFile *file);

/* How many bytes of the file on disk have been read, and how many there are. A member answers for
 * its archive. */
uint64_t file_position(const InputFile *file);
uint64_t file_size(const InputFile *file);

bool file_rewind(InputFile *file, JitaiError **error);

/* The next bytes of the file, or of an archive's current member, valid until the next call. */
ReadStatus file_read(InputFile *file, Text *bytes, JitaiError **error);

/* Hashes all that file_read gives, and rewinds. */
bool file_hash(InputFile *file, uint64_t *hash, JitaiError **error);

/* All that file_read gives, for a format that can't be streamed. */
GBytes *file_load(InputFile *file, JitaiError **error);

/* Looks at the bytes as they are stored, not as they unpack. */
bool file_starts_with(const InputFile *file, Text signature);

/* A zip or a tar, whose members are read in turn. */
bool file_is_archive(const InputFile *file);

/* Moves to the next member that is a regular file. Its name lasts until the next call. */
ReadStatus file_next_member(InputFile *archive, const char **name, JitaiError **error);

/* Moves to the member of a zip with that name. READ_END if there is none, or this is no zip. */
ReadStatus file_find_member(InputFile *archive, const char *name, JitaiError **error);

/* Counts bytes toward the limit on how far a file may expand. */
bool file_count_expansion(InputFile *file, uint64_t size, JitaiError **error);

/* The current member as a file of its own, named archive.zip/member.csv. Close it first. */
InputFile *file_open_member(InputFile *archive, JitaiError **error);

/* Where a member was copied to, and what it takes up of the outermost file. */
typedef struct {
    uint64_t offset, size;
    uint64_t span_begin, span_end;
} MemberCopy;

/* The same in two steps, so that one pass can lay many members side by side in a temporary file. */
bool file_copy_member(InputFile *archive, int descriptor, MemberCopy *copy, JitaiError **error);
InputFile *file_open_copy(InputFile *archive, const char *member, int descriptor, MemberCopy copy,
                          JitaiError **error);

/* Fails if `output` is the file `input`, under whatever name. `input` may be "-". */
bool file_spare(const char *input, const char *output, JitaiError **error);

/* The same for a list that ends in NULL, or is NULL. */
bool files_spare(const char *const *inputs, const char *output, JitaiError **error);
