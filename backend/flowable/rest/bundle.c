#include "backend/flowable/rest/bundle.h"

#include "backend/flowable/rest/operation.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/ended.h"
#include "backend/store/repository/repository.h"
#include "backend/store/stored_instance.h"
#include "designer-api/publish.h"
#include "validator/import/decision_tasks.h"
#include "validator/import/form_files.h"

static List sources_among(Arena *arena, List files, bool (*is_wanted)(const char *name)) {
    List sources = {0};
    LIST_EACH (const UploadedFile, file, files) {
        if (is_wanted(file->name)) {
            Source *source = ARENA_NEW(arena, Source);
            *source = (Source){file->bytes.data, file->bytes.length};
            list_append(arena, &sources, source);
        }
    }
    return sources;
}

Bytes bundle_whole_model(Arena *arena, Bytes model, List files) {
    Source whole = import_add_decisions(arena, (Source){model.data, model.length},
                                        sources_among(arena, files, file_name_is_of_decisions));
    whole = import_add_forms(arena, whole, sources_among(arena, files, file_name_is_of_form));
    return (Bytes){whole.bytes, whole.length};
}

static bool publish_model(Work *work, const Bundle *bundle, const UploadedFile *file,
                          Error *error) {
    ModelStore store = repository_open(work);
    Bytes bytes = bundle_whole_model(work->arena, file->bytes, bundle->files);
    const Submission submission = {.file = {bytes.data, bytes.length},
                                   .is_import = true,
                                   .is_in_use = bundle->is_in_use,
                                   .language = bundle->language,
                                   .file_name = file->name};
    Json *answer = NULL;
    if (!designer_publish(work->arena, &store, &submission, &answer, error)) {
        error_add_context(error, (Text){"{file}: ", "{file}："}, PARAMS("file", file->name));
        return false;
    }
    const char *definition_id = json_get_string(json_first(json_get(answer, "definitions")), "id");
    Sql *sql =
        sql_of(work->arena,
               "INSERT INTO re_bundle_file SELECT %ld, %s, f.source, f.id FROM re_definition d"
               " JOIN re_deployment f ON f.id = d.deployment_id WHERE d.id = %s",
               bundle->id, file->name, definition_id);
    return work_write(work, sql, error);
}

static bool keep_file(Work *work, const Bundle *bundle, const UploadedFile *file, Error *error) {
    int64_t content = content_save(work, file->bytes, error);
    Sql *sql = sql_of(work->arena, "INSERT INTO re_bundle_file VALUES (%ld, %s, %ld, NULL)",
                      bundle->id, file->name, content);
    return content && work_write(work, sql, error);
}

static bool check_names(Arena *arena, List files, Error *error) {
    GHashTable *names = arena_string_map(arena);
    LIST_EACH (const UploadedFile, file, files) {
        if (g_utf8_strlen(file->name, -1) > FLOWABLE_TEXT_MAX ||
            !g_hash_table_add(names, (char *)file->name)) {
            return field_refuse("file",
                                (Text){"named once, in at most 255 characters",
                                       "不重名且名称不超过 255 个字符的文件"},
                                error);
        }
    }
    return true;
}

bool bundle_deploy(Work *work, Bundle *bundle, Error *error) {
    bundle->id = id_new();
    if (!check_names(work->arena, bundle->files, error)) {
        return false;
    }
    LIST_EACH (const UploadedFile, file, bundle->files) {
        if (!(file_name_is_of_model(file->name) ? publish_model : keep_file)(work, bundle, file,
                                                                             error)) {
            return false;
        }
    }
    Sql *sql = sql_of(work->arena, "INSERT INTO re_bundle VALUES (%ld, %s, %s, %s, %ld)",
                      bundle->id, work->caller.tenant, bundle->name, bundle->key, clock_now_ms());
    return work_write(work, sql, error) &&
           audit_log_add(work, "deployment.created", id_format(work->arena, bundle->id),
                         params_to_json(work->arena, PARAMS("name", bundle->name)), error);
}

static Sql *select_instances(Work *work, const char *definition_id, SqlText condition) {
    Sql *sql = sql_of(
        work->arena,
        "SELECT p.instance_id FROM re_definition d JOIN hi_process p USING (tenant, process_key)"
        " WHERE d.id = %s AND p.definition_id = d.id AND ",
        definition_id);
    sql_add_text(sql, condition);
    return sql;
}

