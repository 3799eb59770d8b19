/* The options that give columns their roles, and the role that a column's name suggests. */
#include "input/table/column_roles.h"

static const struct {
    const char *option;
    const char *words; /* of which a column's name holds one */
} roles[PART_ROLE_COUNT] = {
    [PART_TEXT] = {"--column", "状況 経緯 経過 概要 現象 事象"},
    [PART_CAUSE] = {"--cause-column", "原因 要因 真因 理由 背景 なぜ cause reason"},
    [PART_MEASURE] = {"--measure-column",
                      "対策 改善 防止 是正 処置 措置 対応 対処 measure remedy action"},
};

const char *role_option(PartRole role)
{
    return roles[role].option;
}

const char *const *named_columns(const JitaiCorpusOptions *options, PartRole role)
{
    return role == PART_CAUSE     ? options->cause_columns
           : role == PART_MEASURE ? options->measure_columns
                                  : options->columns;
}

const char *first_named_column(const JitaiCorpusOptions *options)
{
    for (PartRole role = 0; role < PART_ROLE_COUNT; role++) {
        if (named_columns(options, role))
            return named_columns(options, role)[0];
    }
    return NULL;
}

static bool holds_word(const char *name, PartRole role)
{
    g_auto(GStrv) words = g_strsplit(roles[role].words, " ", -1);
    for (char **word = words; *word; word++) {
        if (strstr(name, *word))
            return true;
    }
    return false;
}

/* A name that speaks of two things, 状況と原因, tells a story. */
PartRole role_by_name(Text column)
{
    g_autofree char *name = g_ascii_strdown(column.data, (gssize)column.size);
    bool cause = holds_word(name, PART_CAUSE);
    if (cause == holds_word(name, PART_MEASURE) || (cause && holds_word(name, PART_TEXT)))
        return PART_TEXT;
    return cause ? PART_CAUSE : PART_MEASURE;
}
