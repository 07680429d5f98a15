/* The file that a published model runs from. */
#pragma once

#include "backend/platform/server/content.h"

/* Of re_deployment, as `f`. */
#define STORED_MODEL_COLUMNS "f.source, f.translated, f.profile = 'import' AS is_import"

/* From a row with those columns. What an earlier release imported is corrected. */
bool stored_model_load(Server *server, Arena *arena, const char *tenant, const Row *row,
                       Bytes *file, Error *error);
