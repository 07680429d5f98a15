/* Definitions. Every version is published, oldest first, so that the latest stays the latest. */
#include <string.h>

#include "backend/flowable/adopt/adopter.h"
#include "backend/flowable/rest/bundle.h"
#include "backend/store/jobs.h"
#include "backend/store/repository/call_replacements.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/registry.h"
#include "backend/store/repository/repository.h"
#include "validator/import/decision_tasks.h"
#include "validator/import/form_files.h"
#include "validator/names.h"

static const Text A_VERSION = {"Model {key}, version {version}", "模型 {key} 第 {version} 版"};

static const ErrorType START_TIMERS_UNCLEAR = {
    "flowable_start_timers_unclear",
    ERROR_REFUSED,
    {"The process “{key}” has several timers for its start, and Flowable does not tell which is "
     "due when.",
     "流程“{key}”的启动涉及多个定时器，而 Flowable 不提供它们各自的到期时间。"},
    {"Publish it here with the timers that are still to fire, and run this again with --use-latest.",
     "请在本系统发布该流程（只保留尚未触发的定时器），再加上 --use-latest 重新运行。"}};

static const ErrorType IMPORT_FAILED = {
    "import_failed",
    ERROR_REFUSED,
    {"{cause}", "{cause}"},
    {"`backflow validate --profile import` lists all its findings.",
     "可用 `backflow validate --profile import` 查看全部问题。"}};

static const ErrorType MODEL_NOT_ADOPTED = {
    "model_not_adopted",
    ERROR_REFUSED,
    {"Its model, {id}, was not adopted.", "其模型 {id} 未被接管。"},
    {"Publish a mended version, and run this again with --use-latest.",
     "请发布修正后的版本，再加上 --use-latest 重新运行。"}};

typedef struct AdoptedVersion {
    const Json *source;
    const Json *deployment;
    int64_t deployed_at_ms;
    bool is_latest;
    const char *local_id;
    const Definition *unpublished; /* in a dry run */
} AdoptedVersion;

/* The versions that one file of a deployment holds. */
typedef struct SourceFile {
    Adopter *adopter;
    List versions;
    UploadedFile upload;
    const Validation *validation;
    List start_timers; /* Flowable's jobs */
} SourceFile;

static const char *key_of(const AdoptedVersion *version) {
    return json_get_string(version->source, "key");
}

#define NAMING(version)                                                                            \
    PARAMS("key", key_of(version), "version",                                                      \
           json_number_text(json_get((version)->source, "version")))

const Definition *adopted_definition(const Adopter *adopter, const char *source_id, Error *error) {
    const AdoptedVersion *version =
        source_id ? g_hash_table_lookup(adopter->versions, source_id) : NULL;
    Catalog catalog = catalog_open(adopter->server, error->arena, adopter->caller.tenant);
    if (version && version->unpublished) {
        return version->unpublished;
    }
    if (version && version->local_id) {
        return catalog.by_id(catalog.context, version->local_id, error);
    }
    if (version && adopter->may_use_latest) {
        return catalog.latest(catalog.context, key_of(version), error);
    }
    error_raise(error, &MODEL_NOT_ADOPTED, PARAMS("id", source_id));
    return NULL;
}

static const char *file_name_of(Arena *arena, const AdoptedVersion *version) {
    const char *link = json_get_string(version->source, "resource");
    const char *last = link ? strrchr(link, '/') : NULL;
    const char *name =
        last ? arena_own(arena, g_uri_unescape_string(last + 1, NULL), g_free) : NULL;
    bool is_usable = name && g_utf8_validate(name, -1, NULL) && file_name_is_of_model(name);
    return is_usable ? name : arena_printf(arena, "%s.bpmn20.xml", key_of(version));
}

static const Process *process_of(const SourceFile *file, const AdoptedVersion *version) {
    return model_find_process(file->validation->model, key_of(version));
}

