/* What a knowledge base of format 1 looked like. Nothing here may follow the present format. */
#include "store/upgrade/format_1.h"

#include "base/cut.h"
#include "base/map.h"
#include "text/split.h"

const char *format_1_schema_names(void)
{
    return "settings sources documents document_names fields cells blocks patterns events "
           "arguments pairs variants participants links evidence quotes terms pair_list "
           "pair_evidence pair_participants event_arguments document_fields events_by_form "
           "arguments_by_noun pairs_by_first pairs_by_second variants_by_first variants_by_second";
}

const char *format_1_table_now(const char *name)
{
    return g_str_equal(name, "links") ? "pair_patterns" : name;
}

bool format_1_shipped(uint64_t checksum)
{
    return checksum == 0xc13f00cef5f0b1b1U || checksum == 0x90075fbdd34dd8c1U;
}

/* Format 1 did not record how a source was cut into sentences, so its documents have to show it.
 * Where they fit two ways, the one is taken that keeps more of what is stored. */
typedef struct {
    bool not_by_lines;
    bool not_by_trees;
    int64_t next_line; /* the earliest at which another parser's next tree could start */
} CutClues;

static bool is_cut_by_lines(const Document *document, Arena *arena)
{
    SentenceList lines = split_sentences(document->text, true, arena);
    bool same = lines.count == document->tree_count;
    for (uint32_t i = 0; same && i < document->tree_count; i++)
        same = text_equal(lines.sentences[i], document->trees[i].text);
    return same;
}

/* Such sentences were joined by one line end each, and took a line of their file for each bunsetsu
 * and one more. `line` is 0 for a document that is not cited by its line. */
static bool may_be_given_trees(const Document *document, int64_t line, CutClues *clues)
{
    bool spaced = !line || line >= clues->next_line;
    size_t size = 0;
    clues->next_line = line;
    for (uint32_t i = 0; i < document->tree_count; i++) {
        size += document->trees[i].text.size + 1;
        clues->next_line += line ? document->trees[i].bunsetsu_count + 1 : 0;
    }
    return spaced && size == document->text.size + 1;
}

static void gather_clues(Database *base, Map *sources)
{
    g_auto(Statement) rows = statement_prepare(
        base,
        "SELECT source, CAST(substr(suffix, 2) AS INTEGER), "
        "text_column NOTNULL OR suffix = '' OR name = '" SOURCE_ADDED "' "
        "FROM documents CROSS JOIN main.sources ON sources.id = source ORDER BY documents.id");
    g_auto(Statement) blocks = statement_prepare(base, "SELECT data FROM blocks");
    for (g_auto(Arena) arena = {0}; statement_step(&blocks); arena_reset(&arena)) {
        Text plain;
        StoredTexts texts;
        if (!block_decompress(column_text(&blocks, 0), &arena, &plain) ||
            !format_1_read_block(plain, 0, &arena, &texts)) {
            database_fail_damaged(base);
            return;
        }
        for (uint32_t i = 0; i < texts.count && statement_step(&rows); i++) {
            const Document *document = &texts.documents[i];
            CutClues *clues = map_insert(sources, (uint64_t)column_integer(&rows, 0), NULL);
            clues->not_by_lines = clues->not_by_lines || !is_cut_by_lines(document, &arena);
            clues->not_by_trees |= column_integer(&rows, 2) ||
                                   !may_be_given_trees(document, column_integer(&rows, 1), clues);
        }
    }
}

/* The column of ids is the one that holds a source's first and last label. A series was known by
 * its path. */
static const char complete_sources[] =
    "CREATE TEMP TABLE sources AS WITH ends AS ("
    "  SELECT source, min(id) AS first, max(id) AS last FROM documents"
    "  WHERE label NOTNULL GROUP BY source) "
    "SELECT id, name, hash, text_column, 0 AS cut,"
    "  iif(path_key, min(id) OVER (PARTITION BY path_key), id) AS series,"
    "  (SELECT fields.name FROM fields WHERE NOT EXISTS ("
    "    SELECT 1 FROM documents WHERE documents.id IN (first, last) AND label IS NOT ("
    "      SELECT value FROM cells WHERE field = fields.id AND document = documents.id))"
    "   AND first NOTNULL) AS id_column "
    "FROM main.sources LEFT JOIN ends ON source = id ORDER BY id;"
    "CREATE UNIQUE INDEX temp.sources_by_id ON sources (id)";

void format_1_complete_sources(Database *base)
{
    g_auto(Map) sources = MAP_OF(CutClues);
    gather_clues(base, &sources);
    database_execute(base, complete_sources);
    g_auto(Statement) update =
        statement_prepare(base, "UPDATE temp.sources SET cut = ? WHERE id = ?");
    for (uint32_t i = 0; i < sources.count; i++) {
        const CutClues *clues = map_value_at(&sources, i);
        SentenceCut cut = clues->not_by_lines ? CUT_BY_RULES : CUT_BY_LINES;
        RUN(&update, INTEGER(clues->not_by_trees ? cut : CUT_BY_TREES),
            INTEGER(map_key_at(&sources, i)));
    }
}

static uint32_t count_pieces(Text text, Text joint)
{
    uint32_t count = 1;
    for (const char *at; (at = text_find(text, joint)); count++)
        text = text_slice(text, (size_t)(at - text.data) + joint.size, text.size);
    return count;
}

/* Where a cell was empty or had a blank line itself, the parts can't be named one by one. */
void format_1_find_parts(Document *document, Text text_column, Arena *arena)
{
    const Text joint = TEXT("\n\n");
    Text text = document->text;
    uint32_t columns = count_pieces(text_column, TEXT("+"));
    uint32_t count = !text.size ? 0 : columns > 1 ? count_pieces(text, joint) : 1;
    Part *parts = ARENA_NEW(arena, Part, count);
    for (uint32_t i = 0, begin = 0; i < count; begin = parts[i++].end + joint.size) {
        const char *end = i + 1 < count ? text_find(text_slice(text, begin, text.size), joint)
                                        : text.data + text.size;
        parts[i] = (Part){begin, (uint32_t)(end - text.data), PART_TEXT,
                          count == columns ? text_cut(&text_column, '+') : text_column};
    }
    document->parts = parts;
    document->part_count = count;
}
