/* Trains the parser's model: tags the trees, chooses the features, and runs the epochs. */
#include "syntax/training/train.h"

#include <errno.h>
#include <unistd.h>

#include "syntax/tagger.h"
#include "syntax/training/learn.h"
#include "syntax/training/treebank.h"
#include "syntax/training/vocabulary.h"

enum {
    DEFAULT_EPOCHS = 20,
    EPOCHS_TO_A_ROUGH_PASS = 5,
    BATCH_SENTENCES = 32,
    FEWEST_SENTENCES =
        6400, /* by default, a small treebank is gone through until so many are seen */
};

/* Sentences in an order that is shuffled anew each time it is used up. */
typedef struct {
    GArray *sentences;
    guint next;
} Deck;

typedef struct {
    const JitaiObserver *observer;
    Tagger *tagger;
    Arena arena;
    Arena scratch;
    Deck exact;
    Deck rough;
    Deck *filling;
    Network network;
    Learner learner;
} Training;

/* A copy of only what the networks read. */
static Sentence keep_sentence(Sentence sentence, Arena *arena)
{
    Morpheme *morphemes = ARENA_NEW(arena, Morpheme, sentence.morpheme_count);
    const Text *last = &sentence.morphemes[sentence.morpheme_count - 1].surface;
    const char *start = sentence.morphemes[0].surface.data;
    Text text = arena_copy(arena, (Text){start, (size_t)(last->data + last->size - start)});
    for (uint32_t i = 0; i < sentence.morpheme_count; i++) {
        Text surface = sentence.morphemes[i].surface;
        morphemes[i] = (Morpheme){sentence.morphemes[i].entry,
                                  {text.data + (surface.data - start), surface.size},
                                  .begin = sentence.morphemes[i].begin};
    }
    Bunsetsu *bunsetsu = ARENA_NEW(arena, Bunsetsu, sentence.bunsetsu_count);
    memcpy(bunsetsu, sentence.bunsetsu, sentence.bunsetsu_count * sizeof *bunsetsu);
    return (Sentence){text, morphemes, sentence.morpheme_count, bunsetsu, sentence.bunsetsu_count};
}

static bool take_tree(void *context, const TreeSentence *given, JitaiError **error)
{
    Training *training = context;
    GivenTree tree = tree_of_sentence(given);
    if (tree.bunsetsu_count > LONGEST_SPAN)
        return true;
    Sentence sentence;
    arena_reset(&training->scratch);
    if (!tagger_tag_tree(training->tagger, &tree, &training->scratch, &sentence, error))
        return false;
    sentence = keep_sentence(sentence, &training->arena);
    g_array_append_val(training->filling->sentences, sentence);
    guint count = training->exact.sentences->len + training->rough.sentences->len;
    return count % 1024 || observer_progress(training->observer, "tagging", count, 0, error);
}

static const Sentence *draw_sentence(Deck *deck, Optimizer *optimizer)
{
    Sentence *sentences = (Sentence *)deck->sentences->data;
    guint count = deck->sentences->len;
    guint place = deck->next++ % count;
    guint other = place + (guint)((double)optimizer_draw(optimizer) * (count - place));
    Sentence drawn = sentences[other];
    sentences[other] = sentences[place];
    sentences[place] = drawn;
    return &sentences[place];
}

/* Rough trees thin out at the end, so that the exact ones have the last word. The rate rises
 * briefly and then falls to nothing. */
static void run_step(Training *training, float progress, float rough_share)
{
    Learner *learner = &training->learner;
    Optimizer *optimizer = learner->optimizer;
    float rough_now = rough_share * MIN(1, 0.5F + 4 * (1 - progress));
    for (int i = 0; i < BATCH_SENTENCES; i++) {
        bool rough = optimizer_draw(optimizer) < rough_now;
        const Sentence *sentence =
            draw_sentence(rough ? &training->rough : &training->exact, optimizer);
        learn_boundaries(learner, sentence, rough);
        learn_heads(learner, sentence, rough);
    }
    optimizer_step(optimizer, MIN(progress * 30, 1 - progress));
}

