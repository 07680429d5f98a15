/* JSON values that live in an arena, and whose numbers keep their exact text.
 *
 * They are cJSON trees, but the arena owns them: never pass one to cJSON_Delete or cJSON_Add*.
 * A number is a cJSON_Raw node that holds its text, so 199.10 and a 19-digit id come back as they
 * were sent. Every reader below accepts NULL, and treats it like a value of the wrong type.
 *
 * A tree takes up to 33 times the room of its text. So a large list or object that is only passed
 * on can stay folded: a cJSON_Raw node too, which can be printed, copied and compared, but not
 * entered.
 */
#pragma once

#include <cjson/cJSON.h>

#include "engine/base/list.h"

typedef cJSON Json;
typedef struct Error Error;

enum {
    JSON_DEPTH_MAX = 64,
    JSON_LARGE_BYTES = 1024, /* a value that prints longer is large */
};

/* For text from outside. Refuses bad UTF-8, NULs, repeated keys, deep nesting and all else that
 * RFC 8259 does not allow. The error gives the line and column. */
Json *json_parse(Arena *arena, const char *text, size_t length, Error *error);
/* For text that json_print wrote. Returns NULL for NULL or damaged text. */
Json *json_parse_stored(Arena *arena, const char *text);
/* The same for an object whose member `key` is a list of objects: their large members stay folded.
 * It fails only for want of memory, and gives null for damaged text. */
Json *json_parse_folding(Arena *arena, const char *text, const char *key, Error *error);
/* The value that json_print wrote as `text`, folded if it is a list or an object. It borrows
 * `text`.
 */
Json *json_new_folded(Arena *arena, const char *text);
bool json_is_folded(const Json *value);
/* About how much memory the tree of this text takes, and never much less. */
size_t json_weight(const char *text, size_t length);
/* Compact. NULL prints as null. */
char *json_print(Arena *arena, const Json *value);
Json *json_copy(Arena *arena, const Json *value);
/* A copy that shares all its parts with `value`, so neither may change while it is used. */
Json *json_share(Arena *arena, const Json *value);
/* Numbers are equal when their values are: 1.0 equals 1. The order of keys does not matter. */
bool json_equals(const Json *left, const Json *right);

Json *json_new_object(Arena *arena);
Json *json_new_array(Arena *arena);
Json *json_new_null(Arena *arena);
Json *json_new_bool(Arena *arena, bool value);
/* NULL gives null. The text is copied. */
Json *json_new_string(Arena *arena, const char *text);
Json *json_new_integer(Arena *arena, int64_t value);
/* The shortest text that reads back as `value`, always with a fraction or an exponent.
 * Infinity and NaN give null. */
Json *json_new_double(Arena *arena, double value);
/* `text` must be a JSON number. */
Json *json_new_number(Arena *arena, const char *text);
Json *json_new_strings(Arena *arena, List strings);

/* These take `value`, which must belong to no other tree (use json_copy), and return it. NULL
 * stands for null. json_put does not look for the key; json_set replaces a member that has it. */
Json *json_put(Arena *arena, Json *object, const char *key, Json *value);
Json *json_set(Arena *arena, Json *object, const char *key, Json *value);
Json *json_append(Arena *arena, Json *array, Json *value);
void json_remove(Json *object, const char *key);

void json_put_string(Arena *arena, Json *object, const char *key, const char *text);
void json_put_integer(Arena *arena, Json *object, const char *key, int64_t value);
void json_put_bool(Arena *arena, Json *object, const char *key, bool value);
void json_put_strings(Arena *arena, Json *object, const char *key, List strings);
void json_put_copy(Arena *arena, Json *object, const char *key, const Json *value);

/* Walks an array's items or an object's members; a member's key is `item->string`. */
#define JSON_EACH(item, parent) for (Json *item = json_first(parent); item; item = item->next)

Json *json_first(const Json *parent);
size_t json_count(const Json *parent);
/* By exact key. NULL when it is absent. */
Json *json_get(const Json *object, const char *key);

/* True also for NULL. */
bool json_is_null(const Json *value);
bool json_is_number(const Json *value);
/* A number with no fraction or exponent that fits in 64 bits. */
bool json_is_integer(const Json *value);

/* NULL, 0 or an empty list for a value of another type. */
const char *json_string(const Json *value);
const char *json_number_text(const Json *value);
int64_t json_integer(const Json *value);
double json_double(const Json *value);
List json_strings(Arena *arena, const Json *array);

const char *json_get_string(const Json *object, const char *key);
int64_t json_get_integer(const Json *object, const char *key);
bool json_get_bool(const Json *object, const char *key);
