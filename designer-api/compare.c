#include "designer-api/compare.h"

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

static Json *changed_settings(Arena *arena, const OutlineElement *before,
                              const OutlineElement *after) {
    Json *settings = json_new_array(arena);
    LIST_EACH (const char, name, after->setting_names) {
        if (!string_equals(setting_of(before, name), setting_of(after, name))) {
            append_setting(arena, settings, name, setting_of(before, name),
                           setting_of(after, name));
        }
    }
    LIST_EACH (const char, name, before->setting_names) {
        if (!setting_of(after, name)) {
            append_setting(arena, settings, name, setting_of(before, name), NULL);
        }
    }
    return settings;
}

static void append_change(Arena *arena, Json *changes, const OutlineElement *element,
                          const char *change, Json *settings) {
    Json *json =
        params_to_json(arena, PARAMS("elementId", element->id, "element", element->element, "name",
                                     setting_of(element, "name"), "change", change));
    json_put(arena, json, "settings", settings);
    json_append(arena, changes, json);
}

Json *designer_compare(Arena *arena, ModelFile before, ModelFile after, Error *error) {
    const xmlDoc *old_file = model_parse_xml(arena, before.bytes, before.length, error);
    const xmlDoc *new_file =
        old_file ? model_parse_xml(arena, after.bytes, after.length, error) : NULL;
    if (!new_file) {
        return NULL;
    }
    Outline old_outline = outline_of(arena, old_file);
    Outline new_outline = outline_of(arena, new_file);

    Json *answer = json_new_object(arena);
    Json *changes = json_put(arena, answer, "changes", json_new_array(arena));
    LIST_EACH (const OutlineElement, element, new_outline.elements) {
        const OutlineElement *earlier = g_hash_table_lookup(old_outline.by_id, element->id);
        if (!earlier) {
            append_change(arena, changes, element, "added", json_new_array(arena));
            continue;
        }
        Json *settings = changed_settings(arena, earlier, element);
        if (json_first(settings)) {
            append_change(arena, changes, element, "changed", settings);
        }
    }
    LIST_EACH (const OutlineElement, element, old_outline.elements) {
        if (!g_hash_table_contains(new_outline.by_id, element->id)) {
            append_change(arena, changes, element, "removed", json_new_array(arena));
        }
    }
    return answer;
}
