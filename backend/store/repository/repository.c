#include "backend/store/repository/repository.h"
#include "engine/definition/form/sources.h"

#include <string.h>

#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/content.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/call_replacements.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/registry.h"
#include "backend/store/repository/starters.h"
#include "backend/store/repository/stored_model.h"

static const ErrorType VERSION_NOT_FOUND = {
    DEFINITION_NOT_FOUND_CODE,
    {"The process “{key}” has no version {version}.", "流程“{key}”没有第 {version} 版。"},
    {"Check the key and the version.", "请检查流程标识和版本号。"}};

static bool save_deployment(Work *work, const Publication *publication, int64_t id, int64_t now_ms,
                            Error *error) {
    const Bytes source = {publication->source.bytes, publication->source.length};
    const Bytes translated = {publication->translated.bytes, publication->translated.length};
    bool is_same = source.length == translated.length &&
                   memcmp(source.data, translated.data, source.length) == 0;
    int64_t source_id = content_save(work, source, error);
    int64_t translated_id =
        is_same || !source_id ? source_id : content_save(work, translated, error);
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO re_deployment (id, tenant, file_name, profile, comment, source,"
                      " translated, published_by, published_at_ms, has_diagram)"
                      " VALUES (%ld, %s, %s, %s, %s, %ld, %ld, %s, %ld, %d)",
                      id, work->caller.tenant, publication->file_name, publication->profile,
                      publication->comment, source_id, translated_id, work->caller.user, now_ms,
                      publication->model->has_diagram);
    return translated_id && work_write(work, sql, error);
}

static void add_latest_version(Sql *sql, const char *tenant, const char *key, int version) {
    sql_statement(
        sql, "UPDATE re_process SET latest_version = %d WHERE tenant = %s AND process_key = %s",
        version, tenant, key);
}

/* The process's row stays locked, so two who publish at once get different numbers. The number of a
 * withdrawn version is not given again. */
static bool save_version(Work *work, ModelVersion *version, const Process *process,
                         const char *sha256, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(
        work->arena,
        "INSERT INTO re_process (tenant, process_key, latest_version) VALUES (%s, %s, 1)"
        " ON DUPLICATE KEY UPDATE latest_version = latest_version + 1 RETURNING is_suspended",
        tenant, version->key);
    size_t highest = sql_statement(
        sql,
        "SELECT MAX(version) AS version FROM re_definition WHERE tenant = %s AND process_key = %s",
        tenant, version->key);
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    version->version = (int)row_integer(result_row(&results[highest]), "version") + 1;
    version->is_suspended = row_bool(result_row(results), "is_suspended");
    version->id = arena_printf(work->arena, "%s:%d:%s", version->key, version->version,
                               version->deployment_id);
    sql = sql_of(work->arena,
                 "INSERT INTO re_definition (id, tenant, process_key, version, deployment_id, name,"
                 " description, category, icon, is_sound, starters)"
                 " VALUES (%s, %s, %s, %d, %s, %s, %s, %s, %s, %d, %s)",
                 version->id, tenant, version->key, version->version, version->deployment_id,
                 version->name, version->description, version->category, version->icon,
                 version->is_sound, starters_note(work->arena, process));
    add_latest_version(sql, tenant, version->key, version->version);
    LIST_EACH (const char, list, record_offered_lists(work->arena, process->record)) {
        sql_statement(sql, "INSERT IGNORE INTO re_offered_list VALUES (%s, %s)", tenant, list);
    }
    Json *details =
        params_to_json(work->arena, PARAMS("definitionId", version->id, "profile", version->profile,
                                           "comment", version->comment, "sha256", sha256));
    json_put_integer(work->arena, details, "version", version->version);
    return work_write(work, sql, error) &&
           audit_log_add(work, "model.published", version->key, details, error);
}

static bool tell_services(Work *work, const Definition *definition, Error *error) {
    for (const ServerService *const *service = work->server->parts->services; *service; service++) {
        if ((*service)->published && !(*service)->published(work, definition, error)) {
            return false;
        }
    }
    return true;
}

