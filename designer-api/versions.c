#include "designer-api/versions.h"

Json *model_version_to_json(Arena *arena, const ModelVersion *version) {
    Json *json = params_to_json(arena, PARAMS("id", version->id, "key", version->key));
    json_put_integer(arena, json, "version", version->version);
    json_put_string(arena, json, "name", version->name);
    json_put_string(arena, json, "description", version->description);
    json_put_string(arena, json, "category", version->category);
    json_put_string(arena, json, "icon", version->icon);
    json_put_string(arena, json, "deploymentId", version->deployment_id);
    json_put_string(arena, json, "fileName", version->file_name);
    json_put_string(arena, json, "profile", version->profile);
    json_put_string(arena, json, "comment", version->comment);
    json_put_string(arena, json, "publishedBy", version->published_by);
    json_put_time(arena, json, "publishedAt", version->published_at_ms);
    json_put_bool(arena, json, "sound", version->is_sound);
    json_put_bool(arena, json, "suspended", version->is_suspended);
    return json;
}

Json *designer_list_versions(Arena *arena, const ModelStore *store, VersionQuery query,
                             Error *error) {
    size_t limit = query.limit++; /* one more tells whether another page follows */
    List versions = {0};
    if (!store->list(store->context, &query, &versions, error)) {
        return NULL;
    }
    Json *page = json_new_object(arena);
    Json *items = json_put(arena, page, "items", json_new_array(arena));
    const char *next = NULL;
    for (size_t i = 0; i < MIN(limit, versions.count); i++) {
        const ModelVersion *version = versions.items[i];
        json_append(arena, items, model_version_to_json(arena, version));
        next = query.key ? arena_printf(arena, "%d", version->version) : version->key;
    }
    json_put_string(arena, page, "next", versions.count > limit ? next : NULL);
    return page;
}
