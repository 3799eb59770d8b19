/* Checks a question, looks up its names and events, and takes it to its topic. */
#include "query/ask.h"

#include "query/fields/conditions.h"
#include "query/question.h"
#include "query/subject/reader.h"
#include "query/topics/topics.h"

enum {
    DEEPEST_TREE = 5,
};

static const struct {
    TopicAnswer *answer;
    const char *option; /* what a message calls it, if it needs the documents */
} topics[] = {
    [JITAI_ASK_PAIRS] = {answer_pairs},
    [JITAI_ASK_GROUPS] = {answer_groups, "--by"},
    [JITAI_ASK_CONTEXT] = {answer_context, "--context"},
    [JITAI_ASK_DOCUMENTS] = {answer_documents, "--documents"},
    [JITAI_ASK_CHAINS] = {answer_chains},
    [JITAI_ASK_PATTERNS] = {answer_patterns},
    [JITAI_ASK_INFO] = {answer_info},
    [JITAI_ASK_CAUSES] = {answer_causes, "`jitai causes`"},
    [JITAI_ASK_EFFECTS] = {answer_causes, "`jitai effects`"},
    [JITAI_ASK_REQUESTS] = {answer_causes, "`jitai requests`"},
};

static bool is_about_rows(const JitaiQuestion *question)
{
    return question->topic >= JITAI_ASK_CAUSES;
}

bool question_lists_outcomes(const JitaiQuestion *question)
{
    return question->topic == JITAI_ASK_CAUSES && !question->event && !has_items(question->outcome);
}

Audience question_extra_formats(const JitaiQuestion *question)
{
    if (!is_about_rows(question))
        return question->topic == JITAI_ASK_PAIRS ? FOR_GRAPHS : 0;
    bool is_table =
        !question->documents && !question->by && !question->measures && !question->rising;
    return is_table ? FOR_GRAPHS | FOR_CODEBOOK : 0;
}

/* These two say what is wrong with the question, or give NULL. */

static const char *find_fault_of_rows(const JitaiQuestion *question)
{
    bool has_outcome = has_items(question->outcome);
    bool opens = question->mentions || question->wording || question->part || question->measure;
    int views = (question->by != NULL) + question->rising + (question->depth > 1) +
                (question->documents || (question->measures && !question->by));
    if (question->other_event || question->before || question->after ||
        (question->explained && !question->documents) || question->unexplained ||
        question->relation || question->sort)
        return N_(
            "a table of causes, effects or requests takes one event, and no option of pairs.");
    if (question->event && has_outcome)
        return N_("choose an event or --outcome. To narrow an event's reports, use --where.");
    if (question->topic == JITAI_ASK_EFFECTS && !question->event)
        return N_("name an event, such as 墜落.");
    if (question->topic == JITAI_ASK_REQUESTS && question->event)
        return N_("requests take no event. Narrow them with --where.");
    if (question->settings && !question->event && !has_outcome)
        return N_("--settings needs an event or --outcome.");
    if (views > 1)
        return N_(
            "choose one of --by, --rising, --depth and --documents. --measures goes with --by or "
            "--documents.");
    if (question->depth > DEEPEST_TREE)
        return N_("--depth can be 5 at most.");
    if (opens && !question->documents)
        return N_("--mentions, --wording, --part and --measure go with --documents.");
    return NULL;
}

static const char *find_fault(const JitaiQuestion *question)
{
    JitaiTopic topic = question->topic;
    bool picks = question->explained || question->unexplained;
    if ((size_t)topic >= G_N_ELEMENTS(topics))
        return N_("the question's topic is none of JitaiTopic.");
    if (is_about_rows(question))
        return find_fault_of_rows(question);
    if (has_items(question->outcome) || question->depth || question->measures || question->rising ||
        question->families)
        return N_("`outcome`, `depth`, `measures`, `rising` and `families` go with causes, effects "
                  "or requests.");
    if ((topic == JITAI_ASK_GROUPS) != (question->by != NULL))
        return N_("the topic JITAI_ASK_GROUPS and the field `by` go together.");
    if (!question->event && (question->other_event || question->before || question->after || picks))
        return N_("this needs an event to ask about, such as 墜落.");
    if (topic == JITAI_ASK_CONTEXT && !question->event && !has_items(question->where))
        return N_("--context needs an event or --where, to pick the reports that it describes.");
    if (topic == JITAI_ASK_CHAINS && question->other_event)
        return N_("chains go through one event. `jitai query` shows what links two.");
    if (question->explained && question->unexplained)
        return N_("choose one of --explained and --unexplained.");
    if (picks && topic != JITAI_ASK_DOCUMENTS && topic != JITAI_ASK_CONTEXT)
        return N_("--explained and --unexplained go with --documents or --context.");
    if (has_items(question->row) && !question->documents && topic != JITAI_ASK_DOCUMENTS)
        return N_("--row goes with --documents.");
    if (has_items(question->row) && topic == JITAI_ASK_DOCUMENTS &&
        !g_ascii_string_to_unsigned(*question->row, 10, 1, UINT32_MAX, NULL, NULL))
        return N_("--row takes a pair's rank, such as 12.");
    return NULL;
}

