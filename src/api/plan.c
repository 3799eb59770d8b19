/* What a cluster's driver tells its executors, and the two steps that only a cluster takes. */
#include "api/plan.h"

#include <inttypes.h>

#include "base/json.h"
#include "mining/bootstrap.h"
#include "mining/evidence.h"
#include "mining/fold.h"
#include "mining/pmi.h"
#include "mining/totals.h"

static void tabulate_pair(const Task *task, Row row, GString *text)
{
    GString *out = task->rows;
    Pair pair = pair_read(row.payload, task->arena);
    for (int side = 0; side < 2; side++) {
        const Phrase *event = pair_event(&pair, side);
        phrase_print(event, phrase_all_items(event), g_string_truncate(text, 0));
        g_string_append(out, side ? "},\"second\":{\"text\":" : "{\"first\":{\"text\":");
        json_append_string(out, text_of_buffer(text));
        g_string_append(out, ",\"form\":");
        json_append_string(out, event->form);
    }
    g_string_append_c(out, '}');
    if (pair.relation)
        g_string_append_printf(out, ",\"relation\":\"%s\"", relation_name(pair.relation));
    char score[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *packed = g_base64_encode((const guchar *)row.whole.data, row.whole.size);
    g_string_append_printf(
        out, ",\"score\":%s,\"count\":%u,\"documents\":%u,\"row\":\"%s\",\"order\":\"",
        g_ascii_dtostr(score, sizeof score, pair.score), pair.count, pair.documents, packed);
    pair_write_order(g_string_truncate(text, 0), &pair);
    for (size_t i = 0; i < text->len; i++) {
        g_string_append_c(out, "0123456789abcdef"[(guchar)text->str[i] >> 4]);
        g_string_append_c(out, "0123456789abcdef"[text->str[i] & 15]);
    }
    g_string_append(out, "\"}\n");
}

static bool tabulate_pairs(const Task *task)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Text rest = task->input;
    for (Row row; row_next(&rest, &row); arena_reset(task->arena))
        tabulate_pair(task, row, text);
    return true;
}

static bool pick_documents(const Task *task)
{
    uint64_t totals[2] = {0};
    Text rest = task->input;
    for (Row row; row_next(&rest, &row); arena_reset(task->arena)) {
        Block block;
        if (!block_read(row.payload, task->arena, &block))
            return false;
        for (uint32_t i = 0; i < block.count; i++) {
            totals[0] += block.documents[i].text.size > 0;
            totals[1] += block.documents[i].sentence_count;
            if (!map_find(&task->ranking->quoted, row.key + i))
                continue;
            g_autoptr(BlockWriter) writer = block_writer_create();
            block_writer_add_record(writer, &block.documents[i]);
            size_t begin = row_begin(task->result, row.key + i);
            block_writer_finish(writer, task->result);
            row_end(task->result, begin);
        }
    }
    size_t begin = row_begin(task->result, TOTALS_KEY);
    PLAIN_WRITE(task->result, totals);
    row_end(task->result, begin);
    return true;
}

const Step step_tabulate_pairs = {"writing pairs", DATASET_PAIRS, DATASET_TABLE, tabulate_pairs};
const Step step_pick_documents = {"quoting evidence", DATASET_BLOCKS, DATASET_NONE, pick_documents,
                                  ranking_collect};

static const Step *const steps[] = {
    &step_find_mentions, &step_total_mentions, &step_find_occurrences,  &step_survey_seeds,
    &step_propose_pairs, &step_score_by_pmi,   &step_score_by_evidence, &step_fold_firsts,
    &step_fold_seconds,  &step_tabulate_pairs, &step_pick_documents,
};

#define SHARED_MAPS(ranking)                                                                       \
    {                                                                                              \
        &(ranking)->weights, &(ranking)->usages, &(ranking)->spellings, &(ranking)->patterns,      \
            &(ranking)->trusted, &(ranking)->quoted                                                \
    }

void plan_write(GString *out, const Step *step, const Ranking *ranking, uint32_t piece_count)
{
    size_t number = 0;
    while (number + 1 < G_N_ELEMENTS(steps) && steps[number] != step)
        number++;
    const Settings *settings = &ranking->settings;
    const uint64_t numbers[] = {number,
                                piece_count,
                                settings->method,
                                settings->pairs_per_iteration,
                                settings->max_distance,
                                ranking->total};
    bytes_put_text(out, TEXT(JITAI_VERSION));
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        bytes_put_number(out, numbers[i]);
    for (int i = 0; i < LIST_COUNT; i++)
        bytes_put_text(out, settings->lists[i]);
    bytes_put_text(out, text_of_buffer(ranking->spelled));
    const Map *maps[] = SHARED_MAPS(ranking);
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        bytes_put_number(out, maps[i]->count);
        text_append(out, (Text){maps[i]->entries,
                                maps[i]->count * (sizeof(uint64_t) + maps[i]->value_size)});
    }
}

bool plan_read(Text bytes, Plan *plan)
{
    ByteReader in = {bytes};
    if (!text_equal(bytes_get_text(&in), TEXT(JITAI_VERSION)))
        bytes_fail(&in);
    plan->step = steps[bytes_get_below(&in, G_N_ELEMENTS(steps))];
    plan->piece_count = bytes_get_below(&in, UINT32_MAX);
    Ranking *ranking = plan->ranking = ranking_create(&(Settings){0}, NULL);
    ranking->settings.method = bytes_get_below(&in, JITAI_METHOD_WEIGHTED_PMI + 1);
    ranking->settings.pairs_per_iteration = bytes_get_below(&in, UINT32_MAX);
    ranking->settings.max_distance = bytes_get_below(&in, LONGEST_DISTANCE + 1);
    ranking->total = bytes_get_number(&in);
    for (int i = 0; i < LIST_COUNT; i++)
        ranking->settings.lists[i] = bytes_get_text(&in);
    text_append(ranking->spelled, bytes_get_text(&in));
    Map *maps[] = SHARED_MAPS(ranking);
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        for (uint64_t left = bytes_get_number(&in); left && !in.failed; left--) {
            uint64_t key;
            PLAIN_READ(&in, key);
            plain_read(&in, map_insert(maps[i], key, NULL), maps[i]->value_size);
        }
    }
    return !in.failed && !in.rest.size;
}
