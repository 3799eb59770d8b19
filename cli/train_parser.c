/* jitai train parser: learns a chunker and a dependency parser from treebanks. */
#include "commands.h"

static bool run(Call *call)
{
    JitaiTrainParserOptions options = {0};
    const char *output = NULL;
    int epochs = 0;
    int seed = 0;
    const GOptionEntry entries[] = {
        OPTION_PATH("output", 'o', &output, "MODEL", "Where to write the model"),
        OPTION_LIST("rough", 0, &options.rough_treebanks, "FILE",
                    "Also learn from trees that a parser made; may be repeated"),
        OPTION_INTEGER("epochs", 0, &epochs, "N",
                       "Passes over the treebanks (default 20, more for a small one)"),
        OPTION_INTEGER("seed", 0, &seed, "N", "Start from other random weights"),
        OPTION_PATH("words", 0, &options.words, "FILE", "Your own words, one a line"),
        OPTION_PATH("dictionary", 0, &options.dictionary, "FOLDER", "MeCab's JUMAN dictionary"),
        {0},
    };
    call_add_options(call, entries);
    if (!call_parse(call, 1, ANY_NUMBER))
        return false;
    if (!output)
        return call_misused(call, "name the model to write with -o.");
    options.epochs = (unsigned)epochs;
    options.seed = (unsigned)seed;
    return jitai_train_parser(call->operands, output, &options, &call->observer, &call->error);
}

const Command train_parser_command = {
    .name = "train parser",
    .operands = N_("TREEBANK... -o MODEL"),
    .summary = N_("Train a parser on KNP, CaboCha or CoNLL-U trees."),
    .examples = "  jitai train parser wac-train.knp.gz ours.cabocha -o ours.model\n"
                "  jitai analyze reports.csv --parser ours.model\n",
    .run = run,
};
