/* The file that --config names: sections of key=value lines, for brokers and mail. */
#pragma once

#include "backend/platform/server/server.h"

typedef struct Section {
    const char *title; /* all that stands between the brackets */
    const char *name;  /* what follows the kind, as in [rabbitmq payments]; or "" */
    Json *values;      /* strings */
} Section;

/* The sections of one kind; none without a file. They live in the server's arena, so call this only
 * from a service's `start`. `keys` are those allowed, and end in NULL; one may end in `*`. */
bool configuration_read(Server *server, const char *kind, const char *const *keys, List *sections,
                        Error *error);
/* `fallback` if it is absent or empty. */
const char *section_value(const Section *section, const char *key, const char *fallback);
/* Says what is wrong with a key. Returns false. */
bool section_refuse(const Section *section, const char *key, Text problem, Error *error);
bool section_require(const Section *section, const char *key, Error *error);
