/* Labels arguments with a model, and says why. */
#include "roles/roles.h"

#include "roles/model.h"
#include "roles/two_fork.h"
#include "text/normalize.h"

enum {
    MOST_REASONS = 3
};

struct RoleLabeller {
    const RoleModel *model;
    ClueFinder *finder;
    ForkSolver *solver; /* NULL unless the model has rules */
    GArray *forks;
};

/* One argument in its sentence. */
typedef struct {
    const Sentence *sentence;
    const EventList *events;
    const Event *event;
    uint32_t index;
} Target;

/* The nouns of a list share the role of its last. */
static Target target_of(const Sentence *sentence, const EventList *events, const Event *event,
                        uint32_t index)
{
    while (event->arguments[index].attachment == ATTACHMENT_LISTED &&
           index + 1 < event->argument_count)
        index++;
    return (Target){sentence, events, event, index};
}

RoleLabeller *role_labeller_create(const RoleModel *model)
{
    RoleLabeller *labeller = g_new(RoleLabeller, 1);
    *labeller =
        (RoleLabeller){model, clue_finder_create(),
                       model->rules ? fork_solver_create(model->rules, model->role_count) : NULL,
                       g_array_new(FALSE, FALSE, sizeof(Fork))};
    return labeller;
}

void role_labeller_destroy(RoleLabeller *labeller)
{
    if (!labeller)
        return;
    g_array_unref(labeller->forks);
    fork_solver_destroy(labeller->solver);
    clue_finder_destroy(labeller->finder);
    g_free(labeller);
}

static uint32_t taught_role(const RoleModel *model, Target target)
{
    if (!model->taught.count)
        return NO_ROLE;
    const Argument *argument = &target.event->arguments[target.index];
    const uint32_t *role =
        map_find(&model->taught, taught_key(target.sentence, target.event, argument));
    return role ? *role : NO_ROLE;
}

static ForkQuestion question_about(RoleLabeller *labeller, Target target)
{
    uint32_t count = target.event->argument_count;
    uint32_t unlisted = 0;
    for (uint32_t i = 0; i < count; i++)
        unlisted += target.event->arguments[i].attachment != ATTACHMENT_LISTED;
    bool required = target.index == innermost_argument(target.event);
    g_array_set_size(labeller->forks, 0);
    for (uint32_t i = 0; i < count; i++) {
        if ((required && unlisted > 1 ? i == target.index : i != target.index) ||
            target.event->arguments[i].attachment == ATTACHMENT_LISTED)
            continue;
        Fork fork = fork_of(target.sentence, target.events, target.event, i);
        g_array_append_val(labeller->forks, fork);
    }
    return (ForkQuestion){(const Fork *)labeller->forks->data, labeller->forks->len,
                          required ? SLOT_REQUIRED : SLOT_OPTIONAL};
}

static uint32_t two_fork_role(RoleLabeller *labeller, Target target)
{
    return labeller->solver ? two_fork_choose(labeller->solver, question_about(labeller, target))
                            : NO_ROLE;
}

static uint32_t choose_role(RoleLabeller *labeller, Target target, Clues *clues)
{
    uint32_t role = taught_role(labeller->model, target);
    if (role == NO_ROLE)
        role = two_fork_role(labeller, target);
    if (role != NO_ROLE)
        return role;
    Scores scores;
    role_model_score(labeller->model, clues, &scores);
    return best_role(&scores, labeller->model->role_count);
}

void roles_assign(RoleLabeller *labeller, const Sentence *sentence, EventList *events)
{
    clue_finder_prefetch(labeller->finder, sentence);
    for (Event *event = events->events; event < events->events + events->count; event++) {
        Clues *clues = find_clues(labeller->finder, sentence, events, event);
        for (uint32_t i = 0; i < event->argument_count; i++) {
            Target target = target_of(sentence, events, event, i);
            uint32_t role = choose_role(labeller, target, &clues[target.index]);
            event->arguments[i].role = labeller->model->roles[role];
        }
    }
}

bool roles_is_fallback(RoleLabeller *labeller, const Sentence *sentence, const EventList *events,
                       uint32_t event, uint32_t argument)
{
    Target target = target_of(sentence, events, &events->events[event], argument);
    return labeller->solver && two_fork_role(labeller, target) == NO_ROLE;
}

