#include "engine/definition/form/sources.h"

FactName choice_source(const Json *component, const Json *value) {
    const char *type = json_get_string(component, "type");
    const char *list = json_get_string(component, "list");
    FactName name = {FACT_ROW, list, json_string(value) ? fact_key(value) : NULL};
    if (string_is_empty(list)) {
        name.kind = FACT_REQUEST;
        name.source = json_get_string(component, "request");
    }
    bool is_sourced = !string_is_empty(name.source) && type &&
                      g_strv_contains(PARAMS("select", "radio", "checklist", "taglist"), type);
    return is_sourced ? name : (FactName){0};
}

const char *source_label(const Outside *outside, const Json *component, const Json *value) {
    FactName name = choice_source(component, value);
    const Json *fact = name.key ? outside->fact(outside->context, name) : NULL;
    if (fact && name.kind == FACT_REQUEST) {
        const char *applicant = json_get_string(outside->applicant(outside->context), "id");
        fact =
            applicant && string_equals(json_get_string(fact, "initiator"), applicant) ? fact : NULL;
    }
    return json_get_string(fact, "label");
}

const char *source_kept_label(const Json *facts, const Json *component, const Json *value) {
    FactName name = choice_source(component, value);
    JSON_EACH (note, name.key ? facts : NULL) {
        if (string_equals(json_get_string(note, "key"), name.key) &&
            string_equals(json_get_string(note, "source"), name.source) &&
            !json_get(json_get(note, "value"), "values") == (name.kind == FACT_REQUEST)) {
            return json_get_string(json_get(note, "value"), "label");
        }
    }
    return NULL;
}

Json *source_chosen_options(Arena *arena, const Outside *outside, const Json *component,
                            const Json *value) {
    Json *options = json_new_array(arena);
    bool is_several = cJSON_IsArray(value);
    for (const Json *item = is_several ? json_first(value) : value; item;
         item = is_several ? item->next : NULL) {
        const char *label = source_label(outside, component, item);
        if (label) {
            json_append(arena, options,
                        params_to_json(arena, PARAMS("value", json_string(item), "label", label)));
        }
    }
    return options;
}

List record_offered_lists(Arena *arena, const Record *record) {
    List ids = {0};
    LIST_EACH (const RecordField, field, record ? record->fields : (List){0}) {
        LIST_EACH (const FormField, definition, field->definitions) {
            FactName name = choice_source(definition->component, NULL);
            if (name.source && name.kind == FACT_ROW) {
                strings_add_once(arena, &ids, name.source);
            }
        }
    }
    return ids;
}
