/* The one declaration of a piece of JSON. It checks what comes in, makes the OpenAPI document, and
 * through that the pages' types. A shape is written in a short notation:
 *
 *     string integer number boolean time any
 *     string(255)   integer(1..1000)         at most so many characters; a range
 *     'strict'|'import'   string|Task        any one of these
 *     [Task]   [string](1..1000)             an array, with a range for its length
 *     map(Task)   object                     any keys, with such values or with any
 *     page(Task)                             {items, next}
 *     {id, dueAt?: time}                     a string unless it says; ?: absent or null
 *     {id, ...}                              other members are ignored, and not refused
 *     Task   {...Task, more}                 one of the named shapes; its members, and more
 *
 * A required text must not be blank, and a text in an array must not be empty. */
#pragma once

#include "backend/platform/shape/fields.h"

/* The shape of a text whose limit is a #define. */
#define TEXT_UP_TO(length) "string(" G_STRINGIFY(length) ")"

typedef enum ShapeKind {
    SHAPE_ANY,
    SHAPE_STRING,
    SHAPE_INTEGER,
    SHAPE_NUMBER,
    SHAPE_BOOLEAN,
    SHAPE_TIME,
    SHAPE_WORDS,
    SHAPE_EITHER,
    SHAPE_ARRAY,
    SHAPE_MAP,
    SHAPE_OBJECT,
    SHAPE_NAMED,
} ShapeKind;

typedef struct Shape {
    ShapeKind kind;
    List words;                  /* the words, or the names of an object's members */
    List parts;                  /* of Shape: those members, or the alternatives */
    const struct Shape *content; /* of an array or a map; or what the name stands for */
    const char *name;
    bool is_bounded;
    int64_t lowest;
    int64_t highest;
    bool is_optional; /* as a member */
    bool is_open;
} Shape;

typedef struct NamedShape {
    const char *name;
    const char *shape;
} NamedShape;

/* Shapes are part of the program, so one that cannot be read ends it. `named` may be NULL. */
const Shape *shape_read(Arena *arena, const char *text, GHashTable *named);
/* From a list of NamedShape, which may name each other: their Shapes by name. */
GHashTable *shapes_read(Arena *arena, List named);
/* What it stands for, if it is a name. */
const Shape *shape_resolve(const Shape *shape);

/* Fails with 400 `field_missing`, `field_invalid` or `field_unknown`, which names the member. */
bool shape_check(const Shape *shape, const Json *value, Error *error);
/* The same, for what comes by no route. */
bool shape_require(const char *text, const Json *value, Error *error);
/* Of an object of texts, such as a URL's query: the members that `shape` has, as the JSON that they
 * spell. An empty text counts as absent. The result is yet to be checked. */
Json *shape_from_texts(Arena *arena, const Shape *shape, const Json *texts);
/* A member that was checked as a `time`. 0 when it is absent. */
int64_t json_get_time(Arena *arena, const Json *object, const char *name);
