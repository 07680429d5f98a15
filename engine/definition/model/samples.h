/* Example data for conditions that compare variables with constants.
 *
 * The constants cut each variable's values into ranges in which no comparison changes. One value
 * from each range, in every combination, therefore shows all that the conditions can do. */
#pragma once

#include "engine/definition/model/model.h"

typedef struct Sample {
    const Json *variables;
    Text description; /* amount = 10000, kind = "sick" */
} Sample;

/* Empty where a condition is of another form, or the combinations are too many. Values that the
 * `forms` do not let anybody enter are left out. */
List samples_for(Arena *arena, List conditions, List forms);
