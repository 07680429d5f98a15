/* Flowable keeps a list, a map or an object as Java's serialization stream. This reads such a
 * stream as data, and runs nothing. */
#pragma once

#include "backend/platform/server/content.h"

/* NULL if it cannot be told as JSON. `obstacle` then names the class at fault, or is NULL. */
Json *java_stream_read(Arena *arena, Bytes bytes, const char **obstacle);

/* An object as the stream has it. */
typedef struct JavaObject {
    List class_names; /* its own last */
    Json *fields;
    bool has_own_format; /* a class wrote more than its fields: */
    GString *data;
    List items; /* of Json */
} JavaObject;

/* java_value.c: what the object means. NULL for a class whose format is not known. */
Json *java_object_value(Arena *arena, const JavaObject *object);
