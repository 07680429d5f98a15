/* A model's file as the designer's page needs it. */
#pragma once

#include <libxml/tree.h>

#include "designer-api/model_store.h"

/* Writes the file anew in UTF-8, with all that it refers to declared. Fails as model_parse_xml
 * does. */
bool model_file_for_editing(Arena *arena, ModelFile *file, Error *error);
/* Whether its root declares Backflow's namespace. */
bool model_file_is_backflows(const xmlDoc *document);
