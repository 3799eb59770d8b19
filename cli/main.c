/* The jitai command: finds the subcommand, runs it, and turns its outcome into an exit status. */
#include <errno.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>

#include "commands.h"
#include "console.h"

enum {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_MISUSED,
};

#define COMMAND(name) &name##_command,
static const Command *const commands[] = {COMMANDS NULL};

static void print_overview(FILE *stream)
{
    fputs(jitai_translate("Usage: jitai COMMAND [OPTION...] [ARGUMENT...]\n\n"
                          "Finds what tends to lead to what in Japanese documents.\n\nCommands:\n"),
          stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-14s%s\n", (*command)->name, jitai_translate((*command)->summary));
    fputs(jitai_translate("\nOptions:\n"
                          "  -h, --help    Show this help; after a command, show its options\n"
                          "  --version     Show the version\n"
                          "\nExamples:\n"),
          stream);
    fputs("  jitai mine reports.xlsx -o reports.db\n"
          "  jitai query reports.db 墜落 --before\n"
          "  jitai report reports.db -o reports.html\n",
          stream);
}

/* How many of `words` the command's name takes up, or 0 if they name another. */
static unsigned match_name(const Command *command, char **words)
{
    g_auto(GStrv) name = g_strsplit(command->name, " ", 0);
    unsigned count = 0;
    for (; name[count]; count++) {
        if (g_strcmp0(name[count], words[count]) != 0)
            return 0;
    }
    return count;
}

static bool asks_for_help(const char *word)
{
    return word && g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word);
}

/* `word` is no command's whole name, but may begin some: train. */
static int explain_unknown(const char *word, bool help)
{
    g_autofree char *start = g_strconcat(word, " ", NULL);
    g_autoptr(GString) usage = g_string_new(NULL);
    for (const Command *const *command = commands; *command; command++) {
        if (g_str_has_prefix((*command)->name, start))
            g_string_append_printf(usage, jitai_translate("Usage: jitai %s %s\n"), (*command)->name,
                                   jitai_translate((*command)->operands));
    }
    if (usage->len && help) {
        fputs(usage->str, stdout);
        return EXIT_DONE;
    }
    if (usage->len)
        console_say("jitai: say what to %s.\n%s", word, usage->str);
    else
        console_say("jitai: \"%s\" is no command. See jitai --help.\n", word);
    return EXIT_MISUSED;
}

static int report_failure(const Command *command, const JitaiError *error)
{
    /* Only the console cancels, and main says why. */
    if (!error || error->kind == JITAI_ERROR_CANCELLED)
        return EXIT_DONE;
    console_say("jitai: %s\n", error->message);
    if (error->kind != JITAI_ERROR_USAGE)
        return EXIT_FAILED;
    console_say("Usage: jitai %s %s (see jitai %s --help)\n", command->name,
                jitai_translate(command->operands), command->name);
    return EXIT_MISUSED;
}

static int run_command(char **words, bool help)
{
    for (const Command *const *command = commands; *command; command++) {
        unsigned length = match_name(*command, words);
        if (!length)
            continue;
        char *help_request[] = {words[0], "--help", NULL};
        Call *call = call_create(*command, help ? help_request : words + length - 1);
        int status = (*command)->run(call) ? EXIT_DONE : report_failure(*command, call->error);
        call_destroy(call);
        return status;
    }
    return explain_unknown(words[0], help || asks_for_help(words[1]));
}

static int dispatch(char **words)
{
    if (!words[0]) {
        print_overview(stderr);
        return EXIT_MISUSED;
    }
    if (g_str_equal(words[0], "--version")) {
        printf("jitai %s\n", jitai_version());
        return EXIT_DONE;
    }
    if (!asks_for_help(words[0]))
        return run_command(words, false);
    if (words[1])
        return run_command(words + 1, true);
    print_overview(stdout);
    return EXIT_DONE;
}

/* Batches take and free the same few megabytes over and over. Left alone, glibc hands them back to
 * the kernel each time and faults them in again. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

int main(int count G_GNUC_UNUSED, char **arguments)
{
    /* Arguments and output are UTF-8 whatever the locale, LANG=C included. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_set_prgname(arguments[0]);
    keep_freed_memory();
    console_open();
    int status = dispatch(arguments + 1);
    int write_error = console_close();
    /* A reader that has seen enough, such as head, is no failure. */
    if (write_error && write_error != EPIPE) {
        console_say("jitai: can't write the output: %s.\n",
                    jitai_translate(g_strerror(write_error)));
        return EXIT_FAILED;
    }
    return status;
}
