/* Opens a knowledge base for questions, first bringing it up to date if another version made it. */
#include <unistd.h>

#include "api/build.h"
#include "query/knowledge.h"
#include "store/provenance.h"
#include "store/store.h"

typedef struct {
    const char *path;
    bool has_records;
    JitaiAnalyzer *analyzer;
    const JitaiObserver *observer;
} Upgrade;

/* Sets `*began` once the target has proved writable. The user hears one notice, and no summary. */
static bool write_upgraded(const Upgrade *upgrade, const char *target, DraftKind kind, bool *began,
                           JitaiError **error)
{
    JitaiMineOptions options = jitai_mine_options_default();
    g_autoptr(Build) build =
        build_begin(upgrade->analyzer, target, kind, &options, upgrade->observer, error);
    *began = build;
    if (!build)
        return false;
    JitaiObserver progress = upgrade->observer ? *upgrade->observer : (JitaiObserver){0};
    progress.notice = NULL;
    build->resources.observer = &progress;
    if (!upgrade->has_records)
        return build_carry_top_pairs(build, upgrade->path, error);
    bool grew;
    return build_take_base(build, upgrade->path, error) &&
           intake_conclude(build->intake, &grew, error) && build_finish(build, error);
}

/* The copy has no name once it is open, so nothing is left behind. */
static JitaiKnowledge *open_upgraded_copy(const Upgrade *upgrade, JitaiError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *folder = g_dir_make_tmp("jitai-XXXXXX", &cause);
    if (!folder) {
        error_set(error, JITAI_ERROR_FILE, upgrade->path, 0,
                  "another version made it, and there is nowhere to bring it up to date: %s. Set "
                  "TMPDIR to another folder.",
                  cause->message);
        return NULL;
    }
    g_autofree char *copy = g_build_filename(folder, "copy.db", NULL);
    bool began;
    JitaiKnowledge *knowledge = write_upgraded(upgrade, copy, DRAFT_NEW, &began, error)
                                    ? knowledge_open(copy, error)
                                    : NULL;
    unlink(copy);
    rmdir(folder);
    if (knowledge) {
        g_free(knowledge->database->name);
        knowledge->database->name = g_strdup(upgrade->path);
    }
    return knowledge;
}

/* A base that is read-only, busy or on a full disk is left as it is. */
static JitaiKnowledge *open_upgraded(const Upgrade *upgrade, JitaiError **error)
{
    bool began;
    JitaiError *cause = NULL;
    if (write_upgraded(upgrade, upgrade->path, DRAFT_REVISE, &began, &cause))
        return knowledge_open(upgrade->path, error);
    if (began && cause->kind != JITAI_ERROR_FILE) {
        error_pass(error, cause);
        return NULL;
    }
    jitai_error_destroy(cause);
    return open_upgraded_copy(upgrade, error);
}

JitaiKnowledge *jitai_knowledge_open_with(const char *path, JitaiAnalyzer *analyzer,
                                          const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(Database) base = store_open(path, error);
    if (!base)
        return NULL;
    Provenance provenance = provenance_read(base);
    Upgrade upgrade = {path, store_has_records(base), analyzer, observer};
    if (!database_check(base, error))
        return NULL;
    g_clear_pointer(&base, database_close);
    if (provenance.current)
        return knowledge_open(path, error);
    JitaiAnalyzer *own = analyzer ? NULL : jitai_analyzer_create(&(JitaiAnalyzerOptions){0}, error);
    upgrade.analyzer = analyzer ? analyzer : own;
    JitaiKnowledge *knowledge = upgrade.analyzer ? open_upgraded(&upgrade, error) : NULL;
    jitai_analyzer_destroy(own);
    return knowledge;
}

JitaiKnowledge *jitai_knowledge_open(const char *path, JitaiError **error)
{
    return jitai_knowledge_open_with(path, NULL, NULL, error);
}
