#include "backend/features/records/records.h"
#include "backend/http/route.h"

static bool export_records(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    Stream file = {0};
    const char *name = input ? records_export(request->work, input, &file, error) : NULL;
    return name && reply_download(request, name, XLSX_CONTENT_TYPE, file, error);
}

static const Route ROUTES[] = {
    {"GET", "/records", MAY_READ_RECORDS, .call = records_list_processes,
     .summary = "The processes whose records I may read", .query = "{owned?: boolean}",
     .reply = "page({key, name})"},
    {"GET", "/processes/{key}/records", MAY_READ_RECORDS, .call = records_list,
     .summary = "A process's requests with their data, filtered and sorted",
     .query = "{" RECORDS_QUERY_MEMBERS ", " RECORDS_ORDER_MEMBERS "}", .reply = "page(RecordRow)"},
    {"GET", "/processes/{key}/records.xlsx", MAY_READ_RECORDS, export_records,
     .summary = "The same as a workbook, with line items and approvals",
     .query = "{" RECORDS_QUERY_MEMBERS ", " RECORDS_ORDER_MEMBERS "}",
     .reply = "file(" XLSX_CONTENT_TYPE ")", .flags = ROUTE_LONG},
    {"GET", "/processes/{key}/records/columns", MAY_READ_RECORDS, .call = records_describe,
     .summary = "The fields that I may see there",
     .reply = "{key, name, isIndexing: boolean, columns: [RecordColumn]}"},
    {"GET", "/processes/{key}/records/totals", MAY_READ_RECORDS, .call = records_total,
     .summary = "Their count and sums, as a whole and by groups",
     .query = "{" RECORDS_QUERY_MEMBERS ", by?: 'field'|'department'|'month'|'status', field?}",
     .reply = "RecordTotals", .flags = ROUTE_LONG},
    {"GET", "/processes/{key}/views", MAY_READ_RECORDS, .call = saved_views_list,
     .summary = "My saved views of them", .reply = "page({name, query: map(string)})"},
    {"PUT", "/processes/{key}/views/{name}", MAY_READ_RECORDS, .act = saved_view_save,
     .summary = "Save a view", .body = "{query: map(string(8192))}"},
    {"DELETE", "/processes/{key}/views/{name}", MAY_READ_RECORDS, .act = saved_view_delete,
     .summary = "Delete a saved view"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"RecordRow",
     "{id, status: Status, isRecalled: boolean, name?, businessKey?, initiator?, department?,"
     " version: integer, startedAt: time, endedAt?: time, variables: object,"
     " labels: map(map(string))}"},
    {"RecordColumn",
     "{name, label, isComparable: boolean, field: object, kind:"
     " 'text'|'number'|'boolean'|'date'|'time'|'dateTime'|'choice'|'lines'|'other'}"},
    {"RecordTotals", "{count: integer, sums: map(number), hasMoreGroups: boolean,"
                     " groups: [{value?: any, count: integer, sums: map(number)}]}"},
    {0},
};

const RouteTable record_routes = {
    .prefix = API_PREFIX, .tag = "Records", .routes = ROUTES, .shapes = SHAPES};
