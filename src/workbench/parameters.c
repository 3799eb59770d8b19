/* The named values of a request from the page, and the question that they spell. */
#include "workbench/parameters.h"

#include "base/error.h"

Parameters parameters_create(void)
{
    return (Parameters){.strings = g_ptr_array_new()};
}

void parameters_clear(Parameters *parameters)
{
    arena_free(&parameters->arena);
    g_clear_pointer(&parameters->strings, g_ptr_array_unref);
}

void parameters_add(Parameters *parameters, const char *name, const char *value)
{
    const char *strings[] = {name, value};
    for (size_t i = 0; value && i < G_N_ELEMENTS(strings); i++)
        g_ptr_array_add(parameters->strings,
                        (char *)arena_copy(&parameters->arena, text_of(strings[i])).data);
}

void parameters_add_list(Parameters *parameters, const char *name, const char *const *values)
{
    for (; values && *values; values++)
        parameters_add(parameters, name, *values);
}

bool parameters_parse(Parameters *parameters, Text form)
{
    if (!form.size)
        return true;
    g_autoptr(GError) fault = NULL;
    GUriParamsIter iterator;
    g_uri_params_iter_init(&iterator, form.data, (gssize)form.size, "&", G_URI_PARAMS_WWW_FORM);
    for (;;) {
        g_autofree char *name = NULL;
        g_autofree char *value = NULL;
        if (!g_uri_params_iter_next(&iterator, &name, &value, &fault))
            return !fault;
        if (!g_utf8_validate(value, -1, NULL))
            return false;
        parameters_add(parameters, name, value);
    }
}

const char *parameter(const Parameters *parameters, const char *name)
{
    for (guint i = 0; i < parameters->strings->len; i += 2) {
        if (g_str_equal(parameters->strings->pdata[i], name))
            return parameters->strings->pdata[i + 1];
    }
    return NULL;
}

uint32_t parameter_number(const Parameters *parameters, const char *name)
{
    const char *value = parameter(parameters, name);
    guint64 number = 0;
    if (value)
        g_ascii_string_to_unsigned(value, 10, 0, UINT32_MAX, &number, NULL);
    return (uint32_t)number;
}

const char *const *parameter_list(Parameters *parameters, const char *name)
{
    const GPtrArray *strings = parameters->strings;
    const char **values = ARENA_NEW0(&parameters->arena, const char *, strings->len / 2 + 1);
    size_t count = 0;
    for (guint i = 0; i < strings->len; i += 2) {
        if (g_str_equal(strings->pdata[i], name))
            values[count++] = strings->pdata[i + 1];
    }
    return count ? values : NULL;
}

static bool read_topic(const char *name, JitaiTopic *topic, JitaiError **error)
{
    static const char *const names[] = {
        [JITAI_ASK_PAIRS] = "pairs",     [JITAI_ASK_DOCUMENTS] = "documents",
        [JITAI_ASK_CHAINS] = "chains",   [JITAI_ASK_CAUSES] = "causes",
        [JITAI_ASK_EFFECTS] = "effects", [JITAI_ASK_REQUESTS] = "requests",
    };
    for (*topic = 0; name && *topic < G_N_ELEMENTS(names); ++*topic) {
        if (!g_strcmp0(names[*topic], name))
            return true;
    }
    return FAIL(error, JITAI_ERROR_USAGE, "the question has no known topic.");
}

bool parameters_question(Parameters *parameters, JitaiQuestion *question, JitaiError **error)
{
    const char *min_score = parameter(parameters, "min_score");
    *question = (JitaiQuestion){
        .event = parameter(parameters, "event"),
        .outcome = parameter_list(parameters, "outcome"),
        .row = parameter_list(parameters, "row"),
        .where = parameter_list(parameters, "where"),
        .by = parameter(parameters, "by"),
        .date_column = parameter(parameters, "date_column"),
        .relation = parameter(parameters, "relation"),
        .min_score = min_score ? g_ascii_strtod(min_score, NULL) : 0,
        .min_documents = parameter_number(parameters, "min_documents"),
        .sort = parameter(parameters, "sort"),
        .evidence = parameter_number(parameters, "evidence"),
        .top = parameter_number(parameters, "top"),
        .skip = parameter_number(parameters, "skip"),
        .depth = MIN(parameter_number(parameters, "depth"), 3),
        .documents = parameter(parameters, "documents"),
        .explained = parameter(parameters, "explained"),
        .settings = parameter(parameters, "settings"),
        .measures = parameter(parameters, "measures"),
        .rising = parameter(parameters, "rising"),
        .mentions = parameter(parameters, "mentions"),
        .wording = parameter(parameters, "wording"),
        .part = parameter(parameters, "part"),
        .measure = parameter(parameters, "measure"),
    };
    return read_topic(parameter(parameters, "topic"), &question->topic, error);
}
