/* Tells what a file is that was given in place of a model, and what to do with it. */
#pragma once

#include <libxml/tree.h>

#include "engine/base/error.h"

#define XML_INVALID_CODE "xml_invalid", ERROR_MALFORMED

typedef enum JsonKind {
    JSON_KIND_UNKNOWN,
    JSON_KIND_YUDAO_MODEL,   /* a step list, alone or in the model that has it */
    JSON_KIND_FORM_CREATE,   /* rules, alone or in the form of yudao's that has them */
    JSON_KIND_FLOWABLE_FORM, /* of its form engine */
    JSON_KIND_FORM_JS,
    JSON_KIND_FLOWABLE_EDITOR,
    JSON_KIND_BACKFLOW_EXPORT,
} JsonKind;

typedef struct JsonFile {
    JsonKind kind;
    const Json *content; /* without the envelope of an API's reply; NULL if it is not JSON */
} JsonFile;

JsonFile json_file_read(Arena *arena, const char *bytes, size_t length);

/* Replaces the error with one that says what the file is, where that can be told. `root` is NULL
 * for a file that is not XML. */
void file_kind_explain(const char *bytes, size_t length, const xmlNode *root, Error *error);
