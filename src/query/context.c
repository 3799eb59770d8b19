/* The events and nouns that are over-represented in some of the documents. */
#include "query/context.h"

#include "base/hash.h"
#include "query/repeats.h"
#include "query/subject/compounds.h"

enum {
    ONLY_GROUP = NO_GROUP + 1, /* of a scan without a grouping */
    MOST_VICTIMS = 5,
};

static const uint32_t only_group = ONLY_GROUP;

/* A noun in this share of all documents is the corpus's hero, such as 被災者, and says nothing. */
static const double everywhere = 1.0 / 3;

/* A finding repeats another whose text overlaps its own, from this ratio of their counts on. */
static const double same_reports = 0.6;

typedef struct {
    uint32_t count;
    uint32_t repeats; /* of those, the near-copies */
    Posting example;
    uint64_t signature;
} GroupTally;

/* With a grouping, its groups within `part` are compared with each other; without one, `part` is
 * compared with the rest of `whole`. */
typedef struct {
    const Subject *subject;
    const DocumentSet *part;
    const DocumentSet *whole;
    const Grouping *grouping;
    Arena *arena;
    const uint32_t *sizes;    /* of the groups, within `part` */
    DocumentSet *repeats;     /* the near-copies within `part` */
    const uint32_t *repeated; /* how many of those each group has */
    /* A missing precaution is written in many ways, each rarely, and is what an analyst most needs
     * to see. So negated events are judged apart from the thousands of others. */
    TestFamily tests[2];
    GroupTally *tallies; /* for each group; all zero between terms */
    uint32_t *touched;   /* the groups that have the term in hand */
    uint32_t *stamps;    /* for each document, the latest count that took it */
    uint32_t stamp;
    GArray *findings;
} Scan;

const char *finding_kind_name(FindingKind kind)
{
    static const char *const names[FINDING_KIND_COUNT] = {"wording", "negated", "event", "noun"};
    return names[kind];
}

static bool is_subject(const Scan *scan, int64_t term)
{
    return scan->subject && map_find(&scan->subject->terms, (uint64_t)term);
}

static FindingKind kind_of(const Scan *scan, const StoredTerm *term)
{
    if (term_kind(term->id) == TERM_NOUN)
        return FINDING_NOUN;
    if (term_kind(term->id) == TERM_PHRASE && is_subject(scan, term->form))
        return FINDING_WORDING;
    return term->flags & TERM_NEGATED ? FINDING_NEGATED : FINDING_EVENT;
}

/* Moves on to the next document of `set` that the count in hand has not yet taken. */
static inline bool next_document(Scan *scan, ByteReader *in, const DocumentSet *set,
                                 Posting *posting)
{
    while (posting_read(in, posting)) {
        uint32_t document = posting_document(*posting);
        if (document_set_has(set, document) && scan->stamps[document] != scan->stamp) {
            scan->stamps[document] = scan->stamp;
            return true;
        }
    }
    return false;
}

static uint32_t count_in_whole(Scan *scan, const Family *family, uint32_t enough)
{
    if (family->count == 1 && scan->whole->count == scan->whole->limit)
        return family->term->documents;
    uint32_t count = 0;
    scan->stamp++;
    for (uint32_t i = 0; i < family->count; i++) {
        ByteReader in = {family->postings[i]};
        for (Posting posting = 0;
             count < enough && next_document(scan, &in, scan->whole, &posting);)
            count++;
    }
    return count;
}

static bool is_judged_apart(const Scan *scan, FindingKind kind)
{
    return kind == FINDING_NEGATED && !scan->grouping;
}

/* `all` sums the groups. */
static void weigh(Scan *scan, const Family *family, uint32_t group, GroupTally all)
{
    const StoredTerm *term = family->term;
    GroupTally tally = scan->tallies[group];
    Finding finding = {kind_of(scan, term), term->id, term->form, .group = group};
    if (group == NO_GROUP || tally.count - tally.repeats < FEWEST_TESTED)
        return;
    finding.part = (Share){tally.count, scan->sizes[group]};
    /* Most terms are too common to qualify even without their compounds, which spares the count. */
    if (!scan->grouping && scan->whole->count == scan->whole->limit &&
        lift(finding.part, (Share){term->documents, scan->whole->count}) <= 1)
        return;
    finding.whole = (Share){scan->grouping ? all.count : count_in_whole(scan, family, UINT32_MAX),
                            scan->whole->count};
    Share part = {tally.count - tally.repeats, scan->sizes[group] - scan->repeated[group]};
    Share whole = {finding.whole.count - all.repeats, finding.whole.total - scan->repeats->count};
    finding.strength = over_representation(part, whole);
    /* That the event's own wordings stand only in its reports is no matter of chance. */
    if (finding.kind != FINDING_WORDING || scan->grouping)
        finding.chance = chance_of_excess(part, whole);
    if (finding.chance == 1)
        return;
    finding.text = arena_copy(scan->arena, term->text);
    finding.example = tally.example;
    finding.signature = tally.signature;
    g_array_append_val(scan->findings, finding);
}

