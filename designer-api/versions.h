/* Published versions, as the HTTP API shows them. */
#pragma once

#include "designer-api/model_store.h"

Json *model_version_to_json(Arena *arena, const ModelVersion *version);

/* {items, next}. NULL when the store fails. */
Json *designer_list_versions(Arena *arena, const ModelStore *store, VersionQuery query,
                             Error *error);
