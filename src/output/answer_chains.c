/* Scenarios: chains of pairs, with a report that tells all of one. */
#include "output/answer.h"

#include "base/json.h"
#include "output/citation.h"
#include "output/grid.h"
#include "output/terminal.h"
#include "query/pairs/chains.h"

static Text chain_text(const Chain *chain, Arena *arena)
{
    Text text = chain_event(chain, 0);
    for (uint32_t step = 1; step <= chain->arrow_count; step++)
        text = arena_join(arena, arena_join(arena, text, TEXT(" → ")), chain_event(chain, step));
    return text;
}

static bool has_example(const JitaiKnowledge *knowledge, const Chain *chain)
{
    return chain->documents && knowledge->has_records;
}

static Quote quote_chain(JitaiKnowledge *knowledge, const Chain *chain, Arena *arena)
{
    return has_example(knowledge, chain) ? knowledge_quote(knowledge, chain_place(chain), arena)
                                         : (Quote){0};
}

static void show_chain(JitaiKnowledge *knowledge, const Chain *chain, Output *output)
{
    Arena *arena = &output->arena;
    output_heading(output, "%.*s", TEXT_ARGS(chain_text(chain, arena)));
    Text counts = arena_printf(arena, "%u report%s", chain->documents, plural(chain->documents));
    for (uint32_t i = 0; i < chain->arrow_count && chain->arrow_count > 1; i++)
        counts =
            arena_printf(arena, "%s%s%u", counts.data,
                         i ? ", " : " with every step; each step: ", chain->arrows[i]->documents);
    terminal_wrap(output->buffer, counts, DETAIL_INDENT, output->width);
    if (has_example(knowledge, chain))
        terminal_wrap(output->buffer, cite_place(knowledge, chain_place(chain), output, arena),
                      DETAIL_INDENT, output->width);
}

static void write_link(const StoredPair *pair, GString *out, Arena *arena)
{
    old_open_object(out);
    json_member_integer(out, "rank", pair->rank);
    json_member_text(out, "first", pair->events[0].text, arena);
    json_member_text(out, "second", pair->events[1].text, arena);
    json_member_nullable(out, "relation", pair->relation, arena);
    json_member(out, "score");
    append_real(out, pair->score);
    json_member_integer(out, "documents", pair->documents);
    g_string_append_c(out, '}');
}

static void write_object(JitaiKnowledge *knowledge, const Chain *chain, GString *out, Arena *arena)
{
    old_open_object(out);
    old_open_list(out, "events");
    for (uint32_t step = 0; step <= chain->arrow_count; step++) {
        g_string_append(out, step ? ", " : "");
        json_append_string(out, valid_text(chain_event(chain, step), arena));
    }
    g_string_append_c(out, ']');
    json_member(out, "score");
    append_real(out, chain->score);
    json_member_integer(out, "documents", chain->documents);
    old_open_list(out, "links");
    for (uint32_t i = 0; i < chain->arrow_count; i++)
        write_link(chain->arrows[i], out, arena);
    g_string_append_c(out, ']');
    Quote quote = quote_chain(knowledge, chain, arena);
    old_open_list(out, "evidence");
    if (quote.text.size) {
        old_open_object(out);
        json_member_text(out, "document", quote.name, arena);
        json_member_text(out, "text", quote.text, arena);
        g_string_append_c(out, '}');
    }
    g_string_append(out, "]}\n");
}

static void write_row(JitaiKnowledge *knowledge, const Chain *chain, Table *table, Arena *arena)
{
    Quote quote = quote_chain(knowledge, chain, arena);
    TABLE_ADD(table, cell_text(chain_text(chain, arena)), cell_integer(chain->arrow_count),
              cell_real(chain->score), cell_integer(chain->documents), cell_text(quote.name),
              cell_text(quote.text));
}

void answer_chains(const Inquiry *inquiry, Output *output)
{
    static const Column columns[] = {{"chain"},     {"links"},    {"score"},
                                     {"documents"}, {"document"}, {"evidence"}};
    JitaiKnowledge *knowledge = inquiry->knowledge;
    uint32_t count;
    const Chain *chains = chains_find(knowledge, inquiry->subject, inquiry->bearing,
                                      &inquiry->filter, &output->arena, &count);
    g_autoptr(Table) table = TABLE_OPEN(output, columns);
    for (uint32_t i = 0; i < count && output_flow(output); i++) {
        if (output->format == FORMAT_TABLE)
            show_chain(knowledge, &chains[i], output);
        else if (output->format == FORMAT_JSONL)
            write_object(knowledge, &chains[i], output->buffer, &output->arena);
        else
            write_row(knowledge, &chains[i], table, &output->arena);
    }
    if (!count)
        output_note(output, "No pair matches, so there is no chain.");
}
