/* Turns labels into samples, rules and taught arguments, and those into a model. */
#include "roles/trainer.h"

#include <inttypes.h>

#include "roles/model.h"
#include "roles/regression.h"

struct RoleTrainer {
    const RoleModel *base; /* NULL unless it is being extended */
    FeatureSet features;
    RoleModel model;
    Regression *regression;
    ClueFinder *finder;
    Arena arena;
    uint64_t sentence_count;
    uint64_t label_count;
    uint64_t used_count;
};

static bool start_from(RoleTrainer *trainer, const RoleModel *base, JitaiError **error)
{
    if (base->rules || base->layer_count == MAX_LAYERS)
        return FAIL(error, JITAI_ERROR_USAGE,
                    "%s can't be extended. Train anew, with the old and new examples together.",
                    base->rules ? translate("a two-fork model")
                                : translate("a model that was extended so many times"));
    trainer->base = base;
    trainer->model.role_count = base->role_count;
    memcpy(trainer->model.roles, base->roles, sizeof base->roles);
    for (uint32_t i = 0; i < base->taught.count; i++)
        *(uint32_t *)map_insert(&trainer->model.taught, map_key_at(&base->taught, i), NULL) =
            *(const uint32_t *)map_value_at(&base->taught, i);
    return true;
}

RoleTrainer *role_trainer_create(TrainingMethod method, const RoleModel *base, JitaiError **error)
{
    static const FeatureSet features[] = {
        [TRAIN_EXTEND] = FEATURES_CORRECTION,
        [TRAIN_LINEAR] = FEATURES_GENERAL,
        [TRAIN_TWO_FORK] = FEATURES_PARTICLE,
        [TRAIN_PARTICLE] = FEATURES_PARTICLE,
    };
    g_autoptr(RoleTrainer) trainer = g_new0(RoleTrainer, 1);
    trainer->features = features[method];
    trainer->model.taught = MAP_OF(uint32_t);
    trainer->model.rules = method == TRAIN_TWO_FORK ? rule_set_create() : NULL;
    trainer->regression = regression_create(trainer->features);
    trainer->finder = clue_finder_create();
    if (method == TRAIN_EXTEND && !start_from(trainer, base, error))
        return NULL;
    return g_steal_pointer(&trainer);
}

void role_trainer_destroy(RoleTrainer *trainer)
{
    if (!trainer)
        return;
    rule_set_destroy(trainer->model.rules);
    map_free(&trainer->model.taught);
    regression_destroy(trainer->regression);
    clue_finder_destroy(trainer->finder);
    arena_free(&trainer->arena);
    g_free(trainer);
}

/* The number of a role, which is added if it is new; NO_ROLE if there is no room. */
static uint32_t number_role(RoleTrainer *trainer, Text name)
{
    RoleModel *model = &trainer->model;
    uint32_t role = 0;
    while (role < model->role_count && role_key(model->roles[role]) != role_key(name))
        role++;
    if (role == model->role_count && role < MAX_ROLES)
        model->roles[model->role_count++] = arena_copy(&trainer->arena, name);
    return role;
}

static void report_label(const AnalyzedExample *analyzed, const Label *label, const char *what,
                         const JitaiObserver *observer)
{
    observer_notice(observer, "%s:%" PRIu64 ": [%.*s %.*s] %s", analyzed->path, analyzed->line,
                    TEXT_ARGS(label->role),
                    TEXT_ARGS(text_slice(analyzed->example.text, label->begin, label->end)),
                    translate(what));
}

/* A label that has found its argument. */
typedef struct {
    const Label *label;
    LabelPlace place;
    uint32_t role;
} PlacedLabel;

static const PlacedLabel *lesson_at(const GArray *lessons, uint32_t event, uint32_t argument)
{
    for (uint32_t i = 0; i < lessons->len; i++) {
        const PlacedLabel *lesson = &g_array_index(lessons, PlacedLabel, i);
        if (lesson->place.event == event && lesson->place.argument == argument)
            return lesson;
    }
    return NULL;
}

/* Why a label can't be used, or NULL. */
static const char *obstacle(LabelPlace place, const GArray *lessons, const EventList *events)
{
    if (!events->count)
        return N_("is skipped: the sentence has no predicate.");
    if (!place.found)
        return N_(
            "is skipped: it is no argument of a predicate. jitai analyze shows those that are.");
    if (place.misattached)
        return N_("is skipped: it is an argument of another predicate. jitai analyze shows which.");
    if (lesson_at(lessons, place.event, place.argument))
        return N_("is skipped: an earlier label marks the same argument.");
    return NULL;
}

/* A label that names no predicate holds for each clause that shares the subject in the same voice:
 * [犯人 男が]盗んで逃げた, but not 盗んで捕らえられた. */
static void spread_lesson(PlacedLabel lesson, const EventList *events, GArray *lessons)
{
    const Event *own = &events->events[lesson.place.event];
    uint32_t bunsetsu = own->arguments[lesson.place.argument].bunsetsu;
    for (uint32_t e = 0; lesson.label->predicate < 0 && e < events->count; e++) {
        const Event *event = &events->events[e];
        for (uint32_t a = 0; event->voice == own->voice && a < event->argument_count; a++) {
            const Argument *argument = &event->arguments[a];
            if (argument->bunsetsu != bunsetsu || argument->attachment != ATTACHMENT_SHARED ||
                lesson_at(lessons, e, a))
                continue;
            lesson.place = (LabelPlace){.found = true, .event = e, .argument = a};
            g_array_append_val(lessons, lesson);
        }
    }
}

