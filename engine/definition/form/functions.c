/* The functions that Backflow adds to FEEL in a model. */
#include "engine/definition/form/bindings.h"

#include "engine/base/duration.h"

enum {
    NANOSECONDS_PER_MS = 1000 * 1000,
    STEPS_PER_FACT = 10,
};

typedef enum Unit {
    UNIT_DAYS,
    UNIT_HOURS,
} Unit;

static Value give_applicant(const FeelCall *call) {
    const Outside *outside = ((const Setting *)call->context)->outside;
    return value_of_json(call->arena, outside->applicant(outside->context), NULL);
}

/* A last date counts whole. Text may stand for a date, or a date and time. */
static bool read_wall_time(const FeelCall *call, Value value, bool is_end, int64_t *wall_ms) {
    const Outside *outside = ((const Setting *)call->context)->outside;
    if (value.kind == VALUE_STRING) {
        int day = 0;
        ValueKind kind = day_parse(value.string, &day) ? VALUE_DATE : VALUE_DATE_TIME;
        value = value_of_json(call->arena, json_new_string(call->arena, value.string),
                              value_type_of(kind));
    }
    if (value.kind != VALUE_DATE && value.kind != VALUE_DATE_TIME) {
        return false;
    }
    /* The calendar knows the years 1 to 9999. */
    if (value.moment.day < day_of(1, 1, 2) || value.moment.day > day_of(9999, 12, 30)) {
        return false;
    }
    if (value.kind == VALUE_DATE) {
        *wall_ms = (value.moment.day + is_end) * DAY_MS;
    } else if (value.moment.has_offset) {
        const char *zone = json_string(outside->find(outside->context, EXPRESSION_ZONE));
        *wall_ms = wall_time_of(value_to_instant_ms(value, zone), zone);
    } else {
        *wall_ms = value.moment.day * DAY_MS + value.moment.nanosecond / NANOSECONDS_PER_MS;
    }
    return true;
}

static Json *days_of_halves(Arena *arena, int64_t halves) {
    return json_new_number(
        arena, arena_printf(arena, "%" G_GINT64_FORMAT "%s", halves / 2, halves % 2 ? ".5" : ""));
}

static Value count_working_time(const FeelCall *call) {
    const Outside *outside = ((const Setting *)call->context)->outside;
    if (call->arguments[0].kind == VALUE_NULL || call->arguments[1].kind == VALUE_NULL) {
        return NULL_VALUE;
    }
    int64_t from = 0;
    int64_t until = 0;
    if (!read_wall_time(call, call->arguments[0], false, &from) ||
        !read_wall_time(call, call->arguments[1], true, &until)) {
        return feel_call_mistake(call,
                                 (Text){"{detail}() needs two dates", "{detail}() 需要两个日期"},
                                 call->function->name);
    }
    const WorkingCalendar *calendar = outside->calendar(outside->context);
    if (!feel_call_spend(call, 1 + calendar->day_count / 8)) {
        return NULL_VALUE;
    }
    if (call->function->variant == UNIT_DAYS) {
        int64_t halves = working_half_days(calendar, from, until);
        return value_of_json(call->arena, days_of_halves(call->arena, halves), NULL);
    }
    Numeric hours = numeric_trim(numeric_divide(
        numeric_of_integer(working_time_ms(calendar, from, until)), numeric_of_integer(HOUR_MS)));
    hours.is_real = !numeric_is_whole(hours);
    return value_of_number(hours);
}

const char *fact_key(const Json *value) {
    const char *key = json_is_number(value) ? json_number_text(value) : json_string(value);
    return string_is_empty(key) ? NULL : key;
}

static Value give_fact(const FeelCall *call) {
    Arena *arena = call->arena;
    const Outside *outside = ((const Setting *)call->context)->outside;
    FactName name = {(FactKind)call->function->variant, call->arguments[0].string,
                     fact_key(value_to_json(arena, call->arguments[1]))};
    const Json *fact = name.key && feel_call_spend(call, STEPS_PER_FACT)
                           ? outside->fact(outside->context, name)
                           : NULL;
    if (!fact || name.kind != FACT_ROW) {
        return value_of_json(arena, fact, NULL);
    }
    ValueType *type = ARENA_NEW(arena, ValueType);
    type->kind = VALUE_CONTEXT;
    JSON_EACH (column, json_get(fact, "dates")) {
        value_type_add_member(arena, type, json_string(column), value_type_of(VALUE_DATE));
    }
    return value_of_json(arena, json_get(fact, "values"), type);
}

const FeelFunction MODEL_FUNCTIONS[] = {
    {"applicant", "", VALUE_CONTEXT, give_applicant, 0},
    {"workdays", "from:any, to:any", VALUE_NUMBER, count_working_time, UNIT_DAYS},
    {"workhours", "from:any, to:any", VALUE_NUMBER, count_working_time, UNIT_HOURS},
    {"lookup", "list:string, key:any", VALUE_ANY, give_fact, FACT_ROW},
    {"balance", "ledger:string, account:any", VALUE_NUMBER, give_fact, FACT_BALANCE},
    {0},
};

Json *date_range_days(Arena *arena, const Outside *outside, const FormField *field,
                      const Json *range) {
    const char *start = json_get_string(range, "start");
    const char *end = json_get_string(range, "end");
    int first = 0;
    int last = 0;
    if (!start || !end || !day_parse(start, &first) || !day_parse(end, &last)) {
        return NULL;
    }
    bool starts_late = string_equals(json_get_string(range, "startHalf"), "pm");
    bool ends_early = string_equals(json_get_string(range, "endHalf"), "am");
    int64_t halves = 2 * ((int64_t)last - first + 1) - starts_late - ends_early;
    if (halves <= 0) {
        return NULL;
    }
    if (!string_equals(json_get_string(field->component, "count"), "days")) {
        const WorkingCalendar *calendar = outside->calendar(outside->context);
        int64_t midday = working_midday_ms(calendar);
        halves = working_half_days(calendar, (int64_t)first * DAY_MS + (starts_late ? midday : 0),
                                   (int64_t)last * DAY_MS + (ends_early ? midday : DAY_MS));
    }
    return days_of_halves(arena, halves);
}
