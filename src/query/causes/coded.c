/* Finds the reports of a question about causes, effects or requests, and has them coded. */
#include "query/causes/coded.h"

#include "base/hash.h"
#include "concepts/families.h"
#include "query/ask.h"
#include "query/causes/outcome_spots.h"
#include "query/stories.h"
#include "query/topics/topics.h"

enum {
    SHOWN_WORDINGS = 6,
    SHOWN_SETTINGS = 5,
    RARE_SETTING = 200, /* if none is told in one of so many reports, they are not worth a table */
};

static const RowWords row_words[TOPIC_COUNT] = {
    [TOPIC_CAUSES] = {N_("cause"), "causes", "other_causes", N_("(no cause told)")},
    [TOPIC_EFFECTS] = {N_("effect"), "effects", "other_effects", N_("(no effect told)")},
    [TOPIC_SETTINGS] = {N_("setting"), "settings", "other_settings", N_("(no setting told)")},
    [TOPIC_REQUESTS] = {N_("request"), "requests", "other_requests", N_("(no request)")},
    [TOPIC_MEASURES] = {N_("measure"), "measures", "other_measures", N_("(no measure told)")},
    [TOPIC_OUTCOMES] = {N_("outcome"), "outcomes", "other_outcomes", N_("(no outcome told)")},
};

const AnswerColumn wording_members[2] = {{"text", N_("wording")}, {"documents", N_("reports")}};

Datum wordings_datum(JitaiAnswer *answer, const WordingCount *wordings, uint32_t count)
{
    Datum list;
    Datum *items = answer_list(answer, count, &list);
    for (uint32_t i = 0; i < count; i++)
        items[i] = ANSWER_RECORD(answer, answer_text(answer, wordings[i].text),
                                 datum_integer(wordings[i].documents));
    return list;
}

static Topic topic_of(const JitaiQuestion *question)
{
    if (question->topic != JITAI_ASK_CAUSES)
        return question->topic == JITAI_ASK_EFFECTS ? TOPIC_EFFECTS : TOPIC_REQUESTS;
    if (question_lists_outcomes(question))
        return TOPIC_OUTCOMES;
    return question->settings ? TOPIC_SETTINGS : TOPIC_CAUSES;
}

Coded coded_anew(const Coded *model, Topic topic, const Spot *spots, uint32_t count, Text label)
{
    Arena *arena = model->inquiry->arena;
    Coded coded = {model->inquiry, model->stories, model->request, &row_words[topic], label};
    coded.request.topic = topic;
    coded.request.spots = spots;
    coded.request.spot_count = count;
    Text scope = arena_printf(arena, "%s%s%.*s", coded.words->several, label.size ? " " : "",
                              TEXT_ARGS(label));
    coded.request.scope = codebook_scope(coded.request.codebook, scope);
    coded.coding = knowledge_coding(model->inquiry->knowledge, &coded.request, arena);
    const JitaiQuestion *question = model->inquiry->question;
    if (question->families && topic == topic_of(question))
        coded.coding = coding_roll_up(&coded.coding, arena);
    return coded;
}

Coded coded_deeper(const Coded *coded, uint32_t row)
{
    uint32_t count;
    const Spot *spots = coding_spots(&coded->coding, row, coded->inquiry->arena, &count);
    Coded model = *coded;
    model.request.only_linked = true;
    return coded_anew(&model, coded->request.topic == TOPIC_EFFECTS ? TOPIC_EFFECTS : TOPIC_CAUSES,
                      spots, count, coded->coding.rows[row].name);
}

Coded coded_measures(const Coded *coded)
{
    return coded_anew(coded, TOPIC_MEASURES, coded->request.spots, coded->request.spot_count,
                      TEXT(""));
}

bool coded_find_row(const Coded *coded, const char *name, uint32_t *row)
{
    *row = NO_ROW;
    for (uint32_t i = 0; i < coded->coding.row_count && *row == NO_ROW; i++)
        *row = text_equal(coded->coding.rows[i].name, text_of(name)) ? i : NO_ROW;
    if (*row != NO_ROW || !*name || g_str_equal(name, coded->words->none) ||
        g_str_equal(name, translate(coded->words->none)))
        return true;
    answer_total(coded->inquiry->answer, "missing_row",
                 answer_text(coded->inquiry->answer, text_of(name)));
    answer_note(coded->inquiry->answer, "No %s is called %s.", translate(coded->words->one), name);
    return false;
}

DocumentList *coded_documents(const Coded *coded)
{
    const Coding *coding = &coded->coding;
    DocumentList *lists = ARENA_NEW(coded->inquiry->arena, DocumentList, coding->row_count + 1);
    uint32_t **ends = ARENA_NEW(coded->inquiry->arena, uint32_t *, coding->row_count + 1);
    for (uint32_t row = 0; row <= coding->row_count; row++) {
        uint32_t count = row < coding->row_count ? coding->rows[row].documents : coding->uncoded;
        ends[row] = ARENA_NEW(coded->inquiry->arena, uint32_t, count);
        lists[row] = (DocumentList){ends[row], count};
    }
    for (uint32_t i = 0; i < coding->report_count; i++)
        *ends[MIN(coding->reports[i].main.row, coding->row_count)]++ = coding->reports[i].document;
    return lists;
}

