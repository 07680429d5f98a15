#include "engine/state/excerpt.h"

#include <string.h>

#include "engine/base/json_outline.h"

static const char NUMBER_FIRST[] = "{\"number\":";

static bool may_be_wanted(const char *execution, GHashTable *wanted) {
    return !g_str_has_prefix(execution, NUMBER_FIRST) ||
           g_hash_table_contains(
               wanted, NUMBER_KEY(g_ascii_strtoll(execution + strlen(NUMBER_FIRST), NULL, 10)));
}

/* Parents come first, so one pass from the end finds all that are above. */
Json *document_excerpt(Arena *arena, const char *text, GHashTable *wanted) {
    Json *document = json_parse_outline(arena, text, "executions");
    List folded = {0};
    JSON_EACH (item, json_get(document, "executions")) {
        if (!json_is_folded(item)) {
            return NULL;
        }
        list_append(arena, &folded, item->valuestring);
    }
    List kept = {0};
    for (size_t i = folded.count; i-- > 0;) {
        if (i == 0 || may_be_wanted(folded.items[i], wanted)) {
            const Json *execution = json_parse_stored(arena, folded.items[i]);
            if (!execution) {
                return NULL;
            }
            g_hash_table_add(wanted, NUMBER_KEY(json_get_integer(execution, "parent")));
            list_append(arena, &kept, execution);
        }
    }
    Json *executions = json_new_array(arena);
    for (size_t i = kept.count; i-- > 0;) {
        json_append(arena, executions, kept.items[i]);
    }
    if (document) {
        json_set(arena, document, "executions", executions);
    }
    return document;
}
