/* The one-click fixes, written into a file by the code of `backflow validate --fix`. */
#pragma once

#include "designer-api/model_store.h"

/* Which findings to fix. NULL stands for any. */
typedef struct RepairFilter {
    const char *code;
    const char *element_id;
    const char *pointer; /* of a fix in a form */
} RepairFilter;

/* No other byte of the file changes. Fails as model_parse_xml does. */
bool designer_repair(Arena *arena, ModelFile *file, RepairFilter filter, Error *error);
