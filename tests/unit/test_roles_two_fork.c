/* Two-fork against small worked examples, and against a literal reading of the paper. */
#include "roles/two_fork.h"
#include "unit.h"

enum {
    AGENT,
    OBJECT,
    TIME,
    ROLE_COUNT
};

#define assert_close(actual, expected) assert_true(fabs((actual) - (expected)) < 1e-12)

static Fork fork_ha_wo(const char *optional, const char *required, const char *predicate)
{
    return (Fork){{text_of(required), text_of(optional), text_of(predicate)},
                  {TEXT("を"), TEXT("は"), TEXT("active")},
                  !optional};
}

static void add_rule(RuleSet *set, Fork fork, uint32_t optional_role)
{
    rule_set_add(set, &fork, OBJECT, optional_role);
}

static double word_similarity(const RuleSet *set, const char *from, const char *to)
{
    ArcFinder *finder = arc_finder_create(set->network);
    PathSearch *search =
        path_search_create(set->network, finder, interner_find(&set->words, text_of(from))->id);
    while (search->bound > 0)
        path_search_deepen(search, finder);
    double worth = search->worth[interner_find(&set->words, text_of(to))->id];
    path_search_destroy(search);
    arc_finder_destroy(finder);
    return worth;
}

static RuleSet *three_rules(void)
{
    RuleSet *set = rule_set_create();
    add_rule(set, fork_ha_wo("政府", "制裁", "発動する"), AGENT);
    add_rule(set, fork_ha_wo("大臣", "指揮権", "発動する"), AGENT);
    add_rule(set, fork_ha_wo("昨日", "本", "読む"), TIME);
    rule_set_seal(set);
    return set;
}

TEST(arcs_follow_equations_1_and_2)
{
    g_autoptr(RuleSet) set = three_rules();
    assert_close(word_similarity(set, "政府", "大臣"), 0.625);       /* ps = 2/3 */
    assert_close(word_similarity(set, "政府", "昨日"), 3.0 / 7);     /* ns = 1/3 */
    assert_close(word_similarity(set, "発動する", "読む"), 3.0 / 8); /* ns = 2/3 */
    assert_close(word_similarity(set, "政府", "政府"), 1);
    assert_close(word_similarity(set, "政府", "制裁"), 0);
}

TEST(likelihood_follows_equation_3)
{
    g_autoptr(RuleSet) set = three_rules();
    g_autoptr(ForkSolver) solver = fork_solver_create(set, ROLE_COUNT);
    double likelihoods[MAX_ROLES];
    Fork fork = fork_ha_wo("政府", "指揮権", "発動する");
    two_fork_likelihoods(solver, (ForkQuestion){&fork, 1, SLOT_OPTIONAL}, likelihoods);
    assert_close(likelihoods[AGENT], 0.625 + 0.625);
    assert_close(likelihoods[TIME], 3.0 / 7 * 3 / 7 * 3 / 8);

    fork = fork_ha_wo(NULL, "指揮権", "発動する");
    two_fork_likelihoods(solver, (ForkQuestion){&fork, 1, SLOT_REQUIRED}, likelihoods);
    assert_close(likelihoods[OBJECT], 0.625 + 1 + 3.0 / 7 * 3 / 8);
}

TEST(an_unknown_word_or_particle_gets_no_answer)
{
    g_autoptr(RuleSet) set = three_rules();
    g_autoptr(ForkSolver) solver = fork_solver_create(set, ROLE_COUNT);
    Fork forks[] = {fork_ha_wo("猫", "本", "読む"), fork_ha_wo("大臣", "本", "読む")};
    forks[1].functions[SLOT_OPTIONAL] = TEXT("が");
    assert_int_equal(two_fork_choose(solver, (ForkQuestion){forks, 2, SLOT_REQUIRED}), NO_ROLE);
}

TEST(a_path_is_divided_by_its_length_and_shown)
{
    g_autoptr(RuleSet) set = rule_set_create();
    add_rule(set, fork_ha_wo("姉", "本", "読む"), AGENT);
    add_rule(set, fork_ha_wo("兄", "本", "読む"), AGENT);
    Fork others[] = {fork_ha_wo("兄", "本", "読む"), fork_ha_wo("父", "本", "読む")};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        others[i].functions[SLOT_OPTIONAL] = TEXT("も");
        add_rule(set, others[i], AGENT);
    }
    rule_set_seal(set);
    assert_close(word_similarity(set, "父", "姉"), 2.0 / 3 * 2 / 3 / 2);

    g_autoptr(ForkSolver) solver = fork_solver_create(set, ROLE_COUNT);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
    Fork fork = fork_ha_wo("父", "本", "読む");
    double likelihoods[MAX_ROLES];
    two_fork_likelihoods(solver, (ForkQuestion){&fork, 1, SLOT_OPTIONAL}, likelihoods);
    two_fork_reasons(solver, (ForkQuestion){&fork, 1, SLOT_OPTIONAL}, AGENT, 5, reasons);
    assert_int_equal(reasons->len, 2);
    assert_string_equal(reasons->pdata[1], "rule 姉は 本を 読む +0.222, 父 ~ 兄 ~ 姉 0.222");
}

/* ---- The paper read literally: every two rules, and every length of path ---- */

enum {
    WORDS = 24
};

typedef struct {
    double at[WORDS][WORDS];
} Square;

