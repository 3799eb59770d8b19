/* jitai eval parser: measures the parser against treebanks. */
#include "commands.h"

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void append_row(GString *table, const char *name, JitaiTally tally)
{
    g_string_append_printf(table, "%-24s %9.2f %7.2f %7.2f %8" G_GUINT64_FORMAT "\n", name,
                           percent(tally.right, tally.found), percent(tally.right, tally.wanted),
                           percent(2 * tally.right, tally.wanted + tally.found), tally.wanted);
}

static bool run(Call *call)
{
    call_add_model_options(call);
    if (!call_parse(call, 1, ANY_NUMBER))
        return false;
    JitaiAnalyzer *analyzer = call_open_analyzer(call);
    JitaiParserScores scores;
    if (!analyzer ||
        !jitai_evaluate_parser(analyzer, call->operands, &scores, &call->observer, &call->error))
        return false;
    g_autoptr(GString) table = g_string_new("");
    g_string_printf(table, "%-24s %9s %7s %7s %8s\n", "", "precision", "recall", "F1", "count");
    append_row(table, "bunsetsu", scores.bunsetsu);
    append_row(table, "arcs", scores.arcs);
    append_row(table, "arcs between predicates", scores.predicate_arcs);
    append_row(table, "arcs, bunsetsu given", scores.heads);
    g_string_append_printf(table, "%" G_GUINT64_FORMAT " sentences\n", scores.sentences);
    return call->sink.write(call->sink.user_data, table->str, table->len);
}

const Command eval_parser_command = {
    .name = "eval parser",
    .operands = N_("TREEBANK..."),
    .summary = N_("Measure the parser against KNP, CaboCha or CoNLL-U trees."),
    .examples = "  jitai eval parser wac-dev.knp.gz\n"
                "  jitai eval parser ours-dev.cabocha --parser ours.model\n",
    .run = run,
};
