/* jitai train roles: teaches deep cases by example. */
#include "commands.h"

static bool run(Call *call)
{
    JitaiTrainRolesOptions options = {0};
    const char *output = NULL;
    const GOptionEntry entries[] = {
        OPTION_PATH("output", 'o', &output, "MODEL", "The model to write"),
        OPTION_TEXT("method", 0, &options.method, "METHOD",
                    "extend (default) adds to the model in use; linear, two-fork and particle "
                    "learn from the examples alone"),
        OPTION_TEXT("encoding", 0, &options.encoding, "NAME",
                    "The files' encoding (default: detected)"),
        {0},
    };
    call_add_options(call, entries);
    call_add_model_options(call);
    if (!call_parse(call, 1, ANY_NUMBER))
        return false;
    if (!output)
        return call_misused(call, "name the model to write with -o MODEL.");
    JitaiAnalyzer *analyzer = call_open_analyzer(call);
    return analyzer && jitai_train_roles(analyzer, call->operands, output, &options,
                                         &call->observer, &call->error);
}

const Command train_roles_command = {
    .name = "train roles",
    .operands = N_("FILE... -o MODEL"),
    .summary = N_("Teach deep cases by example."),
    .examples = "  echo '[agent 両親が][object 離婚届を][goal 役所に]届ける' > mine.txt\n"
                "  jitai train roles mine.txt -o mine.model\n"
                "  jitai analyze reports.csv --roles mine.model\n",
    .run = run,
};
