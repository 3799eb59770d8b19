/* Checks a question, looks up its names and events, and takes it to its topic. */
#include "query/ask.h"

#include "query/question.h"
#include "query/subject/reader.h"
#include "query/topics/topics.h"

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
};

bool question_has_graph(const JitaiQuestion *question)
{
    return question->topic == JITAI_ASK_PAIRS;
}

/* What is wrong with the question, or NULL. */
static const char *find_fault(const JitaiQuestion *question)
{
    JitaiTopic topic = question->topic;
    bool picks = question->explained || question->unexplained;
    if ((size_t)topic >= G_N_ELEMENTS(topics))
        return "the question's topic is none of JitaiTopic.";
    if ((topic == JITAI_ASK_GROUPS) != (question->by != NULL))
        return "the topic JITAI_ASK_GROUPS and the field `by` go together.";
    if (!question->event && (question->other_event || question->before || question->after || picks))
        return "this needs an event to ask about, such as 墜落.";
    if (topic == JITAI_ASK_CONTEXT && !question->event && !(question->where && *question->where))
        return "--context needs an event or --where, to pick the reports that it describes.";
    if (topic == JITAI_ASK_CHAINS && question->other_event)
        return "chains go through one event. `jitai query` shows what links two.";
    if (question->explained && question->unexplained)
        return "choose one of --explained and --unexplained.";
    if (picks && topic != JITAI_ASK_DOCUMENTS && topic != JITAI_ASK_CONTEXT)
        return "--explained and --unexplained go with --documents or --context.";
    if (question->row && !question->documents && topic != JITAI_ASK_DOCUMENTS)
        return "--row goes with --documents.";
    if (question->row && topic == JITAI_ASK_DOCUMENTS &&
        !g_ascii_string_to_unsigned(question->row, 10, 1, UINT32_MAX, NULL, NULL))
        return "--row takes a pair's rank, such as 12.";
    return NULL;
}

static bool check_question(const JitaiKnowledge *knowledge, const JitaiQuestion *question,
                           JitaiError **error)
{
    const char *fault = find_fault(question);
    if (fault)
        return FAIL(error, JITAI_ERROR_USAGE, "%s", fault);
    const char *option = question->documents ? "--documents" : topics[question->topic].option;
    return !option || knowledge_need_records(knowledge, option, error);
}

static bool read_event(const Inquiry *inquiry, JitaiAnalyzer *analyzer, const char *typed,
                       Subject **subject, JitaiError **error)
{
    if (!typed)
        return true;
    analyzer = analyzer ? analyzer : knowledge_analyzer(inquiry->knowledge, error);
    if (!analyzer)
        return false;
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(Text));
    *subject = read_subject(inquiry->knowledge, worker, typed, missing, error);
    for (guint i = 0; *subject && i < missing->len; i++)
        note_missing(inquiry, g_array_index(missing, Text, i));
    return *subject != NULL;
}

static bool inquire(Inquiry inquiry, JitaiAnalyzer *analyzer, JitaiError **error)
{
    JitaiKnowledge *knowledge = inquiry.knowledge;
    const JitaiQuestion *question = inquiry.question;
    JitaiObserver notes = answer_observer(inquiry.answer);
    g_autoptr(DocumentSet) scope = NULL;
    g_autoptr(Subject) subject = NULL;
    g_autoptr(Subject) other = NULL;
    Grouping grouping;
    if (!check_question(knowledge, question, error) ||
        !question_filter(knowledge, question, &notes, &inquiry.filter, &scope, error) ||
        (question->by && !fields_group(knowledge, question->by, question->date_column, scope,
                                       inquiry.arena, &grouping, error)) ||
        !read_event(&inquiry, analyzer, question->event, &subject, error) ||
        !read_event(&inquiry, analyzer, question->other_event, &other, error))
        return false;
    inquiry.subject = subject;
    inquiry.other = other;
    inquiry.grouping = question->by ? &grouping : NULL;
    if (question->before != question->after)
        inquiry.bearing = question->before ? BEARING_BEFORE : BEARING_AFTER;
    inquiry.quoter =
        (Quoter){knowledge, inquiry.answer, g_array_new(FALSE, FALSE, sizeof(QuoteOrder))};
    topics[question->topic].answer(&inquiry);
    quoter_finish(&inquiry.quoter);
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
