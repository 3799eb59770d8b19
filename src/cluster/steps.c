/* The two steps that only a cluster takes. */
#include "cluster/steps.h"

#include "base/json.h"
#include "mining/pair.h"
#include "mining/walk.h"

/* `text` is a buffer. */
static void tabulate_pair(const Task *task, Row row, GString *text)
{
    GString *out = task->rows;
    Pair pair = pair_read(row.payload, task->arena);
    json_open_object(out, NULL);
    for (int side = 0; side < 2; side++) {
        const Phrase *event = pair_event(&pair, side);
        phrase_print(event, phrase_all_items(event), g_string_truncate(text, 0));
        json_open_object(out, side ? "second" : "first");
        json_text(out, "text", text_of_buffer(text));
        json_text(out, "form", event->form);
        json_close_object(out);
    }
    json_text_or_null(out, "relation", text_of(relation_name(pair.relation)));
    json_real(out, "score", pair.score);
    json_integer(out, "count", pair.count);
    json_integer(out, "documents", pair.documents);
    g_autofree char *packed = g_base64_encode((const guchar *)row.whole.data, row.whole.size);
    json_text(out, "row", text_of(packed));
    pair_write_order(g_string_truncate(text, 0), &pair);
    char *digits = arena_alloc(task->arena, 2 * text->len);
    for (size_t i = 0; i < 2 * text->len; i++)
        digits[i] = "0123456789abcdef"[(guchar)text->str[i / 2] >> (i % 2 ? 0 : 4) & 15];
    json_text(out, "order", (Text){digits, 2 * text->len});
    json_close_object(out);
    g_string_append_c(out, '\n');
}

static bool tabulate_pairs(const Task *task)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Text rest = task->input;
    for (Row row; row_next(&rest, &row); arena_reset(task->arena))
        tabulate_pair(task, row, text);
    return true;
}

typedef struct {
    const Task *task;
    uint64_t totals[2];
} DocumentPicker;

static void pick_document(void *context, uint32_t id, const DocumentRecord *document)
{
    DocumentPicker *picker = context;
    picker->totals[0] += document->text.size > 0;
    picker->totals[1] += document->sentence_count;
    if (!map_find(&picker->task->ranking->quoted, id))
        return;
    g_autoptr(BlockWriter) writer = block_writer_create();
    block_writer_add_record(writer, document);
    size_t begin = row_begin(picker->task->result, id);
    block_writer_finish(writer, picker->task->result);
    row_end(picker->task->result, begin);
}

static bool pick_documents(const Task *task)
{
    DocumentPicker picker = {task};
    bool whole = walk_documents(task, pick_document, &picker);
    size_t begin = row_begin(task->result, TOTALS_KEY);
    PLAIN_WRITE(task->result, picker.totals);
    row_end(task->result, begin);
    return whole;
}

const Step step_tabulate_pairs = {N_("writing pairs"), DATASET_PAIRS, DATASET_TABLE,
                                  tabulate_pairs};
const Step step_pick_documents = {N_("quoting evidence"), DATASET_BLOCKS, DATASET_NONE,
                                  pick_documents, ranking_collect};
