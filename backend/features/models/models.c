#include "backend/features/models/models.h"

#include <string.h>

#include "backend/access/permission.h"
#include "backend/platform/query/listing.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"
#include "designer-api/publish.h"
#include "designer-api/reject_targets.h"
#include "designer-api/versions.h"
#include "engine/api/view/progress_view.h"
#include "engine/definition/model/reader.h"
#include "validator/import/join.h"

ModelFile model_file_of(const Json *input) {
    const char *xml = json_get_string(input, "xml");
    return (ModelFile){xml, strlen(xml)};
}

static bool submit(const Work *work, const Json *input, ModelFile file, Submission *submission,
                   Error *error) {
    bool is_import = string_equals(json_get_string(input, "profile"), "import");
    *submission = (Submission){file, .language = work->language, .is_import = is_import,
                               .file_name = json_get_string(input, "fileName"),
                               .comment = json_get_string(input, "comment")};
    List files = list_of_one(work->arena, &(NamedSource){submission->file_name, file});
    return access_require(&work->caller, is_import ? MAY_IMPORT_MODELS : MAY_PUBLISH, error) &&
           (!is_import || import_join(work->arena, files, &submission->file, error));
}

Json *models_validate(Work *work, const Json *input, ModelFile file, Error *error) {
    ModelStore store = repository_open(work);
    Submission submission;
    return submit(work, input, file, &submission, error)
               ? designer_validate(work->arena, &store, &submission, error)
               : NULL;
}

bool models_publish(Work *work, const Json *input, ModelFile file, Json **answer, Error *error) {
    ModelStore store = repository_open(work);
    Submission submission;
    return submit(work, input, file, &submission, error) &&
           designer_publish(work->arena, &store, &submission, answer, error);
}

static const ModelVersion *find_version(Work *work, const Json *input, Error *error) {
    ModelStore store = repository_open(work);
    return store.find(store.context, json_get_string(input, "key"),
                      (int)json_get_integer(input, "version"), error);
}

static const Process *find_process(Work *work, const Json *input, Error *error) {
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    const ModelVersion *version = find_version(work, input, error);
    const Definition *found = version ? catalog.by_id(catalog.context, version->id, error) : NULL;
    return found ? found->process : NULL;
}

Json *models_list(Work *work, const Json *input, Error *error) {
    ModelStore store = repository_open(work);
    const VersionQuery query = {json_get_string(input, "key"), json_get_string(input, "q"),
                                json_get_string(input, "after"), page_limit(input)};
    bool is_valid =
        !query.key || (find_version(work, input, error) &&
                       (!query.after || id_parse(query.after) || page_refuse_cursor(error)));
    return is_valid ? designer_list_versions(work->arena, &store, query, error) : NULL;
}

Json *models_fetch(Work *work, const Json *input, Error *error) {
    const ModelVersion *version = find_version(work, input, error);
    return version ? model_version_to_json(work->arena, version) : NULL;
}

bool models_read_file(Work *work, const Json *input, ModelFile *file, Error *error) {
    ModelStore store = repository_open(work);
    const ModelVersion *version = find_version(work, input, error);
    return version &&
           store.file(store.context, version, json_get_bool(input, "translated"), file, error);
}

Json *models_list_activities(Work *work, const Json *input, Error *error) {
    const Process *process = find_process(work, input, error);
    return process ? page_of(work->arena, view_activities(work->arena, process), NULL) : NULL;
}

static Json *list_targets(const Work *work, const Json *input, List processes) {
    const TargetQuery query = {json_get_string(input, "task"), json_get_string(input, "after"),
                               page_limit(input), work->language};
    return designer_reject_targets(work->arena, processes, &query);
}

Json *models_list_targets(Work *work, const Json *input, Error *error) {
    const Process *process = find_process(work, input, error);
    return process ? list_targets(work, input, list_of_one(work->arena, process)) : NULL;
}

Json *models_list_targets_of_file(Work *work, const Json *input, ModelFile file, Error *error) {
    const Model *model = model_read(work->arena, file.bytes, file.length, error);
    return model ? list_targets(work, input, model->processes) : NULL;
}

static Json *set_suspended(Work *work, const Json *input, bool is_suspended, Error *error) {
    return repository_set_suspended(work, json_get_string(input, "key"), is_suspended, error)
               ? models_fetch(work, input, error)
               : NULL;
}

Json *models_suspend(Work *work, const Json *input, Error *error) {
    return set_suspended(work, input, true, error);
}

Json *models_resume(Work *work, const Json *input, Error *error) {
    return set_suspended(work, input, false, error);
}

Json *models_count_running(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_of(arena,
                      "SELECT d.process_key, d.version, r.requests FROM"
                      " (SELECT definition_id, COUNT(*) requests FROM hi_process"
                      " WHERE tenant = %s AND status IN (%s, %s, %s) AND number = %d"
                      " GROUP BY definition_id) r JOIN re_definition d ON d.id = r.definition_id"
                      " ORDER BY d.process_key, d.version DESC",
                      work->caller.tenant, status_name(STATUS_IN_REVIEW),
                      status_name(STATUS_RETURNED), status_name(STATUS_SUSPENDED), ROOT_EXECUTION);
    const Result *counts = work_read(work, sql, error);
    if (!counts) {
        return NULL;
    }
    Json *items = json_new_array(arena);
    LIST_EACH (const Row, row, counts->rows) {
        Json *item = params_to_json(arena, PARAMS("key", row_text(row, "process_key")));
        json_put_integer(arena, item, "version", row_integer(row, "version"));
        json_put_integer(arena, item, "requests", row_integer(row, "requests"));
        json_append(arena, items, item);
    }
    return page_of(arena, items, NULL);
}
