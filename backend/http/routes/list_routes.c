#include "backend/features/lists/lists.h"
#include "backend/http/sheet_route.h"
#include "backend/people/directory/organisation.h"

/* The body stays apart from the path, since a column may be called `id` or `key`. */
static bool put_row(Request *request, Error *error) {
    const Json *values = request_json(request, error);
    const Json *row = values ? list_row_save(request->work, request_path(request, "id"),
                                             request_path(request, "key"), values, error)
                             : NULL;
    return row && reply_json(request, 200, row);
}

static const Route ROUTES[] = {
    {"GET", "/lists", MAY_READ_LISTS, .listing = &LIST_OF_LISTS, .summary = "The company's lists",
     .query = "{q?}", .reply = "page(DataList)"},
    {"GET", "/lists/{id}", MAY_READ_LISTS, .call = data_list_fetch, .summary = "A list's columns",
     .reply = "DataList"},
    {"PUT", "/lists/{id}", MAY_MANAGE_LISTS, .call = data_list_save,
     .summary = "Add a list, or replace its name and columns",
     .body = "{name: " NAME_SHAPE ", columns: [ListColumn](0.." G_STRINGIFY(
         LIST_COLUMNS_MAX) "), id?: any, rowCount?: any}",
     .reply = "DataList"},
    {"DELETE", "/lists/{id}", MAY_MANAGE_LISTS, .act = data_list_delete,
     .summary = "Delete a list with its rows"},
    {"GET", "/lists/{id}/options", ACCESS_SIGNED_IN, .call = list_options_page,
     .summary = "Search the keys and labels of a list that a published form offers",
     .query = "{q?, key?}", .reply = "page(ListOption)"},
    {"GET", "/lists/{id}/rows", MAY_READ_LISTS, .call = list_rows_page,
     .summary = "A list's rows, by key", .query = "{q?}", .reply = "page(ListRow)"},
    {"GET", "/lists/{id}/rows/{key}", MAY_READ_LISTS, .call = list_row_fetch, .summary = "One row",
     .reply = "ListRow"},
    {"PUT", "/lists/{id}/rows/{key}", MAY_MANAGE_LISTS, put_row,
     .summary = "Add or replace a row, as {column: value}", .body = "object", .reply = "ListRow"},
    {"DELETE", "/lists/{id}/rows/{key}", MAY_MANAGE_LISTS, .act = list_row_delete,
     .summary = "Delete a row. Requests that have read it keep it"},
    {"POST", "/lists/{id}/import", MAY_MANAGE_LISTS, TAKES_SHEET(list_rows_import),
     .summary = "Add and change rows from a CSV or .xlsx file, all or nothing",
     .query = "{" IMPORT_QUERY ", " IMPORT_DATE_QUERY ", " IMPORT_NUMBER_QUERY "}",
     .reply = "ListImportReport"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"ListColumn",
     "{id: string(64), type: 'text'|'number'|'date'|'boolean'|'person', name?: string(64)}"},
    {"DataList", "{id, name, columns: [ListColumn], rowCount: integer}"},
    {"ListOption", "{key, label}"},
    {"ListRow", "{key, label, values: object}"},
    {"ListImportReport",
     "{...SheetReport, created: integer, changed: integer, unchanged: integer,"
     " changes: [{row: integer, key, isNew: boolean, values: map({from: any, to: any})}]}"},
    {0},
};

const RouteTable list_routes = {
    .prefix = API_PREFIX, .tag = "Lists", .routes = ROUTES, .shapes = SHAPES};
