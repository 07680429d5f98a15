/* history/…, and its twins under query/. */
#include "backend/flowable/rest/history.h"
#include "backend/flowable/rest/listing.h"

static const Route ROUTES[] = {
    LIST_ROUTES(HISTORIC_INSTANCES, &HISTORIC_INSTANCE_LIST),
    QUERY_ROUTE("/historic-process-instances", &HISTORIC_INSTANCE_LIST),
    REST_ROUTE("DELETE", HISTORIC_INSTANCES "/{id}", .act = history_delete_instance),
    LIST_ROUTES("/history/historic-task-instances", &HISTORIC_TASKS),
    QUERY_ROUTE("/historic-task-instances", &HISTORIC_TASKS),
    REST_ROUTE("DELETE", "/history/historic-task-instances/{id}", .act = history_delete_task),
    REST_ROUTE_ON(&HISTORIC_ACTIVITIES, "GET", "/history/historic-activity-instances",
                  rest_listing_serve_page),
    QUERY_ROUTE("/historic-activity-instances", &HISTORIC_ACTIVITIES),
    REST_ROUTE_ON(&HISTORIC_VARIABLES, "GET", "/history/historic-variable-instances",
                  rest_listing_serve_page),
    QUERY_ROUTE("/historic-variable-instances", &HISTORIC_VARIABLES),
    {0},
};

const RouteTable rest_history_routes = {PROCESS_API_TABLE(ROUTES)};
