/* The likelihood of each deep case. The path searches give it a lower and an upper limit, and are
 * deepened only until the limits settle the question, so the answer is exact yet seldom costly. */
#include "roles/two_fork.h"

/* Searches are kept for reuse until they cover this many words in all, at about 70 bytes each. */
enum {
    KEPT_WORDS = 1500000
};

struct ForkSolver {
    const RuleSet *set;
    uint32_t role_count;
    ArcFinder *finder;
    PathSearch **searches; /* for each word; NULL until it is asked about */
    size_t search_count;
};

/* A fork with the rules that apply to it, and the searches from its words. */
typedef struct {
    const Rule *rules;
    uint32_t rule_count;
    PathSearch *searches[SLOT_COUNT]; /* NULL for an empty slot */
} ForkMatch;

typedef struct {
    double least;
    double most;
} Limits;

ForkSolver *fork_solver_create(const RuleSet *set, uint32_t role_count)
{
    ForkSolver *solver = g_new(ForkSolver, 1);
    *solver = (ForkSolver){set, role_count, arc_finder_create(set->network),
                           g_new0(PathSearch *, interner_count(&set->words))};
    return solver;
}

static void forget_searches(ForkSolver *solver)
{
    for (uint32_t word = 0; word < interner_count(&solver->set->words); word++)
        g_clear_pointer(&solver->searches[word], path_search_destroy);
    solver->search_count = 0;
}

void fork_solver_destroy(ForkSolver *solver)
{
    if (!solver)
        return;
    forget_searches(solver);
    arc_finder_destroy(solver->finder);
    g_free(solver->searches);
    g_free(solver);
}

static PathSearch *search_from(ForkSolver *solver, uint32_t word)
{
    if (!solver->searches[word]) {
        solver->searches[word] = path_search_create(solver->set->network, solver->finder, word);
        solver->search_count++;
    }
    return solver->searches[word];
}

/* A word that no rule holds has no path, so a fork with one matches nothing. */
static ForkMatch match_fork(ForkSolver *solver, const Fork *fork)
{
    const Interned *words[SLOT_COUNT] = {0};
    for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++) {
        if (slot == SLOT_OPTIONAL && fork->lone)
            continue;
        words[slot] = interner_find(&solver->set->words, fork->words[slot]);
        if (!words[slot])
            return (ForkMatch){0};
    }
    ForkMatch match = {0};
    match.rules = applicable_rules(solver->set, fork, &match.rule_count);
    for (ForkSlot slot = 0; match.rule_count && slot < SLOT_COUNT; slot++)
        match.searches[slot] = words[slot] ? search_from(solver, words[slot]->id) : NULL;
    return match;
}

/* The product of scw over a rule's content words. `*loosest` becomes the search with the highest
 * bound among those that leave it in doubt. */
static Limits rule_weight(const ForkMatch *match, const Rule *rule, PathSearch **loosest)
{
    Limits weight = {1, 1};
    PathSearch *doubtful = *loosest;
    for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++) {
        PathSearch *search = match->searches[slot];
        if (!search)
            continue;
        double found = search->worth[rule->words[slot]];
        weight.least *= found;
        weight.most *= MAX(found, search->bound);
        if (found < search->bound && (!doubtful || search->bound > doubtful->bound))
            doubtful = search;
    }
    if (weight.most > 0)
        *loosest = doubtful;
    return weight;
}

/* Shibuki eq. 3: pl for each role. Returns the search to deepen next, or NULL if all are exact. */
static PathSearch *likelihood(ForkSolver *solver, ForkQuestion question, Limits sums[MAX_ROLES])
{
    PathSearch *loosest = NULL;
    memset(sums, 0, solver->role_count * sizeof *sums);
    for (uint32_t i = 0; i < question.count; i++) {
        ForkMatch match = match_fork(solver, &question.forks[i]);
        for (uint32_t r = 0; r < match.rule_count; r++) {
            Limits weight = rule_weight(&match, &match.rules[r], &loosest);
            Limits *sum = &sums[match.rules[r].roles[question.slot]];
            sum->least += weight.least;
            sum->most += weight.most;
        }
    }
    return loosest;
}

static uint32_t leading_role(const Limits *sums, uint32_t role_count)
{
    uint32_t leader = 0;
    for (uint32_t role = 1; role < role_count; role++)
        if (sums[role].least > sums[leader].least)
            leader = role;
    return sums[leader].least > 0 ? leader : NO_ROLE;
}

