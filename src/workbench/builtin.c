/* The files of web/, built into the library. A module comes after those whose constants it uses. */
#include "workbench/builtin.h"

#include "base/embed.h"

// clang-format off
#define STYLES(X) X(page) X(controls) X(reports) X(tables) X(charts) X(print)
#define SCRIPTS(X) \
    X(dom) X(terms) X(language) X(route) X(source) X(widgets) X(dialogs) X(charts) X(takeout) \
    X(edits) X(filters) X(reports) X(spread) X(measures) X(tree) X(row) X(rows) X(front) X(causes) \
    X(pairs) X(columns) X(start) X(frame) X(main)

#define EMBED_STYLE(name) static Text name##_css(void); EMBED(name##_css, "web/" #name ".css")
#define EMBED_SCRIPT(name) static Text name##_js(void); EMBED(name##_js, "web/" #name ".js")
#define APPEND_STYLE(name) text_append(out, name##_css());
#define APPEND_SCRIPT(name) text_append(out, name##_js());

EMBED(builtin_person_names, "language/person-names.txt")
EMBED(web_template, "web/page.html")
STYLES(EMBED_STYLE)
SCRIPTS(EMBED_SCRIPT)
// clang-format on

void web_append_styles(GString *out)
{
    STYLES(APPEND_STYLE)
}

void web_append_scripts(GString *out)
{
    SCRIPTS(APPEND_SCRIPT)
}
