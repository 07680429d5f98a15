#include "backend/features/drafts/drafts.h"

#include <string.h>

#include "backend/features/drafts/draft_table.h"
#include "backend/features/models/models.h"
#include "backend/platform/shape/shape.h"
#include "backend/store/repository/repository.h"
#include "designer-api/replacement.h"
#include "validator/import/join.h"

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "d.id"},
    {"key", AS_TEXT, "d.process_key"},
    {"name", AS_TEXT, "d.name"},
    {"createdBy", AS_TEXT, "d.created_by"},
    {"savedBy", AS_TEXT, "d.saved_by"},
    {"savedByName", AS_TEXT, "COALESCE(u.name, d.saved_by)"},
    {"baseVersion", AS_INTEGER, "IF(d.process_key = d.base_key, d.base_version, NULL)"},
    {"revision", AS_INTEGER, "d.revision"},
    {"savedAt", AS_TIME, "d.saved_at_ms"},
    {0},
};

static const Filter FILTERS[] = {
    {"q", by_part, "(LOWER(d.process_key) LIKE LOWER(?) OR LOWER(d.name) LIKE LOWER(?))"},
    {0},
};

const Listing DRAFTS = {DRAFTS_WITH_SAVER, "d.tenant = @", MEMBERS, FILTERS, .key = "d.id"};

static Json *show(const Work *work, const Draft *draft) {
    return draft ? draft_to_json(work->arena, draft, work->language) : NULL;
}

static int revision_of(const Json *input) {
    return (int)json_get_integer(input, "revision");
}

Json *drafts_create(Work *work, const Json *input, Error *error) {
    DraftStore drafts = draft_table_open(work);
    ModelStore models = repository_open(work);
    bool has_key = json_get(input, "key");
    if (!shape_require(has_key ? "{key, version: any}" : "{xml}", input, error)) {
        return NULL;
    }
    return show(work, has_key ? draft_create_from_version(
                                    work->arena, &drafts, &models, json_get_string(input, "key"),
                                    (int)json_get_integer(input, "version"), error)
                              : draft_create(work->arena, &drafts, model_file_of(input), error));
}

static Json *import_files(Work *work, List files, Error *error) {
    DraftStore drafts = draft_table_open(work);
    ModelFile file;
    return import_join(work->arena, files, &file, error)
               ? show(work, draft_import(work->arena, &drafts, file, error))
               : NULL;
}

Json *drafts_import(Work *work, ModelFile file, Error *error) {
    return import_files(work, list_of_one(work->arena, &(NamedSource){.source = file}), error);
}

Json *drafts_import_several(Work *work, const Json *input, Error *error) {
    List files = {0};
    JSON_EACH (sent, json_get(input, "files")) {
        const char *text = json_get_string(sent, "text");
        NamedSource *file = ARENA_NEW(work->arena, NamedSource);
        *file = (NamedSource){json_get_string(sent, "name"), {text, strlen(text)}};
        list_append(work->arena, &files, file);
    }
    return import_files(work, files, error);
}

static const Draft *find(Work *work, const Json *input, Error *error) {
    DraftStore drafts = draft_table_open(work);
    return draft_find(work->arena, &drafts, json_get_string(input, "id"), error);
}

Json *drafts_fetch(Work *work, const Json *input, Error *error) {
    return show(work, find(work, input, error));
}

Json *drafts_save(Work *work, const Json *input, Error *error) {
    DraftStore drafts = draft_table_open(work);
    const Draft *draft = draft_save(work->arena, &drafts, json_get_string(input, "id"),
                                    revision_of(input), model_file_of(input), error);
    return draft ? draft_summary_to_json(work->arena, draft) : NULL;
}

bool drafts_delete(Work *work, const Json *input, Error *error) {
    DraftStore drafts = draft_table_open(work);
    return draft_delete(&drafts, json_get_string(input, "id"), revision_of(input), error);
}

Json *drafts_list_unseen(Work *work, const Json *input, Error *error) {
    ModelStore models = repository_open(work);
    List keys = strings_split(work->arena, json_get_string(input, "keys"), ",");
    const Draft *draft = find(work, input, error);
    Json *versions = draft ? draft_unseen_versions(work->arena, &models, draft, keys, error) : NULL;
    return versions ? page_of(work->arena, versions, NULL) : NULL;
}

bool drafts_publish(Work *work, const Json *input, Json **answer, Error *error) {
    const DraftPublication publication = {.id = json_get_string(input, "id"),
                                          .language = work->language,
                                          .revision = revision_of(input),
                                          .replaces = json_get(input, "replaces"),
                                          .replaces_version =
                                              (int)json_get_integer(input, "replacesVersion"),
                                          .comment = json_get_string(input, "comment")};
    DraftStore drafts = draft_table_open(work);
    ModelStore models = repository_open(work);
    return draft_publish(work->arena, &drafts, &models, &publication, answer, error);
}
