/* Reads a subcommand's command line, and holds what the subcommand opens. */
#include "call.h"

#include <stdio.h>

#include "console.h"

/* Stands in an integer's variable while the command line is read. */
#define NOT_GIVEN INT_MIN

/* An option's variable, and the value that it had before the command line was read. */
typedef struct {
    GOptionEntry entry;
    void *pointer;
    int integer;
} Binding;

typedef struct CallState {
    const Command *command;
    char **arguments;
    GOptionContext *context;
    GOptionGroup *own_options;
    GArray *bindings;
    GPtrArray *strings;
    GPtrArray *lists;
    const char *split;
    gboolean skip_bad;
    int threads;
    JitaiError usage_error;
    JitaiAnalyzer *analyzer;
    JitaiCorpus *corpus;
} CallState;

/* What the options call their values. */
G_GNUC_UNUSED static const char *const values[] = {
    N_("EVENT"), N_("FIELD"), N_("FIELD=VALUE"), N_("FILE"),  N_("FOLDER"), N_("FORMAT"),
    N_("HOW"),   N_("KB"),    N_("METHOD"),      N_("MODEL"), N_("NAME"),   N_("NAMES"),
    N_("ORDER"), N_("ROW"),   N_("SIZE"),        N_("TEXT"),  N_("UNIT"),
};

static const char *translate_help(const char *text, void *user_data G_GNUC_UNUSED)
{
    return jitai_translate(text);
}

static GOptionGroup *add_group(CallState *state, const char *heading)
{
    GOptionGroup *group = g_option_group_new(heading, jitai_translate(heading), "", NULL, NULL);
    g_option_group_set_translate_func(group, translate_help, NULL, NULL);
    g_option_context_add_group(state->context, group);
    return group;
}

Call *call_create(const Command *command, char **arguments)
{
    CallState *state = g_new0(CallState, 1);
    state->command = command;
    state->arguments = g_strdupv(arguments);
    state->context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(state->context, FALSE);
    state->own_options = add_group(state, N_("Options:"));
    state->bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    state->strings = g_ptr_array_new_with_free_func(g_free);
    state->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    Call *call = g_new0(Call, 1);
    call->sink = console_sink();
    call->observer = console_observer();
    call->state = state;
    return call;
}

void call_destroy(Call *call)
{
    CallState *state = call->state;
    if (call->error != &state->usage_error)
        jitai_error_destroy(call->error);
    jitai_corpus_destroy(state->corpus);
    jitai_analyzer_destroy(state->analyzer);
    g_free(state->usage_error.message);
    g_ptr_array_unref(state->lists);
    g_ptr_array_unref(state->strings);
    g_array_unref(state->bindings);
    g_option_context_free(state->context);
    g_strfreev(state->arguments);
    g_free(state);
    g_free(call);
}

bool call_misused(Call *call, const char *format, ...)
{
    if (call->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    call->error = &call->state->usage_error;
    *call->error =
        (JitaiError){JITAI_ERROR_USAGE, g_strdup_vprintf(jitai_translate(format), arguments)};
    va_end(arguments);
    return false;
}

static bool holds_pointer(const GOptionEntry *entry)
{
    return entry->arg == G_OPTION_ARG_STRING || entry->arg == G_OPTION_ARG_FILENAME ||
           entry->arg == G_OPTION_ARG_STRING_ARRAY;
}

static void add_entries(CallState *state, GOptionGroup *group, const GOptionEntry *entries)
{
    g_option_group_add_entries(group, entries);
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        Binding binding = {*entry};
        if (holds_pointer(entry))
            binding.pointer = *(void **)entry->arg_data;
        if (entry->arg == G_OPTION_ARG_INT) {
            binding.integer = *(int *)entry->arg_data;
            *(int *)entry->arg_data = NOT_GIVEN;
        }
        g_array_append_val(state->bindings, binding);
    }
}

void call_add_options(Call *call, const GOptionEntry *entries)
{
    add_entries(call->state, call->state->own_options, entries);
}

void call_add_option_group(Call *call, const char *heading, const GOptionEntry *entries)
{
    add_entries(call->state, add_group(call->state, heading), entries);
}

void call_add_thread_option(Call *call)
{
    const GOptionEntry entries[] = {
        OPTION_INTEGER("threads", 'j', &call->state->threads, "N",
                       "Threads to use (default: all cores)"),
        {0},
    };
    call_add_options(call, entries);
}

