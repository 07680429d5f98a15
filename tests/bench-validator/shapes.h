/* Sound models of any size, as sketches. */
#pragma once

#include "engine/base/base.h"

typedef struct Shape {
    const char *name;
    char *(*sketch)(Arena *arena, int size);
    int size; /* ten times this stays under the limit of 20,000 elements */
} Shape;

/* It ends in one with no name. */
extern const Shape SHAPES[];

char *sketch_branches(Arena *arena, int branch_count, int tasks_in_each);
/* About 200 nodes: choices by one amount, and parallel blocks. Each control holds. */
char *sketch_with_controls(Arena *arena, int control_count);
/* With the <incoming> and <outgoing> that editors write, and that bpmnlint relies on. */
char *shape_to_xml(Arena *arena, const char *sketch);