static bool refuse_import(Text cause, Error *error) {
    Json *params = json_new_object(error->arena);
    json_put_text(error->arena, params, "cause", cause);
    return error_raise_with(error, &IMPORT_FAILED, params);
}

static bool refuse_for_finding(const Finding *finding, Error *error) {
    Json *params = json_new_object(error->arena);
    json_put_text(error->arena, params, "message", finding->message);
    json_put_text(error->arena, params, "hint", finding->hint);
    return refuse_import(
        text_fill(error->arena, (Text){"{message} {hint}", "{message}{hint}"}, params), error);
}

/* A dry run has stored none of the people and groups that would come over. */
static bool look_up(void *context, NameKind kind, List names, Error *error) {
    const Adopter *adopter = context;
    Work work = {.server = adopter->server, .arena = error->arena, .caller = adopter->caller};
    Registry stored = registry_open(&work);
    GHashTable *coming = kind == NAME_USER    ? adopter->people
                         : kind == NAME_GROUP ? adopter->groups
                                              : NULL;
    LIST_EACH (Name, name, coming ? names : (List){0}) {
        name->status = g_hash_table_contains(coming, name->id) ? NAME_KNOWN : NAME_UNKNOWN;
    }
    return stored.look_up(stored.context, kind, names, error);
}

/* Adds the DMN files and forms of its deployment, if it may have a step that needs them. */
static bool read_companions(Origin *origin, const AdoptedVersion *version, Bytes model, List *files,
                            Error *error) {
    Arena *arena = error->arena;
    if (!g_strstr_len(model.data, (gssize)model.length, "decisionTableReferenceKey") &&
        !g_strstr_len(model.data, (gssize)model.length, "formKey")) {
        return true;
    }
    const char *deployment = origin_path(arena, "/repository/deployments/{id}",
                                         json_get_string(version->source, "deploymentId"));
    const Json *resources =
        origin_get(origin, arena_printf(arena, "%s/resources", deployment), error);
    JSON_EACH (resource, resources) {
        UploadedFile *file = ARENA_NEW(arena, UploadedFile);
        file->name = json_get_string(resource, "id");
        if (!file->name ||
            !(file_name_is_of_decisions(file->name) || file_name_is_of_form(file->name))) {
            continue;
        }
        g_autofree char *name = g_uri_escape_string(file->name, NULL, false);
        if (!origin_bytes(origin, arena_printf(arena, "%s/resourcedata/%s", deployment, name),
                          &file->bytes, error)) {
            return false;
        }
        list_append(arena, files, file);
    }
    return resources;
}

static bool read_file(SourceFile *file, Arena *arena, Error *error) {
    Adopter *adopter = file->adopter;
    const AdoptedVersion *first = list_first(file->versions);
    const char *path = origin_path(arena, "/repository/process-definitions/{id}/resourcedata",
                                   json_get_string(first->source, "id"));
    Bytes bytes;
    List companions = {0};
    if (!origin_bytes(adopter->origin, path, &bytes, error) ||
        !read_companions(adopter->origin, first, bytes, &companions, error)) {
        return false;
    }
    bytes = bundle_whole_model(error->arena, bytes, companions);
    Source whole =
        import_add_forms(error->arena, (Source){bytes.data, bytes.length}, adopter->forms);
    bytes = (Bytes){arena_copy_bytes(arena, whole.bytes, whole.length), whole.length};
    file->upload = (UploadedFile){file_name_of(arena, first), bytes};
    Work work = {.server = adopter->server, .arena = error->arena, .caller = adopter->caller};
    const ValidationOptions options = {.profile = PROFILE_IMPORT,
                                       .is_for_publishing = true,
                                       .call_replacements = call_replacements_load(&work, error)};
    if (!options.call_replacements) {
        return false;
    }
    file->validation = validator_check(arena, (Source){bytes.data, bytes.length}, options);
    if (!file->validation->is_valid) {
        return refuse_for_finding(list_first(file->validation->findings), error);
    }
    LIST_EACH (const AdoptedVersion, version, file->versions) {
        const Process *process = process_of(file, version);
        if (!process || !process->is_executable) {
            return refuse_import((Text){"Its file does not hold it.", "其文件中没有该流程。"},
                                 error);
        }
    }
    /* Its requests are running, so an unknown name is reported and refuses nothing. */
    file->validation =
        validation_with_names(arena, file->validation, (Registry){look_up, adopter}, error);
    return file->validation;
}

