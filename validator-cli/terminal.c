#include "validator-cli/terminal.h"

#include <libxml/parser.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

void terminal_start(const char *program) {
    /* Only the character set follows the locale: numbers must keep their decimal point. */
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    xmlInitParser();
    g_set_prgname(program);
}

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