static Square literal_arcs(const Rule *rules, uint32_t count)
{
    Square ps = {0};
    Square ns = {0};
    for (const Rule *a = rules; a < rules + count; a++)
        for (const Rule *b = rules; b < a; b++) {
            if (memcmp(a->functions, b->functions, sizeof a->functions) != 0)
                continue;
            Square *sum = memcmp(a->roles, b->roles, sizeof a->roles) != 0 ? &ns : &ps;
            int mcw = 0;
            for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++)
                mcw += a->words[slot] == b->words[slot];
            for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++)
                if (a->words[slot] != b->words[slot]) {
                    sum->at[a->words[slot]][b->words[slot]] += (mcw + 1) / 3.0;
                    sum->at[b->words[slot]][a->words[slot]] += (mcw + 1) / 3.0;
                }
        }
    Square sim = {0};
    for (int a = 0; a < WORDS; a++)
        for (int b = 0; b < WORDS; b++)
            if (ps.at[a][b] + ns.at[a][b] > 0)
                sim.at[a][b] = (ps.at[a][b] + 1) / (ps.at[a][b] + ns.at[a][b] + 2);
    return sim;
}

static Square literal_scw(const Square *sim)
{
    Square products = {0};
    for (int a = 0; a < WORDS; a++)
        products.at[a][a] = 1;
    Square scw = products;
    for (int length = 1; length < WORDS; length++) {
        Square longer = {0};
        for (int a = 0; a < WORDS; a++)
            for (int b = 0; b < WORDS; b++) {
                for (int via = 0; via < WORDS; via++)
                    longer.at[a][b] = MAX(longer.at[a][b], products.at[a][via] * sim->at[via][b]);
                scw.at[a][b] = MAX(scw.at[a][b], longer.at[a][b] / length);
            }
        products = longer;
    }
    return scw;
}

static void add_literal_likelihoods(const RuleSet *set, const Square *scw, const Fork *fork,
                                    ForkSlot asked, double *sums)
{
    for (uint32_t i = 0; i < set->rules->len; i++) {
        const Rule *rule = &g_array_index(set->rules, Rule, i);
        double product = 1;
        for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++) {
            if (slot == SLOT_OPTIONAL && fork->lone)
                continue;
            const Interned *word = interner_find(&set->words, fork->words[slot]);
            Text function = interner_text(&set->functions, rule->functions[slot]);
            bool applies = word && text_equal(function, fork->functions[slot]);
            product *= applies ? scw->at[word->id][rule->words[slot]] : 0;
        }
        sums[rule->roles[asked]] += product;
    }
}

/* Some words are far commoner than others, as in text, and the slots share a few. */
static Fork random_fork(GRand *random)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    Fork fork = {0};
    for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++) {
        int word = (int)slot * 7 + g_rand_int_range(random, 0, g_rand_int_range(random, 1, 11));
        fork.words[slot] = (Text){letters + word, 1};
        fork.functions[slot] = (Text){letters + g_rand_int_range(random, 0, 2), 1};
    }
    return fork;
}

static void check_random_question(GRand *random, const RuleSet *set, const Square *scw)
{
    Fork forks[] = {random_fork(random), random_fork(random)};
    ForkQuestion question = {forks, (uint32_t)g_rand_int_range(random, 1, 3), SLOT_REQUIRED};
    if (question.count == 1 && g_rand_boolean(random))
        question.slot = SLOT_OPTIONAL;
    else if (question.count == 1)
        forks[0].lone = g_rand_boolean(random);
    double expected[MAX_ROLES + 1] = {0};
    for (uint32_t i = 0; i < question.count; i++)
        add_literal_likelihoods(set, scw, &forks[i], question.slot, expected);

    g_autoptr(ForkSolver) solver = fork_solver_create(set, ROLE_COUNT);
    uint32_t chosen = two_fork_choose(solver, question);
    double actual[MAX_ROLES];
    two_fork_likelihoods(solver, question, actual);
    for (uint32_t role = 0; role < ROLE_COUNT; role++) {
        assert_close(actual[role], expected[role]);
        assert_true(expected[chosen] > expected[role] - 1e-12);
    }
    assert_int_equal(chosen == NO_ROLE, expected[chosen] == 0);
}

TEST(random_rule_sets_agree_with_the_literal_method)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 60; round++) {
        g_autoptr(RuleSet) set = rule_set_create();
        for (int i = 0; i < 2 + round * round / 8; i++) {
            Fork fork = random_fork(random);
            uint32_t usual = (uint32_t)fork.words[SLOT_OPTIONAL].data[0] % ROLE_COUNT;
            rule_set_add(set, &fork, g_rand_int_range(random, 0, 8) ? OBJECT : AGENT,
                         g_rand_int_range(random, 0, 8) ? usual : TIME);
        }
        rule_set_seal(set);
        Square sim = literal_arcs((const Rule *)set->rules->data, set->rules->len);
        Square scw = literal_scw(&sim);
        for (int i = 0; i < 20; i++)
            check_random_question(random, set, &scw);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arcs_follow_equations_1_and_2),
        cmocka_unit_test(likelihood_follows_equation_3),
        cmocka_unit_test(an_unknown_word_or_particle_gets_no_answer),
        cmocka_unit_test(a_path_is_divided_by_its_length_and_shown),
        cmocka_unit_test(random_rule_sets_agree_with_the_literal_method),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