static List timer_starts_of(Arena *arena, const Process *process) {
    List starts = {0};
    LIST_EACH (const Node, start, process->scope.start_events) {
        if (start->trigger.kind == TRIGGER_TIMER) {
            list_append(arena, &starts, start);
        }
    }
    return starts;
}

/* Flowable gives such a job no elementId. Flowable 6 also ignores the filter on the handler. */
static bool read_timers_of(SourceFile *file, const AdoptedVersion *version, Error *error) {
    Arena *arena = error->arena;
    List starts = timer_starts_of(arena, process_of(file, version));
    const char *path = origin_path(
        arena, "/management/timer-jobs?handlerType=timer-start-event&processDefinitionId={id}",
        json_get_string(version->source, "id"));
    List jobs = {0};
    if (starts.count && !origin_list(file->adopter->origin, path, &jobs, error)) {
        return false;
    }
    size_t unnamed_count = 0;
    LIST_EACH (Json, job, jobs) {
        if (json_get_string(job, "processInstanceId")) {
            continue;
        }
        if (!json_get_string(job, "elementId")) {
            unnamed_count++;
            const Node *start = list_first(starts);
            json_set(arena, job, "elementId", json_new_string(arena, start->id));
        }
        list_append(arena, &file->start_timers, job);
    }
    return !unnamed_count || (unnamed_count == 1 && starts.count == 1) ||
           error_raise(error, &START_TIMERS_UNCLEAR, PARAMS("key", key_of(version)));
}

static bool read_start_timers(SourceFile *file, Error *error) {
    LIST_EACH (const AdoptedVersion, version, file->versions) {
        if (!read_timers_of(file, version, error)) {
            return false;
        }
    }
    return true;
}

/* Publishing sets them afresh, so one whose date has passed would start a second request. */
static void keep_start_timers(Sql *sql, const SourceFile *file, const AdoptedVersion *version) {
    const char *tenant = file->adopter->caller.tenant;
    List starts = process_of(file, version)->scope.start_events;
    for (size_t position = 0; position < starts.count; position++) {
        int64_t due_at_ms = 0;
        LIST_EACH (const Json, job, file->start_timers) {
            if (string_equals(json_get_string(job, "elementId"),
                              ((Node *)starts.items[position])->id) &&
                json_equals(json_get(job, "processDefinitionId"),
                            json_get(version->source, "id"))) {
                due_at_ms = origin_time(job, "dueDate");
            }
        }
        start_timer_add_move(sql, tenant, key_of(version), (int)position, due_at_ms);
    }
}

static bool record_version(Work *work, const SourceFile *file, AdoptedVersion *version,
                           Error *error) {
    ModelStore store = repository_open(work);
    const ModelVersion *published = store.find(store.context, key_of(version), 0, error);
    if (!published) {
        return false;
    }
    version->local_id = arena_copy_string(file->adopter->arena, published->id);
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO ge_adoption (tenant, kind, source_id, source_time_ms, local_id)"
                      " VALUES (%s, 'definition', %s, %ld, %s)",
                      work->caller.tenant, json_get_string(version->source, "id"),
                      version->deployed_at_ms, version->local_id);
    sql_statement(sql, "UPDATE re_definition SET is_suspended = %d WHERE id = %s",
                  json_get_bool(version->source, "suspended"), version->local_id);
    keep_start_timers(sql, file, version);
    return work_write(work, sql, error);
}

