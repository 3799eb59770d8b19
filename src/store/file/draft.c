/* A knowledge base in the making. */
#include "store/file/draft.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/builtin.h"
#include "store/file/seal.h"
#include "store/store.h"

static bool check_target(const DraftFile *draft, const char *name, JitaiError **error)
{
    struct stat old;
    if (stat(draft->path, &old))
        return true;
    if (!S_ISREG(old.st_mode))
        return FAIL_AT(error, JITAI_ERROR_FILE, name, 0,
                       "this is a folder or a device. Name a file for the knowledge base.");
    if (draft->kind == DRAFT_NEW)
        return FAIL_AT(error, JITAI_ERROR_FILE, name, 0,
                       "the file exists. Replace it with --force, or grow it with `jitai add`.");
    return !access(draft->path, W_OK) || fail_to_write(name, error);
}

/* A base that is replaced passes on its owner and permissions. */
static bool create_partial(DraftFile *draft, const char *name, JitaiError **error)
{
    draft->partial = g_strconcat(draft->path, ".jitai-partial", NULL);
    unlink(draft->partial);
    int file = open(draft->partial, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return fail_to_write(name, error);
    draft->descriptor = file;
    draft->mode = draft->lock.usual_mode;
    struct stat old;
    if (stat(draft->path, &old))
        return true;
    draft->mode = old.st_mode & 0777;
    if (fchown(file, old.st_uid, old.st_gid) && fchown(file, (uid_t)-1, old.st_gid))
        draft->mode &= ~(mode_t)S_IRWXG;
    return true;
}

void draft_restrict(DraftFile *draft, const char *path)
{
    struct stat source, own;
    if (stat(path, &source) || fstat(draft->descriptor, &own))
        source = own = (struct stat){0};
    /* Under another group, anyone may be in either class. */
    mode_t both = (source.st_mode >> 3) & source.st_mode & S_IRWXO;
    draft->mode &= S_IRWXU | (source.st_gid == own.st_gid ? source.st_mode : both << 3 | both);
}

/* Writes what an SQL tool has left in a -wal or -journal file into the old base itself. Fails while
 * such a tool is at work, since all that it wrote from then on would be lost. */
static bool settle_journals(const DraftFile *draft, const char *name, struct stat *status,
                            JitaiError **error)
{
    g_autoptr(Database) old = database_open(draft->path, name, SQLITE_OPEN_READWRITE, error);
    if (!old)
        return false;
    if (store_format(old))
        database_execute(old, "PRAGMA journal_mode = DELETE; BEGIN IMMEDIATE; ROLLBACK");
    return database_check(old, error) && (!stat(draft->path, status) || fail_to_write(name, error));
}

/* SQLite would play them into the new file. */
static void remove_journals(const DraftFile *draft)
{
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = g_strconcat(draft->path, suffixes[i], NULL);
        unlink(path);
    }
}

/* A base with tables of the user's is copied whole, which keeps any kind that SQLite has. */
static bool start_from_old(DraftFile *draft, const char *name, JitaiError **error)
{
    if (!settle_journals(draft, name, &draft->revised, error))
        return false;
    g_autoptr(Database) old = store_open(name, error);
    if (!old)
        return false;
    draft->user_objects = user_objects_find(old);
    if (draft->user_objects) {
        seal_reserve(old);
        database_format(old, "VACUUM INTO %Q", draft->partial);
    }
    return database_check(old, error);
}

static void create_tables(DraftFile *draft)
{
    Database *database = draft->database;
    database_execute(database, "PRAGMA page_size = 8192");
    seal_reserve(database);
    database_format(database,
                    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                    "PRAGMA trusted_schema = OFF; PRAGMA cache_size = -16000;"
                    "PRAGMA temp.secure_delete = OFF; PRAGMA temp.journal_mode = OFF;"
                    "PRAGMA main.secure_delete = ON;"
                    "PRAGMA application_id = %d; PRAGMA user_version = %d; BEGIN",
                    STORE_APPLICATION_ID, STORE_FORMAT);
    if (draft->user_objects)
        user_objects_isolate(draft->user_objects, database, draft->observer);
    database_format(database, "%.*s", TEXT_ARGS(builtin_schema()));
}

DraftFile *draft_begin(const char *path, DraftKind kind, const JitaiObserver *observer,
                       JitaiError **error)
{
    g_autoptr(DraftFile) draft = g_new(DraftFile, 1);
    char *real = realpath(path, NULL);
    *draft = (DraftFile){
        .kind = kind, .path = g_strdup(real ? real : path), .descriptor = -1, .observer = observer};
    free(real);
    draft->folder = g_path_get_dirname(draft->path);
    if (!check_target(draft, path, error) ||
        !write_lock_take(&draft->lock, draft->path, path, error) ||
        !create_partial(draft, path, error) ||
        (kind == DRAFT_REVISE && !start_from_old(draft, path, error)))
        return NULL;
    draft->database = database_open(draft->partial, path, SQLITE_OPEN_READWRITE, error);
    if (!draft->database)
        return NULL;
    create_tables(draft);
    return database_check(draft->database, error) ? g_steal_pointer(&draft) : NULL;
}

static bool check_unchanged(const DraftFile *draft, const char *name, JitaiError **error)
{
    struct stat now;
    const struct stat *then = &draft->revised;
    if (!settle_journals(draft, name, &now, error))
        return false;
    return (now.st_ino == then->st_ino && now.st_size == then->st_size &&
            now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == then->st_mtim.tv_nsec) ||
           FAIL_AT(error, JITAI_ERROR_STORE, name, 0,
                   "another program changed the knowledge base during this run. Run it again.");
}

static void sync_folder(const DraftFile *draft)
{
    int folder = open(draft->folder, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool draft_commit(DraftFile *draft, JitaiError **error)
{
    const char *name = draft->database->name;
    user_objects_tell_apart(draft->user_objects, draft->database);
    database_execute(draft->database, "COMMIT");
    if (draft->user_objects)
        user_objects_restore(draft->user_objects, draft->database, draft->observer);
    if (!database_check(draft->database, error))
        return false;
    /* Some shared drives have no permissions to set. */
    fchmod(draft->descriptor, draft->mode);
    if (!seal_file(draft->descriptor) || fsync(draft->descriptor))
        return fail_to_write(name, error);
    if (!check_target(draft, name, error) ||
        (draft->kind == DRAFT_REVISE && !check_unchanged(draft, name, error)))
        return false;
    remove_journals(draft);
    if (rename(draft->partial, draft->path))
        return fail_to_write(name, error);
    g_clear_pointer(&draft->partial, g_free);
    sync_folder(draft);
    return true;
}

void draft_destroy(DraftFile *draft)
{
    if (!draft)
        return;
    database_close(draft->database);
    if (draft->descriptor >= 0) {
        if (draft->partial)
            unlink(draft->partial);
        close(draft->descriptor);
    }
    write_lock_release(&draft->lock);
    g_clear_pointer(&draft->user_objects, user_objects_destroy);
    g_free(draft->path);
    g_free(draft->folder);
    g_free(draft->partial);
    g_free(draft);
}
