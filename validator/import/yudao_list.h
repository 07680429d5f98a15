/* yudao's simple designer keeps a process as a list of steps in JSON, and makes BPMN of it on
 * publishing. This makes BPMN with the same ids and codes, which is then imported as yudao's is. */
#pragma once

#include <libxml/tree.h>

#include "engine/base/error.h"

/* `model` is of JSON_KIND_YUDAO_MODEL. A bare list has no name, and takes `name`. Fails with
 * `step_list_invalid`. The document lives in `arena`. */
xmlDoc *yudao_model_to_bpmn(Arena *arena, const Json *model, const char *name, Error *error);
