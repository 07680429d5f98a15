/* form-create, in which yudao's forms are drawn, calls each field and each box a rule. */
#pragma once

#include "validator/import/foreign_form.h"

/* The component for a rule that holds one value; NULL for a type that has no counterpart. */
Json *form_create_add_field(const ForeignForm *form, const Json *rule, Json *components);
/* Whether it is required or locked, and its `validate`. Reports the code that it has. */
void form_create_read_checks(ForeignForm *form, const Json *rule, Json *component);