DocumentSet *coded_row_set(const Coded *coded, uint32_t row)
{
    DocumentSet *set = document_set_create(coded->inquiry->knowledge->document_count);
    for (uint32_t i = 0; i < coded->coding.report_count; i++) {
        if (coded->coding.reports[i].main.row == row)
            document_set_add(set, coded->coding.reports[i].document);
    }
    return set;
}

const CodedReport *coded_report(const Coded *coded, uint32_t document)
{
    /* A report starts with its document. */
    return bsearch(&document, coded->coding.reports, coded->coding.report_count,
                   sizeof(CodedReport), compare_numbers);
}

Text coded_anchor_wording(const Coded *coded, const CodedReport *report)
{
    Text text = stories_wording(coded->stories, (Spot){report->document, report->anchor});
    return text.size ? text : coded->label;
}

static bool locate_sides(JitaiKnowledge *knowledge G_GNUC_UNUSED, const DocumentRecord *record,
                         const QuoteOrder *order, ByteRange marks[2])
{
    for (int i = 0; i < 2; i++) {
        uint32_t side = order->place.heads[i];
        if (side != NO_SIDE && side >= record->story.side_count)
            return false;
        if (side != NO_SIDE)
            marks[i] = (ByteRange){record->story.sides[side].begin, record->story.sides[side].end};
    }
    return true;
}

QuoteOrder coded_marks(const Coded *coded, const CodedReport *report)
{
    uint32_t own = report->main.row == NO_ROW ? NO_SIDE : report->main.side;
    bool follows = coded->request.topic == TOPIC_EFFECTS;
    Place place = {report->document,
                   .heads = {follows ? report->anchor : own, follows ? own : report->anchor}};
    return (QuoteOrder){locate_sides, place};
}

static void note_wordings(Inquiry *inquiry, const char *name, const char *opening,
                          const WordingCount *wordings, uint32_t count)
{
    JitaiAnswer *answer = inquiry->answer;
    AnswerTable *table = ANSWER_TABLE(answer, name, FOR_REFERENCE, wording_members);
    Datum list = wordings_datum(answer, wordings, count);
    g_autoptr(GString) line = g_string_new(translate(opening));
    for (uint32_t i = 0; i < count; i++) {
        answer_add_row(table, list.items[i].items);
        if (i < SHOWN_WORDINGS)
            g_string_append_printf(line, "%s%.*s (%u)", i ? translate(", ") : " ",
                                   TEXT_ARGS(wordings[i].text), wordings[i].documents);
    }
    if (count > SHOWN_WORDINGS)
        g_string_append_printf(line, translate(" and %u more"), count - SHOWN_WORDINGS);
    if (count)
        answer_note(answer, "%s", line->str);
}

static int compare_wordings(const void *left, const void *right)
{
    const WordingCount *a = left;
    const WordingCount *b = right;
    return a->documents != b->documents ? compare_numbers(&b->documents, &a->documents)
                                        : text_compare(a->text, b->text);
}

/* How the counted reports word the event, each under one wording. */
static void note_counted(const Coded *coded)
{
    g_auto(Map) counts = MAP_OF(WordingCount);
    for (uint32_t i = 0; i < coded->coding.report_count; i++) {
        const CodedReport *report = &coded->coding.reports[i];
        Text text = coded_anchor_wording(coded, report);
        WordingCount *counted = map_insert(&counts, hash_text(text), NULL);
        *counted = (WordingCount){text, counted->documents + 1};
    }
    WordingCount *wordings = ARENA_NEW(coded->inquiry->arena, WordingCount, counts.count);
    for (uint32_t i = 0; i < counts.count; i++)
        wordings[i] = *(WordingCount *)map_value_at(&counts, i);
    qsort(wordings, counts.count, sizeof *wordings, compare_wordings);
    note_wordings(coded->inquiry, "counted", N_("Counted:"), wordings, counts.count);
}

static Coded code_event(const Coded *model, Topic topic)
{
    Inquiry *inquiry = model->inquiry;
    Text typed = inquiry->subject->typed;
    Match match = inquiry->subject->match;
    Coded coded = coded_anew(model, topic, match.spots, match.spot_count, typed);
    if (match.spot_count)
        note_count(inquiry, inquiry->subject->label, coded.coding.report_count);
    else if (subject_is_known(inquiry->subject))
        answer_note(inquiry->answer,
                    "No report tells of %s. `jitai causes` without an event lists "
                    "the main outcomes.",
                    typed.data);
    note_counted(&coded);
    note_wordings(inquiry, "near",
                  match.spot_count ? N_("Not counted (add with --or):") : N_("Near it:"),
                  match.near, match.near_count);
    return coded;
}

