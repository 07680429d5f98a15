#include "backend/flowable/rest/history.h"

#include "backend/features/archive/erase.h"
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/operation.h"
#include "backend/platform/server/audit_log.h"

static bool find_finished(Work *work, const RestListing *listing, const char *id, RecordId *record,
                          Error *error) {
    const Text cause = {"{id} is still running, so its history cannot be deleted.",
                        "{id} 仍在运行，不能删除其历史。"};
    const Json *item = rest_listing_find(work, listing, id, error);
    return item && record_id_parse(work->arena, id, record) &&
           (json_get_string(item, "endTime") || flowable_conflict(cause, id, error));
}

bool history_delete_instance(Work *work, const Json *input, Error *error) {
    const Text cause = {"{id} is a called instance, whose history goes with its root's.",
                        "{id} 是被调用的实例，其历史只能随根实例一起删除。"};
    const char *id = json_get_string(input, "id");
    RecordId instance = {0};
    return find_finished(work, &HISTORIC_INSTANCE_LIST, id, &instance, error) &&
           (instance.number == ROOT_EXECUTION || flowable_conflict(cause, id, error)) &&
           request_hide(work, instance.instance_id, error);
}

bool history_delete_task(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    RecordId task = {0};
    return find_finished(work, &HISTORIC_TASKS, id, &task, error) &&
           work_write(work,
                      sql_of(work->arena, "INSERT IGNORE INTO hi_hidden_task VALUES (%ld, %d)",
                             task.instance_id, task.number),
                      error) &&
           audit_log_add(work, "task.hidden", id, NULL, error);
}
