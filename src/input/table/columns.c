/* Names a table's columns, and chooses those that hold the text. */
#include "input/table/columns.h"

#include "base/characters.h"
#include "base/hash.h"
#include "input/bytes/escapes.h"
#include "input/table/column_roles.h"
#include "input/table/prose.h"

enum {
    COLUMNS_LISTED = 40,
    /* A few phrases of at most this size, over and over, are choices on a form. */
    CHOICE_BYTES = 60,
    CHOICE_REPEATS = 5,
    /* Beside a column with so many times its prose, one holds only the odd remark. */
    STRAY_RATIO = 100,
};

typedef struct {
    size_t filled;
    size_t distinct;
    size_t prose;
    size_t prose_bytes;
} Contents;

TableColumns columns_create(void)
{
    return (TableColumns){g_array_new(FALSE, FALSE, sizeof(TableColumn)), INTERNER_EMPTY,
                          g_array_new(FALSE, FALSE, sizeof(uint32_t)), -1, g_string_new("")};
}

void columns_free(TableColumns *columns)
{
    g_array_unref(columns->all);
    interner_free(&columns->names);
    g_array_unref(columns->text);
    g_string_free(columns->text_names, TRUE);
}

uint32_t columns_number(TableColumns *columns, Text name)
{
    uint32_t number = intern(&columns->names, name);
    if (number == columns->all->len) {
        TableColumn column = {.name = interner_text(&columns->names, number)};
        column.heading = column.name;
        g_array_append_val(columns->all, column);
    }
    return number;
}

/* A heading that is broken over lines, 発生\n時間, is one word. */
static void append_heading(GString *name, Text heading)
{
    g_autoptr(GString) plain = g_string_new("");
    append_without_leftovers(plain, heading);
    heading = trim_blanks(text_of_buffer(plain));
    for (size_t i = 0; i < heading.size; i++) {
        if ((guchar)heading.data[i] >= ' ')
            g_string_append_c(name, heading.data[i]);
    }
}

static void add_column(TableColumns *columns, Text group, Text heading)
{
    g_autoptr(GString) name = g_string_new("");
    append_heading(name, group);
    if (group.size && heading.size)
        g_string_append_c(name, '.');
    append_heading(name, heading);
    uint32_t position = columns->all->len + 1;
    if (!name->len)
        g_string_printf(name, "column %u", position);
    while (interner_find(&columns->names, text_of_buffer(name)))
        g_string_append_printf(name, " (%u)", position);
    TableColumn *column = column_at(columns, columns_number(columns, text_of_buffer(name)));
    column->heading = heading;
    column->group = group;
}

void columns_extend(TableColumns *columns, uint32_t count, TableRows header)
{
    Text group = TEXT("");
    for (uint32_t i = columns->all->len; i < count; i++) {
        Text heading = header.count ? row_text(&header.rows[header.count - 1], i) : TEXT("");
        Text above = header.count == 2 ? row_text(&header.rows[0], i) : TEXT("");
        if (above.size || !heading.size)
            group = above;
        add_column(columns, group, heading);
    }
}

static Contents *survey(const TableColumns *columns, TableRows body)
{
    Contents *contents = g_new0(Contents, columns->all->len + 1);
    g_auto(Map) values = MAP_OF(bool);
    for (const TableRow *row = body.rows; row < body.rows + body.count; row++) {
        for (const TableCell *cell = row->cells; cell < row->cells + row->count; cell++) {
            if (is_placeholder(cell->text))
                continue;
            Contents *column = &contents[cell->column];
            column->filled++;
            if (!is_prose(cell->text))
                continue;
            bool unseen;
            map_insert(&values, hash_join(hash_text(cell->text), cell->column), &unseen);
            column->distinct += unseen;
            column->prose++;
            column->prose_bytes += cell->text.size;
        }
    }
    return contents;
}

static bool is_mostly_prose(const Contents *contents)
{
    return contents->prose && 4 * contents->prose >= contents->filled;
}

static bool is_choices(const Contents *contents)
{
    return contents->distinct * CHOICE_REPEATS <= contents->prose &&
           contents->prose_bytes <= contents->prose * CHOICE_BYTES;
}

uint32_t columns_mark_prose(TableColumns *columns, TableRows body)
{
    g_autofree Contents *contents = survey(columns, body);
    size_t most_bytes = 0;
    bool any_mostly = false;
    bool any_free = false;
    for (guint i = 0; i < columns->all->len; i++) {
        most_bytes = MAX(most_bytes, contents[i].prose_bytes);
        any_mostly |= is_mostly_prose(&contents[i]);
        any_free |= is_mostly_prose(&contents[i]) && !is_choices(&contents[i]);
    }
    uint32_t count = 0;
    for (guint i = 0; i < columns->all->len; i++) {
        const Contents *own = &contents[i];
        bool holds = any_mostly ? is_mostly_prose(own) && !(any_free && is_choices(own))
                                : own->prose && own->prose_bytes == most_bytes;
        holds &= own->prose_bytes * STRAY_RATIO >= most_bytes || !any_mostly;
        column_at(columns, i)->holds_prose = holds;
        column_at(columns, i)->prose_bytes = own->prose_bytes;
        count += holds;
    }
    return count;
}

