/* The cells of Flowable's tables are JUEL, and so are some of Camunda 7's. They are rewritten as
 * FEEL where they are simple, so that they can be checked and edited, and as `${…}` elsewhere. */
#pragma once

#include <libxml/tree.h>

#include "engine/base/base.h"

void dmn_translate_flowable(Arena *arena, xmlNode *root);
void dmn_translate_camunda(Arena *arena, xmlNode *root);