static bool is_settled(const Limits *sums, uint32_t role_count)
{
    uint32_t leader = leading_role(sums, role_count);
    for (uint32_t role = 0; leader != NO_ROLE && role < role_count; role++)
        if (role != leader && sums[role].most >= sums[leader].least)
            return false;
    return leader != NO_ROLE;
}

static void solve(ForkSolver *solver, ForkQuestion question, bool exactly, Limits sums[MAX_ROLES])
{
    if (solver->search_count * interner_count(&solver->set->words) > KEPT_WORDS)
        forget_searches(solver);
    for (;;) {
        PathSearch *loosest = likelihood(solver, question, sums);
        if (!loosest || (!exactly && is_settled(sums, solver->role_count)))
            return;
        path_search_deepen(loosest, solver->finder);
    }
}

uint32_t two_fork_choose(ForkSolver *solver, ForkQuestion question)
{
    Limits sums[MAX_ROLES];
    solve(solver, question, false, sums);
    return leading_role(sums, solver->role_count);
}

void two_fork_likelihoods(ForkSolver *solver, ForkQuestion question, double likelihoods[MAX_ROLES])
{
    Limits sums[MAX_ROLES];
    solve(solver, question, true, sums);
    for (uint32_t role = 0; role < solver->role_count; role++)
        likelihoods[role] = sums[role].least;
}

typedef struct {
    double weight;
    const Rule *rule;
    const Fork *fork;
} Vote;

static int compare_votes(const void *a, const void *b)
{
    double first = ((const Vote *)a)->weight;
    double second = ((const Vote *)b)->weight;
    return (first < second) - (first > second);
}

static void append_path(GString *out, const RuleSet *set, const PathSearch *search, uint32_t word)
{
    g_autoptr(GArray) path = path_search_trace(search, word);
    if (path->len == 1)
        return;
    for (uint32_t i = 0; i < path->len; i++) {
        g_string_append(out, i ? " ~ " : ", ");
        text_append(out, interner_text(&set->words, g_array_index(path, uint32_t, i)));
    }
    g_string_append_printf(out, " %.3g", search->worth[word]);
}

/* rule 法務大臣は 指揮権を 発動する +0.391, ナチスドイツ ~ 法務大臣 0.625, … */
static char *describe_vote(ForkSolver *solver, const Vote *vote)
{
    static const ForkSlot spoken[] = {SLOT_OPTIONAL, SLOT_REQUIRED, SLOT_PREDICATE};
    const RuleSet *set = solver->set;
    GString *out = g_string_new("rule ");
    for (const ForkSlot *slot = spoken; slot < spoken + SLOT_COUNT; slot++) {
        text_append(out, interner_text(&set->words, vote->rule->words[*slot]));
        if (*slot != SLOT_PREDICATE)
            text_append(out, interner_text(&set->functions, vote->rule->functions[*slot]));
        g_string_append_c(out, ' ');
    }
    g_string_append_printf(out, "%+.3g", vote->weight);
    ForkMatch match = match_fork(solver, vote->fork);
    for (const ForkSlot *slot = spoken; slot < spoken + SLOT_COUNT; slot++)
        if (match.searches[*slot])
            append_path(out, set, match.searches[*slot], vote->rule->words[*slot]);
    return g_string_free(out, FALSE);
}

void two_fork_reasons(ForkSolver *solver, ForkQuestion question, uint32_t role, uint32_t most,
                      GPtrArray *reasons)
{
    g_autoptr(GArray) votes = g_array_new(FALSE, FALSE, sizeof(Vote));
    for (const Fork *fork = question.forks; fork < question.forks + question.count; fork++) {
        ForkMatch match = match_fork(solver, fork);
        for (uint32_t r = 0; r < match.rule_count; r++) {
            PathSearch *loosest = NULL;
            const Rule *rule = &match.rules[r];
            Vote vote = {rule_weight(&match, rule, &loosest).least, rule, fork};
            if (rule->roles[question.slot] == role && vote.weight > 0)
                g_array_append_val(votes, vote);
        }
    }
    g_array_sort(votes, compare_votes);
    for (uint32_t i = 0; i < MIN(votes->len, most); i++)
        g_ptr_array_add(reasons, describe_vote(solver, &g_array_index(votes, Vote, i)));
}
