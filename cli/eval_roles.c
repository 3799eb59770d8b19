/* jitai eval roles: measures deep cases against labelled sentences. */
#include "commands.h"

static bool run(Call *call)
{
    JitaiEvaluateRolesOptions options = {0};
    const GOptionEntry entries[] = {
        OPTION_TEXT("format", 'f', &options.format, "FORMAT", "table (default), tsv, csv or jsonl"),
        OPTION_TEXT("encoding", 0, &options.encoding, "NAME",
                    "The files' encoding (default: detected)"),
        {0},
    };
    call_add_options(call, entries);
    call_add_model_options(call);
    JitaiAnalyzer *analyzer = call_parse(call, 1, ANY_NUMBER) ? call_open_analyzer(call) : NULL;
    return analyzer && jitai_evaluate_roles(analyzer, call->operands, &options, &call->sink,
                                            &call->observer, &call->error);
}

const Command eval_roles_command = {
    .name = "eval roles",
    .operands = N_("FILE..."),
    .summary = N_("Measure deep cases against labelled sentences."),
    .examples = "  jitai eval roles held-out.txt\n"
                "  jitai eval roles held-out.txt --roles mine.model\n",
    .run = run,
};