/* Counts a document once, however many of the family's terms it has. */
static void count_family(Scan *scan, const Family *family)
{
    uint32_t touched = 0;
    GroupTally all = {0};
    scan->stamp++;
    for (uint32_t i = 0; i < family->present; i++) {
        ByteReader in = {family->postings[i]};
        for (Posting posting = 0; next_document(scan, &in, scan->part, &posting); all.count++) {
            uint32_t document = posting_document(posting);
            bool repeat = document_set_has(scan->repeats, document);
            all.repeats += repeat;
            GroupList groups = scan->grouping ? grouping_groups(scan->grouping, document)
                                              : (GroupList){&only_group, 1};
            for (const uint32_t *group = groups.ids; group < groups.ids + groups.count; group++) {
                GroupTally *tally = &scan->tallies[*group];
                if (!tally->count++) {
                    tally->example = posting;
                    scan->touched[touched++] = *group;
                }
                tally->repeats += repeat;
                tally->signature += hash_join(document, 1);
            }
        }
    }
    uint32_t documents = scan->grouping ? all.count : count_in_whole(scan, family, COMMON_THING);
    family_add_thing(&scan->tests[is_judged_apart(scan, kind_of(scan, family->term))], documents);
    for (uint32_t i = 0; i < touched; i++) {
        weigh(scan, family, scan->touched[i], all);
        scan->tallies[scan->touched[i]] = (GroupTally){0};
    }
}

static void count_event(void *context, const StoredTerm *term)
{
    Scan *scan = context;
    if (term->documents < FEWEST_TESTED || term->flags & TERM_VAGUE || is_subject(scan, term->id))
        return;
    count_family(scan, &(Family){term, (Text[]){term->postings}, 1, 1});
}

/* That reports of バランスを崩す mention バランス is no finding. */
static bool is_part_of_subject(const Scan *scan, Text text)
{
    for (guint i = 0; scan->subject && i < scan->subject->wordings->len && !scan->subject->has_noun;
         i++) {
        if (text_find(g_array_index(scan->subject->wordings, CountedText, i).text, text))
            return true;
    }
    return scan->subject && text_find(scan->subject->label, text);
}

static void drop_phrases_of(Scan *scan, Text noun)
{
    Text start = arena_join(scan->arena, noun, TEXT("が"));
    for (guint i = scan->findings->len; i--;) {
        const Finding *finding = &g_array_index(scan->findings, Finding, i);
        if (finding->kind != FINDING_NOUN && text_starts_with(finding->text, start))
            g_array_remove_index_fast(scan->findings, i);
    }
}

static void count_nouns(Scan *scan, const GArray *nouns)
{
    uint32_t count;
    const Family *families = compounds_gather(nouns, scan->part, scan->arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        const StoredTerm *noun = families[i].term;
        if (noun->documents > everywhere * scan->part->limit)
            drop_phrases_of(scan, noun->text);
        if (!is_subject(scan, noun->id) && !is_part_of_subject(scan, noun->text))
            count_family(scan, &families[i]);
    }
    /* The nouns that the part lacks have no family, and were tested too. Both lists ascend. */
    const Family *next = families;
    for (guint i = 0; i < nouns->len && !scan->grouping; i++) {
        const StoredTerm *noun = &g_array_index(nouns, StoredTerm, i);
        if (next < families + count && next->term == noun)
            next++;
        else if (noun->documents >= FEWEST_TESTED)
            count_family(scan, &(Family){noun, (Text[]){noun->postings}, 0, 1});
    }
}

/* Findings compete within a group or, where there is only one, within a kind. */
static uint32_t list_of(const Finding *finding, bool by_group)
{
    return by_group ? finding->group : finding->kind;
}

/* What dominates a group is what most of its reports have beyond the expected, not the rarest. */
static double merit(const Finding *finding, bool by_group)
{
    return by_group ? finding->part.count - share_ratio(finding->whole) * finding->part.total
                    : finding->strength;
}

static int compare_findings(const void *left, const void *right, void *by_group)
{
    const Finding *a = left;
    const Finding *b = right;
    double merits[] = {merit(a, *(bool *)by_group), merit(b, *(bool *)by_group)};
    uint32_t lists[] = {list_of(a, *(bool *)by_group), list_of(b, *(bool *)by_group)};
    if (lists[0] != lists[1])
        return lists[0] < lists[1] ? -1 : 1;
    if (merits[0] != merits[1])
        return merits[0] > merits[1] ? -1 : 1;
    return text_compare(a->text, b->text);
}

static bool overlap(const Finding *a, const Finding *b)
{
    return text_find(a->text, b->text) || text_find(b->text, a->text);
}

static bool rewords(const Finding *a, const Finding *b)
{
    return MIN(a->part.count, b->part.count) >= same_reports * MAX(a->part.count, b->part.count) &&
           (overlap(a, b) || a->form == b->term || b->form == a->term);
}

