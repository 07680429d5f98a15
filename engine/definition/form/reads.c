/* What FEEL reads of the record, down to single columns. A column that it does not read can be
 * hidden without hiding the result, and can be computed from that result. */
#include <string.h>

#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"
#include "engine/expression/feel/tree.h"

/* A loop's variable, or with no name a filter's item, and the path of the list it comes from. */
typedef struct Item {
    const char *name;
    const char *origin;
    const struct Item *outer;
} Item;

typedef struct Search {
    Arena *arena;
    const Record *record;
    const FormField *list;
    GHashTable *seen;
    List paths;
} Search;

static void note(Search *search, const char *path) {
    if (path && g_hash_table_add(search->seen, (char *)path)) {
        list_append(search->arena, &search->paths, path);
    }
}

static const char *below(Search *search, const char *path, const char *name) {
    return path ? arena_printf(search->arena, "%s.%s", path, name) : NULL;
}

static bool has_column(const Record *record, const FormField *list, const char *name) {
    return value_type_member(record_find(record, list->name)->type->item, name);
}

/* NULL for what is not of the record. This follows the rules of bindings.c. */
static const char *from_the_top(Arena *arena, const Record *record, const FormField *list,
                                const char *path) {
    const char *name = path_variable(arena, path);
    const char *rest = path + strlen(name);
    if (record_type_of(record, name)) {
        return path;
    }
    for (const FormField *outer = list; outer; outer = outer->list) {
        if (has_column(record, outer, name)) {
            return arena_printf(arena, "%s.%s", outer->name, path);
        }
    }
    if (list && string_equals(name, "parent")) {
        return *rest ? from_the_top(arena, record, list->list, rest + 1) : NULL;
    }
    if (string_equals(name, "this")) {
        return list ? arena_printf(arena, "%s%s", list->name, rest) : *rest ? rest + 1 : NULL;
    }
    return list && string_equals(name, "i") ? arena_printf(arena, "%s.#", list->name) : path;
}

static const char *origin_of(Search *search, const FeelNode *node, const Item *items);

static void note_loops(Search *search, void **parts, const Item *items) {
    const FeelNode *node = parts[0];
    if (node->kind != FEEL_LOOP) {
        note(search, origin_of(search, node, items));
        return;
    }
    Item item = {node->name, NULL, items};
    if (node->parts.count == 1) {
        item.origin = origin_of(search, feel_part(node, 0), items);
        note(search, below(search, item.origin, "#"));
    } else {
        origin_of(search, node, items);
    }
    note_loops(search, parts + 1, &item);
}

static const char *origin_of_name(Search *search, const FeelNode *node, const Item *items) {
    bool is_item = string_equals(node->name, "item");
    for (; items; items = items->outer) {
        if (!items->name && (is_item || node->kind == FEEL_FIELD)) {
            const char *cell = below(search, items->origin, node->name);
            const char *column =
                cell ? from_the_top(search->arena, search->record, search->list, cell) : NULL;
            note(search, cell);
            if (!is_item && column && record_find(search->record, column)) {
                return cell;
            }
        }
        if (items->name ? string_equals(items->name, node->name) : is_item) {
            return items->origin;
        }
    }
    return node->kind == FEEL_LOCAL ? NULL : node->name;
}

/* The path whose values the node passes on as they are, or NULL. All else that it reads is noted.
 */
static const char *origin_of(Search *search, const FeelNode *node, const Item *items) {
    switch (node->kind) {
    case FEEL_VARIABLE:
        return node->name;
    case FEEL_LOCAL:
    case FEEL_FIELD:
        return origin_of_name(search, node, items);
    case FEEL_MEMBER:
        return below(search, origin_of(search, feel_part(node, 0), items), node->name);
    case FEEL_FILTER: {
        Item item = {NULL, origin_of(search, feel_part(node, 0), items), items};
        note(search, origin_of(search, feel_part(node, 1), &item));
        return item.origin;
    }
    case FEEL_FOR:
    case FEEL_SOME:
    case FEEL_EVERY:
        note_loops(search, node->parts.items, items);
        return NULL;
    default:
        break;
    }
    bool counts = node->kind == FEEL_CALL && string_equals(node->name, "count");
    LIST_EACH (const FeelNode, part, node->parts) {
        const char *origin = origin_of(search, part, items);
        note(search, counts ? below(search, origin, "#") : origin);
    }
    return NULL;
}

List record_reads(Arena *arena, const Record *record, const FormField *list,
                  const Expression *expression) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {arena, record, list, seen, {0}};
    if (feel_tree(expression)) {
        note(&search, origin_of(&search, feel_tree(expression), NULL));
    }
    List reads = {0};
    LIST_EACH (const char, path, search.paths) {
        const char *read = from_the_top(arena, record, list, path);
        if (read) {
            list_append(arena, &reads, read);
        }
    }
    return reads;
}
