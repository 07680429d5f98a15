/* Making dates, times and durations, and reading the calendar. */
#include <string.h>

#include "engine/expression/feel/functions/functions.h"

static const char *const WEEKDAYS[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday"};
static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static Value parse(const FeelCall *call) {
    const char *text = call->arguments[0].string;
    feel_call_spend(call, strchr(text, '@') ? ZONE_STEPS : 4);
    return temporal_parse(text);
}

static Value date_part(Value value) {
    return (Value){VALUE_DATE, .moment = {.day = value.moment.day}};
}

static Value read_date(const FeelCall *call) {
    Value value = parse(call);
    return value_has_day(value) ? date_part(value) : call_refuse(call);
}

static Value read_time(const FeelCall *call) {
    Value value = parse(call);
    return value.kind == VALUE_TIME ? value : call_refuse(call);
}

static Value read_date_and_time(const FeelCall *call) {
    Value value = parse(call);
    return value_has_day(value) ? (Value){VALUE_DATE_TIME, .moment = value.moment}
                                : call_refuse(call);
}

static Value read_duration(const FeelCall *call) {
    Value value = parse(call);
    return value_is_duration(value) ? value : call_refuse(call);
}

static Value first_argument(const FeelCall *call) {
    return call->arguments[0];
}

static Value make_date(const FeelCall *call) {
    CivilDate date = {call_integer(call, 0), call_integer(call, 1), call_integer(call, 2)};
    return call_require(call, value_of_date(date));
}

static Value time_part(const FeelCall *call) {
    Moment moment = call->arguments[0].moment;
    moment.day = 0;
    moment.has_offset |= call->arguments[0].kind == VALUE_DATE;
    return (Value){VALUE_TIME, .moment = moment};
}

static Value make_time(const FeelCall *call) {
    int64_t hour = call_integer(call, 0);
    int64_t minute = call_integer(call, 1);
    __int128 nanoseconds = 0;
    __int128 offset = call_has(call, 3) ? call->arguments[3].nanoseconds : 0;
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 ||
        !numeric_to_digits(call->arguments[2].number, 9, &nanoseconds) || nanoseconds < 0 ||
        nanoseconds >= MINUTE_NS || ABS(offset) >= DAY_NS) {
        return call_refuse(call);
    }
    Moment moment = {.nanosecond = hour * HOUR_NS + minute * MINUTE_NS + (int64_t)nanoseconds,
                     .offset_seconds = (int32_t)(offset / SECOND_NS),
                     .has_offset = call_has(call, 3)};
    return (Value){VALUE_TIME, .moment = moment};
}

static Value make_date_and_time(const FeelCall *call) {
    Moment moment = call->arguments[1].moment;
    moment.day = call->arguments[0].moment.day;
    moment.zone = call_has(call, 2) ? call->arguments[2].string : moment.zone;
    feel_call_spend(call, moment.zone ? ZONE_STEPS : 0);
    return call_require(call, value_of_moment(VALUE_DATE_TIME, moment));
}

/* Whole months, by the dates alone. */
static Value months_between(const FeelCall *call) {
    CivilDate from = civil_date_of(call->arguments[0].moment.day);
    CivilDate to = civil_date_of(call->arguments[1].moment.day);
    int64_t months = (to.year - from.year) * 12 + to.month - from.month;
    return value_of_months(months - (months > 0 && to.day < from.day) +
                           (months < 0 && to.day > from.day));
}

static Value now(const FeelCall *call) {
    feel_call_spend(call, OWN_ZONE_STEPS);
    return evaluation_now(call->evaluation, evaluation_zone(call->evaluation));
}

static Value today(const FeelCall *call) {
    return date_part(now(call));
}

static int64_t day_in_year(int64_t day) {
    return day - civil_day_of((CivilDate){civil_date_of(day).year, 1, 1}) + 1;
}

static Value day_of_year(const FeelCall *call) {
    return value_of_integer(day_in_year(call->arguments[0].moment.day));
}

/* In ISO 8601, a week belongs to the year of its Thursday. */
static Value week_of_year(const FeelCall *call) {
    int64_t day = call->arguments[0].moment.day;
    return value_of_integer((day_in_year(day - weekday_of(day) + 4) + 6) / 7);
}

static Value day_of_week(const FeelCall *call) {
    return value_of_string(WEEKDAYS[weekday_of(call->arguments[0].moment.day) - 1]);
}

static Value month_of_year(const FeelCall *call) {
    return value_of_string(MONTHS[civil_date_of(call->arguments[0].moment.day).month - 1]);
}

const FeelFunction DATE_FUNCTIONS[] = {
    {"date", "from:string", VALUE_DATE, read_date, 0},
    {"date", "from:date", VALUE_DATE, first_argument, 0},
    {"date", "year:number, month:number, day:number", VALUE_DATE, make_date, 0},
    {"time", "from:string", VALUE_TIME, read_time, 0},
    {"time", "from:time", VALUE_TIME, first_argument, 0},
    {"time", "from:moment", VALUE_TIME, time_part, 0},
    {"time", "from:date", VALUE_TIME, time_part, 0},
    {"time", "hour:number, minute:number, second:number, offset:duration?", VALUE_TIME, make_time,
     0},
    {"date and time", "from:string", VALUE_DATE_TIME, read_date_and_time, 0},
    {"date and time", "from:moment", VALUE_DATE_TIME, first_argument, 0},
    {"date and time", "date:date, time:time, timezone:string?", VALUE_DATE_TIME, make_date_and_time,
     0},
    {"duration", "from:string", VALUE_ANY, read_duration, 0},
    {"duration", "from:duration", VALUE_ANY, first_argument, 0},
    {"duration", "from:months", VALUE_ANY, first_argument, 0},
    {"years and months duration", "from:date, to:date", VALUE_MONTHS, months_between, 0},
    {"now", "", VALUE_DATE_TIME, now, 0},
    {"today", "", VALUE_DATE, today, 0},
    {"day of year", "date:date", VALUE_NUMBER, day_of_year, 0},
    {"week of year", "date:date", VALUE_NUMBER, week_of_year, 0},
    {"day of week", "date:date", VALUE_STRING, day_of_week, 0},
    {"month of year", "date:date", VALUE_STRING, month_of_year, 0},
    {0},
};