static bool hide_one(Work *work, void *row, Error *error) {
    return request_hide(work, row_integer(row, "instance_id"), error);
}

static bool hide_ended(Work *work, const char *definition_id, Error *error) {
    const Sql *sql =
        select_instances(work, definition_id, SQL_TEXT("p.number = 1 AND p.ended_at_ms > 0"));
    const Result *ended = work_read(work, sql, error);
    bool is_well = ended;
    for (size_t i = 0; is_well && i < ended->rows.count; i++) {
        Arena *scratch = arena_new();
        is_well =
            work_run(work->server, scratch, &work->caller, hide_one, ended->rows.items[i], error);
        arena_free(scratch);
    }
    return is_well;
}

static bool check_none_running(Work *work, const char *definition_id, Error *error) {
    const Result *running = work_read(
        work, select_instances(work, definition_id, SQL_TEXT("p.ended_at_ms IS NULL LIMIT 1")),
        error);
    return running &&
           (!result_row(running) ||
            flowable_conflict((Text){"{id} has running instances.", "{id} 还有运行中的实例。"},
                              definition_id, error));
}

/* A called instance ends only with its root, which a cascade may not touch if it is another's. */
static bool check_not_called_from_outside(Work *work, List definition_ids, Error *error) {
    Sql *sql = sql_of(
        work->arena, "SELECT p.instance_id FROM re_definition d"
                     " JOIN hi_process p USING (tenant, process_key)"
                     " JOIN hi_process root ON root.instance_id = p.instance_id AND root.number = 1"
                     " WHERE p.definition_id = d.id AND p.ended_at_ms IS NULL AND d.id IN ");
    sql_add_strings(sql, definition_ids);
    sql_add(sql, " AND root.definition_id NOT IN ");
    sql_add_strings(sql, definition_ids);
    sql_add(sql, " LIMIT 1");
    const Result *callers = work_read(work, sql, error);
    if (!callers || !result_row(callers)) {
        return callers;
    }
    const Text cause = {
        "The instance {id} of another deployment is calling one of these processes. Delete it first.",
        "另一个部署的实例 {id} 正在调用其中的流程，请先删除该实例。"};
    return flowable_conflict(cause, row_text(result_row(callers), "instance_id"), error);
}

static bool cancel_running(Work *work, const char *definition_id, Error *error) {
    const Command cancel = {.kind = COMMAND_CANCEL, .comment = "deleted deployment"};
    return flowable_run_on_instances(work, definition_id, SQL_TEXT("TRUE"), &cancel, error);
}

static bool for_each(Work *work, List definition_ids,
                     bool (*act)(Work *work, const char *definition_id, Error *error),
                     Error *error) {
    LIST_EACH (const char, definition_id, definition_ids) {
        if (!act(work, definition_id, error)) {
            return false;
        }
    }
    return true;
}

/* One definition's instances may call another's, so each step covers all before the next begins. */
static bool remove_instances(Work *work, List definition_ids, Error *error) {
    return check_not_called_from_outside(work, definition_ids, error) &&
           for_each(work, definition_ids, cancel_running, error) &&
           for_each(work, definition_ids, check_none_running, error) &&
           for_each(work, definition_ids, hide_ended, error);
}

bool bundle_delete(Work *work, int64_t id, bool cascade, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(
        arena, "SELECT id, file_id FROM fl_definition WHERE tenant = %s AND deployment_id = %ld",
        tenant, id);
    const Result *definitions = work_read(work, sql, error);
    if (!definitions) {
        return false;
    }
    List definition_ids = result_column(arena, definitions, "id");
    if ((cascade && !remove_instances(work, definition_ids, error)) ||
        !for_each(work, definition_ids, check_none_running, error)) {
        return false;
    }
    List files = strings_without(arena, result_column(arena, definitions, "file_id"), (List){0});
    LIST_EACH (const char, file, files) {
        if (!repository_withdraw(work, id_parse(file), error)) {
            return false;
        }
    }
    sql = sql_of(arena,
                 "DELETE b, f, c FROM re_bundle b LEFT JOIN re_bundle_file f ON f.bundle_id = b.id"
                 " LEFT JOIN ge_content c ON c.id = f.content AND f.deployment_id IS NULL"
                 " WHERE b.tenant = %s AND b.id = %ld",
                 tenant, id);
    return work_write(work, sql, error) &&
           audit_log_add(work, "deployment.deleted", id_format(arena, id), NULL, error);
}
