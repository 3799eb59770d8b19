/* jitai chains: follows pairs into scenarios. */
#include "asking.h"
#include "commands.h"

static bool run(Call *call)
{
    Asking asking;
    asking_add_output_options(call, &asking, ASKING_FORMATS, "Show N chains (default: 10)");
    asking_add_document_options(call, &asking, "With --documents: only those of this chain");
    asking_add_filter_options(call, &asking);
    asking_add_event_options(call, &asking);
    asking.question.topic = JITAI_ASK_CHAINS;
    return call_parse(call, 1, 2) && asking_run(call, &asking, 0);
}

const Command chains_command = {
    .name = "chains",
    .operands = N_("KB [EVENT]"),
    .summary = N_("Follow pairs into scenarios, through an event or overall."),
    .examples = "  jitai chains reports.db スリップ --after\n"
                "  jitai chains reports.db 墜落 --before --where 業種=建設\n"
                "  jitai chains reports.db --top 20\n",
    .run = run,
};