/* Adds the reasons, and returns the role's share of all likelihood. */
static double explain_two_fork(RoleLabeller *labeller, Target target, uint32_t role,
                               GPtrArray *reasons)
{
    ForkQuestion question = question_about(labeller, target);
    double likelihoods[MAX_ROLES];
    two_fork_likelihoods(labeller->solver, question, likelihoods);
    two_fork_reasons(labeller->solver, question, role, MOST_REASONS, reasons);
    double sum = 0;
    for (uint32_t each = 0; each < labeller->model->role_count; each++)
        sum += likelihoods[each];
    return likelihoods[role] / sum;
}

typedef struct {
    int points;
    Text words;
} Reason;

static int compare_reasons(const void *a, const void *b)
{
    return ((const Reason *)b)->points - ((const Reason *)a)->points;
}

/* Lists the features of one layer that favour `role` over `rival`. */
static void weigh_features(const Layer *layer, const RoleFeatures *features, const Clues *clues,
                           uint32_t role, uint32_t rival, Arena *arena, GArray *found)
{
    g_autoptr(GString) words = g_string_new(NULL);
    uint32_t known = layer->weights.role_count;
    for (uint32_t i = 0; role < known && i < features->count; i++) {
        const int8_t *row = weights_find(&layer->weights, features->keys[i]);
        int points = row[role] - (rival < known && rival != role ? row[rival] : 0);
        if (points <= 1) /* it would print as +0.0 */
            continue;
        g_string_assign(words, layer->features == FEATURES_CORRECTION ? "taught: " : "");
        describe_feature(words, features->recipes[i], clues);
        Reason reason = {points, arena_copy(arena, text_of_buffer(words))};
        g_array_append_val(found, reason);
    }
}

/* Adds the features that do most to put the role above the next best, and returns its
 * probability. */
static double explain_layers(RoleLabeller *labeller, Target target, Arena *arena,
                             GPtrArray *reasons)
{
    const RoleModel *model = labeller->model;
    Clues *clues =
        find_clues(labeller->finder, target.sentence, target.events, target.event) + target.index;
    Scores scores;
    role_model_score(model, clues, &scores);
    uint32_t role = best_role(&scores, model->role_count);
    double confidence = role_probability(&scores, model->role_count, role);
    scores.of[role] = INT16_MIN;
    uint32_t rival = best_role(&scores, model->role_count);

    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Reason));
    for (uint32_t layer = 0; layer < model->layer_count; layer++) {
        RoleFeatures features;
        role_model_apply_layer(model, layer, clues, &scores, &features);
        weigh_features(&model->layers[layer], &features, clues, role, rival, arena, found);
    }
    g_array_sort(found, compare_reasons);
    for (uint32_t i = 0; i < MIN(found->len, MOST_REASONS); i++) {
        const Reason *reason = &g_array_index(found, Reason, i);
        g_ptr_array_add(reasons, g_strdup_printf("%s %+.1f", reason->words.data,
                                                 (double)reason->points / SCORE_UNIT));
    }
    return confidence;
}

RoleExplanation roles_explain(RoleLabeller *labeller, const Sentence *sentence,
                              const EventList *events, uint32_t event, uint32_t argument,
                              Arena *arena)
{
    Target target = target_of(sentence, events, &events->events[event], argument);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
    uint32_t role = two_fork_role(labeller, target);
    double confidence = 1;
    if (taught_role(labeller->model, target) != NO_ROLE) {
        g_ptr_array_add(reasons, g_strdup("taught in this very sentence"));
    } else if (role != NO_ROLE) {
        confidence = explain_two_fork(labeller, target, role, reasons);
    } else {
        if (labeller->solver)
            g_ptr_array_add(reasons, g_strdup("no rule reaches these words"));
        confidence = explain_layers(labeller, target, arena, reasons);
    }
    Text *texts = ARENA_NEW(arena, Text, reasons->len);
    for (uint32_t i = 0; i < reasons->len; i++)
        texts[i] = arena_copy(arena, narrow_text(text_of(reasons->pdata[i]), arena));
    return (RoleExplanation){confidence, texts, reasons->len};
}
