/* Opens a knowledge base, puts questions to it, and hands their answers to the renderers. */
#include "query/ask.h"

#include "output/answer/formats.h"

void jitai_knowledge_close(JitaiKnowledge *knowledge)
{
    if (!knowledge)
        return;
    jitai_analyzer_destroy(knowledge->analyzer);
    knowledge_close(knowledge);
}

JitaiAnswer *jitai_answer_create(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer,
                                 const JitaiQuestion *question, JitaiError **error)
{
    return ask(knowledge, analyzer, question, FOR_ALL, error);
}

void jitai_answer_destroy(JitaiAnswer *answer)
{
    answer_destroy(answer);
}

bool jitai_answer_write(const JitaiAnswer *answer, const JitaiLayout *layout, const JitaiSink *sink,
                        const JitaiObserver *observer, JitaiError **error)
{
    return answer_write(answer, layout, sink, observer, error);
}

bool jitai_answer_write_rows(const JitaiAnswer *answer, const JitaiRowSink *sink,
                             const JitaiObserver *observer, JitaiError **error)
{
    return answer_write_rows(answer, sink, observer, error);
}

bool jitai_ask(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer, const JitaiQuestion *question,
               const JitaiLayout *layout, const JitaiSink *sink, const JitaiObserver *observer,
               JitaiError **error)
{
    const AnswerFormat *format = answer_format_named(layout ? layout->format : NULL,
                                                     question_extra_formats(question), error);
    g_autoptr(JitaiAnswer) answer =
        format ? ask(knowledge, analyzer, question, format->audience, error) : NULL;
    return answer && answer_write(answer, layout, sink, observer, error);
}

bool jitai_ask_rows(JitaiKnowledge *knowledge, JitaiAnalyzer *analyzer,
                    const JitaiQuestion *question, const JitaiRowSink *sink,
                    const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(JitaiAnswer) answer = ask(knowledge, analyzer, question, FOR_ROWS, error);
    return answer && answer_write_rows(answer, sink, observer, error);
}
