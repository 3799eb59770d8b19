/* jitai effects: the table of what an event led to. */
#include "asking.h"
#include "commands.h"

static bool run(Call *call)
{
    Asking asking;
    asking_add_row_options(call, &asking, JITAI_ASK_EFFECTS);
    return call_parse(call, 2, 2) && asking_run(call, &asking, 0);
}

const Command effects_command = {
    .name = "effects",
    .operands = N_("KB EVENT"),
    .summary = N_("Count the reports of an event under what it led to."),
    .examples = "  jitai effects reports.db 足を滑らせる\n"
                "  jitai effects reports.db オイルが漏れる --depth 2\n",
    .run = run,
};
