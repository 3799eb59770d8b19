/* Carries a cluster's base into the present format. It has no text to analyse again. */
#include "store/upgrade/top_pairs.h"

#include "store/store.h"
#include "store/upgrade/format_1.h"

/* The columns that both have. */
static void copy_table(Database *old, const char *old_name, Database *draft, const char *name)
{
    g_autoptr(GString) names = g_string_new("");
    g_autoptr(GString) places = g_string_new("");
    g_auto(Statement) columns = statement_prepare(draft, "SELECT name FROM pragma_table_info(?)");
    g_auto(Statement) has =
        statement_prepare(old, "SELECT 1 FROM pragma_table_info(?) WHERE name = ?");
    for (BIND(&columns, STRING(text_of(name))); statement_step(&columns);) {
        Text column = column_text(&columns, 0);
        if (!RUN(&has, STRING(text_of(old_name)), STRING(column)))
            continue;
        g_string_append_printf(names, "%s\"%.*s\"", names->len ? ", " : "", TEXT_ARGS(column));
        g_string_append(places, places->len ? ", ?" : "?");
    }
    if (!names->len)
        return;
    g_autofree char *read = g_strdup_printf("SELECT %s FROM %s", names->str, old_name);
    g_autofree char *insert =
        g_strdup_printf("INSERT INTO %s (%s) VALUES (%s)", name, names->str, places->str);
    g_auto(Statement) select = statement_prepare(old, read);
    statement_copy(&select, draft, insert);
}

static void copy_tables(Database *old, Database *draft)
{
    g_auto(Arena) arena = {0};
    g_auto(GStrv) names = g_strsplit(store_schema_names(old, &arena), " ", -1);
    g_auto(Statement) is_table =
        statement_prepare(draft, "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? "
                                 "AND name != 'schema_names'");
    for (char **name = names; *name; name++) {
        const char *present = store_format(old) == 1 ? format_1_table_now(*name) : *name;
        if (RUN(&is_table, STRING(text_of(present))))
            copy_table(old, *name, draft, present);
    }
}

static bool renew_events(Database *draft, Worker *worker, NounStyle style, JitaiError **error)
{
    g_auto(Statement) select = statement_prepare(draft, "SELECT id, text FROM events");
    g_auto(Statement) update =
        statement_prepare(draft, "UPDATE events SET key = ?, form_key = ? WHERE id = ?");
    for (g_auto(Arena) arena = {0}; statement_step(&select); arena_reset(&arena)) {
        Typed typed;
        if (!read_typed(worker, column_text(&select, 1), style, &arena, &typed, error))
            return false;
        const Phrase *phrase = &typed.phrase;
        if (typed.is_event)
            RUN(&update, INTEGER(phrase_key(phrase, phrase_all_items(phrase))),
                INTEGER(phrase->form_key), INTEGER(column_integer(&select, 0)));
    }
    return true;
}

static bool renew_nouns(Database *draft, Worker *worker, NounStyle style, JitaiError **error)
{
    g_auto(Statement) select =
        statement_prepare(draft, "SELECT event, position, word FROM arguments");
    g_auto(Statement) update = statement_prepare(
        draft, "UPDATE arguments SET noun_key = ? WHERE event = ? AND position = ?");
    for (g_auto(Arena) arena = {0}; statement_step(&select); arena_reset(&arena)) {
        Typed typed;
        if (!read_typed(worker, column_text(&select, 2), style, &arena, &typed, error))
            return false;
        if (typed.noun.size)
            RUN(&update, INTEGER(typed.noun_key), INTEGER(column_integer(&select, 0)),
                INTEGER(column_integer(&select, 1)));
    }
    return true;
}

bool top_pairs_carry(Database *old, Database *draft, Worker *worker, const Settings *settings,
                     JitaiError **error)
{
    copy_tables(old, draft);
    return database_check(old, error) &&
           renew_events(draft, worker, settings_style(settings), error) &&
           renew_nouns(draft, worker, settings_style(settings), error) &&
           database_check(draft, error);
}