static bool publish_under_any_key(void *context, Publication *publication, Error *error) {
    Work *work = context;
    int64_t deployment = id_new();
    int64_t now_ms = clock_now_ms();
    if (!save_deployment(work, publication, deployment, now_ms, error)) {
        return false;
    }
    g_autofree char *sha256 = g_compute_checksum_for_data(
        G_CHECKSUM_SHA256, (const guchar *)publication->translated.bytes,
        publication->translated.length);
    LIST_EACH (ModelVersion, version, publication->versions) {
        version->deployment_id = id_format(work->arena, deployment);
        version->file_name = publication->file_name;
        version->profile = publication->profile;
        version->comment = publication->comment;
        version->published_by = work->caller.user;
        version->published_at_ms = now_ms;
        const Process *process = model_find_process(publication->model, version->key);
        if (!save_version(work, version, process, sha256, error)) {
            return false;
        }
        const Definition definition = {.id = version->id,
                                       .version = version->version,
                                       .process = process,
                                       .is_sound = version->is_sound};
        if (!tell_services(work, &definition, error)) {
            return false;
        }
    }
    work_announce(work, SUBJECT_DEFINITIONS);
    return true;
}

static bool publish(void *context, Publication *publication, Error *error) {
    LIST_EACH (const ModelVersion, version, publication->versions) {
        if (!catalog_check_key(version->key, error)) {
            return false;
        }
    }
    return publish_under_any_key(context, publication, error);
}

static Sql *select_versions(const Work *work) {
    return sql_of(
        work->arena,
        "SELECT d.id, d.process_key, d.version, d.name, d.description, d.category, d.icon,"
        " d.deployment_id, f.file_name, f.profile, f.comment, f.published_by, f.published_at_ms,"
        " d.is_sound, p.is_suspended OR d.is_suspended AS is_suspended FROM re_process p"
        " STRAIGHT_JOIN re_definition d ON d.tenant = p.tenant AND d.process_key = p.process_key"
        " STRAIGHT_JOIN re_deployment f ON f.id = d.deployment_id"
        " WHERE p.tenant = %s AND NOT f.is_withdrawn",
        work->caller.tenant);
}

static ModelVersion *version_from_row(Arena *arena, const Row *row) {
    ModelVersion *version = ARENA_NEW(arena, ModelVersion);
    *version = (ModelVersion){.id = row_text(row, "id"),
                              .key = row_text(row, "process_key"),
                              .version = (int)row_integer(row, "version"),
                              .name = row_text(row, "name"),
                              .description = row_text(row, "description"),
                              .category = row_text(row, "category"),
                              .icon = row_text(row, "icon"),
                              .deployment_id = row_text(row, "deployment_id"),
                              .file_name = row_text(row, "file_name"),
                              .profile = row_text(row, "profile"),
                              .comment = row_text(row, "comment"),
                              .published_by = row_text(row, "published_by"),
                              .published_at_ms = row_integer(row, "published_at_ms"),
                              .is_sound = row_bool(row, "is_sound"),
                              .is_suspended = row_bool(row, "is_suspended")};
    return version;
}

static bool list(void *context, const VersionQuery *query, List *versions, Error *error) {
    Work *work = context;
    Sql *sql = select_versions(work);
    if (query->search) {
        sql_add(sql, " AND LOWER(CONCAT_WS('\\n', d.process_key, d.name)) LIKE LOWER(%s)",
                sql_containing(work->arena, query->search));
    }
    if (query->key) {
        sql_add(sql, " AND p.process_key = %s AND d.version < %ld ORDER BY d.version DESC",
                query->key, query->after ? id_parse(query->after) : INT64_MAX);
    } else {
        sql_add(sql, " AND p.process_key NOT IN (%s, %s)", VOIDING_KEY, CHINESE_VOIDING_KEY);
        sql_add(sql,
                " AND d.version = p.latest_version AND p.process_key > %s ORDER BY p.process_key",
                query->after ? query->after : "");
    }
    sql_add(sql, " LIMIT %d", query->limit);
    const Result *result = work_read(work, sql, error);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        list_append(work->arena, versions, version_from_row(work->arena, row));
    }
    return result;
}

static const ModelVersion *find(void *context, const char *key, int version, Error *error) {
    Work *work = context;
    Sql *sql = select_versions(work);
    sql_add(sql, " AND p.process_key = %s AND d.version = IF(%d, %d, p.latest_version)", key,
            version, version);
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (result && !row) {
        error_raise(error, version ? &VERSION_NOT_FOUND : &DEFINITION_NOT_FOUND,
                    PARAMS("key", key, "version", arena_printf(work->arena, "%d", version)));
    }
    return row ? version_from_row(work->arena, row) : NULL;
}

