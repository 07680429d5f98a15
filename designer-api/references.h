/* Engines let a reference name something that the file never declares, such as
 * errorRef="OUT_OF_STOCK". bpmn-js drops such a reference, and the model's meaning with it. */
#pragma once

#include <libxml/tree.h>

#include "engine/base/base.h"

/* Rewrites those references into a form that means the same, and that bpmn-js keeps. */
void references_declare(Arena *arena, xmlDoc *document);
