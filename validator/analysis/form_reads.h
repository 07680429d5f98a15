/* The variables that a form reads in its texts, labels and formulas. */
#pragma once

#include "engine/definition/form/form.h"

typedef struct FormRead {
    const char *name;
    const char *part;  /* the label or text of the component that reads it */
    const char *owner; /* the variable of that component, or NULL */
} FormRead;

List form_reads(Arena *arena, const Form *form);
