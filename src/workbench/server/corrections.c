/* The page's edits, as lines of the base's codebook. */
#include "workbench/server/corrections.h"

#include "base/cut.h"
#include "base/json.h"
#include "concepts/codebook.h"
#include "store/lists.h"

static bool is_heading(Text line)
{
    return text_starts_with(line, TEXT("["));
}

/* Those from the byte `start` on. */
static void write_lines(Text codebook, size_t start, GString *out)
{
    json_open_list(out, "edits");
    Text scope = TEXT("[all]");
    Text rest = codebook;
    for (int64_t number = 1; rest.size; number++) {
        bool wanted = codebook.size - rest.size >= start;
        Text line = text_cut(&rest, '\n');
        scope = is_heading(line) ? line : scope;
        if (!wanted || is_heading(line) || line.size <= 1 || text_starts_with(line, TEXT("#")))
            continue;
        json_open_object(out, NULL);
        json_integer(out, "line", number);
        json_text(out, "text", line);
        json_text(out, "scope", scope);
        json_close_object(out);
    }
    json_close_list(out);
}

void corrections_write(Text codebook, GString *out)
{
    write_lines(codebook, 0, out);
}

typedef struct {
    Parameters *parameters;
    GString *out;
} Correction;

static bool read_edit(Parameters *parameters, Edit *edit, JitaiError **error)
{
    static const char *const kinds[] = {[EDIT_MERGE] = "merge",
                                        [EDIT_SPLIT] = "split",
                                        [EDIT_DROP] = "drop",
                                        [EDIT_MOVE] = "move",
                                        [EDIT_APART] = "apart"};
    const char *const *items = parameter_list(parameters, "item");
    uint32_t count = items ? g_strv_length((char **)items) : 0;
    Text *texts = ARENA_NEW(&parameters->arena, Text, count);
    for (uint32_t i = 0; i < count; i++)
        texts[i] = text_of(items[i]);
    *edit = (Edit){0, text_of(parameter(parameters, "scope")),
                   text_of(parameter(parameters, "name")), texts, count};
    while (edit->kind < G_N_ELEMENTS(kinds) &&
           (!kinds[edit->kind] || g_strcmp0(kinds[edit->kind], parameter(parameters, "kind"))))
        edit->kind++;
    return (count && edit->kind < G_N_ELEMENTS(kinds)) ||
           FAIL(error, JITAI_ERROR_USAGE, "the edit lacks its kind or its items.");
}

static bool append_edit(GString *codebook, void *user_data, JitaiError **error)
{
    const Correction *correction = user_data;
    Edit edit;
    if (!read_edit(correction->parameters, &edit, error))
        return false;
    size_t start = codebook->len;
    codebook_append(codebook, &edit);
    write_lines(text_of_buffer(codebook), start, correction->out);
    return true;
}

bool corrections_add(const char *path, Parameters *parameters, GString *out, JitaiError **error)
{
    return store_revise_list(path, LIST_CODEBOOK, append_edit, &(Correction){parameters, out},
                             error);
}

/* Headings and blank lines at the end have nothing left under them. */
static void drop_empty_end(GString *codebook)
{
    size_t end = 0;
    for (Text rest = text_of_buffer(codebook); rest.size;) {
        Text line = text_cut(&rest, '\n');
        end = line.size && !is_heading(line) ? codebook->len - rest.size : end;
    }
    g_string_truncate(codebook, end);
}

/* An emptied line stays, so that the numbers that other tabs know stay right. */
static bool empty_line(GString *codebook, uint64_t number, const char *text)
{
    Text rest = text_of_buffer(codebook);
    for (; number > 1 && rest.size; number--)
        text_cut(&rest, '\n');
    size_t begin = codebook->len - rest.size;
    Text line = text_cut(&rest, '\n');
    if (!text || !text_equal(line, text_of(text)))
        return false;
    g_string_erase(codebook, (gssize)begin, (gssize)line.size);
    return true;
}

static bool remove_line(GString *codebook, void *parameters, JitaiError **error)
{
    if (!empty_line(codebook, parameter_number(parameters, "line"), parameter(parameters, "text")))
        return FAIL(error, JITAI_ERROR_STORE, "that correction has been undone already.");
    drop_empty_end(codebook);
    return true;
}

bool corrections_undo(const char *path, Parameters *parameters, JitaiError **error)
{
    return store_revise_list(path, LIST_CODEBOOK, remove_line, parameters, error);
}
