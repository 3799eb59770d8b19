/* Shows the trainers in this folder how the library reads things, as a line of JSON for each line
 * of standard input.
 *
 *   describe_concepts words | gists      of a wording
 *   describe_concepts MODE DOCUMENTS CAUSE-MODEL LINK-MODEL
 *
 * MODE is sides, of a document's number; or suspects or table, of a list of spots. A spot is the
 * numbers of a document and of a side, or -1 for no side. */
#include <stdio.h>

#include "analysis/packing.h"
#include "base/json.h"
#include "concepts/fragments.h"
#include "concepts/suspects.h"
#include "vectors/cut.h"

typedef struct {
    Arena arena;
    GArray *documents; /* DocumentRecord */
    Stories *stories;
} Corpus;

static void print_words(Corpus *corpus G_GNUC_UNUSED, Text line, GString *out)
{
    Piece pieces[PIECE_LIMIT];
    uint32_t count = cut_words(line, pieces);
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece->form != FORM_PARTICLE)
            json_integer(out, NULL, piece->word ? piece->word : unknown_term(piece->text));
    }
}

static void print_gist(Corpus *corpus G_GNUC_UNUSED, Text line, GString *out)
{
    Gist gist = gist_of(TEXT(""), line);
    g_string_append_printf(out, "%d,%d,%d", gist.unable, gist.near_miss, gist.wished);
    json_open_list(out, NULL);
    for (uint32_t i = 0; i < gist.count; i++) {
        GistWord word = gist.words[i];
        g_string_append_printf(out, "%s%u,%u,%u,%u,%d", i ? "," : "", word.term, word.tie, word.use,
                               word.family, word.denied);
    }
    json_close_list(out);
    uint32_t keys[MOST_FRAGMENTS];
    json_open_list(out, NULL);
    for (uint32_t i = wording_fragments(&gist, line, keys); i-- > 0;)
        json_integer(out, NULL, keys[i]);
    json_close_list(out);
}

static void print_sides(Corpus *corpus, Text line, GString *out)
{
    const Story *story =
        &g_array_index(corpus->documents, DocumentRecord, strtoul(line.data, NULL, 10)).story;
    for (const Side *side = story->sides; side < story->sides + story->side_count; side++) {
        json_open_list(out, NULL);
        json_integer(out, NULL, side->begin);
        json_integer(out, NULL, side->end);
        json_text(out, NULL, side->text);
        json_close_list(out);
    }
}

static CodingRequest read_request(Text line, Arena *arena)
{
    Spot *spots = ARENA_NEW(arena, Spot, line.size);
    CodingRequest request = {TOPIC_CAUSES, spots};
    for (char *at = (char *)line.data; at < line.data + line.size; request.spot_count++) {
        spots[request.spot_count].document = (uint32_t)strtol(at, &at, 10);
        spots[request.spot_count].side = (uint32_t)strtol(at, &at, 10);
    }
    return request;
}

static void print_lineup(const Lineup *lineup, GString *out)
{
    json_open_list(out, NULL);
    for (uint32_t i = 0; i < lineup->count; i++) {
        json_integer(out, NULL, lineup->suspects[i].side);
        for (size_t clue = 0; clue < CLUE_COUNT; clue++)
            json_rounded(out, NULL, lineup->suspects[i].clues[clue], 3);
    }
    json_close_list(out);
    json_open_list(out, NULL);
    for (const Lead *lead = lineup->leads; lead < lineup->leads + lineup->lead_count; lead++) {
        json_integer(out, NULL, lead->cause);
        json_integer(out, NULL, lead->effect);
        json_rounded(out, NULL, lead->confidence, 2);
    }
    json_close_list(out);
}

