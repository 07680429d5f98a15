/* The types and rules of fields, each on one value. */
#pragma once

#include "engine/definition/form/sheet.h"

/* What a field's rules come to, in one line. Each may be NULL. */
typedef struct FieldRules {
    const Json *values[RULE_KIND_COUNT];
} FieldRules;

/* What is wrong with a value. With no `type`, nothing is. */
typedef struct Breach {
    const ErrorType *type;
    const char *limit;
    const FormRule *rule; /* NULL where it is not of its type */
} Breach;

extern const Breach NOT_IN_OBJECT;

/* The part of `variable`, the value at the head of the field's path, that the field shows. */
const Json *field_value(const FormField *field, const Json *variable);
bool field_is_blank(const FormField *field, const Json *value);
/* [{value, label}], from a list of such objects or of plain values. */
Json *field_options(Sheet *sheet, const Json *options);

Breach field_check(Sheet *sheet, const FormField *field, const FieldRules *rules,
                   const Json *value);
/* One of several choices, or a line without its cells. */
Breach field_check_item(Sheet *sheet, const FormField *field, const FieldRules *rules,
                        const Json *item);
Breach field_check_is_filled(const FormField *field, const FieldRules *rules, const Json *value);
Breach field_check_count(const FormField *field, const FieldRules *rules, const Json *value);
/* Sets `field_invalid`. */
void breach_raise(const Breach *breach, const FormField *field, Error *error);
