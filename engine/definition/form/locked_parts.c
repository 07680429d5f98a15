/* Lines have no ids. So each stored line's locked part is a token, which one sent line may use. A
 * line with no locked part is an added one. If a token is left over as well, that line could be the
 * stored one with members dropped, and it needs the mark of a new line. */
#include "engine/definition/form/locked_parts.h"

#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/value_key.h"

typedef struct Lines {
    Arena *arena;
    GHashTable *tokens; /* a tally */
    GHashTable *unused; /* a tally of the tokens that are left, by list */
    List doubtful;      /* the lists that gained a line with no mark, or were wrongly emptied */
    const char *refused;
} Lines;

/* Leaves `value` without the end of `path`. False when nothing is left of it. */
static bool cut(Json *value, List path, size_t depth) {
    if (depth == path.count || !cJSON_IsObject(value)) {
        return false;
    }
    if (!cut(json_get(value, path.items[depth]), path, depth + 1)) {
        json_remove(value, path.items[depth]);
    }
    return json_first(value) != NULL;
}

/* `depth` is 1 for a variable, and 0 for a line, since its fields' paths begin at its members. */
static const Json *locked_part(Arena *arena, List fields, const Json *value, size_t depth) {
    Json *rest = value ? json_copy(arena, value) : NULL;
    LIST_EACH (const FormField, field, fields) {
        if ((field->is_editable || field->is_computed) && !cut(rest, field->path, depth)) {
            return NULL;
        }
    }
    return rest;
}

static const char *first_difference(Arena *arena, const char *name, const Json *kept,
                                    const Json *sent) {
    if (string_equals(value_key(arena, kept), value_key(arena, sent))) {
        return NULL;
    }
    const Json *sides[] = {kept, sent};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        /* Only the first few are looked at, which keeps this linear. */
        int tries = 20;
        JSON_EACH (member, cJSON_IsObject(sides[side]) ? sides[side] : NULL) {
            if (tries-- > 0 &&
                !string_equals(value_key(arena, member),
                               value_key(arena, json_get(sides[1 - side], member->string)))) {
                return arena_printf(arena, "%s.%s", name, member->string);
            }
        }
    }
    return name;
}

static const Json *lines_of(const FormField *field, const Json *head) {
    const Json *value = field_value(field, head);
    return field->is_editable && field->kind == HOLDS_LINES && cJSON_IsArray(value) ? value : NULL;
}

static void use_token(Lines *lines, const FormField *list, const char *token, bool is_bare,
                      bool is_new) {
    if (!is_new && tally_take(lines->tokens, token)) {
        if (!is_bare) {
            tally_take(lines->unused, list->name);
        }
    } else if (!is_bare) {
        lines->refused = list->name;
    } else if (!is_new) {
        strings_add_once(lines->arena, &lines->doubtful, list->name);
    }
}

typedef enum Side {
    SIDE_KEPT,
    SIDE_SENT,
    SIDE_NEW, /* within a line that is marked as new */
} Side;

/* `outer` is the token of the line that holds this list. */
static void walk_lines(Lines *lines, const FormField *list, const Json *head, const char *outer,
                       Side side) {
    Arena *arena = lines->arena;
    const Json *items = lines_of(list, head);
    bool is_fixed = list->has_fixed_lines;
    size_t count = is_fixed ? json_count(items) : 0;
    size_t place = 0;
    if (is_fixed && !count) {
        const char *emptiness = arena_printf(arena, "%s %s", outer, list->name);
        if (side == SIDE_KEPT) {
            tally_add(lines->tokens, emptiness);
        } else {
            use_token(lines, list, emptiness, true, side == SIDE_NEW);
        }
    }
    JSON_EACH (line, items) {
        Side own = side == SIDE_SENT && json_get_bool(line, NEW_LINE_MARK) ? SIDE_NEW : side;
        if (side != SIDE_KEPT && json_get(line, NEW_LINE_MARK)) {
            json_remove(line, NEW_LINE_MARK);
        }
        const char *part = value_key(arena, locked_part(arena, list->item_fields, line, 0));
        bool is_bare = string_is_empty(part);
        place += is_fixed;
        g_autofree char *digest = g_compute_checksum_for_string(
            G_CHECKSUM_SHA256,
            arena_printf(arena, "%s %s %zu/%zu %s", outer, list->name, place, count, part), -1);
        const char *token = arena_copy_string(arena, digest);
        if (side == SIDE_KEPT) {
            tally_add(lines->tokens, token);
            if (!is_bare) {
                tally_add(lines->unused, list->name);
            }
        } else {
            use_token(lines, list, token, is_bare,
                      own == SIDE_NEW && (side == SIDE_NEW || !is_fixed));
        }
        LIST_EACH (const FormField, field, list->item_fields) {
            walk_lines(lines, field, json_get(line, field->variable), token, own);
        }
    }
}

const char *locked_part_changed(Arena *arena, List fields, const Json *kept, Json *sent) {
    const FormField *first = list_first(fields);
    const char *member =
        first_difference(arena, first->variable, locked_part(arena, fields, kept, 1),
                         locked_part(arena, fields, sent, 1));
    if (member) {
        return member;
    }
    Lines lines = {arena, arena_string_map(arena), arena_string_map(arena), {0}, NULL};
    LIST_EACH (const FormField, field, fields) {
        walk_lines(&lines, field, kept, "", SIDE_KEPT);
        walk_lines(&lines, field, sent, "", SIDE_SENT);
    }
    LIST_EACH (const char, list, lines.doubtful) {
        if (tally_take(lines.unused, list)) {
            return list;
        }
    }
    return lines.refused;
}

static const char *column_filled(const FormField *list, List columns, const Json *head) {
    JSON_EACH (line, lines_of(list, head)) {
        if (json_get(line, NEW_LINE_MARK)) {
            json_remove(line, NEW_LINE_MARK);
        }
        LIST_EACH (const FormField, field, list->item_fields) {
            const Json *inner = json_get(line, field->variable);
            bool is_filled = !field->is_editable && !json_is_null(field_value(field, inner)) &&
                             strings_contain(columns, field->name);
            const char *filled = is_filled ? field->name : column_filled(field, columns, inner);
            if (filled) {
                return filled;
            }
        }
    }
    return NULL;
}

const char *locked_part_filled(List fields, List columns, Json *sent) {
    LIST_EACH (const FormField, field, fields) {
        bool is_filled =
            !field->is_editable && !field->is_computed && !json_is_null(field_value(field, sent));
        const char *filled = is_filled ? field->name : column_filled(field, columns, sent);
        if (filled) {
            return filled;
        }
    }
    return NULL;
}
