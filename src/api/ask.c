/* Opens a knowledge base, and takes a question to the writer of its answer. */
#include "output/answer.h"
#include "query/question.h"
#include "query/subject/reader.h"

JitaiKnowledge *jitai_knowledge_open(const char *path, JitaiError **error)
{
    return knowledge_open(path, error);
}

void jitai_knowledge_close(JitaiKnowledge *knowledge)
{
    if (!knowledge)
        return;
    jitai_analyzer_destroy(knowledge->analyzer);
    knowledge_close(knowledge);
}

typedef void Answer(const Inquiry *inquiry, Output *output);

static const struct {
    Answer *answer;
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
    return NULL;
}

static bool check_question(const JitaiKnowledge *knowledge, const JitaiQuestion *question,
                           JitaiError **error)
{
    const char *fault = find_fault(question);
    if (fault)
        return FAIL(error, JITAI_ERROR_USAGE, "%s", fault);
    const char *option = topics[question->topic].option;
    return !option || knowledge_need_records(knowledge, option, error);
}

static bool read_event(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const char *typed,
                       Output *output, Subject **subject, JitaiError **error)
{
    if (!typed)
        return true;
    analyzer = analyzer ? analyzer : knowledge_analyzer(knowledge, error);
    if (!analyzer)
        return false;
    g_autoptr(Worker) worker = worker_acquire(analyzer);
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(Text));
    *subject = read_subject(knowledge, worker, typed, missing, error);
    for (guint i = 0; *subject && i < missing->len; i++)
        note_missing(knowledge, g_array_index(missing, Text, i), output);
    return *subject != NULL;
}

static bool answer(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer,
                   const JitaiQuestion *question, Output *output, JitaiError **error)
{
    Inquiry inquiry = {knowledge, question};
    g_autoptr(DocumentSet) scope = NULL;
    g_autoptr(Subject) subject = NULL;
    g_autoptr(Subject) other = NULL;
    Grouping grouping;
    if (!check_question(knowledge, question, error) ||
        !question_filter(knowledge, question, output->observer, &inquiry.filter, &scope, error) ||
        (question->by && !fields_group(knowledge, question->by, question->date_column, scope,
                                       &output->arena, &grouping, error)) ||
        !read_event(knowledge, analyzer, question->event, output, &subject, error) ||
        !read_event(knowledge, analyzer, question->other_event, output, &other, error))
        return false;
    inquiry.subject = subject;
    inquiry.other = other;
    inquiry.grouping = question->by ? &grouping : NULL;
    if (question->before != question->after)
        inquiry.bearing = question->before ? BEARING_BEFORE : BEARING_AFTER;
    /* A person has been told; a program still gets its header, or its empty graph. */
    bool unknown = (subject && !subject_is_known(subject)) || (other && !subject_is_known(other));
    if (unknown && output->format == FORMAT_TABLE)
        return true;
    if (subject && question->topic == JITAI_ASK_PAIRS)
        answer_neighbours(&inquiry, output);
    else
        topics[question->topic].answer(&inquiry, output);
    return true;
}

static bool ask(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const JitaiQuestion *question,
                Output output, JitaiError **error)
{
    output.buffer = g_string_new(NULL);
    knowledge_begin(knowledge);
    bool answered = answer(knowledge, analyzer, question, &output, error);
    answered = knowledge_end(knowledge, error) && answered;
    /* What a damaged base gave is not to be trusted. */
    if (!answered)
        g_string_truncate(output.buffer, 0);
    return output_finish(&output, error) && answered;
}

bool jitai_ask(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const JitaiQuestion *question,
               const JitaiLayout *layout, const JitaiSink *sink, const JitaiObserver *observer,
               JitaiError **error)
{
    Output output = {.width = layout ? layout->width : 0, .sink = sink, .observer = observer};
    return format_named(layout ? layout->format : NULL, question->topic == JITAI_ASK_PAIRS,
                        &output.format, error) &&
           ask(knowledge, analyzer, question, output, error);
}

bool jitai_ask_rows(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer,
                    const JitaiQuestion *question, const JitaiRowSink *sink,
                    const JitaiObserver *observer, JitaiError **error)
{
    return ask(knowledge, analyzer, question,
               (Output){FORMAT_ROWS, .rows = sink, .observer = observer}, error);
}
