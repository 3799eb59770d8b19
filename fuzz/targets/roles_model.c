/* Fuzzes the loader of roles models, and labels with those that it accepts. */
#include "analysis/analyzer.h"
#include "fuzz.h"

static void label(const RoleModel *model)
{
    g_autoptr(Worker) worker = worker_acquire(fuzz_analyzer());
    Sentence sentence;
    EventList events;
    g_assert_true(worker_analyze(worker, TEXT("作業員が倉庫で荷物を台車に載せた。"), NULL,
                                 DEPTH_EVENTS, &sentence, &events, NULL));
    RoleLabeller *labeller = role_labeller_create(model);
    roles_assign(labeller, &sentence, &events);
    for (uint32_t i = 0; events.count && i < events.events[0].argument_count; i++)
        roles_explain(labeller, &sentence, &events, 0, i, &worker->arena);
    role_labeller_destroy(labeller);
}

FUZZ(bytes)
{
    JitaiError *error = NULL;
    RoleModel *model = role_model_open(fuzz_model_file(bytes), &error);
    fuzz_check(model, &error);
    if (model)
        label(model);
    role_model_close(model);
}