static bool publish(Work *work, void *context, Error *error) {
    const SourceFile *file = context;
    const AdoptedVersion *first = list_first(file->versions);
    const char *name = json_get_string(first->deployment, "name");
    Bundle bundle = {.name = name ? name : key_of(first),
                     .files = list_of_one(work->arena, &file->upload),
                     .is_in_use = true,
                     .language = file->adopter->report.language};
    if (!bundle_deploy(work, &bundle, error)) {
        return false;
    }
    LIST_EACH (AdoptedVersion, version, file->versions) {
        if (!record_version(work, file, version, error)) {
            return false;
        }
    }
    return true;
}

static bool is_sound(const SourceFile *file, const Process *process) {
    LIST_EACH (const ProcessVerdict, verdict, file->validation->verdicts) {
        if (verdict->process == process) {
            return verdict->is_sound;
        }
    }
    return false;
}

static bool origin_has_process(const Adopter *adopter, const char *key) {
    GHashTableIter versions;
    g_hash_table_iter_init(&versions, adopter->versions);
    for (void *version = NULL; g_hash_table_iter_next(&versions, NULL, &version);) {
        if (string_equals(key_of(version), key)) {
            return true;
        }
    }
    return false;
}

/* The people whom a model names and the processes that it calls come over with it. */
static bool is_settled_by_adoption(const Adopter *adopter, const Process *process,
                                   const Finding *finding) {
    const Node *call = string_equals(finding->code, "call-target-unknown")
                           ? process_find_node(process, finding->element_id)
                           : NULL;
    return call ? origin_has_process(adopter, expression_source(call->call.process_key))
                : string_equals(finding->code, "import-people");
}

static void accept_version(const SourceFile *file, AdoptedVersion *version) {
    Adopter *adopter = file->adopter;
    const Process *process = process_of(file, version);
    adopter->report.counts[ADOPTED_MODELS].adopted++;
    if (adopter->is_dry_run) {
        Definition *definition = ARENA_NEW(adopter->arena, Definition);
        *definition = (Definition){json_get_string(version->source, "id"),
                                   (int)json_get_integer(version->source, "version"), process,
                                   is_sound(file, process)};
        version->unpublished = definition;
    }
    LIST_EACH (const Finding, finding,
               version->is_latest ? file->validation->findings : (List){0}) {
        if ((finding->name || finding->import_outcome == IMPORT_NEEDS_PERSON) &&
            (!finding->process || finding->process == process) &&
            !is_settled_by_adoption(adopter, process, finding)) {
            report_note(adopter, A_VERSION, NAMING(version), finding->message);
        }
    }
}

static bool adopt_file(Adopter *adopter, List versions, Error *fatal) {
    Arena *arena = arena_new();
    Error error = {.arena = arena};
    SourceFile file = {.adopter = adopter, .versions = versions};
    /* A dry run needs the model until its requests have been tried. */
    bool is_adopted = read_file(&file, adopter->is_dry_run ? adopter->arena : arena, &error) &&
                      read_start_timers(&file, &error) &&
                      (adopter->is_dry_run ||
                       work_run(adopter->server, arena, &adopter->caller, publish, &file, &error));
    bool can_go_on = true;
    LIST_EACH (AdoptedVersion, version, versions) {
        Error own = error;
        if (is_adopted) {
            accept_version(&file, version);
        } else {
            version->local_id = NULL;
            can_go_on = report_failure(adopter, ADOPTED_MODELS, A_VERSION, NAMING(version), &own);
        }
    }
    if (!can_go_on) {
        error_copy(fatal, &error);
    }
    arena_free(arena);
    return can_go_on;
}

