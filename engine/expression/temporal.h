/* Dates, times and durations as values: their text and their arithmetic. The calendar is the
 * Gregorian one, for the years -999,999,999 to 999,999,999. What would leave it is null. */
#pragma once

#include "engine/expression/value.h"

static const int64_t SECOND_NS = 1000 * 1000 * 1000;
static const int64_t MINUTE_NS = 60 * SECOND_NS;
static const int64_t HOUR_NS = 60 * MINUTE_NS;
static const int64_t DAY_NS = 24 * HOUR_NS;

typedef struct CivilDate {
    int64_t year;
    int64_t month;
    int64_t day;
} CivilDate;

CivilDate civil_date_of(int64_t day);
int64_t civil_day_of(CivilDate date);
/* 1 is Monday and 7 Sunday. */
int weekday_of(int64_t day);

/* Each gives null for what does not exist, or is too large. */
Value value_of_date(CivilDate date);
Value value_of_duration(__int128 nanoseconds);
Value value_of_months(__int128 months);
/* A date, a time, or both. The offset is found anew if it has a zone. */
Value value_of_moment(ValueKind kind, Moment moment);

/* ISO 8601 text, which may end in `@Europe/Paris`, and is borrowed. Its shape decides its kind.
 * Null for any other text. */
Value temporal_parse(const char *text);
/* Where there is a zone, FEEL writes its name, and ISO 8601 the offset. */
const char *temporal_print(Arena *arena, Value value, bool names_zone);

/* Nanoseconds since 1970. One with no offset counts as UTC. */
__int128 moment_instant(Moment moment);
/* These keep the kind of the date or time. A time goes round the clock. */
Value temporal_add(Value start, __int128 nanoseconds);
/* The day stops at the end of a shorter month. */
Value temporal_add_months(Value start, int64_t months);

static inline bool value_is_moment(Value value) {
    return value.kind == VALUE_DATE || value.kind == VALUE_TIME || value.kind == VALUE_DATE_TIME;
}

static inline bool value_has_day(Value value) {
    return value.kind == VALUE_DATE || value.kind == VALUE_DATE_TIME;
}

static inline bool value_is_duration(Value value) {
    return value.kind == VALUE_DURATION || value.kind == VALUE_MONTHS;
}