static bool check_question(const JitaiKnowledge *knowledge, const JitaiQuestion *question,
                           JitaiError **error)
{
    const char *fault = find_fault(question);
    if (fault)
        return FAIL(error, JITAI_ERROR_USAGE, "%s", translate(fault));
    const char *option = question->documents ? "--documents" : topics[question->topic].option;
    return !option || knowledge_need_records(knowledge, option, error);
}

static bool find_analyzer(Inquiry *inquiry, JitaiAnalyzer *given, JitaiError **error)
{
    const JitaiQuestion *question = inquiry->question;
    bool reads_outcome = question->topic == JITAI_ASK_CAUSES && has_items(question->outcome);
    if (!question->event && !question->other_event && !reads_outcome)
        return true;
    inquiry->analyzer = given ? given : knowledge_analyzer(inquiry->knowledge, error);
    return inquiry->analyzer != NULL;
}

static bool read_event(const Inquiry *inquiry, const char *typed, Subject **subject,
                       JitaiError **error)
{
    if (!typed)
        return true;
    SubjectUse use = is_about_rows(inquiry->question) ? SUBJECT_OF_ROWS : SUBJECT_OF_PAIRS;
    *subject = read_subject(inquiry->knowledge, inquiry->analyzer, typed, use, error);
    for (guint i = 0; *subject && i < (*subject)->missing->len; i++)
        note_missing(inquiry, g_array_index((*subject)->missing, Text, i));
    return *subject != NULL;
}

static bool read_groups(Inquiry *inquiry, JitaiError **error)
{
    const JitaiQuestion *question = inquiry->question;
    if (!question->by && !question->rising)
        return true;
    Grouping *grouping = ARENA_NEW(inquiry->arena, Grouping, 1);
    inquiry->grouping = grouping;
    return question->by
               ? fields_group(inquiry->knowledge, question->by, question->date_column,
                              inquiry->filter.scope, inquiry->arena, grouping, error)
               : fields_group_finest(inquiry->knowledge, question->date_column,
                                     inquiry->filter.scope, inquiry->arena, grouping, error);
}

static bool inquire(Inquiry inquiry, JitaiAnalyzer *analyzer, JitaiError **error)
{
    JitaiKnowledge *knowledge = inquiry.knowledge;
    const JitaiQuestion *question = inquiry.question;
    JitaiObserver notes = answer_observer(inquiry.answer);
    g_autoptr(DocumentSet) scope = NULL;
    g_autoptr(Subject) subject = NULL;
    g_autoptr(Subject) other = NULL;
    g_autoptr(DocumentSet) outcome = NULL;
    if (!check_question(knowledge, question, error) ||
        !question_filter(knowledge, question, &notes, &inquiry.filter, &scope, error) ||
        !fields_select(knowledge, "--outcome", question->outcome, question->date_column, &notes,
                       &outcome, error) ||
        !read_groups(&inquiry, error) || !find_analyzer(&inquiry, analyzer, error) ||
        !read_event(&inquiry, question->event, &subject, error) ||
        !read_event(&inquiry, question->other_event, &other, error))
        return false;
    inquiry.subject = subject;
    inquiry.other = other;
    inquiry.outcome = outcome;
    if (question->before != question->after)
        inquiry.bearing = question->before ? BEARING_BEFORE : BEARING_AFTER;
    inquiry.quoter =
        (Quoter){knowledge, inquiry.answer, g_array_new(FALSE, FALSE, sizeof(QuoteOrder))};
    topics[question->topic].answer(&inquiry);
    quoter_finish(&inquiry.quoter);
    if (inquiry.grouping && inquiry.grouping->remark.size) {
        answer_note(inquiry.answer, "%s", inquiry.grouping->remark.data);
        answer_total(inquiry.answer, "remark",
                     answer_text(inquiry.answer, inquiry.grouping->remark));
    }
    return true;
}

JitaiAnswer *ask(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const JitaiQuestion *question,
                 Audience audience, JitaiError **error)
{
    g_autoptr(JitaiAnswer) answer = answer_create();
    g_auto(Arena) arena = {0};
    knowledge_begin(knowledge);
    bool answered =
        inquire((Inquiry){knowledge, question, answer, audience, .arena = &arena}, analyzer, error);
    /* What a damaged base gave is not to be trusted. */
    return knowledge_end(knowledge, error) && answered ? g_steal_pointer(&answer) : NULL;
}
