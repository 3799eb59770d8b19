/* How Excel writes the values of cells: dates as numbers, which only their formats tell. */
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef enum {
    SHOWN_AS_NUMBER,
    SHOWN_AS_DATE,
    SHOWN_AS_TIME,
    SHOWN_AS_DURATION, /* [h]:mm */
} Shown;

Shown excel_builtin_format(uint64_t id);
/* yyyy"年"m"月"d"日" shows a date. */
Shown excel_custom_format(Text code);

/* Rewrites a stored number as 2024-01-05, 2024-01-05T13:30:00, 13:30:00 or 0.3. */
void excel_show_number(GString *value, Shown shown, bool from_1904);