/* Adds the rule whose optional part the lesson is, if the required part has a label too. */
static void add_rule(RuleSet *rules, const AnalyzedExample *analyzed, const PlacedLabel *lesson,
                     const GArray *lessons)
{
    const Event *event = &analyzed->events.events[lesson->place.event];
    const PlacedLabel *required =
        lesson_at(lessons, lesson->place.event, innermost_argument(event));
    if (!required || required == lesson)
        return;
    Fork fork = fork_of(&analyzed->sentence, &analyzed->events, event, lesson->place.argument);
    rule_set_add(rules, &fork, required->role, lesson->role);
}

static void add_sample(RoleTrainer *trainer, const AnalyzedExample *analyzed,
                       const PlacedLabel *lesson, const JitaiObserver *observer)
{
    const Event *event = &analyzed->events.events[lesson->place.event];
    Clues *clues = find_clues(trainer->finder, &analyzed->sentence, &analyzed->events, event) +
                   lesson->place.argument;
    const RoleModel *base = trainer->base;
    if (!base) {
        regression_add(trainer->regression, clues, NULL, lesson->role);
        return;
    }
    Scores start;
    role_model_score(base, clues, &start);
    begin_correction(&start, base->roles, base->role_count, clues);
    regression_add(trainer->regression, clues, &start, lesson->role);

    bool added;
    uint64_t key =
        taught_key(&analyzed->sentence, event, &event->arguments[lesson->place.argument]);
    uint32_t *taught = map_insert(&trainer->model.taught, key, &added);
    if (!added && *taught != lesson->role)
        report_label(analyzed, lesson->label, N_("replaces another role that was taught earlier."),
                     observer);
    *taught = lesson->role;
}

static bool find_lessons(RoleTrainer *trainer, const AnalyzedExample *analyzed, GArray *lessons,
                         const JitaiObserver *observer, JitaiError **error)
{
    const Example *example = &analyzed->example;
    for (const Label *label = example->labels; label < example->labels + example->label_count;
         label++) {
        LabelPlace place = label_locate(label, &analyzed->sentence, &analyzed->events);
        const char *reason = obstacle(place, lessons, &analyzed->events);
        if (reason) {
            report_label(analyzed, label, reason, observer);
            continue;
        }
        uint32_t known_count = trainer->model.role_count;
        PlacedLabel lesson = {label, place, number_role(trainer, label->role)};
        if (lesson.role == NO_ROLE)
            return FAIL_AT(error, JITAI_ERROR_LIMIT, analyzed->path, analyzed->line,
                           "\"%.*s\" is one role too many: a model holds %d. Merge some roles.",
                           TEXT_ARGS(label->role), MAX_ROLES);
        if (trainer->base && lesson.role == known_count)
            report_label(analyzed, label, N_("adds a new role."), observer);
        g_array_append_val(lessons, lesson);
    }
    return true;
}

bool role_trainer_add(RoleTrainer *trainer, const AnalyzedExample *analyzed,
                      const JitaiObserver *observer, JitaiError **error)
{
    g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(PlacedLabel));
    if (!find_lessons(trainer, analyzed, lessons, observer, error))
        return false;
    uint32_t used_count = lessons->len;
    trainer->sentence_count += used_count > 0;
    trainer->label_count += analyzed->example.label_count;
    trainer->used_count += used_count;
    for (uint32_t i = 0; trainer->base && i < used_count; i++)
        spread_lesson(g_array_index(lessons, PlacedLabel, i), &analyzed->events, lessons);
    for (uint32_t i = 0; i < lessons->len; i++) {
        const PlacedLabel *lesson = &g_array_index(lessons, PlacedLabel, i);
        add_sample(trainer, analyzed, lesson, observer);
        if (trainer->model.rules)
            add_rule(trainer->model.rules, analyzed, lesson, lessons);
    }
    return true;
}

bool role_trainer_save(RoleTrainer *trainer, const char *path, const JitaiObserver *observer,
                       JitaiError **error)
{
    if (!trainer->used_count)
        return FAIL(error, JITAI_ERROR_INPUT,
                    "there is no example to learn from. Write one a line, as in %s.", EXAMPLE_LINE);
    g_autoptr(GString) layers = g_string_new(NULL);
    if (trainer->base)
        text_append(layers, trainer->base->layer_bytes);
    bytes_put_number(layers, trainer->features);
    if (!regression_fit(trainer->regression, trainer->model.role_count, layers, observer, error))
        return false;
    trainer->model.layer_bytes = text_of_buffer(layers);
    if (!role_model_save(&trainer->model, path, error))
        return false;
    observer_notice(observer, "labels learned: %" PRIu64 " of %" PRIu64 "; sentences: %" PRIu64,
                    trainer->used_count, trainer->label_count, trainer->sentence_count);
    if (trainer->model.rules)
        observer_notice(observer, "rules: %u (a clause needs two labelled arguments to give one)",
                        trainer->model.rules->rules->len);
    return true;
}
