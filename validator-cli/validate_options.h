/* The command line of `backflow validate`. */
#pragma once

#include "validator/catalogue.h"

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF,
} Format;

typedef struct ValidateOptions {
    Profile profile;
    Format format;
    Language language;
    Selection selection;
    bool has_colour;
    gboolean fixes;
    gboolean shows_targets;
    gboolean shows_cases;
    List paths; /* of files and folders */
} ValidateOptions;

/* The options live in the error's arena. */
bool validate_options_read(ValidateOptions *options, int argc, char **argv, Error *error);