/* One accident with four victims is four equal reports, and its every word would be a finding. */
static bool is_one_story(const Finding *a, const Finding *b)
{
    return a->signature == b->signature && a->part.count <= MOST_VICTIMS &&
           a->kind != FINDING_NEGATED;
}

static bool restates(const Finding *a, const Finding *b, bool by_group)
{
    return rewords(a, b) || is_one_story(a, b) || (by_group && overlap(a, b));
}

static void drop_chance(Scan *scan, uint32_t groups)
{
    for (uint32_t group = NO_GROUP + 1; group < groups; group++) {
        Share size = {scan->sizes[group] - scan->repeated[group],
                      scan->whole->count - scan->repeats->count};
        family_add_part(&scan->tests[0], size);
        family_add_part(&scan->tests[1], size);
    }
    Finding *all = (Finding *)scan->findings->data;
    for (guint i = 0; i < scan->findings->len; i++) {
        if (all[i].kind != FINDING_WORDING || scan->grouping)
            family_note(&scan->tests[is_judged_apart(scan, all[i].kind)], all[i].chance);
    }
    const double limits[] = {family_limit(&scan->tests[0]), family_limit(&scan->tests[1])};
    for (guint i = scan->findings->len; i--;) {
        if (all[i].chance > limits[is_judged_apart(scan, all[i].kind)])
            g_array_remove_index_fast(scan->findings, i);
    }
}

/* Of two that repeat each other, the stronger stays; but スレートを踏み抜く takes the place of
 * 踏み抜く. */
static void keep_strongest(GArray *findings, uint32_t most, bool by_group)
{
    g_array_sort_with_data(findings, compare_findings, &by_group);
    Finding *all = (Finding *)findings->data;
    guint kept = 0;
    for (guint i = 0, start = 0; i < findings->len; i++) {
        if (kept && list_of(&all[i], by_group) != list_of(&all[kept - 1], by_group))
            start = kept;
        guint same = start;
        while (same < kept && !restates(&all[same], &all[i], by_group))
            same++;
        if (same == kept && kept - start < most)
            all[kept++] = all[i];
        else if (same < kept && all[i].form == all[same].term)
            all[same] = all[i];
    }
    g_array_set_size(findings, kept);
    g_array_sort_with_data(findings, compare_findings, &by_group);
}

static GArray *scan_terms(JitaiKnowledge *knowledge, Scan scan, uint32_t most)
{
    uint32_t groups = scan.grouping ? scan.grouping->count : ONLY_GROUP + 1;
    scan.tallies = ARENA_NEW0(scan.arena, GroupTally, groups);
    scan.touched = ARENA_NEW(scan.arena, uint32_t, groups);
    scan.stamps = ARENA_NEW0(scan.arena, uint32_t, knowledge->document_count);
    g_autoptr(DocumentSet) repeats = scan.repeats =
        repeats_among(knowledge, scan.part, scan.grouping);
    const uint32_t repeated[] = {[ONLY_GROUP] = repeats->count};
    scan.repeated =
        scan.grouping ? grouping_count_set(scan.grouping, repeats, scan.arena) : repeated;
    scan.findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    terms_each(knowledge, TERM_FORM, TEXT(""), count_event, &scan);
    terms_each(knowledge, TERM_PHRASE, TEXT(""), count_event, &scan);
    g_autoptr(GArray) nouns = terms_all(knowledge, TERM_NOUN, scan.arena);
    count_nouns(&scan, nouns);
    drop_chance(&scan, groups);
    keep_strongest(scan.findings, most, scan.grouping != NULL);
    return scan.findings;
}

/* A row without text mentions nothing, and would make every word look rare outside the part. */
static DocumentSet *with_text(JitaiKnowledge *knowledge, const DocumentSet *documents)
{
    g_autoptr(DocumentSet) blank = document_set_create(knowledge->document_count);
    Statement *select = knowledge_statement(knowledge, "SELECT id FROM documents WHERE record = 0");
    while (statement_step(select))
        document_set_add(blank, (uint32_t)column_integer(select, 0));
    DocumentSet *kept = document_set_copy(documents, knowledge->document_count);
    document_set_remove(kept, blank);
    return kept;
}

GArray *context_find(JitaiKnowledge *knowledge, const Subject *subject, const DocumentSet *part,
                     const DocumentSet *whole, uint32_t most, Arena *arena)
{
    g_autoptr(DocumentSet) some = with_text(knowledge, part);
    g_autoptr(DocumentSet) all = with_text(knowledge, whole);
    const uint32_t sizes[] = {[ONLY_GROUP] = some->count};
    return scan_terms(knowledge, (Scan){subject, some, all, NULL, arena, sizes}, most);
}

GArray *context_of_groups(JitaiKnowledge *knowledge, const Subject *subject,
                          const Grouping *grouping, const DocumentSet *documents, uint32_t most,
                          Arena *arena)
{
    g_autoptr(DocumentSet) all = with_text(knowledge, documents);
    const uint32_t *sizes = grouping_count_set(grouping, all, arena);
    return scan_terms(knowledge, (Scan){subject, all, all, grouping, arena, sizes}, most);
}
