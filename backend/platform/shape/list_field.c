#include "backend/platform/shape/list_field.h"

bool field_list_change(const Json *object, const char *name, size_t length_max, List *value,
                       Error *error) {
    const Json *change = json_get(object, name);
    if (!cJSON_IsObject(change)) {
        *value = change ? (List){0} : *value;
        return field_texts(object, name, OPTIONAL, length_max, value, error);
    }
    List added = {0};
    List removed = {0};
    if (!fields_only(change, PARAMS("add", "remove"), error) ||
        !field_texts(change, "add", OPTIONAL, length_max, &added, error) ||
        !field_texts(change, "remove", OPTIONAL, length_max, &removed, error)) {
        return false;
    }
    List all = list_copy(error->arena, *value);
    list_append_all(error->arena, &all, added);
    *value = strings_without(error->arena, all, removed);
    return true;
}
