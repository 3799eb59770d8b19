/* Aligns a table's columns for wide characters, and cuts them to fit the terminal. */
#pragma once

#include "output/answer/output.h"

typedef struct Grid Grid;

/* Measures the table's first `rows`, and writes its headings. */
Grid *grid_open(Output *output, const AnswerTable *table, uint32_t rows);
void grid_write_row(Grid *grid, const Datum *row);

/* Returns how many columns of numbers there was no room for. */
uint32_t grid_close(Grid *grid);
