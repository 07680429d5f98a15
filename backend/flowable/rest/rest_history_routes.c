/* history/…, and its twins under query/. What a client deletes is only hidden, since the audit
 * trail must stay. */
#include "backend/flowable/rest/listing.h"
#include "backend/store/ended.h"

static bool find_finished(Work *work, const RestListing *listing, const char *id, RecordId *record,
                          Error *error) {
    const Text cause = {"{id} is still running, so its history cannot be deleted.",
                        "{id} 仍在运行，不能删除其历史。"};
    const Json *item = rest_listing_find(work, listing, id, error);
    return item && record_id_parse(work->arena, id, record) &&
           (json_get_string(item, "endTime") || flowable_conflict(cause, id, error));
}

static bool delete_instance(Work *work, const Json *input, Error *error) {
    const Text cause = {"{id} is a called instance, whose history goes with its root's.",
                        "{id} 是被调用的实例，其历史只能随根实例一起删除。"};
    const char *id = json_get_string(input, "id");
    RecordId instance = {0};
    return find_finished(work, &HISTORIC_INSTANCE_LIST, id, &instance, error) &&
           (instance.number == ROOT_EXECUTION || flowable_conflict(cause, id, error)) &&
           request_hide(work, instance.instance_id, error);
}

static bool delete_task(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    RecordId task = {0};
    return find_finished(work, &HISTORIC_TASKS, id, &task, error) && task_hide(work, task, error);
}

static const Route ROUTES[] = {
    LIST_ROUTES(HISTORIC_INSTANCES, &HISTORIC_INSTANCE_LIST),
    QUERY_ROUTE("/historic-process-instances", &HISTORIC_INSTANCE_LIST),
    REST_ROUTE("DELETE", HISTORIC_INSTANCES "/{id}", .act = delete_instance),
    LIST_ROUTES("/history/historic-task-instances", &HISTORIC_TASKS),
    QUERY_ROUTE("/historic-task-instances", &HISTORIC_TASKS),
    REST_ROUTE("DELETE", "/history/historic-task-instances/{id}", .act = delete_task),
    REST_ROUTE_ON(&HISTORIC_ACTIVITIES, "GET", "/history/historic-activity-instances",
                  rest_listing_serve_page),
    QUERY_ROUTE("/historic-activity-instances", &HISTORIC_ACTIVITIES),
    REST_ROUTE_ON(&HISTORIC_VARIABLES, "GET", "/history/historic-variable-instances",
                  rest_listing_serve_page),
    QUERY_ROUTE("/historic-variable-instances", &HISTORIC_VARIABLES),
    {0},
};

const RouteTable rest_history_routes = {PROCESS_API_TABLE(ROUTES)};
