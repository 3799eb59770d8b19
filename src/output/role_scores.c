/* Lays out the measures of roles: two tables for people, and a row a measure for programs. */
#include "output/role_scores.h"

#include <inttypes.h>

enum {
    SHOWN_CONFUSIONS = 15,
};

static void add_measure(AnswerTable *table, const char *measure, const char *role,
                        const char *given, uint64_t part, uint64_t whole)
{
    ANSWER_ROW(table, datum_string(measure), datum_string(role), datum_string(given),
               datum_integer((int64_t)part), datum_integer((int64_t)whole),
               datum_share(part, whole));
}

static void add_total(JitaiAnswer *answer, AnswerTable *measures, const char *name, uint64_t part,
                      uint64_t whole)
{
    char percent[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(percent, sizeof percent, "%.1f", 100.0 * (double)part / (double)whole);
    answer_note(answer,
                translate_plural("%s %s%% (%" PRIu64 " of %" PRIu64 " label)",
                                 "%s %s%% (%" PRIu64 " of %" PRIu64 " labels)", whole),
                translate(name), percent, part, whole);
    add_measure(measures, name, NULL, NULL, part, whole);
}

static void add_roles(JitaiAnswer *answer, AnswerTable *measures, const RoleScores *scores)
{
    static const AnswerColumn columns[] = {{NULL, N_("role")},
                                           {NULL, N_("labels")},
                                           {NULL, N_("precision"), STYLE_PERCENT},
                                           {NULL, N_("recall"), STYLE_PERCENT}};
    AnswerTable *table = ANSWER_TABLE(answer, "roles", FOR_PEOPLE, columns);
    for (const RoleTally *tally = scores->roles; tally < scores->roles + scores->role_count;
         tally++) {
        ANSWER_ROW(table, datum_string(tally->role), datum_integer((int64_t)tally->wanted),
                   datum_share(tally->right, tally->found),
                   datum_share(tally->right, tally->wanted));
        add_measure(measures, "precision", tally->role, NULL, tally->right, tally->found);
        add_measure(measures, "recall", tally->role, NULL, tally->right, tally->wanted);
    }
}

static void add_confusions(JitaiAnswer *answer, AnswerTable *measures, const RoleScores *scores)
{
    static const AnswerColumn columns[] = {
        {NULL, N_("labelled")}, {NULL, N_("given")}, {NULL, N_("count")}};
    AnswerTable *table = ANSWER_TABLE(answer, "confusions", FOR_PEOPLE, columns);
    table->title = scores->confusion_count > SHOWN_CONFUSIONS
                       ? N_("Confusions (the commonest; --format tsv has all)")
                       : N_("Confusions");
    for (size_t i = 0; i < scores->confusion_count; i++) {
        const RoleConfusion *each = &scores->confusions[i];
        const char *given = each->found ? each->found : "(no argument)";
        if (i < SHOWN_CONFUSIONS)
            ANSWER_ROW(table, datum_string(each->wanted), datum_string(given),
                       datum_integer((int64_t)each->count));
        add_measure(measures, "confusion", each->wanted, given, each->count, scores->labels);
    }
}

JitaiAnswer *role_scores_answer(const RoleScores *scores)
{
    static const AnswerColumn columns[] = {{"measure"}, {"role"}, {"given"},
                                           {"count"},   {"of"},   {"share"}};
    JitaiAnswer *answer = answer_create();
    AnswerTable *measures = ANSWER_TABLE(answer, "measures", FOR_PROGRAMS, columns);
    add_total(answer, measures, N_("accuracy"), scores->right, scores->labels);
    add_total(answer, measures, N_("coverage"), scores->answered, scores->labels);
    add_roles(answer, measures, scores);
    add_confusions(answer, measures, scores);
    return answer;
}
