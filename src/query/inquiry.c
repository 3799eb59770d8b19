/* What the answers to questions about an event have in common. */
#include "query/inquiry.h"

#include "base/translate.h"

enum {
    SHOWN_WORDINGS = 4,
    SUGGESTIONS = 5,
};

Neighbours *inquiry_neighbours(const Inquiry *inquiry)
{
    PairFilter filter = inquiry->filter;
    filter.top = 0;
    return neighbours_find(inquiry->subject, inquiry->other, inquiry->bearing, &filter);
}

StoredPair inquiry_row_pair(const Inquiry *inquiry)
{
    uint32_t rank = (uint32_t)g_ascii_strtoull(*inquiry->question->row, NULL, 10);
    StoredPair pair = {0};
    if (!inquiry->subject) {
        pair_fetch(inquiry->knowledge, rank, inquiry->arena, &pair);
        return pair;
    }
    g_autoptr(Neighbours) found = inquiry_neighbours(inquiry);
    for (guint i = 0; i < found->list->len; i++) {
        const StoredPair *matching = &g_array_index(found->list, Neighbour, i).matching;
        if (matching->rank == rank)
            pair = pair_copy(matching, inquiry->arena);
    }
    return pair;
}

DocumentSet *inquiry_documents(const Inquiry *inquiry)
{
    const JitaiQuestion *question = inquiry->question;
    DocumentSet *documents =
        inquiry->subject
            ? subject_documents(inquiry->subject, inquiry->other, inquiry->filter.scope)
            : document_set_copy(inquiry->filter.scope, inquiry->knowledge->document_count);
    if (has_items(question->row)) {
        StoredPair pair = inquiry_row_pair(inquiry);
        g_autoptr(DocumentSet) held = document_set_create(documents->limit);
        pair_add_documents(&pair, held);
        document_set_keep(documents, held);
    }
    if (question->explained || question->unexplained) {
        g_autoptr(Neighbours) neighbours = inquiry_neighbours(inquiry);
        if (question->explained)
            document_set_keep(documents, neighbours->explained);
        else
            document_set_remove(documents, neighbours->explained);
    }
    return documents;
}

void note_count(const Inquiry *inquiry, Text what, uint32_t count)
{
    const DocumentSet *scope = inquiry->filter.scope;
    uint32_t total = what.size && scope ? scope->count : inquiry->knowledge->document_count;
    answer_total(inquiry->answer, "documents", datum_integer(count));
    answer_total(inquiry->answer, "of", datum_integer(total));
    const char *const *where = inquiry->question->where;
    g_autofree char *conditions = has_items(where) ? g_strjoinv(", ", (char **)where) : NULL;
    g_autoptr(GString) note = g_string_new(NULL);
    if (!what.size && !conditions)
        g_string_printf(note, translate_plural("%u report", "%u reports", count), count);
    else if (!conditions)
        g_string_printf(note, translate_plural("%u of %u report", "%u of %u reports", total), count,
                        total);
    else
        g_string_printf(
            note, translate_plural("%u of %u report where %s", "%u of %u reports where %s", total),
            count, total, conditions);
    answer_note(inquiry->answer, "%.*s%s%s", TEXT_ARGS(what), what.size ? ": " : "", note->str);
}

/* 墜落する or 転落する; 足場, 足場板, 枠組足場 and 12 more. */
static void append_wordings(GString *out, const Subject *subject)
{
    guint count = subject->wordings->len;
    guint shown = count > SHOWN_WORDINGS + 1 ? SHOWN_WORDINGS : count;
    for (guint i = 0; i < shown; i++) {
        g_string_append(out, !i ? "" : i + 1 < count ? translate(", ") : translate(" or "));
        text_append(out, g_array_index(subject->wordings, CountedText, i).text);
    }
    if (shown < count)
        g_string_append_printf(out, translate(" and %u more compounds"), count - shown);
    if (!count)
        text_append(out, subject->label);
    if (subject->is_widened)
        g_string_append(out, translate(", in any wording"));
}

void note_subject(const Inquiry *inquiry, const DocumentSet *documents)
{
    const Subject *subject = inquiry->subject;
    const JitaiQuestion *question = inquiry->question;
    if (!inquiry->knowledge->has_records || (subject && !subject_is_known(subject)))
        return;
    g_autoptr(GString) what = g_string_new(NULL);
    if (subject)
        append_wordings(what, subject);
    if (inquiry->other)
        append_wordings(g_string_append(what, translate(", with ")), inquiry->other);
    if (question->explained || question->unexplained)
        g_string_append(what, question->explained ? translate(", explained by a pair")
                                                  : translate(", explained by no pair"));
    if (has_items(question->row))
        g_string_append_printf(what, translate("%spair %s"), what->len ? translate(", ") : "",
                               *question->row);
    note_count(inquiry, text_of_buffer(what), documents->count);
}

void note_missing(const Inquiry *inquiry, Text wording)
{
    uint32_t count;
    const CountedText *near =
        terms_near(inquiry->knowledge, wording, SUGGESTIONS, inquiry->arena, &count);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%.*s (%u)", i ? translate(", ") : "",
                               TEXT_ARGS(near[i].text), near[i].documents);
    if (count)
        answer_note(inquiry->answer, "Nothing matches %.*s. Did you mean %s?", TEXT_ARGS(wording),
                    list->str);
    else
        answer_note(inquiry->answer,
                    "Nothing matches %.*s. `jitai pairs` lists events to ask about.",
                    TEXT_ARGS(wording));
}
