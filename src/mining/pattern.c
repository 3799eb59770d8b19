/* Finds pairs of events, with the pattern that joins each. */
#include "mining/pattern.h"

#include "base/hash.h"

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that the table reads best
typedef struct {
    Tie tie;
    double strength; /* that its clause is related to the one that it attaches to */
    double passing;  /* that a relation carries on past its clause */
    bool reversed;   /* 塗る前に磨く, 塗るために磨く */
} ConnectivePrior;

static const ConnectivePrior priors[CONNECTIVE_COUNT] = {
    [CONNECTIVE_END] = {TIE_NONE, 0.2, 0.2},
    [CONNECTIVE_CONTINUATIVE] = {TIE_CONTINUATIVE, 0.6, 0.6},
    [CONNECTIVE_TE] = {TIE_TE, 0.8, 0.7},
    [CONNECTIVE_WHILE] = {TIE_MEANWHILE, 0.45, 0.4},
    [CONNECTIVE_DURING] = {TIE_MEANWHILE, 0.5, 0.4},
    [CONNECTIVE_WHEN] = {TIE_THEREUPON, 0.65, 0.4},
    [CONNECTIVE_THEREUPON] = {TIE_THEREUPON, 0.8, 0.5},
    [CONNECTIVE_AFTER] = {TIE_AFTER, 0.7, 0.4},
    [CONNECTIVE_BEFORE] = {TIE_BEFORE, 0.5, 0.2, true},
    [CONNECTIVE_BECAUSE] = {TIE_BECAUSE, 0.9, 0.6},
    [CONNECTIVE_PURPOSE] = {TIE_PURPOSE, 0.6, 0.2, true},
    [CONNECTIVE_TRYING] = {TIE_TRYING, 0.5, 0.3},
    [CONNECTIVE_WHENEVER] = {TIE_CONDITION, 0.7, 0.4},
    [CONNECTIVE_IF] = {TIE_CONDITION, 0.6, 0.3},
    [CONNECTIVE_ALTHOUGH] = {TIE_CONTRAST, 0.35, 0.3},
    [CONNECTIVE_LIST] = {TIE_LIST, 0.2, 0.3},
    [CONNECTIVE_QUOTE] = {TIE_EMBEDDING, 0.05, 0.1},
    [CONNECTIVE_RELATIVE] = {TIE_RELATIVE, 0.3, 0.25},
    [CONNECTIVE_COMPLEMENT] = {TIE_EMBEDDING, 0.1, 0.2},
    [CONNECTIVE_MANNER] = {TIE_EMBEDDING, 0.03, 0.05},
    [CONNECTIVE_OTHER] = {TIE_NONE, 0.2, 0.3},
};

static const double PLAIN_NEIGHBOUR_PRIOR = 0.2;
static const double OPENER_DISCOUNT = 0.7;
static const double TIMELESS_DISCOUNT = 0.6;

Tie tie_of(Connective connective)
{
    return priors[connective].tie;
}

/* A node and its ancestors, as far as a pattern reaches. */
typedef struct {
    int32_t nodes[LONGEST_DISTANCE + 1];
    uint32_t count;
} Ancestry;

static Ancestry bunsetsu_ancestry(const SentenceRecord *record, uint32_t event, uint32_t distance)
{
    Ancestry line = {.count = 0};
    int32_t at = (int32_t)record->events.events[event].bunsetsu;
    for (; at >= 0 && line.count <= distance; at = record->sentence.bunsetsu[at].head)
        line.nodes[line.count++] = at;
    return line;
}

static Ancestry clause_ancestry(const SentenceRecord *record, uint32_t event, uint32_t distance)
{
    Ancestry line = {.count = 0};
    int32_t at = (int32_t)event;
    for (; at >= 0 && line.count <= distance; at = record->events.events[at].governor)
        line.nodes[line.count++] = at;
    return line;
}

/* The steps from each node up to their lowest common ancestor, if they total at most `distance`. */
static bool find_shape(const Ancestry lines[2], uint32_t distance, uint32_t steps[2])
{
    for (steps[0] = 0; steps[0] < lines[0].count; steps[0]++) {
        for (steps[1] = 0; steps[1] < lines[1].count && steps[0] + steps[1] <= distance;
             steps[1]++) {
            if (lines[0].nodes[steps[0]] == lines[1].nodes[steps[1]])
                return true;
        }
    }
    return false;
}

