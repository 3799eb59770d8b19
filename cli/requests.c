/* jitai requests: the table of what people ask for. */
#include "asking.h"
#include "commands.h"

static bool run(Call *call)
{
    Asking asking;
    asking_add_row_options(call, &asking, JITAI_ASK_REQUESTS);
    return call_parse(call, 1, 1) && asking_run(call, &asking, 0);
}

const Command requests_command = {
    .name = "requests",
    .operands = N_("KB"),
    .summary = N_("Count the reports under what they ask for."),
    .examples = "  jitai requests survey.db\n"
                "  jitai requests survey.db --by エリア -o requests.xlsx\n",
    .run = run,
};
