#include "designer-api/field_text.h"

#include <string.h>

static int compare_names(const void *left, const void *right) {
    return strcmp((*(const Json *const *)left)->string, (*(const Json *const *)right)->string);
}

/* With its members in order and its empty ones left out, as form-js saves those as it likes. */
static Json *normalised(Arena *arena, const Json *value, const char *const *left_out) {
    Json *copy = cJSON_IsArray(value) ? json_new_array(arena) : json_new_object(arena);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    JSON_EACH (member, value) {
        g_ptr_array_add(members, (void *)member);
    }
    if (cJSON_IsObject(value)) {
        g_ptr_array_sort(members, compare_names);
    }
    for (size_t i = 0; i < members->len; i++) {
        const Json *member = members->pdata[i];
        bool has_parts = cJSON_IsArray(member) || cJSON_IsObject(member);
        Json *part = has_parts ? normalised(arena, member, NULL) : json_copy(arena, member);
        bool is_empty = (has_parts && !json_first(part)) || string_equals(json_string(part), "");
        if (cJSON_IsArray(value)) {
            json_append(arena, copy, part);
        } else if (!is_empty && !(left_out && g_strv_contains(left_out, member->string))) {
            json_put(arena, copy, member->string, part);
        }
    }
    return copy;
}

const char *form_field_text(Arena *arena, const Json *component) {
    return json_print(
        arena, normalised(arena, component, PARAMS("components", "id", "layout", "key", "path")));
}
