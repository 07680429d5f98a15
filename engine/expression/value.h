/* The values of both languages, and their types. A value never changes, and borrows what it holds
 * from an arena, an expression or the JSON that it came from. */
#pragma once

#include "engine/expression/numeric.h"

typedef enum ValueKind {
    VALUE_NULL,
    VALUE_BOOLEAN,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_DATE,
    VALUE_TIME,
    VALUE_DATE_TIME,
    VALUE_DURATION, /* of days and time */
    VALUE_MONTHS,   /* a duration of years and months */
    VALUE_LIST,
    VALUE_CONTEXT, /* an object */
    VALUE_RANGE,
    VALUE_FUNCTION,
    VALUE_ANY, /* of a type only */
} ValueKind;

/* What JSON cannot say: that this text is a date, or a number. NULL stands for any type. */
typedef struct ValueType {
    ValueKind kind;
    const struct ValueType *item; /* of a list or a range */
    List members;                 /* of a context: TypeMember */
} ValueType;

typedef struct TypeMember {
    const char *name;
    const ValueType *type;
} TypeMember;

/* A date, a time of day or both, as a clock on the wall shows them. */
typedef struct Moment {
    int64_t day;        /* since 1970-01-01; 0 for a time */
    int64_t nanosecond; /* of that day; 0 for a date */
    const char *zone;   /* an IANA name, or NULL */
    int32_t offset_seconds;
    bool has_offset; /* also where it follows from the zone and the day */
} Moment;

typedef struct Value Value;
typedef struct Interval Interval;
typedef struct Closure Closure;

typedef struct Values {
    const Value *items;
    size_t count;
    const ValueType *item_type; /* of a list that came from JSON */
} Values;

/* A context that came from JSON has only `type`, and is read when it is asked: see value_member. */
typedef struct Entries {
    const char *const *keys;
    const Value *items;
    size_t count;
    const ValueType *type;
} Entries;

struct Value {
    ValueKind kind;
    const Json *json; /* what it was read from, or NULL */
    union {
        bool boolean;
        Numeric number;
        const char *string;
        Moment moment;
        __int128 nanoseconds; /* VALUE_DURATION */
        int64_t months;
        Values list;
        Entries context;
        const Interval *range;
        const Closure *function;
    };
};

#define NULL_VALUE ((Value){.kind = VALUE_NULL})

/* The type with no item and no members. */
const ValueType *value_type_of(ValueKind kind);
const ValueType *value_type_list(Arena *arena, const ValueType *item);
void value_type_add_member(Arena *arena, ValueType *context, const char *name,
                           const ValueType *type);
/* NULL if it has none of that name. */
const ValueType *value_type_member(const ValueType *context, const char *name);
/* As FEEL writes it: "number", "date and time". */
const char *value_kind_name(ValueKind kind);

/* Text becomes the number, date, time or duration that `type` asks for, and "" then null. What does
 * not fit the type stays as JSON has it. */
Value value_of_json(Arena *arena, const Json *json, const ValueType *type);
/* The same, but a list is left in its JSON, and has no items. */
Value value_at_a_glance(const Json *json, const ValueType *type);
/* Dates, times and durations become ISO text, and a range or function null. The result may be
 * borrowed: copy it to put it into a tree. */
const Json *value_to_json(Arena *arena, Value value);

Value value_of_boolean(bool boolean);
Value value_of_number(Numeric number);
Value value_of_integer(int64_t integer);
/* NULL gives null. */
Value value_of_string(const char *string);
Value value_of_list(const Value *items, size_t count);
Value value_of_context(const char *const *keys, const Value *items, size_t count);
/* That instant, as the clocks of `zone` show it. */
Value value_of_instant(int64_t instant_ms, const char *zone);
/* Of a date, which begins at midnight, or a date and time. One with no offset is read in `zone`. */
int64_t value_to_instant_ms(Value value, const char *zone);

/* False if the context has no such entry. */
bool value_member(Arena *arena, Value context, const char *key, Value *member);
