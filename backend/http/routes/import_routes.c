#include "backend/http/route.h"
#include "backend/people/import/import.h"

static const ErrorType IMPORT_INVALID = {
    "import_invalid",
    ERROR_REFUSED,
    {"Nothing was imported. Row {row}: {cause}", "未导入任何内容。第 {row} 行：{cause}"},
    {"Correct each row in `errors`, and send the file again.", "请更正所有出错的行后重新导入。"}};

static bool run_import(Request *request, const ImportKind *kind, Error *error) {
    Import import = {request->work, request->arena, .language = request->language};
    const char *encoding = request_query(request, "encoding");
    if (!fields_only(request->query, PARAMS("dryRun", "encoding", "createDepartments"), error) ||
        !request_query_bool(request, "dryRun", &import.is_dry_run, error) ||
        !request_query_bool(request, "createDepartments", &import.creates_departments, error) ||
        !sheet_read(request->arena, request->body, encoding ? encoding : "UTF-8", &kind->layout,
                    &import.sheet, error) ||
        !import_load(&import, error)) {
        return false;
    }
    kind->apply(&import);
    const Json *report = import_finish(&import, error);
    if (!report || import.is_dry_run || !import.problem_count) {
        return report && reply_json(request, 200, report);
    }
    const Json *first = list_first(import.problems);
    error_raise(error, &IMPORT_INVALID,
                PARAMS("row", json_number_text(json_get(first, "row")), "cause",
                       json_get_string(first, "message")));
    reply_error_with(request, error, report);
    return false;
}

static bool import_people(Request *request, Error *error) {
    return run_import(request, &PEOPLE_IMPORT, error);
}

static bool import_departments(Request *request, Error *error) {
    return run_import(request, &DEPARTMENT_IMPORT, error);
}

#define TAKES_SHEET                                                                                \
    .body = "file(text/csv)", .reply = "ImportReport", .body_bytes_max = SHEET_BYTES_MAX

static const Route ROUTES[] = {
    {"POST", "/users/import", MAY_MANAGE_PEOPLE, import_people, TAKES_SHEET,
     .summary = "Add and change people from a CSV file, all or nothing",
     .query = "{dryRun?: boolean, encoding?, createDepartments?: boolean}"},
    {"POST", "/departments/import", MAY_MANAGE_PEOPLE, import_departments, TAKES_SHEET,
     .summary = "Add and change departments from a CSV file, all or nothing",
     .query = "{dryRun?: boolean, encoding?}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"ImportReport",
     "{valid: boolean, dryRun: boolean, created: integer, changed: integer,"
     " unchanged: integer, changes: [{row: integer, action, id, name, details: object}],"
     " ignoredColumns: [string], errorCount: integer,"
     " errors: [{row: integer, column?, code, message, hint?, params: object}]}"},
    {0},
};

const RouteTable import_routes = {
    .prefix = API_PREFIX, .tag = "People", .routes = ROUTES, .shapes = SHAPES};
