/* Dates as spreadsheets write them: 2026-10-01, 2026/10/1 0:00, 2026年10月1日, 20261001, 1-Oct-26,
 * October 1st 2026, 13.10.2026, 10月1日, or the day's number in Excel. Nothing is guessed. */
#pragma once

#include "engine/base/base.h"

typedef enum DateOrder {
    ORDER_UNKNOWN,
    ORDER_DAY_FIRST,
    ORDER_MONTH_FIRST,
} DateOrder;

/* What a date may leave open. */
typedef struct DateHabits {
    DateOrder order;
    int year;            /* or 0 */
    bool takes_any_year; /* otherwise 1970 to 2199 */
} DateHabits;

/* The order that this text proves, as 13/10/2026 does. */
DateOrder sheet_date_order(Arena *arena, const char *text);
/* What the option `dateOrder` says, or else the one order among those `proven` by a file's dates.
 */
DateOrder sheet_date_order_chosen(const Json *options, unsigned proven);
/* Fails with `sheet_date_invalid`. */
bool sheet_date_read(Arena *arena, const char *text, DateHabits habits, int *day, Error *error);
