/* Validating and publishing a model's file. Answers are the JSON of the HTTP API. */
#pragma once

#include "designer-api/model_store.h"

typedef struct Submission {
    ModelFile file;
    bool is_import; /* the `import` profile rather than `strict` */
    bool is_in_use; /* it runs elsewhere already, so no unknown name keeps it out */
    Language language;
    const char *file_name; /* may be NULL, as may the comment */
    const char *comment;
} Submission;

/* {valid, findings}. NULL when the store fails. */
Json *designer_validate(Arena *arena, const ModelStore *store, const Submission *submission,
                        Error *error);

/* `answer` gets {definitions, findings}. A model with errors fails with `model_invalid`, and then
 * `answer` gets {findings}; after any other failure it is NULL. */
bool designer_publish(Arena *arena, const ModelStore *store, const Submission *submission,
                      Json **answer, Error *error);
