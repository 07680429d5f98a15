/* Each of Flowable's lists is a table of fields, filters and sorts over one view of schema/views.
 * These handlers serve them all; a route's `subject` is its RestListing. */
#pragma once

#include "backend/flowable/rest/filter.h"

typedef struct RestListing {
    Text what; /* "a task", for a 404 */
    const char *view;
    const char *condition;    /* see Filter; it must keep to the tenant */
    const char *has_id;       /* the condition that finds one by its id */
    const Member *members;    /* ends in {0} */
    const char *null_members; /* which only other Flowable engines fill; apart by spaces */
    const Filter *filters;
    const Filter *more_filters; /* may be NULL */
    const char *const *sorts;   /* see flowable_page_read */
    const char *unique_columns;
    /* Both may be NULL. One may change or refuse the parameters, and the other add to the items. */
    bool (*prepare)(Request *request, Json *parameters, Error *error);
    bool (*finish)(Request *request, const Json *parameters, Json *items, Error *error);
} RestListing;

/* GET on the list, and POST on its twin under query/. */
bool rest_listing_serve_page(Request *request, Error *error);
/* GET on the list's {id}. */
bool rest_listing_serve_one(Request *request, Error *error);

#define LIST_ROUTES(path, listing)                                                                 \
    REST_ROUTE_ON(listing, "GET", path, rest_listing_serve_page),                                  \
        REST_ROUTE_ON(listing, "GET", path "/{id}", rest_listing_serve_one)
#define QUERY_ROUTE(path, listing)                                                                 \
    REST_ROUTE_ON(listing, "POST", "/query" path, rest_listing_serve_page)

/* An array of all that meet the condition, in the order of the unique columns. `parameters` are
 * for `finish`, and may be NULL. */
Json *rest_listing_select(Request *request, const RestListing *listing, const char *condition,
                          const char *value, const Json *parameters, Error *error);
/* Fails with 404. */
Json *rest_listing_find(Request *request, const RestListing *listing, const char *id, Error *error);
/* Fails with 409. */
bool rest_listing_check_absent(Request *request, const RestListing *listing, const char *id,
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
#define RUNNING_INSTANCES "/runtime/process-instances"
#define HISTORIC_INSTANCES "/history/historic-process-instances"

/* The lists that other routes answer with. */
extern const RestListing DEFINITIONS;
extern const RestListing INSTANCES;
extern const RestListing STARTED_INSTANCES; /* the same, with those that have ended */
extern const RestListing HISTORIC_INSTANCE_LIST;
extern const RestListing TASKS;
extern const RestListing USERS;
extern const RestListing HISTORIC_TASKS;

/* included_variables.c: `finish` for instances and for tasks. */
bool include_instance_variables(Request *request, const Json *parameters, Json *items,
                                Error *error);
bool include_task_variables(Request *request, const Json *parameters, Json *items, Error *error);
