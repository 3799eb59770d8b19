/* Fills web/page.html with the styles, the scripts, the data and a policy that allows no more. */
#include "workbench/page.h"

#include "base/cut.h"
#include "workbench/builtin.h"

enum {
    SHA256_SIZE = 32,
};

bool page_recognize(Text start)
{
    return start.size && g_strstr_len(start.data, (gssize)start.size,
                                      "<meta name=\"generator\" content=\"jitai report\">");
}

/* The modules in one scope, where imports are needless. Their top-level names must all differ. */
static GString *joined_scripts(void)
{
    g_autoptr(GString) modules = g_string_new(NULL);
    web_append_scripts(modules);
    GString *joined = g_string_new(NULL);
    bool in_import = false;
    for (Text rest = text_of_buffer(modules); rest.size;) {
        Text line = text_cut(&rest, '\n');
        if (in_import || text_starts_with(line, TEXT("import ")))
            in_import = !text_ends_with(line, TEXT(";"));
        else
            g_string_append_printf(joined, "%.*s\n", TEXT_ARGS(line));
    }
    return joined;
}

static char *source_hash(const GString *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)source->str, (gssize)source->len);
    guint8 digest[SHA256_SIZE];
    gsize size = sizeof digest;
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

/* No script or style but these, no string taken as markup, and from a snapshot no request. */
static void append_policy(GString *out, const GString *script, const GString *style, bool served)
{
    g_autofree char *script_hash = source_hash(script);
    g_autofree char *style_hash = source_hash(style);
    g_string_append_printf(out,
                           "default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; "
                           "base-uri 'none'; form-action 'none'; "
                           "require-trusted-types-for 'script'%s",
                           script_hash, style_hash, served ? "; connect-src 'self'" : "");
}

/* Only a "<" could end the script element that holds it. */
static void append_json(GString *out, Text json)
{
    for (size_t i = 0; i < json.size; i++) {
        if (json.data[i] == '<')
            g_string_append(out, "\\u003c");
        else if (json.data[i] != '\n')
            g_string_append_c(out, json.data[i]);
    }
}

void page_write(Text snapshot, GString *out)
{
    g_autoptr(GString) script = joined_scripts();
    g_autoptr(GString) style = g_string_new(NULL);
    web_append_styles(style);
    for (Text rest = web_template(); rest.size;) {
        text_append(out, text_cut(&rest, '{'));
        Text slot = text_cut(&rest, '}');
        if (text_equal(slot, TEXT("policy")))
            append_policy(out, script, style, !snapshot.size);
        else if (text_equal(slot, TEXT("style")))
            text_append(out, text_of_buffer(style));
        else if (text_equal(slot, TEXT("script")))
            text_append(out, text_of_buffer(script));
        else if (text_equal(slot, TEXT("snapshot")))
            append_json(out, snapshot);
    }
}
