/* Checks the filters of a question. */
#include "query/question.h"

#include <math.h>

#include "base/cut.h"
#include "query/fields/conditions.h"

static bool check_relations(const JitaiKnowledge *knowledge, const char *relations,
                            JitaiError **error)
{
    static const char *const names[] = {N_("cause"),      N_("precedence"),     N_("purpose"),
                                        N_("entailment"), N_("presupposition"), NULL};
    if (relations && knowledge->settings.method != JITAI_METHOD_EVIDENCE)
        return FAIL_AT(error, JITAI_ERROR_USAGE, knowledge->database->name, 0,
                       "the method %s names no relations. Leave out --relation, or run "
                       "`jitai rank --method evidence` first.",
                       method_name(knowledge->settings.method));
    for (Text rest = text_of(relations); rest.size;) {
        Text cut = text_cut(&rest, ',');
        g_autofree char *name = g_strndup(cut.data, cut.size);
        if (!g_strv_contains(names, name)) {
            g_autofree char *list = g_strjoinv(", ", (char **)names);
            return FAIL(error, JITAI_ERROR_USAGE, "--relation can't be \"%s\"; the choices are %s.",
                        name, list);
        }
    }
    return true;
}

static bool read_order(const JitaiQuestion *question, PairOrder *order, JitaiError **error)
{
    if (!question->sort)
        *order = question->event || question->by || has_items(question->where) ? ORDER_WEIGHT
                                                                               : ORDER_SCORE;
    else if (!g_ascii_strcasecmp(question->sort, "score"))
        *order = ORDER_SCORE;
    else if (!g_ascii_strcasecmp(question->sort, "documents"))
        *order = ORDER_DOCUMENTS;
    else
        return FAIL(error, JITAI_ERROR_USAGE,
                    "--sort can't be \"%s\"; the choices are score, documents.", question->sort);
    return true;
}

bool question_filter(JitaiKnowledge *knowledge, const JitaiQuestion *question,
                     const JitaiObserver *observer, PairFilter *filter, DocumentSet **scope,
                     JitaiError **error)
{
    *scope = NULL;
    *filter = (PairFilter){.relations = question->relation,
                           .min_score = question->min_score,
                           .min_documents = question->min_documents,
                           .top = question->top};
    if (isnan(question->min_score))
        return FAIL(error, JITAI_ERROR_USAGE, "--min-score needs a number, such as 0.5.");
    if (!check_relations(knowledge, question->relation, error) ||
        !read_order(question, &filter->order, error) ||
        !fields_select(knowledge, "--where", question->where, question->date_column, observer,
                       scope, error))
        return false;
    filter->scope = *scope;
    return true;
}
