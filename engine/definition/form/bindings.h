/* What the names in a model's expressions stand for. */
#pragma once

#include "engine/base/working_time.h"
#include "engine/definition/form/facts.h"
#include "engine/definition/form/record.h"
#include "engine/expression/feel/feel.h"

/* What a model's expressions may ask of a request. */
typedef struct Outside {
    const Json *(*find)(void *context, const char *name); /* as in Bindings */
    const Json *(*applicant)(void *context);
    const WorkingCalendar *(*calendar)(void *context);
    const Json *(*fact)(void *context, FactName name); /* NULL if there is none */
    bool (*has_department)(void *context, const char *id);
    void *context;
} Outside;

/* One line of a list, or with no `type` one item of a template's loop. */
typedef struct Line {
    Json *object;
    const struct Line *outer;
    const ValueType *type;
    size_t place;
} Line;

/* Where an expression stands. Only `arena` and `outside` are needed. */
typedef struct Setting {
    Arena *arena;
    const Outside *outside;
    const Record *record;
    const FormRule *rule; /* only in a form are `this`, `parent` and `i` known */
    const Line *line;
} Setting;

/* Variables with their fields' types, and MODEL_FUNCTIONS. It borrows `setting`. */
Bindings bindings_in(const Setting *setting);

/* applicant(), workdays(), lookup() and their kin. The context of their bindings is a Setting. */
extern const FeelFunction MODEL_FUNCTIONS[];
/* What a date range has as its `days`; NULL unless it has both dates, in order. */
Json *date_range_days(Arena *arena, const Outside *outside, const FormField *field,
                      const Json *range);