static void print_suspects(Corpus *corpus, Text line, GString *out)
{
    CodingRequest request = read_request(line, &corpus->arena);
    for (uint32_t at = 0; at < request.spot_count;) {
        Report report = report_at(corpus->stories, &request, &at, false);
        Lineup lineup;
        line_up_suspects(&report, report.spots->side == NO_SIDE ? AMONG_TEXT : AMONG_CHAINS,
                         &lineup);
        json_open_list(out, NULL);
        print_lineup(&lineup, out);
        json_close_list(out);
    }
}

static void print_table(Corpus *corpus, Text line, GString *out)
{
    CodingRequest request = read_request(line, &corpus->arena);
    Coding coding = coding_make(corpus->stories, &request, &corpus->arena);
    for (const CodedReport *report = coding.reports; report < coding.reports + coding.report_count;
         report++)
        json_text_or_null(
            out, NULL, report->main.row == NO_ROW ? TEXT("") : coding.rows[report->main.row].name);
}

static bool take_block(void *context, void *batch, JitaiError **error G_GNUC_UNUSED)
{
    Corpus *corpus = context;
    Block block;
    block_read(text_of_buffer(((PackedBlock *)batch)->data), &corpus->arena, &block);
    g_auto(SheetWriter) writer = sheet_writer_create();
    for (uint32_t i = 0; i < block.count; i++)
        sheet_writer_add(&writer, &block.documents[i]);
    g_autoptr(GString) sheet = g_string_new(NULL);
    sheet_writer_finish(&writer, sheet);
    g_array_append_vals(corpus->documents, block.documents, block.count);
    return stories_add_sheet(corpus->stories, text_of_buffer(sheet));
}

static bool read_corpus(Corpus *corpus, const char *path, const char *link_model,
                        JitaiError **error)
{
    LinkModel *links = link_model_open(link_model, error);
    JitaiAnalyzer *analyzer =
        links ? analyzer_create(&(JitaiAnalyzerOptions){0}, links, error) : NULL;
    JitaiCorpusOptions options = {.columns = (const char *[]){"text", NULL}};
    JitaiCorpus *input = analyzer ? jitai_corpus_create(&options, error) : NULL;
    CorpusJob job = packing_job(1, take_block, corpus);
    bool read = input && jitai_corpus_add_path(input, path, error) &&
                analyze_corpus(analyzer, input, &job, NULL, error);
    jitai_corpus_destroy(input);
    jitai_analyzer_destroy(analyzer);
    return read;
}

static void answer_lines(Corpus *corpus, void (*print)(Corpus *, Text, GString *))
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *line = NULL;
    size_t room = 0;
    for (ssize_t size; (size = getline(&line, &room, stdin)) > 0;) {
        g_string_assign(out, "[");
        print(corpus, (Text){line, (size_t)size - 1}, out);
        printf("%s]\n", out->str);
    }
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*print)(Corpus *, Text, GString *);
    } modes[] = {{"words", print_words},
                 {"gists", print_gist},
                 {"sides", print_sides},
                 {"suspects", print_suspects},
                 {"table", print_table}};

    g_autoptr(GArray) documents = g_array_new(FALSE, FALSE, sizeof(DocumentRecord));
    g_autoptr(GMappedFile) model = count == 5 ? g_mapped_file_new(arguments[3], FALSE, NULL) : NULL;
    g_autoptr(Stories) stories = stories_create(
        model ? (Text){g_mapped_file_get_contents(model), g_mapped_file_get_length(model)}
              : TEXT(""));
    Corpus corpus = {{0}, documents, stories};
    JitaiError *error = NULL;
    bool ready = count < 5 || read_corpus(&corpus, arguments[2], arguments[4], &error);
    for (size_t i = 0; ready && count > 1 && i < G_N_ELEMENTS(modes); i++) {
        if (!strcmp(arguments[1], modes[i].name))
            answer_lines(&corpus, modes[i].print);
    }
    if (!ready)
        fprintf(stderr, "describe_concepts: %s\n", error->message);
    jitai_error_destroy(error);
    arena_free(&corpus.arena);
    return !ready;
}
