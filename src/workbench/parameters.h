/* The named values of a request from the page, and the question that they spell. */
#pragma once

#include "base/arena.h"
#include "jitai.h"

typedef struct {
    Arena arena;
    GPtrArray *strings; /* a name, its value, the next name…; a name may come again */
} Parameters;

Parameters parameters_create(void);
void parameters_clear(Parameters *parameters);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parameters, parameters_clear)

/* A NULL value adds nothing, and neither does a NULL list. */
void parameters_add(Parameters *parameters, const char *name, const char *value);
void parameters_add_list(Parameters *parameters, const char *name, const char *const *values);

/* Adds those of a form's encoding: a=1&b=2. False if it is malformed or no UTF-8. */
bool parameters_parse(Parameters *parameters, Text form);

/* The first value, or NULL. */
const char *parameter(const Parameters *parameters, const char *name);

/* 0 unless it is a number. */
uint32_t parameter_number(const Parameters *parameters, const char *name);

/* All values, ended by NULL; NULL if there is none. */
const char *const *parameter_list(Parameters *parameters, const char *name);

/* The names are those of the question's members, which borrow from the parameters. */
bool parameters_question(Parameters *parameters, JitaiQuestion *question, JitaiError **error);
