/* Each of Flowable's lists is a table of fields, filters and sorts over one view of schema/views.
 * These handlers serve them all; a route's `subject` is its RestListing. */
#pragma once

#include "backend/flowable/rest/filter.h"
#include "backend/flowable/rest/narrowing.h"

typedef struct RestListing {
    Text what; /* "a task", for a 404 */
    const char *view;
    const char *condition;    /* see Filter; beside that of the tenant; may be NULL */
    const char *has_id;       /* the condition that finds by an id */
    const Member *members;    /* ends in {0} */
    const char *null_members; /* which only other Flowable engines fill; apart by spaces */
    const Filter *filters;
    const Filter *more_filters; /* may be NULL */
    const char *const *sorts;   /* see flowable_page_read */
    const char *unique_columns;
    /* No index gives its order, so a page reads all that matches, and may count it meanwhile. */
    bool is_read_whole;
    Narrowing narrowing;
    /* Both may be NULL. One may change or refuse the parameters, and the other add to the items. */
    bool (*prepare)(Work *work, Json *parameters, Error *error);
    bool (*finish)(Work *work, const Json *parameters, Json *items, Error *error);
} RestListing;

/* GET on the list, and POST on its twin under query/. */
bool rest_listing_serve_page(Request *request, Error *error);
/* GET on the list's {id}. */
bool rest_listing_serve_one(Request *request, Error *error);

/* For a route whose `subject` is a RestChange: acts, and answers with the item of the input's id.
 */
bool rest_listing_serve_change(Request *request, Error *error);
typedef struct RestChange {
    const RestListing *listing;
    bool (*act)(Work *work, const Json *input, Error *error);
} RestChange;

#define CHANGE_ROUTE(method, path, listing, act, ...)                                              \
    REST_ROUTE_ON((&(const RestChange){listing, act}), method, path, rest_listing_serve_change,    \
                  __VA_ARGS__)
#define LIST_ROUTES(path, listing)                                                                 \
    REST_ROUTE_ON(listing, "GET", path, rest_listing_serve_page),                                  \
        REST_ROUTE_ON(listing, "GET", path "/{id}", rest_listing_serve_one)
#define QUERY_ROUTE(path, listing)                                                                 \
    REST_ROUTE_ON(listing, "POST", "/query" path, rest_listing_serve_page)

/* An array of all that `has_id` finds, in the order of the unique columns. `parameters` are for
 * `finish`, and may be NULL. */
Json *rest_listing_select(Request *request, const RestListing *listing, const char *id,
                          const Json *parameters, Error *error);
/* These two are for rules, and not for replies: the item's links lack their base. Fails with 404.
 */
Json *rest_listing_find(Work *work, const RestListing *listing, const char *id, Error *error);
/* Fails with 409. */
bool rest_listing_check_absent(Work *work, const RestListing *listing, const char *id,
                               Error *error);
bool rest_listing_reply_one(Request *request, const RestListing *listing, const char *id,
                            int status, Error *error);

/* The members that name something, and link to it. */
#define LINKED(name, url_name, path, column)                                                       \
    {name, AS_TEXT, column}, {                                                                     \
        url_name, AS_LINK, "CONCAT('" path "/', " column ")"                                       \
    }
#define DEFINITION_MEMBERS                                                                         \
    LINKED("processDefinitionId", "processDefinitionUrl", "/repository/process-definitions",       \
           "definition_id")
#define INSTANCE_MEMBERS(path)                                                                     \
    LINKED("processInstanceId", "processInstanceUrl", path, "process_instance_id")
#define EXECUTION_MEMBERS                                                                          \
    LINKED("executionId", "executionUrl", "/runtime/executions", "execution_id")
#define DEPLOYMENTS_PATH "/repository/deployments"
#define RUNNING_INSTANCES "/runtime/process-instances"
#define HISTORIC_INSTANCES "/history/historic-process-instances"

/* NAME_lists.c. STARTED_INSTANCES are INSTANCES with those that have ended. */
extern const RestListing DEPLOYMENTS, RESOURCES_OF_DEPLOYMENT;
extern const RestListing EXECUTIONS, EXECUTIONS_OF_INSTANCE, SUBSCRIPTIONS;
extern const RestListing HISTORIC_ACTIVITIES, HISTORIC_VARIABLES, COMMENTS_OF_TASK,
    COMMENTS_OF_INSTANCE;
extern const RestListing INSTANCES, STARTED_INSTANCES, HISTORIC_INSTANCE_LIST;
extern const RestListing DUE_JOBS, TIMER_JOBS, DEAD_JOBS, SUSPENDED_JOBS, EXECUTABLE_JOBS;
extern const RestListing TASKS, HISTORIC_TASKS;

/* included_variables.c: `finish` for instances and for tasks. */
bool include_instance_variables(Work *work, const Json *parameters, Json *items, Error *error);
bool include_task_variables(Work *work, const Json *parameters, Json *items, Error *error);
