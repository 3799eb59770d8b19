/* Fuzzes the readers of a column's cells: dates, amounts and several answers. A tab ends a cell. */
#include "base/cut.h"
#include "fuzz.h"
#include "query/fields/choices.h"
#include "query/fields/dates.h"

static void read_cell(Text cell, DateOrder order)
{
    CalendarDate date = date_read(cell, &order);
    g_assert(date.month >= 0 && date.month <= 12 && date.day >= 0 && date.day <= 31);
    g_assert(date.year || !date.month);
    g_assert(month_read(cell) <= 12);
    number_read(cell, NULL);
}

FUZZ(bytes)
{
    g_auto(Arena) arena = {0};
    FieldCells cells = {.values = ARENA_NEW(&arena, Text, bytes.size),
                        .sizes = ARENA_NEW(&arena, uint32_t, bytes.size)};
    for (Text rest = bytes; rest.size; cells.count++) {
        cells.values[cells.count] = text_cut(&rest, '\t');
        cells.sizes[cells.count] = 1;
        read_cell(cells.values[cells.count], fuzz_choice(bytes) % 3);
    }
    const ChoiceList *choices = cells_choices(&cells, &arena);
    for (uint32_t i = 0; choices && i < cells.count; i++) {
        for (uint32_t k = 0; k < choices[i].count; k++)
            g_assert(text_find(cells.values[i], choices[i].items[k]));
    }
}
