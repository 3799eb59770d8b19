/* Reads dates as Japanese offices write them. */
#pragma once

#include "base/text.h"

typedef struct {
    int year;  /* 0 if there is no date */
    int month; /* 0 if only the year is known */
} Month;

/* The first date in the text: 2017/1/5, ２０１７年１月, 平成29年, R5.4.1, 20170105, or Excel's day
 * number 42740. */
Month date_read(Text text);
