#include "engine/state/excerpt.h"

#include <string.h>

#include "engine/base/json_outline.h"

enum {
    PART_SPAN = 32
};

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

int document_part_of(Number execution) {
    return execution == ROOT_EXECUTION ? 0 : 1 + execution / PART_SPAN;
}

static Json *share_without(Arena *arena, const Json *object, const char *const *left_out) {
    Json *rest = json_new_object(arena);
    JSON_EACH (member, object) {
        if (!g_strv_contains(left_out, member->string)) {
            json_put(arena, rest, member->string, json_share(arena, member));
        }
    }
    return rest;
}

typedef struct Split {
    Arena *arena;
    GHashTable *executions; /* by number */
    GHashTable *parts;      /* by number */
    GHashTable *placed;     /* "part execution" */
} Split;

static void add_with_parents(const Split *split, const DocumentPart *part, Number number) {
    Arena *arena = split->arena;
    if (number != ROOT_EXECUTION &&
        g_hash_table_add(split->placed, arena_printf(arena, "%d %d", part->number, number))) {
        const Json *execution = g_hash_table_lookup(split->executions, NUMBER_KEY(number));
        add_with_parents(split, part, (Number)json_get_integer(execution, "parent"));
        json_append(arena, part->content, json_share(arena, execution));
    }
}

List document_split(Arena *arena, const Json *document) {
    const Json *root = json_first(json_get(document, "executions"));
    DocumentPart *head = ARENA_NEW(arena, DocumentPart);
    head->content =
        share_without(arena, document, PARAMS("executions", "approvals", "draws", "effects"));
    json_append(arena, json_put(arena, head->content, "executions", json_new_array(arena)),
                share_without(arena, root, PARAMS("rounds", "endedPaths")));
    List parts = list_of_one(arena, head);
    Split split = {arena, arena_pointer_map(arena), arena_pointer_map(arena),
                   arena_string_map(arena)};
    for (const Json *execution = root->next; execution; execution = execution->next) {
        Number number = (Number)json_get_integer(execution, "number");
        g_hash_table_insert(split.executions, NUMBER_KEY(number), (Json *)execution);
        DocumentPart *part = g_hash_table_lookup(split.parts, NUMBER_KEY(document_part_of(number)));
        if (!part) {
            part = ARENA_NEW(arena, DocumentPart);
            *part = (DocumentPart){document_part_of(number), json_new_array(arena)};
            g_hash_table_insert(split.parts, NUMBER_KEY(part->number), part);
            list_append(arena, &parts, part);
        }
        add_with_parents(&split, part, number);
    }
    return parts;
}

Json *document_join(Arena *arena, const char *head, List texts) {
    Json *document = json_parse_stored(arena, head);
    Json *executions = json_get(document, "executions");
    GHashTable *numbers = arena_pointer_map(arena);
    for (size_t i = 0; executions && i < texts.count; i++) {
        const Json *part = json_parse_stored(arena, texts.items[i]);
        if (!part) {
            return NULL;
        }
        JSON_EACH (execution, part) {
            if (g_hash_table_add(numbers, NUMBER_KEY(json_get_integer(execution, "number")))) {
                json_append(arena, executions, json_share(arena, execution));
            }
        }
    }
    return document;
}
