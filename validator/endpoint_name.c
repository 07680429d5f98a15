#include "validator/endpoint_name.h"

#include <glib.h>
#include <string.h>

enum {
    NAME_CHARACTERS_MAX = 128
};

bool endpoint_name_is_valid(const char *name) {
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_isalnum(g_utf8_get_char(at)) && !strchr("-_.", *at)) {
            return false;
        }
    }
    return g_utf8_strlen(name, -1) <= NAME_CHARACTERS_MAX;
}
