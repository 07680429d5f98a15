/* `a.b`: an entry of a context, that of each item of a list, or a property. */
#include "engine/expression/feel/running.h"

static const Text NO_PROPERTY = {"this value has no property “{detail}”", "该值没有“{detail}”属性"};

typedef struct Property {
    const char *name;
    Value value;
} Property;

#define PROPERTIES(...) ((const Property[]){__VA_ARGS__, {0}})

static bool pick(const Property *properties, const char *name, Value *value) {
    while (properties->name && !string_equals(properties->name, name)) {
        properties++;
    }
    *value = properties->value;
    return properties->name != NULL;
}

static Value seconds_in_minute(__int128 nanoseconds) {
    return value_of_number(numeric_trim(numeric_of_digits(nanoseconds % MINUTE_NS, 9)));
}

static bool find_of_date(Moment moment, const char *name, Value *value) {
    CivilDate date = civil_date_of(moment.day);
    return pick(PROPERTIES({"year", value_of_integer(date.year)},
                           {"month", value_of_integer(date.month)},
                           {"day", value_of_integer(date.day)},
                           {"weekday", value_of_integer(weekday_of(moment.day))}),
                name, value);
}

static bool find_of_time(Moment moment, const char *name, Value *value) {
    Value offset = value_of_duration(moment.offset_seconds * SECOND_NS);
    return pick(PROPERTIES({"hour", value_of_integer(moment.nanosecond / HOUR_NS)},
                           {"minute", value_of_integer(moment.nanosecond / MINUTE_NS % 60)},
                           {"second", seconds_in_minute(moment.nanosecond)},
                           {"time offset", moment.has_offset ? offset : NULL_VALUE},
                           {"timezone", value_of_string(moment.zone)}),
                name, value);
}

static bool find_of_duration(__int128 nanoseconds, const char *name, Value *value) {
    return pick(PROPERTIES({"days", value_of_integer((int64_t)(nanoseconds / DAY_NS))},
                           {"hours", value_of_integer((int64_t)(nanoseconds / HOUR_NS % 24))},
                           {"minutes", value_of_integer((int64_t)(nanoseconds / MINUTE_NS % 60))},
                           {"seconds", seconds_in_minute(nanoseconds)}),
                name, value);
}

static bool find_property(Value base, const char *name, Value *value) {
    switch (base.kind) {
    case VALUE_DATE:
        return find_of_date(base.moment, name, value);
    case VALUE_TIME:
        return find_of_time(base.moment, name, value);
    case VALUE_DATE_TIME:
        return find_of_date(base.moment, name, value) || find_of_time(base.moment, name, value);
    case VALUE_DURATION:
        return find_of_duration(base.nanoseconds, name, value);
    case VALUE_MONTHS:
        return pick(PROPERTIES({"years", value_of_integer(base.months / 12)},
                               {"months", value_of_integer(base.months % 12)}),
                    name, value);
    case VALUE_RANGE:
        return pick(PROPERTIES({"start", base.range->start}, {"end", base.range->end},
                               {"start included", value_of_boolean(base.range->includes_start)},
                               {"end included", value_of_boolean(base.range->includes_end)}),
                    name, value);
    default:
        return false;
    }
}

static Value member_of_each(Evaluation *evaluation, Values list, const char *name) {
    Value *items = feel_allocate(evaluation, list.count * sizeof(Value));
    if (!items || !feel_descend(evaluation)) {
        return NULL_VALUE;
    }
    for (size_t i = 0; i < list.count && !evaluation->has_failed; i++) {
        items[i] = feel_member(evaluation, list.items[i], name);
    }
    evaluation->depth--;
    return value_of_list(items, list.count);
}

Value feel_member(Evaluation *evaluation, Value base, const char *name) {
    Value member = NULL_VALUE;
    if (base.kind == VALUE_LIST) {
        return member_of_each(evaluation, base.list, name);
    }
    if (base.kind == VALUE_CONTEXT) {
        feel_entry(evaluation, base, name, &member);
    } else if (base.kind != VALUE_NULL && feel_spend(evaluation, 4) &&
               !find_property(base, name, &member)) {
        return feel_mistake(evaluation, NO_PROPERTY, name);
    }
    return member;
}
