#include "designer-api/replacement.h"

#include "designer-api/versions.h"

static const ErrorType DRAFT_OUTDATED = {
    "draft_outdated",
    ERROR_CONFLICT,
    {"“{key}” already has version {version}, which this draft did not begin from.",
     "“{key}”已有第 {version} 版，而这份草稿并非基于该版本。"},
    {"Compare the two, and then publish over that version or give this process another key.",
     "请先比较两者，再决定覆盖发布，或为本流程换一个标识。"}};

/* The newest version of the key below `number`. `found` gets NULL if there is none. */
static bool find_below(const ModelStore *models, const char *key, int64_t number,
                       const ModelVersion **found, Error *error) {
    const VersionQuery query = {
        .key = key, .after = arena_printf(error->arena, "%" G_GINT64_FORMAT, number), .limit = 1};
    List versions = {0};
    bool is_read = models->list(models->context, &query, &versions, error);
    *found = list_first(versions);
    return is_read;
}

/* The same, but NULL also for one that came in the file from which the draft began. */
static bool find_unseen(const ModelStore *models, const Draft *draft, const char *key,
                        int64_t number, const ModelVersion **found, Error *error) {
    const ModelVersion *base = NULL;
    if (!find_below(models, key, number, found, error) ||
        (*found && draft->base_key &&
         !find_below(models, draft->base_key, (int64_t)draft->base_version + 1, &base, error))) {
        return false;
    }
    if (base && base->version == draft->base_version &&
        string_equals(base->deployment_id, (*found)->deployment_id)) {
        *found = NULL;
    }
    return true;
}

Json *draft_unseen_versions(Arena *arena, const ModelStore *models, const Draft *draft, List keys,
                            Error *error) {
    Json *versions = json_new_array(arena);
    LIST_EACH (const char, key, keys) {
        const ModelVersion *unseen = NULL;
        if (!find_unseen(models, draft, key, INT32_MAX, &unseen, error)) {
            return NULL;
        }
        if (unseen) {
            json_append(arena, versions, model_version_to_json(arena, unseen));
        }
    }
    return versions;
}

static bool is_agreed(const Draft *draft, const DraftPublication *publication,
                      const ModelVersion *replaced) {
    return replaced->version == json_get_integer(publication->replaces, replaced->key) ||
           (replaced->version == publication->replaces_version &&
            string_equals(replaced->key, draft->key));
}

bool draft_check_replacements(const ModelStore *models, const Draft *draft,
                              const DraftPublication *publication, const Json *definitions,
                              Error *error) {
    JSON_EACH (definition, definitions) {
        const ModelVersion *unseen = NULL;
        if (!find_unseen(models, draft, json_get_string(definition, "key"),
                         json_get_integer(definition, "version"), &unseen, error)) {
            return false;
        }
        if (unseen && !is_agreed(draft, publication, unseen)) {
            Json *params = params_to_json(error->arena, PARAMS("key", unseen->key));
            json_put_integer(error->arena, params, "version", unseen->version);
            return error_raise_with(error, &DRAFT_OUTDATED, params);
        }
    }
    return true;
}
