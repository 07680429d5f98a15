/* The variables of a running instance or an open task, in Flowable's two scopes. */
#pragma once

#include "backend/flowable/rest/operation.h"

typedef struct ScopedVariables {
    List local;  /* of Variable: an instance's or a task's own */
    List global; /* what a task sees beyond those */
} ScopedVariables;

bool scoped_variables_find(StoredInstance *stored, bool is_task, Number number,
                           ScopedVariables *variables, Error *error);
/* NULL if there is none. */
Variable *variable_named(List variables, const char *name);