static char *list_columns(const TableColumns *columns, bool only_unread_prose)
{
    GString *list = g_string_new("");
    for (guint i = 0, listed = 0; i < columns->all->len && listed <= COLUMNS_LISTED; i++) {
        const TableColumn *column = column_at(columns, i);
        if (only_unread_prose && (!column->holds_prose || column->is_text))
            continue;
        g_string_append(list, listed ? ", " : "");
        g_string_append(list, listed++ < COLUMNS_LISTED ? column->name.data : "…");
    }
    return g_string_free(list, FALSE);
}

/* All the columns that answer to a name, or else the one at that position. */
static GArray *find_columns(const TableColumns *columns, const char *wanted)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree char *key = name_key(text_of(wanted));
    for (uint32_t i = 0; i < columns->all->len; i++) {
        const TableColumn *column = column_at(columns, i);
        if (name_matches(column->name, key) || name_matches(column->heading, key) ||
            name_matches(column->group, key))
            g_array_append_val(found, i);
    }
    uint64_t position = column_position(wanted);
    if (!found->len && position && position <= columns->all->len)
        g_array_append_vals(found, &(uint32_t){(uint32_t)position - 1}, 1);
    return found;
}

static bool fail_to_find(const TableColumns *columns, const char *wanted, const char *option,
                         const CorpusReading *reading, JitaiError **error)
{
    g_autofree char *list = list_columns(columns, false);
    return FAIL_AT(error, JITAI_ERROR_INPUT, reading->source.name, 0,
                   "no column \"%s\"; the columns are %s. Choose one with %s.", wanted, list,
                   option);
}

static void take_column(TableColumns *columns, uint32_t number, PartRole role)
{
    TableColumn *column = column_at(columns, number);
    if (column->is_text)
        return;
    column->is_text = true;
    column->role = role;
    guint at = columns->text->len;
    while (at && text_column_at(columns, at - 1)->role > role)
        at--;
    g_array_insert_val(columns->text, at, number);
}

static bool any_prose(TableRows body, uint32_t column)
{
    for (size_t i = 0; i < body.count; i++) {
        if (is_prose(row_text(&body.rows[i], column)))
            return true;
    }
    return !body.count;
}

static void take_named_column(TableColumns *columns, uint32_t number, PartRole role, TableRows body,
                              const CorpusReading *reading)
{
    take_column(columns, number, role);
    if (any_prose(body, number))
        return;
    /* A heading that is merged over two columns is saved in the first. */
    const TableColumn *next =
        number + 1 < columns->all->len ? column_at(columns, number + 1) : NULL;
    bool merged = next && next->holds_prose && !next->heading.size && !next->group.size &&
                  column_at(columns, number)->heading.size;
    if (merged)
        take_column(columns, number + 1, role);
    g_autofree char *list = list_columns(columns, true);
    observer_notice(reading->observer,
                    merged  ? N_("%s: \"%s\" holds no Japanese prose; also reading the unnamed %s.")
                    : *list ? N_("%s: \"%s\" holds no Japanese prose; there is some in %s.")
                            : N_("%s: \"%s\" holds no Japanese prose.%s"),
                    reading->source.name, column_at(columns, number)->name.data,
                    merged ? next->name.data : list);
}

static bool take_named(TableColumns *columns, const char *wanted, PartRole role, TableRows body,
                       const CorpusReading *reading, JitaiError **error)
{
    g_autoptr(GArray) found = find_columns(columns, wanted);
    if (found->len > 1)
        observer_notice(reading->observer, "%s: %u columns are called \"%s\"; reading them all.",
                        reading->source.name, found->len, wanted);
    for (guint i = 0; i < found->len; i++) {
        uint32_t number = g_array_index(found, uint32_t, i);
        const TableColumn *column = column_at(columns, number);
        if (column->is_text && column->role != role)
            return FAIL_AT(error, JITAI_ERROR_USAGE, reading->source.name, 0,
                           "both %s and %s name \"%s\". Give it one role.",
                           role_option(column->role), role_option(role), column->name.data);
        take_named_column(columns, number, role, body, reading);
    }
    return found->len || fail_to_find(columns, wanted, role_option(role), reading, error);
}

/* The options that read the prose by the roles that its names suggest; NULL if those are no news.
 */
static char *suggest_roles(const TableColumns *columns)
{
    g_autoptr(GString) options = g_string_new("");
    bool news = false;
    for (guint i = 0, listed = 0; i < columns->all->len && listed < COLUMNS_LISTED; i++) {
        const TableColumn *column = column_at(columns, i);
        if (!column->holds_prose && !column->is_text)
            continue;
        PartRole role = column->role ? column->role : role_by_name(column->name);
        news |= role != column->role;
        g_autofree char *quoted = g_shell_quote(column->name.data);
        bool plain = !strpbrk(column->name.data, " !\"#$&'()*;<>?[\\]`{|}~");
        g_string_append_printf(options, "%s%s %s", listed++ ? " " : "", role_option(role),
                               plain ? column->name.data : quoted);
    }
    return news ? g_string_free(g_steal_pointer(&options), FALSE) : NULL;
}

