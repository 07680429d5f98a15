/* Words for people, in both languages. They stand beside the code that says them, so neither
 * language can be forgotten. */
#pragma once

#include "engine/base/json.h"

typedef enum Language {
    LANGUAGE_ENGLISH,
    LANGUAGE_CHINESE,
} Language;

typedef struct Text {
    const char *english;
    const char *chinese;
} Text;

/* Pairs of name and string, for the {name} places in a text: PARAMS("task", task->name).
 * A value may be NULL. */
#define PARAMS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* From a tag such as "zh-CN" or "zh_CN.UTF-8", or an Accept-Language header. NULL is English. */
Language language_from_tag(const char *tag);
const char *text_in(Text text, Language language);

/* PARAMS as a JSON object. NULL gives an empty one. */
Json *params_to_json(Arena *arena, const char *const *params);
/* Adds a parameter whose value differs by language. */
void json_put_text(Arena *arena, Json *params, const char *key, Text text);
/* A copy in which each such parameter is a plain string. */
Json *params_in(Arena *arena, const Json *params, Language language);
/* Fills each {name} that `params` has, in one pass: a value is never read as a pattern. */
Text text_fill(Arena *arena, Text pattern, const Json *params);

/* For a text that is stored once for each task, event or recipient: its first 300 characters and an
 * ellipsis, if it is longer. NULL stays NULL. */
const char *quote_shortened(Arena *arena, const char *text);
