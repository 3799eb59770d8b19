/* Measures the parser against a treebank, from raw text and with the bunsetsu given. */
#include "syntax/bunsetsu.h"
#include "syntax/training/train.h"
#include "syntax/training/treebank.h"

typedef struct {
    Parser *parser;
    JitaiParserScores *scores;
    const JitaiObserver *observer;
    Arena arena;
} Evaluation;

static bool same_span(const Bunsetsu *a, const Bunsetsu *b)
{
    return a->begin == b->begin && a->end == b->end;
}

static bool joins_predicates(const Sentence *sentence, const Bunsetsu *dependent)
{
    return bunsetsu_is_inflected(sentence->morphemes, dependent) &&
           bunsetsu_is_inflected(sentence->morphemes, &sentence->bunsetsu[dependent->head]);
}

static void count_parts(const Sentence *sentence, uint64_t *arcs, uint64_t *predicate_arcs)
{
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++) {
        const Bunsetsu *bunsetsu = &sentence->bunsetsu[i];
        *arcs += bunsetsu->head >= 0;
        *predicate_arcs += bunsetsu->head >= 0 && joins_predicates(sentence, bunsetsu);
    }
}

/* An arc is right when both its bunsetsu cover the same text as the treebank's do. */
static void compare_trees(const Sentence *wanted, const Sentence *found, JitaiParserScores *scores)
{
    scores->bunsetsu.wanted += wanted->bunsetsu_count;
    scores->bunsetsu.found += found->bunsetsu_count;
    count_parts(wanted, &scores->arcs.wanted, &scores->predicate_arcs.wanted);
    count_parts(found, &scores->arcs.found, &scores->predicate_arcs.found);
    const Bunsetsu *ours = found->bunsetsu;
    for (uint32_t i = 0; i < wanted->bunsetsu_count; i++) {
        const Bunsetsu *theirs = &wanted->bunsetsu[i];
        while (ours->end < theirs->end)
            ours++;
        if (!same_span(ours, theirs))
            continue;
        scores->bunsetsu.right++;
        if (ours->head < 0 || theirs->head < 0 ||
            !same_span(&found->bunsetsu[ours->head], &wanted->bunsetsu[theirs->head]))
            continue;
        scores->arcs.right++;
        scores->predicate_arcs.right +=
            joins_predicates(wanted, theirs) && joins_predicates(found, ours);
    }
}

static bool score_tree(void *context, const TreeSentence *given, JitaiError **error)
{
    Evaluation *evaluation = context;
    JitaiParserScores *scores = evaluation->scores;
    if (given->fragment)
        return true;
    arena_reset(&evaluation->arena);
    GivenTree tree = tree_of_sentence(given);
    Sentence wanted;
    Sentence found;
    if (!parser_adopt(evaluation->parser, &tree, &evaluation->arena, &wanted, error) ||
        !parser_tag(evaluation->parser, tree.text, &evaluation->arena, &found, error))
        return false;
    parser_chunk(evaluation->parser, &evaluation->arena, &found);
    parser_attach(evaluation->parser, &evaluation->arena, &found);
    compare_trees(&wanted, &found, scores);
    found = wanted;
    parser_attach(evaluation->parser, &evaluation->arena, &found);
    for (uint32_t i = 0; i < wanted.bunsetsu_count; i++) {
        int32_t head = wanted.bunsetsu[i].head;
        scores->heads.wanted += head >= 0;
        scores->heads.found += head >= 0;
        scores->heads.right += head >= 0 && head == found.bunsetsu[i].head;
    }
    return ++scores->sentences % 256 ||
           observer_progress(evaluation->observer, "parsing", scores->sentences, 0, error);
}

bool evaluate_parser(Parser *parser, const char *const *treebanks, JitaiParserScores *scores,
                     const JitaiObserver *observer, JitaiError **error)
{
    *scores = (JitaiParserScores){0};
    Evaluation evaluation = {parser, scores, observer};
    bool done = visit_treebanks(treebanks, (TreeVisitor){score_tree, &evaluation, observer}, error);
    arena_free(&evaluation.arena);
    return done;
}
