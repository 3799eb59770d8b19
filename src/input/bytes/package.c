/* The zip that holds an xlsx or docx file. Its parts of XML are unpacked once, and open in any
 * order. */
#include "input/bytes/package.h"

#include <unistd.h>

#include "base/hash.h"
#include "base/map.h"
#include "input/bytes/temporary.h"

enum {
    MOST_RELATIONS = 1 << 16,
};

struct Package {
    InputFile *zip;
    int descriptor;
    Map parts; /* MemberCopy, by part_key */
    char *main_part;
    char *kind;
};

/* Names match in any case, and some programs write them with backslashes. */
static uint64_t part_key(const char *name)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(name, -1), "\\", '/');
    return hash_text(text_of(lower));
}

static const MemberCopy *find_part(const Package *package, const char *name)
{
    return map_find(&package->parts, part_key(name));
}

static bool unpack(Package *package, JitaiError **error)
{
    const char *name;
    ReadStatus status;
    while ((status = file_next_member(package->zip, &name, error)) == READ_OK) {
        const char *dot = strrchr(name, '.');
        bool is_xml =
            dot && (!g_ascii_strcasecmp(dot, ".xml") || !g_ascii_strcasecmp(dot, ".rels"));
        if (is_xml && !file_copy_member(package->zip, package->descriptor,
                                        map_insert(&package->parts, part_key(name), NULL), error))
            return false;
    }
    return status == READ_END;
}

InputFile *package_open_part(const Package *package, const char *name, JitaiError **error)
{
    const MemberCopy *copy = find_part(package, name);
    if (copy)
        return file_open_copy(package->zip, name, package->descriptor, *copy, error);
    error_set(error, JITAI_ERROR_INPUT, file_name(package->zip), 0,
              "lacks its part %s. Save it again.", name);
    return NULL;
}

/* The standard allows UTF-8 and UTF-16. */
static const char *part_encoding(const InputFile *part)
{
    if (file_starts_with(part, TEXT("\xff\xfe")) || file_starts_with(part, TEXT("<\0")))
        return "UTF-16LE";
    if (file_starts_with(part, TEXT("\xfe\xff")) || file_starts_with(part, TEXT("\0<")))
        return "UTF-16BE";
    return "UTF-8";
}

bool part_read(InputFile *part, const MarkupHandler *handler, JitaiError **error)
{
    g_autoptr(Stream) stream = stream_open_file(part, part_encoding(part), error);
    return stream && markup_read_xml(stream, handler, error);
}

bool package_read_part(const Package *package, const char *name, MarkupHandler handler,
                       JitaiError **error)
{
    if (!name)
        return true;
    g_autoptr(InputFile) part = package_open_part(package, name, error);
    return part && part_read(part, &handler, error);
}

typedef struct {
    GHashTable *targets;
    const char *folder;
} Relations;

static void add_relation(Relations *relations, const char *key, const char *target)
{
    if (key && *key && g_hash_table_size(relations->targets) < MOST_RELATIONS)
        g_hash_table_insert(relations->targets, g_strdup(key), g_strdup(target));
}

static bool on_relation(void *pointer, const Element *element, JitaiError **error G_GNUC_UNUSED)
{
    Relations *relations = pointer;
    g_autofree char *id = element_copy_attribute(element, "Id");
    g_autofree char *type = element_copy_attribute(element, "Type");
    g_autofree char *target = element_copy_attribute(element, "Target");
    g_autofree char *absolute = g_canonicalize_filename(target, relations->folder);
    add_relation(relations, id, absolute + 1);
    add_relation(relations, strrchr(type, '/'), absolute + 1);
    return true;
}

GHashTable *package_relations(const Package *package, const char *part, JitaiError **error)
{
    const char *slash = strrchr(part, '/');
    const char *name = slash ? slash + 1 : part;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(name - part), part);
    g_autofree char *list = g_strconcat(folder + 1, "_rels/", name, ".rels", NULL);
    g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    MarkupHandler handler = {on_relation, .user_data = &(Relations){targets, folder}};
    bool read = !find_part(package, list) || package_read_part(package, list, handler, error);
    return read ? g_steal_pointer(&targets) : NULL;
}

static bool stop_at_root(void *package, const Element *root, JitaiError **error G_GNUC_UNUSED)
{
    ((Package *)package)->kind = g_strdup(root->name);
    return false;
}

static bool find_main_part(Package *package, JitaiError **error)
{
    g_autoptr(GHashTable) relations = package_relations(package, "", error);
    if (!relations)
        return false;
    const char *name = g_hash_table_lookup(relations, "/officeDocument");
    name = name ? name : USUAL_WORKBOOK_PART;
    if (!find_part(package, name))
        return true;
    package->main_part = g_strdup(name);
    package_read_part(package, name, (MarkupHandler){stop_at_root, .user_data = package}, error);
    return package->kind;
}

Package *package_open(InputFile *zip, JitaiError **error)
{
    g_autoptr(Package) package = g_new(Package, 1);
    *package = (Package){zip, temporary_file(error), MAP_OF(MemberCopy)};
    bool opened = package->descriptor >= 0 && file_rewind(zip, error) && unpack(package, error) &&
                  find_main_part(package, error);
    return opened ? g_steal_pointer(&package) : NULL;
}

void package_close(Package *package)
{
    if (package->descriptor >= 0)
        close(package->descriptor);
    map_free(&package->parts);
    g_free(package->main_part);
    g_free(package->kind);
    g_free(package);
}

InputFile *package_file(const Package *package)
{
    return package->zip;
}

const char *package_main_part(const Package *package)
{
    return package->main_part;
}

const char *package_kind(const Package *package)
{
    return package->kind;
}
