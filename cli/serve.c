/* jitai serve: runs the workbench, and opens it in the browser. */
#include <stdio.h>

#include "commands.h"
#include "console.h"

static bool launch(const char *program, const char *option, const char *address)
{
    const char *arguments[] = {program, option ? option : address, option ? address : NULL, NULL};
    return program && g_spawn_async(NULL, (char **)arguments, NULL,
                                    G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                                        G_SPAWN_STDERR_TO_DEV_NULL,
                                    NULL, NULL, NULL, NULL);
}

/* Under WSL the browser is that of Windows, which reaches this loopback address as its own. */
static bool open_browser(const char *address)
{
    return launch(g_getenv("BROWSER"), NULL, address) ||
           (g_getenv("WSL_DISTRO_NAME") &&
            launch("rundll32.exe", "url.dll,FileProtocolHandler", address)) ||
           ((g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY")) &&
            launch("xdg-open", NULL, address));
}

static bool run(Call *call)
{
    int port = -1;
    gboolean no_browser = FALSE;
    const GOptionEntry entries[] = {
        OPTION_INTEGER("port", 'p', &port, "N",
                       "The port (default: 8717 if it is free; 0: any that is)"),
        OPTION_FLAG("no-browser", 0, &no_browser, "Only print the address"),
        {0},
    };
    call_add_options(call, entries);
    call_add_model_options(call);
    if (!call_parse(call, 0, 1))
        return false;
    console_defer_interrupts();
    JitaiAnalyzer *analyzer = call_open_analyzer(call);
    JitaiServer *server = analyzer ? jitai_server_create(analyzer, call->operands[0], port,
                                                         &call->observer, &call->error)
                                   : NULL;
    if (!server)
        return false;
    console_hide_progress();
    bool opened = !no_browser && open_browser(jitai_server_address(server));
    if (!call->quiet)
        console_say(opened ? N_("jitai: The workbench is opening in your browser, at this address. "
                                "Press Ctrl-C to stop.\n")
                           : N_("jitai: The workbench is ready for your browser at this address. "
                                "Press Ctrl-C to stop.\n"));
    puts(jitai_server_address(server));
    fflush(stdout);
    jitai_server_run(server, &call->observer);
    jitai_server_destroy(server);
    console_forget_interrupt();
    return true;
}

const Command serve_command = {
    .name = "serve",
    .operands = N_("[KB]"),
    .summary = N_("Open the workbench: drop a file, read and correct its causes."),
    .examples = "  jitai serve\n"
                "  jitai serve reports.db --port 8080 --no-browser\n",
    .run = run,
};
