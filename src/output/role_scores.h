/* Lays out the measures of roles. */
#pragma once

#include "answer/answer.h"
#include "roles/evaluation.h"

/* The answer borrows the names of the roles. */
JitaiAnswer *role_scores_answer(const RoleScores *scores);
