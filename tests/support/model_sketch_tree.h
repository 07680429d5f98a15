/* A sketch between its parser and its writer. */
#pragma once

#include "engine/base/base.h"

typedef struct SketchAttribute {
    const char *name;
    const char *value;
} SketchAttribute;

/* A process, a node or a flow. */
typedef struct SketchElement SketchElement;
struct SketchElement {
    const char *kind;
    const char *id;
    List attributes;
    List nodes; /* of a process or a sub-process */
    List flows;
    SketchElement *source; /* of a flow */
    SketchElement *target;
};

/* Returns the processes. */
List sketch_parse(Arena *arena, const char *sketch);
/* The first value with that name, or NULL. */
const char *sketch_attribute(const SketchElement *element, const char *name);
void sketch_add_attribute(Arena *arena, SketchElement *element, const char *name,
                          const char *value);