void call_add_input_options(Call *call)
{
    JitaiCorpusOptions *input = &call->input;
    CallState *state = call->state;
    const GOptionEntry entries[] = {
        OPTION_LIST("column", 'c', &input->columns, "NAME",
                    "Column or JSON field with the text; may be repeated"),
        OPTION_LIST("cause-column", 0, &input->cause_columns, "NAME",
                    "Column that tells why it happened; may be repeated"),
        OPTION_LIST("measure-column", 0, &input->measure_columns, "NAME",
                    "Column with the measures taken; may be repeated"),
        OPTION_TEXT("id-column", 0, &input->id_column, "NAME",
                    "Column that evidence cites, instead of file and row"),
        OPTION_TEXT("sheet", 0, &input->sheet, "NAME", "Read only this sheet of a workbook"),
        OPTION_TEXT("input-format", 0, &input->format, "FORMAT",
                    "text, csv, jsonl, ... (default: detected)"),
        OPTION_TEXT("encoding", 0, &input->encoding, "NAME",
                    "utf-8, cp932, euc-jp, ... (default: detected)"),
        OPTION_TEXT("split", 0, &state->split, "HOW",
                    "auto (default), or lines: a sentence on each line"),
        OPTION_TEXT("unit", 0, &input->unit, "UNIT",
                    "A document is a line, paragraph or file (default: detected)"),
        OPTION_FLAG("skip-bad", 0, &state->skip_bad, "Count bad records and go on"),
        {0},
    };
    call_add_option_group(call, "Input:", entries);
    call_add_thread_option(call);
}

void call_add_model_options(Call *call)
{
    JitaiAnalyzerOptions *models = &call->models;
    const GOptionEntry entries[] = {
        OPTION_PATH("words", 0, &models->words, "FILE", "Your own words, one a line"),
        OPTION_PATH("parser", 0, &models->parser, "MODEL", "A model from jitai train parser"),
        OPTION_PATH("roles", 0, &models->roles, "MODEL", "A model from jitai train roles"),
        OPTION_PATH("dictionary", 0, &models->dictionary, "FOLDER",
                    "MeCab's JUMAN dictionary (default: the installed one)"),
        {0},
    };
    call_add_option_group(call, "Models:", entries);
}

/* Takes charge of the strings that GOption made, and refuses negative numbers. */
static bool adopt_values(Call *call)
{
    CallState *state = call->state;
    for (guint i = 0; i < state->bindings->len; i++) {
        const Binding *binding = &g_array_index(state->bindings, Binding, i);
        const GOptionEntry *entry = &binding->entry;
        if (holds_pointer(entry) && *(void **)entry->arg_data != binding->pointer) {
            g_ptr_array_add(entry->arg == G_OPTION_ARG_STRING_ARRAY ? state->lists : state->strings,
                            *(void **)entry->arg_data);
        } else if (entry->arg == G_OPTION_ARG_INT) {
            int *value = entry->arg_data;
            if (*value == NOT_GIVEN)
                *value = binding->integer;
            else if (*value < 0)
                call_misused(call, "--%s can't be negative.", entry->long_name);
        }
    }
    return !call->error;
}

/* Whether `word` is an option that needs a value, or begins as the short form of one. */
static bool takes_value(const CallState *state, const char *word)
{
    for (guint i = 0; word[0] == '-' && word[1] && i < state->bindings->len; i++) {
        const GOptionEntry *entry = &g_array_index(state->bindings, Binding, i).entry;
        if (word[1] == '-' ? g_str_equal(word + 2, entry->long_name) : word[1] == entry->short_name)
            return entry->arg != G_OPTION_ARG_NONE;
    }
    return false;
}

/* Turns -j4 into -j 4, the only form that GOption reads. */
static void detach_values(CallState *state)
{
    GPtrArray *words = g_ptr_array_new();
    bool options_ended = false;
    bool is_value = false;
    for (char **word = state->arguments; *word; word++) {
        options_ended |= !is_value && g_str_equal(*word, "--");
        bool needs_value = !options_ended && !is_value && takes_value(state, *word);
        bool attached = needs_value && (*word)[1] != '-' && (*word)[2];
        if (attached)
            g_ptr_array_add(words, g_strndup(*word, 2));
        g_ptr_array_add(words, g_strdup(attached ? *word + 2 : *word));
        is_value = needs_value && !attached;
    }
    g_ptr_array_add(words, NULL);
    g_strfreev(state->arguments);
    state->arguments = (char **)g_ptr_array_free(words, FALSE);
}

