/* Quotes a sentence and its source under a row of a table for people. */
#include "output/citation.h"

#include "output/grid.h"
#include "output/terminal.h"
#include "query/pairs/details.h"

enum {
    LINES = 2,
    SHORTEST_LINE = 20,
    WRAPPING_LOSS = 2, /* a wide character may not fit at a line's end */
};

Text cite_sentence(Text name, Text text, Text focus, const Output *output, Arena *arena)
{
    name = terminal_line(name, arena);
    unsigned room = 0;
    if (output->width) {
        unsigned line = MAX(output->width, SHORTEST_LINE) - DETAIL_INDENT - WRAPPING_LOSS;
        /* The row's number is at the end of a name. */
        Text tail = terminal_tail(name, line * 2 / 3);
        name = tail.size < name.size ? arena_join(arena, TEXT("…"), tail) : name;
        room = LINES * line - terminal_width(name) - (unsigned)strlen(" []");
    }
    size_t begin = (size_t)(focus.data - text.data);
    Text excerpt = terminal_excerpt(text, begin, begin + focus.size, room, arena);
    return arena_printf(arena, "%.*s [%.*s]", TEXT_ARGS(excerpt), TEXT_ARGS(name));
}

Text event_focus(const SentenceRecord *record, uint32_t event)
{
    const Event *source = &record->events.events[event];
    const Bunsetsu *last = &record->sentence.bunsetsu[source->bunsetsu];
    const Bunsetsu *first = last;
    for (uint32_t i = 0; i < source->argument_count; i++)
        first -= first == last && source->arguments[i].bunsetsu + 1 == source->bunsetsu;
    return (Text){record->sentence.text.data + first->begin, last->end - first->begin};
}

Text cite_place(JitaiKnowledge *knowledge, Place place, const Output *output, Arena *arena)
{
    const DocumentRecord *document = knowledge_place(knowledge, place);
    if (!document)
        return TEXT("");
    const SentenceRecord *records[2];
    Text focus[2];
    for (int side = 0; side < 2; side++) {
        records[side] = &document->sentences[place.sentences[side]];
        focus[side] = event_focus(records[side], place.events[side]);
    }
    /* Sentences are slices of their document's text. */
    int early = focus[1].data < focus[0].data;
    Text text = text_span(records[early]->sentence.text, records[!early]->sentence.text);
    return cite_sentence(knowledge_name(knowledge, place.document, arena), text,
                         text_span(focus[early], focus[!early]), output, arena);
}

void cite_pair(JitaiKnowledge *knowledge, const StoredPair *pair, uint32_t most, Table *table,
               const Output *output)
{
    if (!most)
        return;
    g_auto(Arena) arena = {0};
    uint32_t count;
    if (knowledge->has_records) {
        const Place *places = pair_clearest_places(pair, most, &arena, &count);
        for (uint32_t i = 0; i < count; i++)
            table_add_detail(table, cite_place(knowledge, places[i], output, &arena));
    } else {
        const Quote *quotes = pair_evidence(knowledge, pair, 0, most, &arena, &count);
        for (uint32_t i = 0; i < count; i++)
            table_add_detail(table, cite_sentence(quotes[i].name, quotes[i].text, quotes[i].text,
                                                  output, &arena));
    }
}
