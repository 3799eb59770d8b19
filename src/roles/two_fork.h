/* Chooses deep cases by the likelihood of Shibuki, Araki, Momouchi and Tochinai. */
#pragma once

#include "roles/paths.h"
#include "roles/rules.h"
#include "roles/scores.h"

/* One thread's searches through the network of a sealed rule set. */
typedef struct ForkSolver ForkSolver;

ForkSolver *fork_solver_create(const RuleSet *set, uint32_t role_count);
void fork_solver_destroy(ForkSolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForkSolver, fork_solver_destroy)

/* Asks for the role in one slot. An optional argument has one fork, the required one all. */
typedef struct {
    const Fork *forks;
    uint32_t count;
    ForkSlot slot;
} ForkQuestion;

/* The role with the largest pl, or NO_ROLE if every pl is 0. */
uint32_t two_fork_choose(ForkSolver *solver, ForkQuestion question);

/* Sets the exact pl of each role, which takes longer than choosing. */
void two_fork_likelihoods(ForkSolver *solver, ForkQuestion question, double likelihoods[MAX_ROLES]);

/* Says which rules add most to the pl of `role`, and along which paths: strings, weightiest first.
 * Call it after two_fork_likelihoods. */
void two_fork_reasons(ForkSolver *solver, ForkQuestion question, uint32_t role, uint32_t most,
                      GPtrArray *reasons);
