/* The parts of a writable variable that its form does not let a person change: members that it
 * does not draw, read-only fields of a group, and read-only columns of a list. */
#pragma once

#include "engine/definition/form/form.h"

#define NEW_LINE_MARK "$new"

/* `fields` are those of one variable. Gives the dotted name of a locked part that `sent` changes or
 * drops, or NULL. Takes the marks of new lines out of `sent`. Formulas do not count. */
const char *locked_part_changed(Arena *arena, List fields, const Json *kept, Json *sent);

/* A new request has nothing to keep, and may bring what its form does not draw. It may not fill in
 * a read-only field of a group, or one of `columns`. */
const char *locked_part_filled(List fields, List columns, Json *sent);
