/* Lines have no ids, so a write says which stored line each of its own was, or else that is told
 * from their cells and places. */
#include "engine/definition/form/locked_parts.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/form/value_key.h"
#include "engine/definition/form/write.h"

#define STORED_LINE_MARK "$line"

typedef struct Matching {
    Review *review;
    const FormField *list;
    List stored;
    bool *is_taken;
    size_t taken_count;
} Matching;

static bool is_hidden(const Review *review, const FormField *field) {
    return paths_cover(review->write->step->fields.hidden, field->name);
}

static const Json *origin_of(const Matching *matching, const Json *line) {
    return g_hash_table_lookup(matching->review->origins, line);
}

static bool take(Matching *matching, const Json *line, int64_t place) {
    if (place < 0 || (size_t)place >= matching->stored.count || matching->is_taken[place]) {
        return false;
    }
    matching->is_taken[place] = true;
    matching->taken_count++;
    g_hash_table_insert(matching->review->origins, (Json *)line, matching->stored.items[place]);
    return true;
}

static const char *key_of_shown_cells(const Matching *matching, const Json *line) {
    Arena *arena = matching->review->sheet->arena;
    Json *shown =
        json_copy(arena, value_as_seen(arena, matching->review->write->step->fields.hidden,
                                       matching->list->name, line));
    LIST_EACH (const FormField, column, matching->list->item_fields) {
        if (column->is_computed) {
            member_set(arena, shown, column->path, NULL);
        }
    }
    return value_key(arena, shown);
}

static void match_by_cells(Matching *matching, List unmarked) {
    Arena *arena = matching->review->sheet->arena;
    /* For each key the first free place, and for each place the next one with its key; from 1. */
    GHashTable *firsts = arena_string_map(arena);
    size_t *nexts = ARENA_ARRAY(arena, size_t, matching->stored.count + 1);
    for (size_t place = matching->stored.count; place > 0; place--) {
        if (!matching->is_taken[place - 1]) {
            char *key = (char *)key_of_shown_cells(matching, matching->stored.items[place - 1]);
            nexts[place] = GPOINTER_TO_SIZE(g_hash_table_lookup(firsts, key));
            g_hash_table_insert(firsts, key, GSIZE_TO_POINTER(place));
        }
    }
    LIST_EACH (const Json, line, unmarked) {
        char *key = (char *)key_of_shown_cells(matching, line);
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(firsts, key));
        if (take(matching, line, (int64_t)place - 1)) {
            g_hash_table_insert(firsts, key, GSIZE_TO_POINTER(nexts[place]));
        }
    }
}

static bool is_unmarked(const Json *line) {
    return !json_get(line, STORED_LINE_MARK) && !json_get_bool(line, NEW_LINE_MARK);
}

/* False if a line with no mark could be a stored one or an added one. */
static bool match_unmarked(Matching *matching, const Json *lines, List unmarked) {
    match_by_cells(matching, unmarked);
    bool are_in_place = json_count(lines) >= matching->stored.count;
    size_t place = 0;
    JSON_EACH (line, lines) {
        const Json *origin = origin_of(matching, line);
        are_in_place &=
            !origin || (place < matching->stored.count && matching->stored.items[place] == origin);
        place++;
    }
    bool is_doubtful = false;
    place = 0;
    JSON_EACH (line, lines) {
        if (is_unmarked(line) && !origin_of(matching, line)) {
            is_doubtful |= !are_in_place || !take(matching, line, (int64_t)place);
        }
        place++;
    }
    return !is_doubtful || matching->taken_count == matching->stored.count;
}

static bool match(Review *review, const FormField *list, const Json *lines, const Json *stored) {
    Arena *arena = review->sheet->arena;
    Matching matching = {.review = review, .list = list};
    JSON_EACH (line, cJSON_IsArray(stored) ? stored : NULL) {
        list_append(arena, &matching.stored, line);
    }
    if (!matching.stored.count) {
        return true;
    }
    matching.is_taken = ARENA_ARRAY(arena, bool, matching.stored.count);
    List unmarked = {0};
    JSON_EACH (line, lines) {
        const Json *mark = json_get(line, STORED_LINE_MARK);
        if (mark && !(json_is_integer(mark) && take(&matching, line, json_integer(mark)))) {
            return false;
        }
        if (is_unmarked(line)) {
            list_append(arena, &unmarked, line);
        }
    }
    return !unmarked.count || match_unmarked(&matching, lines, unmarked) ||
           !paths_lie_within(review->write->step->fields.hidden, list->name);
}

static const char *restore(Review *review, List fields, Json *sent, const Json *stored,
                           bool keeps_absent) {
    Arena *arena = review->sheet->arena;
    LIST_EACH (const FormField, field,
               sheet_spend(review->sheet, fields.count) ? fields : (List){0}) {
        const Json *value = member_at(sent, field->path);
        const Json *kept = member_at(stored, field->path);
        if (kept && (is_hidden(review, field) || (keeps_absent && !value))) {
            member_set(arena, sent, field->path, json_copy(arena, kept));
        }
        if (field->kind != HOLDS_LINES || !cJSON_IsArray(value) || is_hidden(review, field)) {
            continue;
        }
        if (!match(review, field, value, kept)) {
            return field->name;
        }
        JSON_EACH (line, value) {
            bool is_marked = json_get(line, STORED_LINE_MARK);
            if (is_marked) {
                json_remove(line, STORED_LINE_MARK);
            }
            const char *doubtful = restore(review, field->item_fields, line,
                                           g_hash_table_lookup(review->origins, line), is_marked);
            if (doubtful) {
                return doubtful;
            }
        }
    }
    return NULL;
}

const char *lines_restore(Review *review, List fields, Json *sent, const Json *stored) {
    review->origins = review->origins ? review->origins : arena_pointer_map(review->sheet->arena);
    return restore(review, fields, sent, stored, false);
}

void lines_unmark(List fields, const Json *holder) {
    LIST_EACH (const FormField, field, fields) {
        JSON_EACH (line, field->kind == HOLDS_LINES ? member_at(holder, field->path) : NULL) {
            if (cJSON_IsObject(line)) {
                json_remove(line, STORED_LINE_MARK);
                json_remove(line, NEW_LINE_MARK);
                lines_unmark(field->item_fields, line);
            }
        }
    }
}
