#include "tests/backend/harness/codes.h"

#include <string.h>

static bool has_message(const char *text, const char *message) {
    g_auto(GStrv) parts = g_regex_split_simple("\\{\\w+\\}", message, 0, 0);
    for (char **part = parts; text && *part; part++) {
        text = strstr(text, *part);
    }
    return text != NULL;
}

bool has_message_of(const char *text, const char *code) {
    const char *row = strstr(read_file("docs/errors.md"), TEXT("\n| `%s` |", code));
    cr_assert_not_null(row, "there is no code %s", code);
    g_auto(GStrv) cells = g_regex_split_simple(" \\| | \\|\n", row, 0, 0);
    g_auto(GStrv) messages = g_strsplit(cells[2], "<br>", 0);
    bool has_one = false;
    for (char **message = messages; *message; message++) {
        has_one |= has_message(text, *message);
    }
    return has_one;
}
