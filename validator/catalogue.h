/* Every code that a finding can have, and ways to pick among them. docs/rules.md explains each. */
#pragma once

#include "validator/validator.h"

typedef struct Rule {
    const char *code;
    Text title;
} Rule;

typedef struct RuleGroup {
    const char *name;
    const Rule *rules; /* it ends in one with no code */
} RuleGroup;

/* It ends in one with no name. */
extern const RuleGroup RULE_GROUPS[];

/* NULL for an unknown code. */
const Rule *catalogue_find(const char *code);
/* The codes that a group's name, or one code, stands for. Empty for any other word. */
List catalogue_codes(Arena *arena, const char *name);
/* The names of the groups, and all the codes. */
List catalogue_names(Arena *arena);

typedef struct Selection {
    List only; /* codes; when it is empty, all */
    List ignored;
    Severity fails_at; /* the mildest finding that makes a file invalid */
} Selection;

/* The same validation with the selected findings. A file that cannot be read is never excused. */
const Validation *validation_select(Arena *arena, const Validation *validation,
                                    const Selection *selection);
