#include "designer-api/compare.h"

#include "designer-api/condition_rows.h"
#include "designer-api/outline.h"
#include "engine/definition/model/reader.h"

static const char *setting_of(const OutlineElement *element, const char *name) {
    return g_hash_table_lookup(element->settings, name);
}

static void append_setting(Arena *arena, Json *settings, const char *name, const char *before,
                           const char *after) {
    json_append(arena, settings,
                params_to_json(arena, PARAMS("name", name, "before", before, "after", after)));
}

typedef struct Sides {
    Arena *arena;
    Outline before;
    Outline after;
    GHashTable *earlier_ids; /* of the flows that were drawn again, by their new ids */
    GHashTable *redrawn;     /* those earlier ids */
} Sides;

static const char *earlier_id(const Sides *sides, const char *id) {
    const char *earlier = g_hash_table_lookup(sides->earlier_ids, id);
    return earlier ? earlier : id;
}

static const char *ends_of(Arena *arena, const OutlineElement *flow) {
    return arena_printf(arena, "%s %s", setting_of(flow, "sourceRef"),
                        setting_of(flow, "targetRef"));
}

static bool is_flow_missing_from(const Outline *outline, const OutlineElement *element) {
    return string_equals(element->element, "sequenceFlow") &&
           !g_hash_table_contains(outline->by_key, element->key);
}

/* A flow that was deleted and drawn again between the same ends is the same flow. */
static void match_redrawn_flows(Sides *sides) {
    GHashTable *gone = arena_string_map(sides->arena);
    LIST_EACH (const OutlineElement, flow, sides->before.elements) {
        if (is_flow_missing_from(&sides->after, flow)) {
            g_hash_table_insert(gone, (char *)ends_of(sides->arena, flow), (char *)flow->id);
        }
    }
    LIST_EACH (const OutlineElement, flow, sides->after.elements) {
        char *id = is_flow_missing_from(&sides->before, flow)
                       ? g_hash_table_lookup(gone, ends_of(sides->arena, flow))
                       : NULL;
        if (id && g_hash_table_add(sides->redrawn, id)) {
            g_hash_table_insert(sides->earlier_ids, (char *)flow->id, id);
        }
    }
}

/* What is added to an order, or taken from it, is reported where it stands. */
static bool keep_their_order(const Sides *sides, const char *before, const char *after) {
    Arena *arena = sides->arena;
    List earlier = strings_split(arena, before ? before : "", ",");
    List later = {0};
    LIST_EACH (const char, id, strings_split(arena, after ? after : "", ",")) {
        list_append(arena, &later, earlier_id(sides, id));
    }
    List kept_before = strings_without(arena, earlier, strings_without(arena, earlier, later));
    List kept_after = strings_without(arena, later, strings_without(arena, later, earlier));
    return string_equals(strings_join(arena, kept_before, ","),
                         strings_join(arena, kept_after, ","));
}

static bool are_one_set(Arena *arena, const char *before, const char *after) {
    List earlier = strings_split(arena, before, ", \t\n");
    List later = strings_split(arena, after, ", \t\n");
    return !strings_without(arena, earlier, later).count &&
           !strings_without(arena, later, earlier).count;
}

static bool are_one_condition(Arena *arena, const char *before, const char *after) {
    const Json *earlier = condition_rows_read(arena, json_new_string(arena, before));
    const Json *later = condition_rows_read(arena, json_new_string(arena, after));
    return earlier && later && json_equals(earlier, later);
}

static bool mean_the_same(const Sides *sides, const char *name, const char *before,
                          const char *after) {
    if (string_equals(before, after)) {
        return true;
    }
    if (g_strv_contains(PARAMS("fields", "routes"), name)) {
        return keep_their_order(sides, before, after);
    }
    if (!before || !after) {
        return false;
    }
    if (g_strv_contains(
            PARAMS("conditionExpression", "conditionalEventDefinition/condition", "when"), name)) {
        return are_one_condition(sides->arena, before, after);
    }
    if (string_equals(name, "default")) {
        return string_equals(before, earlier_id(sides, after));
    }
    const char *const *sets =
        PARAMS("bf:rejectTo", "bf:rejectTargets", "bf:writes", "bf:readonly", "bf:hidden",
               "bf:recheck", "bf:disable", "approvedBy", "covers", "different");
    return g_strv_contains(sets, name) && are_one_set(sides->arena, before, after);
}

static Json *changed_settings(const Sides *sides, const OutlineElement *before,
                              const OutlineElement *after) {
    Arena *arena = sides->arena;
    Json *settings = json_new_array(arena);
    List names = list_copy(arena, after->setting_names);
    LIST_EACH (const char, name, before->setting_names) {
        if (!setting_of(after, name)) {
            list_append(arena, &names, name);
        }
    }
    LIST_EACH (const char, name, names) {
        if (!mean_the_same(sides, name, setting_of(before, name), setting_of(after, name))) {
            append_setting(arena, settings, name, setting_of(before, name),
                           setting_of(after, name));
        }
    }
    return settings;
}

static Json *append_change(Arena *arena, Json *changes, const OutlineElement *element,
                           const char *change, Json *settings) {
    Json *json =
        params_to_json(arena, PARAMS("elementId", element->id, "element", element->element, "name",
                                     setting_of(element, "name"), "change", change));
    json_put(arena, json, "settings", settings);
    return json_append(arena, changes, json);
}

Json *designer_compare(Arena *arena, ModelFile before, ModelFile after, Error *error) {
    const xmlDoc *old_file = model_parse_xml(arena, before.bytes, before.length, error);
    const xmlDoc *new_file =
        old_file ? model_parse_xml(arena, after.bytes, after.length, error) : NULL;
    if (!new_file) {
        return NULL;
    }
    Sides sides = {arena, outline_of(arena, old_file), outline_of(arena, new_file),
                   arena_string_map(arena), arena_string_map(arena)};
    match_redrawn_flows(&sides);

    Json *answer = json_new_object(arena);
    Json *changes = json_put(arena, answer, "changes", json_new_array(arena));
    LIST_EACH (const OutlineElement, element, sides.after.elements) {
        const OutlineElement *earlier =
            g_hash_table_lookup(sides.before.by_key, earlier_id(&sides, element->key));
        if (!earlier) {
            append_change(arena, changes, element, "added", json_new_array(arena));
            continue;
        }
        Json *settings = changed_settings(&sides, earlier, element);
        if (json_first(settings)) {
            json_put_string(arena, append_change(arena, changes, element, "changed", settings),
                            "earlierId", earlier->id);
        }
    }
    LIST_EACH (const OutlineElement, element, sides.before.elements) {
        if (!g_hash_table_contains(sides.after.by_key, element->key) &&
            !g_hash_table_contains(sides.redrawn, element->key)) {
            append_change(arena, changes, element, "removed", json_new_array(arena));
        }
    }
    return answer;
}