static void extend_name(Pattern *pattern, Text part)
{
    size_t length = strlen(pattern->name);
    if (part.size && length + part.size < sizeof pattern->name) {
        memcpy(pattern->name + length, part.data, part.size);
        pattern->name[length + part.size] = '\0';
    }
}

static void start_pattern(Pattern *pattern, const uint32_t steps[2])
{
    *pattern = (Pattern){.name = {(char)('0' + steps[0]), '-', (char)('0' + steps[1])}, .prior = 1};
    if (steps[0] && steps[1])
        pattern->reach = REACH_NON_SERIAL;
    else
        pattern->reach = steps[0] + steps[1] == 1 ? REACH_DIRECT : REACH_SERIAL;
}

static void report(Match *match, MatchHandler *handler, void *context)
{
    match->pattern.key = hash_join(match->pattern.key, hash_text(text_of(match->pattern.name)));
    handler(context, match);
}

/* One word can be several connectives: 降ったため and 直すため; 落ちた板 and 使う板. */
static Text sense_of(const Event *event, ConnectivePrior *prior)
{
    if (event->connective == CONNECTIVE_RELATIVE && !event->past && !event->continuous) {
        prior->strength *= TIMELESS_DISCOUNT;
        return TEXT("(非過去)");
    }
    if (event->connective == CONNECTIVE_PURPOSE)
        return TEXT("(目的)");
    return event->connective == CONNECTIVE_QUOTE ? TEXT("(引用)") : TEXT("");
}

/* False if the pair is not worth keeping. */
static bool add_words(Pattern *pattern, const EventList *events, const Ancestry lines[2],
                      const uint32_t steps[2])
{
    bool first = true;
    for (int side = 0; side < 2; side++) {
        for (uint32_t step = 0; step < steps[side]; step++, first = false) {
            const Event *event = &events->events[lines[side].nodes[step]];
            ConnectivePrior prior = priors[event->connective];
            extend_name(pattern, side && !step && !first ? TEXT(" / ") : TEXT(" "));
            extend_name(pattern, event->kind == EVENT_NOUN ? TEXT("名詞+") : TEXT(""));
            extend_name(pattern, event->connective_text);
            extend_name(pattern, sense_of(event, &prior));
            pattern->key = hash_join(pattern->key, event->connective);
            pattern->prior *= first ? prior.strength : prior.passing;
            if (first) {
                pattern->connective = event->connective;
                pattern->reversed = prior.reversed != side;
            }
        }
    }
    /* A direct pair is kept even when embedded, as evidence against the pair. */
    return pattern->reach == REACH_DIRECT || pattern->prior >= 0.1;
}

static void match_tree(const SentenceMentions *sentence, uint32_t distance, bool with_words,
                       MatchHandler *handler, void *context)
{
    Ancestry (*ancestry)(const SentenceRecord *, uint32_t, uint32_t) =
        with_words ? clause_ancestry : bunsetsu_ancestry;
    const EventList *events = &sentence->record->events;
    Match match = {{sentence, sentence}};
    for (uint32_t i = 0; i < events->count; i++) {
        if (!sentence->usable[i])
            continue;
        Ancestry lines[2] = {ancestry(sentence->record, i, distance)};
        for (uint32_t k = i + 1; k < events->count && k - i <= PAIR_WINDOW; k++) {
            uint32_t steps[2];
            lines[1] = ancestry(sentence->record, k, distance);
            if (!sentence->usable[k] || !find_shape(lines, distance, steps))
                continue;
            match.events[0] = i;
            match.events[1] = k;
            start_pattern(&match.pattern, steps);
            if (!with_words || add_words(&match.pattern, events, lines, steps))
                report(&match, handler, context);
        }
    }
}

void match_shapes(const SentenceMentions *sentence, uint32_t max_distance, MatchHandler *handler,
                  void *context)
{
    match_tree(sentence, max_distance, false, handler, context);
}