static bool run_steps(Training *training, unsigned epochs, JitaiError **error)
{
    double exact = (double)training->exact.sentences->len * epochs;
    double rough = (double)training->rough.sentences->len * epochs / EPOCHS_TO_A_ROUGH_PASS;
    uint64_t steps = MAX((uint64_t)((exact + rough) / BATCH_SENTENCES), 1);
    for (uint64_t step = 0; step < steps; step++) {
        if (!observer_progress(training->observer, "training", step, steps, error))
            return false;
        run_step(training, ((float)step + 0.5F) / (float)steps, (float)(rough / (exact + rough)));
    }
    return true;
}

static bool fit_network(Training *training, const JitaiTrainParserOptions *options,
                        JitaiError **error)
{
    Network *network = &training->network;
    Learner *learner = &training->learner;
    const GArray *exact = training->exact.sentences;
    const GArray *rough = training->rough.sentences;
    learner->chunk_chances =
        choose_features(CHUNK_FEATURES, exact, rough, &training->arena, &network->chunk_vocabulary);
    learner->bunsetsu_chances = choose_features(BUNSETSU_FEATURES, exact, rough, &training->arena,
                                                &network->bunsetsu_vocabulary);
    network_lay_out(network);
    g_autoptr(Optimizer) optimizer =
        optimizer_create(network->matrices, MATRIX_COUNT, options->seed);
    optimizer->slopes[CHUNK_FEATURES].gait.rate *= 2;
    optimizer->slopes[CHUNK_OUTPUT].gait.rate *= 2;
    g_autoptr(Span) span = span_create(network);
    learner->optimizer = optimizer;
    learner->span = span;
    learner->profiles = PROFILES_OF(network);
    unsigned usual_epochs = MAX(DEFAULT_EPOCHS, FEWEST_SENTENCES / exact->len);
    return run_steps(training, options->epochs ? options->epochs : usual_epochs, error);
}

static bool read_decks(Training *training, const char *const *treebanks,
                       const char *const *rough_treebanks, JitaiError **error)
{
    training->filling = &training->exact;
    TreeVisitor visitor = {take_tree, training, training->observer};
    if (!visit_treebanks(treebanks, visitor, error))
        return false;
    if (!training->exact.sentences->len)
        return FAIL(error, JITAI_ERROR_INPUT, "there is no tree to train on. Name a treebank.");
    training->filling = &training->rough;
    return visit_treebanks(rough_treebanks, visitor, error);
}

/* Training takes minutes, which a mistyped folder should not waste. */
static bool check_folder(const char *path, JitaiError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return !access(folder, W_OK) || FAIL_AT(error, JITAI_ERROR_FILE, path, 0,
                                            "can't save the model: %s.", translate_errno(errno));
}

bool train_parser(const char *const *treebanks, const char *path,
                  const JitaiTrainParserOptions *options, const JitaiObserver *observer,
                  JitaiError **error)
{
    g_autoptr(Dictionary) dictionary = dictionary_open(options->dictionary, options->words, error);
    if (!dictionary)
        return false;
    g_autoptr(Tagger) tagger = tagger_create(dictionary);
    g_autoptr(GArray) exact = g_array_new(FALSE, FALSE, sizeof(Sentence));
    g_autoptr(GArray) rough = g_array_new(FALSE, FALSE, sizeof(Sentence));
    Training training = {observer, tagger, .exact = {exact}, .rough = {rough}};
    bool done = check_folder(path, error) &&
                read_decks(&training, treebanks, options->rough_treebanks, error) &&
                fit_network(&training, options, error) &&
                network_save(&training.network, path, error);
    profiles_free(&training.learner.profiles);
    arena_free(&training.learner.arena);
    network_close(&training.network);
    arena_free(&training.scratch);
    arena_free(&training.arena);
    return done;
}
