/* The options and the closing summary of the subcommands that write a knowledge base. */
#include "mining.h"

#include <unistd.h>

#include "console.h"

enum {
    SUMMARY_PAIRS = 5,
    SUMMARY_WIDTH = 100, /* where standard error is no terminal */
};

static void add_ranking_options(Call *call, Mining *mining)
{
    JitaiMineOptions *options = &mining->options;
    const GOptionEntry entries[] = {
        OPTION_TEXT("method", 'm', &mining->method, "METHOD",
                    "evidence (default), direct, pmi or weighted-pmi"),
        OPTION_PATH("seeds", 0, &options->seeds, "FILE",
                    "Pairs known to be right: two events a line, tab-separated"),
        OPTION_PATH("synonyms", 0, &options->synonyms, "FILE",
                    "Wordings of one event on each line, joined by = or tabs"),
        OPTION_PATH("ignore", 0, &options->ignore, "FILE", "Events to leave out, one a line"),
        OPTION_PATH("codebook", 0, &options->codebook, "FILE",
                    "Your merges, splits and names for the rows of causes"),
        OPTION_INTEGER("iterations", 0, &options->iterations, "M", "Rounds of bootstrapping"),
        OPTION_INTEGER("pairs-per-iteration", 0, &options->pairs_per_iteration, "N",
                       "Pairs that each round adds to the seeds"),
        OPTION_INTEGER("max-distance", 0, &options->max_distance, "N",
                       "Most arcs between the two events of a pair"),
        {0},
    };
    call_add_option_group(call, "Ranking (a knowledge base remembers these):", entries);
}

void mining_add_options(Call *call, Mining *mining, bool makes_file)
{
    *mining = (Mining){.options = jitai_mine_options_default(), .makes_file = makes_file};
    const GOptionEntry file_entries[] = {
        OPTION_PATH("output", 'o', &mining->output, "KB", "The knowledge base to write"),
        OPTION_FLAG("force", 0, &mining->force, "Replace it if it exists"),
        {0},
    };
    const GOptionEntry entries[] = {
        OPTION_TEXT("memory", 0, &mining->memory, "SIZE",
                    "Memory to use before spilling to disk (default: 2G)"),
        {0},
    };
    if (makes_file)
        call_add_options(call, file_entries);
    call_add_options(call, entries);
    add_ranking_options(call, mining);
}

void mining_add_repeats_option(Call *call, Mining *mining)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("repeats", 0, &mining->repeats, "HOW",
                    "Rows that look like earlier ones: auto (default), replace or keep"),
        {0},
    };
    call_add_options(call, entries);
}

JitaiAnalyzer *mining_start(Call *call, Mining *mining)
{
    JitaiMineOptions *options = &mining->options;
    if (mining->makes_file && !mining->output) {
        call_misused(call, "name the knowledge base to write with -o.");
        return NULL;
    }
    if (mining->method && !jitai_method_parse(mining->method, &options->method, &call->error))
        return NULL;
    if (mining->memory && !jitai_size_parse(mining->memory, &options->memory, &call->error))
        return NULL;
    int repeats = JITAI_REPEATS_AUTO;
    if (!call_choose(call, "--repeats", mining->repeats,
                     (const char *[]){"auto", "replace", "keep", NULL}, &repeats))
        return NULL;
    options->repeats = repeats;
    options->threads = call->threads;
    options->force = mining->force;
    console_defer_interrupts();
    return call_open_analyzer(call);
}

/* As a shell must be given it: quoted only if it has to be. */
static char *shell_word(const char *word)
{
    for (const char *at = word; *at; at++) {
        if (!(*at & 0x80) && !g_ascii_isalnum(*at) && !strchr("%+,-./:=@_", *at))
            return g_shell_quote(word);
    }
    return g_strdup(word);
}

static bool show_first_pairs(Call *call, JitaiKnowledge *knowledge)
{
    unsigned width = console_width(STDERR_FILENO);
    JitaiLayout layout = {.width = width ? width : SUMMARY_WIDTH};
    JitaiSink sink = console_message_sink();
    console_say("\n");
    return jitai_ask(knowledge, NULL, &(JitaiQuestion){.top = SUMMARY_PAIRS}, &layout, &sink, NULL,
                     &call->error);
}

static void suggest_commands(const char *path)
{
    g_autofree char *program = shell_word(g_get_prgname());
    g_autofree char *name = shell_word(path);
    console_say("\nNext, try:\n"
                "  %s causes %s\n"
                "  %s report %s -o report.html\n",
                program, name, program, name);
}

bool mining_summarize(Call *call, const char *path)
{
    if (call->quiet)
        return true;
    JitaiKnowledge *knowledge = jitai_knowledge_open(path, &call->error);
    bool shown = knowledge && show_first_pairs(call, knowledge);
    if (shown)
        suggest_commands(path);
    jitai_knowledge_close(knowledge);
    return shown;
}