/* A published file is committed and never changes, so the work's own connection is not needed. */
static bool read_file(void *context, const ModelVersion *version, bool as_translated,
                      ModelFile *file, Error *error) {
    Work *work = context;
    const char *tenant = work->caller.tenant;
    Sql *sql =
        sql_of(work->arena, "SELECT " STORED_MODEL_COLUMNS " FROM re_deployment f WHERE f.id = %ld",
               id_parse(version->deployment_id));
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    Bytes bytes = {0};
    bool is_read =
        result &&
        (as_translated ? stored_model_load(work->server, work->arena, tenant, row, &bytes, error)
                       : content_load(work->server->cache_database, work->arena, tenant,
                                      row_integer(row, "source"), &bytes, error));
    *file = (ModelFile){bytes.data, bytes.length};
    return is_read;
}

static const Process *find_called(void *context, const char *key) {
    const Work *work = context;
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    const Definition *definition =
        catalog.latest(catalog.context, key, &(Error){.arena = work->arena});
    return definition ? definition->process : NULL;
}

ModelStore repository_open(Work *work) {
    return (ModelStore){publish,
                        list,
                        find,
                        read_file,
                        work,
                        {find_called, work},
                        registry_open(work),
                        call_replacements_load};
}

ModelStore repository_open_for_built_in(Work *work) {
    ModelStore store = repository_open(work);
    store.publish = publish_under_any_key;
    return store;
}

/* Resuming also undoes what a Flowable client did to the latest version alone. */
bool repository_set_suspended(Work *work, const char *key, bool is_suspended, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "UPDATE re_process p JOIN re_definition d ON d.tenant = p.tenant"
                      " AND d.process_key = p.process_key AND d.version = p.latest_version"
                      " SET p.is_suspended = %d, d.is_suspended = FALSE WHERE p.tenant = %s"
                      " AND p.process_key = %s AND (p.is_suspended <> %d OR d.is_suspended)",
                      is_suspended, work->caller.tenant, key, is_suspended);
    const Result *result = work_write(work, sql, error);
    if (!result || !result->affected) {
        return result && find(work, key, 0, error);
    }
    work_announce(work, SUBJECT_DEFINITIONS);
    return audit_log_add(work, is_suspended ? "model.suspended" : "model.resumed", key, NULL,
                         error);
}

/* With no version left, the process goes, and so do its start events. */
static bool fall_back(Work *work, const char *key, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = select_versions(work);
    sql_add(sql, " AND p.process_key = %s ORDER BY d.version DESC LIMIT 1", key);
    const Result *left = work_write(work, sql, error);
    if (!left) {
        return false;
    }
    sql = sql_new(work->arena);
    if (!result_row(left)) {
        sql_statement(sql, "DELETE FROM re_process WHERE tenant = %s AND process_key = %s", tenant,
                      key);
        const Process nothing = {.key = key};
        return work_write(work, sql, error) &&
               tell_services(work, &(Definition){.process = &nothing}, error);
    }
    const ModelVersion *version = version_from_row(work->arena, result_row(left));
    add_latest_version(sql, tenant, key, version->version);
    Catalog catalog = catalog_open(work->server, work->arena, tenant);
    const Definition *definition = catalog.by_id(catalog.context, version->id, error);
    return definition && work_write(work, sql, error) && tell_services(work, definition, error);
}

bool repository_withdraw(Work *work, int64_t deployment, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(work->arena,
                      "SELECT d.process_key, d.id, d.version = p.latest_version AS is_latest"
                      " FROM re_definition d"
                      " JOIN re_process p ON p.tenant = d.tenant AND p.process_key = d.process_key"
                      " WHERE d.tenant = %s AND d.deployment_id = %ld FOR UPDATE",
                      tenant, deployment);
    sql_statement(sql,
                  "UPDATE re_deployment SET is_withdrawn = TRUE WHERE tenant = %s AND id = %ld",
                  tenant, deployment);
    const Result *versions = work_write(work, sql, error);
    LIST_EACH (const Row, row, versions ? versions->rows : (List){0}) {
        const char *key = row_text(row, "process_key");
        const Json *details =
            params_to_json(work->arena, PARAMS("definitionId", row_text(row, "id")));
        if (!audit_log_add(work, "model.withdrawn", key, details, error) ||
            (row_bool(row, "is_latest") && !fall_back(work, key, error))) {
            return false;
        }
    }
    work_announce(work, SUBJECT_DEFINITIONS);
    return versions;
}