static void print_help(const CallState *state)
{
    const Command *command = state->command;
    g_autofree char *help = g_option_context_get_help(state->context, FALSE, NULL);
    printf(jitai_translate("Usage: jitai %s %s\n\n%s\n\n%sExamples:\n%s"), command->name,
           jitai_translate(command->operands), jitai_translate(command->summary),
           strstr(help, jitai_translate("Options:")), command->examples);
}

/* GOption leaves the command's name first, and a "--" that has an operand like -x after it. */
static void collect_operands(Call *call)
{
    char **operands = call->state->arguments + 1;
    for (char **operand = operands; *operand; operand++) {
        if (g_str_equal(*operand, "--")) {
            g_free(*operand);
            memmove(operand, operand + 1, (g_strv_length(operand + 1) + 1) * sizeof *operand);
            break;
        }
    }
    call->operands = (const char *const *)operands;
    call->operand_count = g_strv_length(operands);
}

/* GOption speaks only English here, and gives the option nowhere but in its message. */
static bool refuse_option(Call *call, const char *message)
{
    const char *option = strstr(message, " -");
    if (option && g_str_has_prefix(message, "Unknown option"))
        return call_misused(call, "Unknown option %s.", option + 1);
    if (option && g_str_has_prefix(message, "Missing argument"))
        return call_misused(call, "Missing argument for %s.", option + 1);
    return call_misused(call, "an option's value is wrong. %s.", message);
}

bool call_parse(Call *call, unsigned least_operands, unsigned most_operands)
{
    CallState *state = call->state;
    gboolean help = FALSE;
    gboolean quiet = FALSE;
    const GOptionEntry entries[] = {
        OPTION_FLAG("quiet", 'q', &quiet, "Show no progress and no summary"),
        OPTION_FLAG("help", 'h', &help, "Show this help"),
        {0},
    };
    call_add_options(call, entries);
    detach_values(state);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(state->context, &state->arguments, &cause))
        return refuse_option(call, cause->message);
    if (!adopt_values(call))
        return false;
    if (help) {
        print_help(state);
        return false;
    }
    collect_operands(call);
    if (call->operand_count < least_operands)
        return call_misused(call, "an argument is missing.");
    if (call->operand_count > most_operands)
        return call_misused(call, "\"%s\" is one argument too many.",
                            call->operands[most_operands]);
    int split = 0;
    if (!call_choose(call, "--split", state->split, (const char *[]){"auto", "lines", NULL},
                     &split))
        return false;
    call->input.split_lines = split == 1;
    call->input.skip_bad = state->skip_bad;
    call->threads = (unsigned)state->threads;
    call->quiet = quiet;
    if (quiet)
        console_hide_progress();
    return true;
}

bool call_choose(Call *call, const char *option, const char *value, const char *const *choices,
                 int *index)
{
    if (!value)
        return true;
    for (int i = 0; choices[i]; i++) {
        if (!g_ascii_strcasecmp(value, choices[i])) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return call_misused(call, "%s can't be \"%s\"; the choices are %s.", option, value, list);
}

JitaiAnalyzer *call_open_analyzer(Call *call)
{
    if (!call->state->analyzer)
        call->state->analyzer = jitai_analyzer_create(&call->models, &call->error);
    return call->state->analyzer;
}

JitaiCorpus *call_open_corpus(Call *call, const char *const *paths)
{
    JitaiCorpus *corpus = jitai_corpus_create(&call->input, &call->error);
    call->state->corpus = corpus;
    if (!corpus || (!*paths && !jitai_corpus_add_path(corpus, "-", &call->error)))
        return NULL;
    for (const char *const *path = paths; *path; path++) {
        if (!jitai_corpus_add_path(corpus, *path, &call->error))
            return NULL;
    }
    return corpus;
}

bool call_has_own_models(const Call *call)
{
    return call->models.dictionary || call->models.parser || call->models.roles ||
           call->models.words;
}

JitaiKnowledge *call_open_knowledge(Call *call, const char *path)
{
    JitaiAnalyzer *analyzer = call_has_own_models(call) ? call_open_analyzer(call) : NULL;
    return call->error ? NULL
                       : jitai_knowledge_open_with(path, analyzer, &call->observer, &call->error);
}
