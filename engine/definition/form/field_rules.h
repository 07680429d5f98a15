/* The types and rules of form-js's fields, as the server enforces them. */
#pragma once

#include "engine/definition/form/form.h"

/* The part of `variable`, the value at the head of the field's path, that the field shows. */
const Json *field_value(const FormField *field, const Json *variable);
bool field_is_list(const FormField *field);

/* These fail with `field_invalid`. The first spares the values that `kept` has already. */
bool field_check(const FormField *field, const Json *variable, const Json *kept, Error *error);
bool field_check_is_filled(const FormField *field, const Json *variable, Error *error);
