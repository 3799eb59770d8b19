/* Writes results, messages and the progress bar. */
#include "console.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    BAR_CELLS = 24,
    BAR_COLUMNS = BAR_CELLS + 8, /* with its brackets and percentage */
    FIRST_DRAW_MICROSECONDS = 300 * 1000,
    REDRAW_MICROSECONDS = 100 * 1000,
    ASSUMED_WIDTH = 80,
};

static struct {
    bool shows_progress;
    bool bar_drawn;
    bool output_is_terminal;
    gint64 next_draw;
    int write_error;
    const char *out_of_memory; /* translated while there is memory */
} console;

static volatile sig_atomic_t interruption;

/* The libraries end the process when an allocation fails: GLib with an error, MeCab with abort. */
static void exit_if_out_of_memory(int number G_GNUC_UNUSED)
{
    if (errno == ENOMEM &&
        write(STDERR_FILENO, console.out_of_memory, strlen(console.out_of_memory)))
        _exit(EXIT_FAILURE);
}

static void show_log(const char *domain, GLogLevelFlags level, const char *message, void *user_data)
{
    if (level & G_LOG_LEVEL_ERROR && (strstr(message, "allocate") || strstr(message, "memory"))) {
        errno = ENOMEM;
        exit_if_out_of_memory(0);
    }
    g_log_default_handler(domain, level, message, user_data);
}

void console_open(void)
{
    console.out_of_memory = jitai_translate(
        "jitai: out of memory. Close other programs, or give a lower --threads or --memory.\n");
    g_log_set_default_handler(show_log, NULL);
    sigaction(SIGABRT,
              &(struct sigaction){.sa_handler = exit_if_out_of_memory, .sa_flags = SA_RESETHAND},
              NULL);
    /* A closed pipe or a file size limit then shows as a failed write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    console.shows_progress = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    console.output_is_terminal = isatty(STDOUT_FILENO);
    console.next_draw = g_get_monotonic_time() + FIRST_DRAW_MICROSECONDS;
}

static void clear_bar(void)
{
    if (console.bar_drawn)
        fputs("\r\033[K", stderr);
    console.bar_drawn = false;
}

int console_close(void)
{
    clear_bar();
    if ((fflush(stdout) || ferror(stdout)) && !console.write_error)
        console.write_error = errno ? errno : EIO;
    if (interruption)
        raise(interruption);
    return console.write_error;
}

void console_hide_progress(void)
{
    console.shows_progress = false;
}

unsigned console_width(int stream)
{
    struct winsize size = {0};
    if (!isatty(stream))
        return 0;
    return ioctl(stream, TIOCGWINSZ, &size) || !size.ws_col ? ASSUMED_WIDTH : size.ws_col;
}

static void note_interruption(int number)
{
    interruption = number;
}

void console_defer_interrupts(void)
{
    const struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESETHAND};
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction inherited;
        sigaction(numbers[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(numbers[i], &action, NULL);
    }
}

void console_forget_interrupt(void)
{
    interruption = 0;
}

void console_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(jitai_translate(format), arguments);
    va_end(arguments);
    clear_bar();
    fputs(message, stderr);
}

/* CSV has no way to escape what a terminal would obey, so that is shown as U+FFFD. A piece of
 * output never ends inside a character. */
static void write_harmless(const char *data, size_t size)
{
    for (const guchar *at = (const guchar *)data, *end = at + size; at < end; at++) {
        bool is_c1 = *at == 0xC2 && at + 1 < end && at[1] < 0xA0;
        bool is_layout =
            *at == '\n' || *at == '\t' || (*at == '\r' && at + 1 < end && at[1] == '\n');
        if (is_c1 || (g_ascii_iscntrl(*at) && !is_layout))
            fputs("\ufffd", stdout);
        else
            putchar(*at);
        at += is_c1;
    }
}

static bool write_output(void *user_data G_GNUC_UNUSED, const char *data, size_t size)
{
    if (console.output_is_terminal) {
        clear_bar();
        console_hide_progress();
        write_harmless(data, size);
    } else if (size && !console.write_error) {
        fwrite(data, 1, size, stdout);
    }
    if (ferror(stdout) && !console.write_error)
        console.write_error = errno;
    return !console.write_error;
}

JitaiSink console_sink(void)
{
    return (JitaiSink){write_output};
}

static bool write_message(void *user_data G_GNUC_UNUSED, const char *data, size_t size)
{
    console_say("%.*s", (int)size, data);
    return true;
}

JitaiSink console_message_sink(void)
{
    return (JitaiSink){write_message};
}

static void draw_bar(const char *stage, uint64_t done, uint64_t total)
{
    int room = MAX((int)console_width(STDERR_FILENO) - BAR_COLUMNS - 1, 0);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_append_c(line, '\r');
    for (const char *at = jitai_translate(stage); *at; at = g_utf8_next_char(at)) {
        room -= 1 + g_unichar_iswide(g_utf8_get_char(at));
        if (room >= 0)
            g_string_append_unichar(line, g_utf8_get_char(at));
    }
    g_string_append_c(line, ' ');
    if (total) {
        double share = MIN((double)done / (double)total, 1);
        g_string_append_c(line, '[');
        for (int cell = 0; cell < BAR_CELLS; cell++)
            g_string_append_c(line, cell < (int)(share * BAR_CELLS) ? '#' : '.');
        g_string_append_printf(line, "] %3d%%", (int)(share * 100));
    } else {
        g_string_append_c(line, "|/-\\"[console.next_draw / REDRAW_MICROSECONDS % 4]);
    }
    fprintf(stderr, "%s\033[K", line->str);
    console.bar_drawn = true;
}

static bool show_progress(void *user_data G_GNUC_UNUSED, const char *stage, uint64_t done,
                          uint64_t total)
{
    if (console.shows_progress && g_get_monotonic_time() >= console.next_draw) {
        console.next_draw = g_get_monotonic_time() + REDRAW_MICROSECONDS;
        draw_bar(stage, done, total);
    }
    return !interruption;
}

static void show_notice(void *user_data G_GNUC_UNUSED, const char *message)
{
    console_say("jitai: %s\n", message);
}

JitaiObserver console_observer(void)
{
    return (JitaiObserver){show_progress, show_notice};
}