/* The reports that `outcome` picks, or all. */
static Coded code_wholes(const Coded *model, Topic topic)
{
    Inquiry *inquiry = model->inquiry;
    g_autoptr(DocumentSet) picked =
        document_set_copy(inquiry->outcome, inquiry->knowledge->document_count);
    uint32_t count;
    const Spot *spots = outcome_spots(inquiry, picked, topic == TOPIC_CAUSES, &count);
    g_autofree char *joined =
        inquiry->outcome ? g_strjoinv("|", (char **)inquiry->question->outcome) : NULL;
    Text label = arena_copy(inquiry->arena, text_of(joined));
    Coded coded = coded_anew(model, topic, spots, count, label);
    note_count(inquiry, label, coded.coding.report_count);
    return coded;
}

/* Follows `row` down the tree. Its last name is left over for the answers that narrow to a row. */
static const char *descend(Coded *coded, bool keeps_last)
{
    const char *const *path = coded->inquiry->question->row;
    for (; has_items(path) && !(keeps_last && !path[1]); path++) {
        uint32_t row;
        bool found = coded_find_row(coded, *path, &row) && row != NO_ROW;
        *coded = found ? coded_deeper(coded, row)
                       : coded_anew(coded, coded->request.topic, NULL, 0, coded->label);
        if (found)
            answer_note(coded->inquiry->answer,
                        translate_plural("%s is mentioned in %u report.",
                                         "%s is mentioned in %u reports.",
                                         coded->coding.report_count),
                        *path, coded->coding.report_count);
    }
    return path ? *path : NULL;
}

/* The base's own codebook comes first, so that the file keeps every earlier correction. */
static void attach_codebook(const Coded *coded)
{
    Inquiry *inquiry = coded->inquiry;
    g_autoptr(GString) text = g_string_new(NULL);
    text_append(text, inquiry->knowledge->settings.lists[LIST_CODEBOOK]);
    if (text->len)
        g_string_append(text, text->str[text->len - 1] == '\n' ? "\n" : "\n\n");
    coding_write_codebook(&coded->coding, coded->request.scope, text);
    inquiry->answer->codebook = arena_copy(&inquiry->answer->arena, text_of_buffer(text));
}

static void add_settings(const Coded *coded)
{
    Coded settings = coded_anew(coded, TOPIC_SETTINGS, coded->request.spots,
                                coded->request.spot_count, coded->label);
    const Coding *coding = &settings.coding;
    if (coding->row_count && coding->rows[0].documents < coding->report_count / RARE_SETTING)
        return;
    AnswerTable *table = add_side_table(&settings, SHOWN_SETTINGS);
    table->title = N_("What was going on, and is not blamed");
    table->more_option = "--settings";
}

static void suggest_outcome(const Coded *coded)
{
    const Coding *coding = &coded->coding;
    Text example = coding->row_count ? coding->rows[0].name : TEXT("墜落");
    answer_note(coded->inquiry->answer,
                "An outcome is where the causes in a report lead. For the causes in all reports "
                "that mention "
                "one, add it as the event, such as %.*s, or name a column's value with --outcome "
                "FIELD=VALUE.",
                TEXT_ARGS(example));
}

void answer_causes(Inquiry *inquiry)
{
    const JitaiQuestion *question = inquiry->question;
    const DocumentSet *scope = inquiry->filter.scope;
    Coded model = {
        inquiry,
        knowledge_stories(inquiry->knowledge),
        {.within = scope ? scope->bits : NULL, .codebook = knowledge_codebook(inquiry->knowledge)}};
    if (knowledge_failed(inquiry->knowledge))
        return;
    Coded coded = (question->event ? code_event : code_wholes)(&model, topic_of(question));
    const char *row = descend(&coded, question->documents || question->measures || question->by);
    answer_total(inquiry->answer, "scope", answer_text(inquiry->answer, coded.request.scope));
    if (inquiry->audience & question_extra_formats(question) & FOR_CODEBOOK)
        attach_codebook(&coded);
    if (question->documents) {
        answer_row_documents(&coded, row);
    } else if (question->measures && question->by) {
        answer_measures_by(&coded, row);
    } else if (question->measures) {
        answer_measures(&coded, row);
    } else if (question->rising) {
        answer_rising(&coded);
    } else if (question->by) {
        answer_rows_by(&coded, row);
    } else {
        answer_rows(&coded);
        if (coded.request.topic == TOPIC_CAUSES && inquiry->audience & FOR_PEOPLE)
            add_settings(&coded);
        if (coded.request.topic == TOPIC_OUTCOMES)
            suggest_outcome(&coded);
    }
}