static int compare_ages(const void *left, const void *right) {
    const AdoptedVersion *one = *(const AdoptedVersion *const *)left;
    const AdoptedVersion *other = *(const AdoptedVersion *const *)right;
    if (one->deployed_at_ms != other->deployed_at_ms) {
        return one->deployed_at_ms < other->deployed_at_ms ? -1 : 1;
    }
    return (int)(json_get_integer(one->source, "version") -
                 json_get_integer(other->source, "version"));
}

static bool read_versions(Adopter *adopter, List *versions, Error *error) {
    Arena *arena = adopter->arena;
    List definitions = {0};
    List deployments = {0};
    if (!origin_list(adopter->origin, "/repository/process-definitions?sort=id", &definitions,
                     error) ||
        !origin_list(adopter->origin, "/repository/deployments?sort=id", &deployments, error)) {
        return false;
    }
    GHashTable *by_id = arena_string_map(arena);
    LIST_EACH (Json, deployment, deployments) {
        g_hash_table_insert(by_id, (char *)json_get_string(deployment, "id"), deployment);
    }
    LIST_EACH (const Json, source, definitions) {
        const char *deployment_id = json_get_string(source, "deploymentId");
        AdoptedVersion *version = ARENA_NEW(arena, AdoptedVersion);
        version->source = source;
        version->deployment = deployment_id ? g_hash_table_lookup(by_id, deployment_id) : NULL;
        version->deployed_at_ms = origin_time(version->deployment, "deploymentTime");
        if (key_of(version) && string_equals(origin_tenant_of(source), adopter->origin_tenant)) {
            list_append(arena, versions, version);
            g_hash_table_insert(adopter->versions, (char *)json_get_string(source, "id"), version);
        }
    }
    list_sort(versions, compare_ages);
    GHashTable *keys = arena_string_map(arena);
    for (size_t i = versions->count; i-- > 0;) {
        AdoptedVersion *version = versions->items[i];
        version->is_latest = g_hash_table_add(keys, (char *)key_of(version));
    }
    return true;
}

static bool mark_those_here(Adopter *adopter, Error *error) {
    Sql *sql = sql_of(adopter->arena,
                      "SELECT source_id, source_time_ms, local_id FROM ge_adoption"
                      " WHERE tenant = %s AND kind = 'definition'",
                      adopter->caller.tenant);
    const Result *result = database_run(adopter->server->database, sql, error);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        AdoptedVersion *version =
            g_hash_table_lookup(adopter->versions, row_text(row, "source_id"));
        if (version && version->deployed_at_ms == row_integer(row, "source_time_ms")) {
            version->local_id = row_text(row, "local_id");
            adopter->report.counts[ADOPTED_MODELS].already_here++;
        }
    }
    return result;
}

/* A list of versions for each file that has some to adopt. */
static List group_by_file(Arena *arena, List versions) {
    GHashTable *by_link = arena_string_map(arena);
    List files = {0};
    LIST_EACH (const AdoptedVersion, version, versions) {
        const char *link = json_get_string(version->source, "resource");
        link = link ? link : json_get_string(version->source, "id");
        if (version->local_id) {
            continue;
        }
        if (!g_hash_table_contains(by_link, link)) {
            list_append(arena, &files, ARENA_NEW(arena, List));
            g_hash_table_insert(by_link, (char *)link, list_last(files));
        }
        list_append(arena, g_hash_table_lookup(by_link, link), version);
    }
    return files;
}

bool adopt_models(Adopter *adopter, Error *error) {
    List versions = {0};
    if (!read_versions(adopter, &versions, error) || !mark_those_here(adopter, error)) {
        return false;
    }
    int64_t done = adopter->report.counts[ADOPTED_MODELS].already_here;
    LIST_EACH (const List, file, group_by_file(adopter->arena, versions)) {
        if (!adopt_file(adopter, *file, error)) {
            return false;
        }
        done += (int64_t)file->count;
        report_progress(adopter, ADOPTED_MODELS, done, (int64_t)versions.count);
    }
    return true;
}
