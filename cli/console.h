/* The process's standard streams: results on one, progress and messages on the other. */
#pragma once

#include <glib.h>

#include "jitai.h"

void console_open(void);

/* Flushes standard output. Returns the errno of its first failed write, or 0. */
int console_close(void);

JitaiSink console_sink(void);
JitaiObserver console_observer(void);

/* Standard error as a sink, for a summary. */
JitaiSink console_message_sink(void);

/* Prints on standard error, clearing the progress bar first. */
void console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

void console_hide_progress(void);

/* The columns of the terminal on file descriptor `stream`, or 0 if that is no terminal. */
unsigned console_width(int stream);

/* Makes the first Ctrl-C or SIGTERM cancel through the observer, so that the library can remove
 * its temporary files. console_close then ends the process by that signal. */
void console_defer_interrupts(void);

/* For a command whose normal end is Ctrl-C. */
void console_forget_interrupt(void);
