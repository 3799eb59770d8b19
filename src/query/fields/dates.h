/* Reads dates and amounts as Japanese offices write them. */
#pragma once

#include "base/text.h"

/* What is not known is 0. */
typedef struct {
    int year;
    int month;
    int day;
} CalendarDate;

/* A year alone stands for its middle. */
static inline int month_number(CalendarDate date)
{
    return date.year * 12 + (date.month ? date.month - 1 : 6);
}

/* Of a date whose year comes last. */
typedef enum {
    DATE_ORDER_UNKNOWN,
    DATE_DAY_FIRST,
    DATE_MONTH_FIRST,
    DATE_ORDER_DOUBTFUL = 4, /* 1/5/2017 */
} DateOrder;

/* The first date in the text: 2017/1/5, ２０１７年１月, 平成29年, R5.4.1, 20170105, or Excel's day
 * number 42740. An unknown `*order` is set to what the text shows. */
CalendarDate date_read(Text text, DateOrder *order);

/* A month alone, from 1: 4, ４月, Apr. 0 if it is none. */
int month_read(Text text);

/* The number that the text starts with, or NAN: -1.5, １,２００円, 3万, 30～39歳. `is_plain`, which
 * may be NULL, tells whether nothing follows it. */
double number_read(Text text, bool *is_plain);