static bool fail_among_several(const TableColumns *columns, const CorpusReading *reading,
                               JitaiError **error)
{
    g_autofree char *list = list_columns(columns, true);
    g_autofree char *suggestion = suggest_roles(columns);
    return FAIL_AT(error, JITAI_ERROR_INPUT, reading->source.name, 0,
                   "several columns hold Japanese prose: %s. Choose with --column, which may be "
                   "repeated.%s%s",
                   list, suggestion ? translate(" Their names suggest: ") : "",
                   suggestion ? suggestion : "");
}

static void note_unread_prose(const TableColumns *columns, CorpusReading *reading)
{
    g_autofree char *list = list_columns(columns, true);
    if (reading_is_news(reading, list))
        observer_notice(reading->observer,
                        "%s: reading only the columns that you named. These hold prose, and "
                        "--column adds any of them: %s.",
                        reading->source.name, list);
}

/* Takes the one column of prose that has no role yet. Causes may also be read alone. */
static bool take_prose(TableColumns *columns, CorpusReading *reading, JitaiError **error)
{
    uint32_t count = 0;
    uint32_t number = 0;
    for (uint32_t i = 0; i < columns->all->len; i++) {
        if (column_at(columns, i)->holds_prose && !column_at(columns, i)->is_text) {
            count++;
            number = i;
        }
    }
    if (count > 1 && reading->options->cause_columns) {
        note_unread_prose(columns, reading);
        return true;
    }
    if (count > 1)
        return fail_among_several(columns, reading, error);
    if (!count) {
        g_autofree char *list = list_columns(columns, false);
        return columns->text->len ||
               FAIL_AT(error, JITAI_ERROR_INPUT, reading->source.name, 0,
                       "no column holds Japanese prose; the columns are %s. Choose one with "
                       "--column.",
                       list);
    }
    take_column(columns, number, PART_TEXT);
    const char *name = column_at(columns, number)->name.data;
    if (reading_is_news(reading, name))
        observer_notice(reading->observer, "%s: reading \"%s\", the column that holds prose.",
                        reading->source.name, name);
    return true;
}

static bool take_all_named(TableColumns *columns, TableRows body, CorpusReading *reading,
                           JitaiError **error)
{
    for (PartRole role = 0; role < PART_ROLE_COUNT; role++) {
        const char *const *wanted = named_columns(reading->options, role);
        for (; wanted && *wanted; wanted++) {
            if (!take_named(columns, *wanted, role, body, reading, error))
                return false;
        }
    }
    return true;
}

static bool take_unnamed(TableColumns *columns, TableRows body, CorpusReading *reading,
                         JitaiError **error)
{
    g_autoptr(GArray) usual = find_columns(columns, "text");
    if (usual->len && !column_at(columns, g_array_index(usual, uint32_t, 0))->is_text)
        return take_named(columns, "text", PART_TEXT, body, reading, error);
    return take_prose(columns, reading, error);
}

static void offer_roles(const TableColumns *columns, CorpusReading *reading)
{
    g_autofree char *suggestion = suggest_roles(columns);
    if (suggestion && reading_is_news(reading, suggestion))
        observer_notice(reading->observer,
                        "%s: causes and measures seem to have columns of their own. Try: %s",
                        reading->source.name, suggestion);
}

static bool choose_text(TableColumns *columns, TableRows body, CorpusReading *reading,
                        JitaiError **error)
{
    const JitaiCorpusOptions *options = reading->options;
    uint32_t prose_count = columns_mark_prose(columns, body);
    reading->lacks_column = !take_all_named(columns, body, reading, error);
    bool chosen =
        !reading->lacks_column && (options->columns || take_unnamed(columns, body, reading, error));
    reading->unfit = !chosen && !prose_count;
    if (chosen && prose_count > 1 && !options->cause_columns && !options->measure_columns)
        offer_roles(columns, reading);
    for (guint i = 0; i < columns->text->len; i++)
        g_string_append_printf(columns->text_names, "%s%s", i ? "+" : "",
                               text_column_at(columns, i)->name.data);
    return chosen;
}

bool columns_choose(TableColumns *columns, TableRows body, CorpusReading *reading,
                    JitaiError **error)
{
    if (!choose_text(columns, body, reading, error))
        return false;
    const char *id = reading->options->id_column;
    if (!id)
        return true;
    g_autoptr(GArray) found = find_columns(columns, id);
    if (!found->len)
        return fail_to_find(columns, id, "--id-column", reading, error);
    columns->id = (int)g_array_index(found, uint32_t, 0);
    return true;
}
