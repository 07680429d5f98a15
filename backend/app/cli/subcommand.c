#include "backend/app/cli/subcommand.h"

#include <stdio.h>

Language terminal_language(void) {
    static const char *const NAMES[] = {"LC_ALL", "LC_MESSAGES", "LANG", NULL};
    for (const char *const *name = NAMES; *name; name++) {
        if (!string_is_empty(g_getenv(*name))) {
            return language_from_tag(g_getenv(*name));
        }
    }
    return LANGUAGE_ENGLISH;
}

void terminal_print_error(const Error *error) {
    Language language = terminal_language();
    const char *hint = text_in(error->hint, language);
    fprintf(stderr, "backflow: %s\n", text_in(error->message, language));
    if (hint) {
        fprintf(stderr, "%s\n", hint);
    }
}
