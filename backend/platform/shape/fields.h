/* Reads the members of a JSON object from outside. A wrong one fails with 400 `field_invalid` or
 * `field_missing`, which names it. Null counts as absent, and an optional member that is absent
 * leaves `value` as it is. Chain the calls with &&. */
#pragma once

#include "engine/base/base.h"

typedef enum Presence {
    OPTIONAL,
    REQUIRED, /* a text must also not be blank */
} Presence;

/* `length_max` counts characters. */
bool field_text(const Json *object, const char *name, Presence presence, size_t length_max,
                const char **value, Error *error);
/* An array of texts, none of them empty. The list lives in the error's arena. */
bool field_texts(const Json *object, const char *name, Presence presence, size_t length_max,
                 List *value, Error *error);
bool field_integer(const Json *object, const char *name, Presence presence, int64_t lowest,
                   int64_t highest, int64_t *value, Error *error);
bool field_bool(const Json *object, const char *name, Presence presence, bool *value, Error *error);
bool field_time(const Json *object, const char *name, Presence presence, int64_t *value,
                Error *error);
bool field_object(const Json *object, const char *name, Presence presence, const Json **value,
                  Error *error);
bool field_array(const Json *object, const char *name, Presence presence, const Json **value,
                 Error *error);
/* One of `words`, which ends in NULL (PARAMS makes one). `value` gets its index. */
bool field_choice(const Json *object, const char *name, Presence presence, const char *const *words,
                  int *value, Error *error);
/* Fails with `field_unknown` on any other member, so that a misspelt one is not ignored. */
bool fields_only(const Json *object, const char *const *names, Error *error);

extern const ErrorType FIELD_MISSING;
/* "“{name}” must be {expected}." Returns false. */
bool field_refuse(const char *name, Text expected, Error *error);
/* The same, where `expected` holds {from} and {to}. */
bool field_refuse_range(const char *name, Text expected, int64_t from, int64_t to, Error *error);
