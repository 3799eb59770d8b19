/* What the answers to questions about an event have in common. */
#include "output/answer.h"

enum {
    SHOWN_WORDINGS = 4,
    SUGGESTIONS = 5,
};

DocumentSet *inquiry_documents(const Inquiry *inquiry)
{
    const JitaiQuestion *question = inquiry->question;
    if (!inquiry->subject)
        return document_set_copy(inquiry->filter.scope, inquiry->knowledge->document_count);
    DocumentSet *documents =
        subject_documents(inquiry->subject, inquiry->other, inquiry->filter.scope);
    if (question->explained || question->unexplained) {
        g_autoptr(Neighbours) neighbours =
            neighbours_find(inquiry->subject, inquiry->other, inquiry->bearing, &inquiry->filter);
        if (question->explained)
            document_set_keep(documents, neighbours->explained);
        else
            document_set_remove(documents, neighbours->explained);
    }
    return documents;
}

/* 墜落する or 転落する; 足場, 足場板, 枠組足場 and 12 more. */
static void append_wordings(GString *out, const Subject *subject)
{
    guint count = subject->wordings->len;
    guint shown = count > SHOWN_WORDINGS + 1 ? SHOWN_WORDINGS : count;
    for (guint i = 0; i < shown; i++) {
        g_string_append(out, !i ? "" : i + 1 < count ? ", " : " or ");
        text_append(out, g_array_index(subject->wordings, CountedText, i).text);
    }
    if (shown < count)
        g_string_append_printf(out, " and %u more compounds", count - shown);
    if (!count)
        text_append(out, subject->label);
}

void note_subject(const Inquiry *inquiry, const DocumentSet *documents, Output *output)
{
    const Subject *subject = inquiry->subject;
    const DocumentSet *scope = inquiry->filter.scope;
    if (!inquiry->knowledge->has_records || knowledge_failed(inquiry->knowledge) ||
        (subject && !subject_is_known(subject)))
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    if (subject)
        append_wordings(line, subject);
    if (inquiry->other)
        append_wordings(g_string_append(line, ", with "), inquiry->other);
    if (inquiry->question->explained || inquiry->question->unexplained)
        g_string_append(line, inquiry->question->explained ? ", explained by a pair"
                                                           : ", explained by no pair");
    uint32_t total = subject && scope ? scope->count : inquiry->knowledge->document_count;
    g_string_append_printf(line, "%s%u of %u report%s", subject ? ": " : "", documents->count,
                           total, plural(total));
    for (const char *const *where = inquiry->question->where; where && *where; where++)
        g_string_append_printf(line, "%s%s", where == inquiry->question->where ? " where " : ", ",
                               *where);
    output_note(output, "%s", line->str);
}

void note_missing(JitaiKnowledge *knowledge, Text wording, Output *output)
{
    uint32_t count;
    const CountedText *near = terms_near(knowledge, wording, SUGGESTIONS, &output->arena, &count);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%.*s (%u)", i ? ", " : "", TEXT_ARGS(near[i].text),
                               near[i].documents);
    if (knowledge_failed(knowledge))
        return;
    if (count)
        output_note(output, "Nothing matches %.*s. Did you mean %s?", TEXT_ARGS(wording),
                    list->str);
    else
        output_note(output, "Nothing matches %.*s. `jitai pairs` lists events to ask about.",
                    TEXT_ARGS(wording));
}
