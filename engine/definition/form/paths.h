/* A path names a variable, or a part of one with dots. It passes through lists, so `lines.price`
 * is a column. */
#pragma once

#include "engine/base/base.h"

/* Whether `inner` is `outer` or lies within it. */
bool path_covers(const char *outer, const char *inner);
bool paths_cover(List outers, const char *inner);
/* Whether one of `paths` lies within `outer`, and is not the whole of it. */
bool paths_lie_within(List paths, const char *outer);
/* Whether `path` shares anything with one of `paths`. */
bool paths_overlap(List paths, const char *path);
const char *path_variable(Arena *arena, const char *path);

/* A twin that can be entered. Where memory is refused, which fails the claim, it is null. */
Json *value_unfolded(Arena *arena, const Json *value);
/* Of Json: all that `value`, which is the variable's, has at `path`. */
List values_at(Arena *arena, const char *path, const char *variable, const Json *value);
/* `value` without the parts that `hidden` names. It may be folded, and is copied only if there are
 * any. */
const Json *value_as_seen(Arena *arena, List hidden, const char *variable, const Json *value);

/* These follow a list of names through objects alone. */
Json *member_at(const Json *object, List names);
/* NULL removes it. False if something on the way is neither an object nor null. */
bool member_set(Arena *arena, Json *object, List names, Json *value);
