/* Makes one BPMN file of what another tool keeps in JSON, or in several files. */
#pragma once

#include "validator/validator.h"

typedef struct NamedSource {
    const char *name; /* may be NULL */
    Source source;
} NamedSource;

/* `files` are NamedSources: one model, in BPMN or yudao's JSON, and its forms. A single file that
 * is not yudao's JSON is returned as it is, for the reader to judge. */
bool import_join(Arena *arena, List files, Source *model, Error *error);