void match_clauses(const SentenceMentions *sentence, uint32_t max_distance, MatchHandler *handler,
                   void *context)
{
    match_tree(sentence, max_distance, true, handler, context);
}

/* Whether an event belongs to the story that its sentence tells, rather than describing a noun. */
static bool is_on_main_line(const SentenceMentions *sentence, uint32_t index)
{
    const Event *events = sentence->record->events.events;
    int32_t at = (int32_t)index;
    for (int steps = 0; at >= 0 && steps < LONGEST_DISTANCE; at = events[at].governor, steps++) {
        if (events[at].connective == CONNECTIVE_RELATIVE ||
            events[at].connective == CONNECTIVE_MANNER || priors[events[at].connective].reversed)
            return false;
    }
    return sentence->usable[index] && events[index].kind != EVENT_NOUN;
}

enum {
    LINE_LENGTH = 3,
};

/* The first events of the main line and its last one. */
typedef struct {
    uint32_t events[LINE_LENGTH];
    uint32_t count;
} MainLine;

static MainLine find_main_line(const SentenceMentions *sentence)
{
    MainLine line = {.count = 0};
    for (uint32_t i = 0; i < sentence->record->events.count; i++) {
        if (is_on_main_line(sentence, i)) {
            line.count = MIN(line.count + 1, LINE_LENGTH);
            line.events[line.count - 1] = i;
        }
    }
    return line;
}

static Pattern neighbour_pattern(Connective opener, bool from_last, bool to_first)
{
    Pattern pattern = {
        .prior = PLAIN_NEIGHBOUR_PRIOR, .reach = REACH_NEXT_SENTENCE, .connective = opener};
    extend_name(&pattern, from_last ? TEXT("") : TEXT("early-"));
    extend_name(&pattern, to_first ? TEXT("next-first") : TEXT("next-later"));
    if (opener != CONNECTIVE_END) {
        extend_name(&pattern, TEXT(" "));
        extend_name(&pattern, text_of(connective_name(opener)));
        pattern.prior = priors[opener].strength * OPENER_DISCOUNT;
    }
    pattern.prior *= from_last ? 1 : priors[CONNECTIVE_TE].passing;
    pattern.prior *= to_first ? 1 : priors[CONNECTIVE_TE].passing;
    return pattern;
}

/* 墜落した。安全帯は着用していなかった。 goes back to how things stood, and so do both clauses of
 * 着用していたが、使用していなかった。 But 治療を受けていたが、死亡した。 carries the story on. */
static bool is_background(const EventList *sentence, uint32_t index)
{
    const Event *event = &sentence->events[index];
    for (int steps = 0; event->continuous && event->governor >= 0 && steps < LONGEST_DISTANCE;
         steps++)
        event = &sentence->events[event->governor];
    return event->past && event->continuous && event->connective == CONNECTIVE_END &&
           sentence->opener != CONNECTIVE_AFTER && sentence->opener != CONNECTIVE_BECAUSE;
}

static Pattern background_pattern(bool from_last)
{
    Pattern pattern = {
        .reversed = true, .reach = REACH_NEXT_SENTENCE, .connective = CONNECTIVE_DURING};
    extend_name(&pattern, from_last ? TEXT("next-background") : TEXT("early-next-background"));
    pattern.prior = PLAIN_NEIGHBOUR_PRIOR * (from_last ? 1 : priors[CONNECTIVE_TE].passing);
    return pattern;
}

void match_neighbours(const SentenceMentions *earlier, const SentenceMentions *later,
                      MatchHandler *handler, void *context)
{
    MainLine before = find_main_line(earlier);
    MainLine after = find_main_line(later);
    for (uint32_t i = 0; i < before.count; i++) {
        for (uint32_t k = 0; k < after.count; k++) {
            const EventList *next = &later->record->events;
            bool from_last = i + 1 == before.count;
            Pattern pattern = is_background(next, after.events[k])
                                  ? background_pattern(from_last)
                                  : neighbour_pattern(next->opener, from_last, !k);
            report(&(Match){{earlier, later}, {before.events[i], after.events[k]}, pattern},
                   handler, context);
        }
    }
}
