/* From the bytes of a BPMN file to a Model, in two steps, so that an import can rewrite another
 * engine's conventions in between. Both results live in `arena`. */
#pragma once

#include <libxml/tree.h>

#include "engine/definition/model/model.h"

#define MODEL_TOO_LARGE_CODE "model_too_large", ERROR_TOO_LARGE

/* Refuses a file past the limits, a DOCTYPE, and what is not well-formed BPMN. The error's code is
 * `xml_invalid` or `model_too_large`, and its `line` parameter says where. */
xmlDoc *model_parse_xml(Arena *arena, const char *bytes, size_t length, Error *error);
xmlDoc *model_parse_xml_within(Arena *arena, const char *bytes, size_t length, size_t length_max,
                               Error *error);
/* The same, whatever its root is. */
xmlDoc *model_parse_any_xml(Arena *arena, const char *bytes, size_t length, size_t length_max,
                            Error *error);
/* For a tree that is only read. It keeps each diagram's first shape, and not the rest, which is
 * most of a file. */
xmlDoc *model_parse_undrawn_xml(Arena *arena, const char *bytes, size_t length, Error *error);
/* The exact line of an element of such a document, also past 65,535. */
int model_xml_line(const xmlNode *element);
/* Fails only past a limit. All else is in the model's `faults`. The model keeps no pointer into
 * the document. */
const Model *model_from_xml(Arena *arena, const xmlDoc *document, Error *error);

/* Both steps. The document is freed at once. */
const Model *model_read(Arena *arena, const char *bytes, size_t length, Error *error);

/* The ids of its processes, far quicker than a reading. It does not judge the file. */
List model_process_keys(Arena *arena, const char *bytes, size_t length);
