/* The circumstances of some documents: what they mention more often than the others do. */
#include "query/context.h"

#include "query/topics/topics.h"

enum {
    SHOWN_FINDINGS = 8,
    USUAL_FINDINGS = 50,
};

enum {
    FINDING_TEXT = 1,
    FINDING_ELSEWHERE = 5,
};

static const AnswerColumn columns[] = {
    {"kind"},
    [FINDING_TEXT] = {"text"},
    {"documents", N_("reports")},
    {"of"},
    {"share", N_("share"), STYLE_PERCENT},
    [FINDING_ELSEWHERE] = {"elsewhere", N_("elsewhere"), STYLE_PERCENT},
    {"strength"},
    {"evidence", "", STYLE_DETAIL, .quotes = QUOTES_FLAT},
};

static bool event_has_term(JitaiKnowledge *knowledge, const EventList *events, uint32_t event,
                           int64_t term)
{
    Phrase phrase;
    if (!knowledge_phrase(knowledge, events, event, &phrase))
        return false;
    bool found = term_id(TERM_FORM, phrase.form_key) == term;
    for (uint32_t i = 0; i < phrase.item_count; i++)
        found |= term_id(TERM_PHRASE, phrase_key(&phrase, 1U << i)) == term;
    return found;
}

static bool locate_term(JitaiKnowledge *knowledge, const DocumentRecord *record,
                        const QuoteOrder *order, ByteRange marks[2])
{
    if (order->place.sentences[0] >= record->sentence_count)
        return false;
    const SentenceRecord *sentence = &record->sentences[order->place.sentences[0]];
    Text focus = sentence->sentence.text;
    for (uint32_t i = 0; i < sentence->events.count; i++) {
        if (event_has_term(knowledge, &sentence->events, i, order->term))
            focus = event_focus(sentence, i);
    }
    marks[0] = record_range(record, focus);
    return true;
}

static void add_finding(Inquiry *inquiry, const Finding *finding, AnswerTable *table)
{
    Place place = {posting_document(finding->example), {posting_sentence(finding->example)}};
    Datum quotes = quote_order(&inquiry->quoter, (QuoteOrder){locate_term, place, finding->term});
    ANSWER_ROW(table, datum_string(finding_kind_name(finding->kind)),
               answer_text(inquiry->answer, finding->text), datum_integer(finding->part.count),
               datum_integer(finding->part.total), datum_real(share_ratio(finding->part)),
               datum_real(share_elsewhere(finding)), datum_real(finding->strength), quotes);
}

static void add_kind(Inquiry *inquiry, const GArray *findings, FindingKind kind)
{
    static const char *const headings[FINDING_KIND_COUNT] = {N_("as told"), N_("not done"),
                                                             N_("events"), N_("nouns")};
    AnswerTable *table = ANSWER_TABLE(inquiry->answer, finding_kind_name(kind), FOR_ALL, columns);
    table->columns[FINDING_TEXT].heading = headings[kind];
    if (kind == FINDING_WORDING)
        table->columns[FINDING_ELSEWHERE].heading = NULL;
    table->shown_rows = inquiry_top(inquiry, SHOWN_FINDINGS);
    table->shown_quotes = kind == FINDING_NEGATED || inquiry->question->evidence;
    for (guint i = 0; i < findings->len; i++) {
        if (g_array_index(findings, Finding, i).kind == kind)
            add_finding(inquiry, &g_array_index(findings, Finding, i), table);
    }
}

void answer_context(Inquiry *inquiry)
{
    g_autoptr(DocumentSet) documents = inquiry_documents(inquiry);
    note_subject(inquiry, documents);
    g_autoptr(GArray) findings = context_find(inquiry->knowledge, inquiry->subject, documents,
                                              inquiry->subject ? inquiry->filter.scope : NULL,
                                              inquiry_top(inquiry, USUAL_FINDINGS), inquiry->arena);
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        add_kind(inquiry, findings, kind);
    if (!findings->len && documents->count)
        answer_note(inquiry->answer,
                    "Nothing is clearly more common in these reports than in the others.");
}
