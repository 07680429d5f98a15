/* Another engine keeps its decision tables beside its processes, and Backflow inside them. */
#pragma once

#include "validator/validator.h"

bool file_name_is_of_decisions(const char *name);
/* The model, with each of `files`, which are Sources of DMN, put into the processes whose tasks
 * name a decision of it. It is returned as it is if none does. */
Source import_add_decisions(Arena *arena, Source model, List files);
