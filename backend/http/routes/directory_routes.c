#include "backend/http/sheet_route.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/posts.h"
#include "backend/people/directory/users.h"
#include "backend/people/roster/roster.h"

static const char *id_of(const Json *input) {
    return json_get_string(input, "id");
}

static Json *get_user(Work *work, const Json *input, Error *error) {
    return user_fetch(work, id_of(input), error);
}

static Json *put_user(Work *work, const Json *input, Error *error) {
    return user_save(work, id_of(input), input, error) ? get_user(work, input, error) : NULL;
}

static Json *get_group(Work *work, const Json *input, Error *error) {
    return group_fetch(work, id_of(input), error);
}

static Json *put_group(Work *work, const Json *input, Error *error) {
    return group_save(work, id_of(input), input, error) ? get_group(work, input, error) : NULL;
}

/* Unlike a PUT, it does not bring back a group that has been deleted. */
static Json *patch_group(Work *work, const Json *input, Error *error) {
    bool exists = organisation_lock_lightly(work, error) && get_group(work, input, error);
    return exists ? put_group(work, input, error) : NULL;
}

static bool delete_group(Work *work, const Json *input, Error *error) {
    return group_delete(work, id_of(input), error);
}

/* Unlike a PUT, it does not bring back a department that has been deleted. */
static Json *patch_department(Work *work, const Json *input, Error *error) {
    bool exists = organisation_lock_lightly(work, error) && department_fetch(work, input, error);
    return exists ? department_save(work, input, error) : NULL;
}

/* Members of the type `any` are ignored, so that what was fetched can be sent back. */
#define IDS_CHANGE "[string]|{add?: [string], remove?: [string]}"
#define GROUP_BODY "{name?, members?: " IDS_CHANGE ", id?: any, memberCount?: any}"
#define DEPARTMENT_BODY                                                                            \
    "{name?, parent?, head?, posts?: map(" IDS_CHANGE                                              \
    "), id?: any, headName?: any, memberCount?: any}"

static const Route ROUTES[] = {
    {"GET", "/users", MAY_MANAGE_PEOPLE, .listing = &USER_LIST, .summary = "List users",
     .query = "{q?, ids?, group?, department?, hasLeft?: boolean, serviceAccount?: boolean,"
              " hasSubstitute?: boolean}",
     .reply = "page(User)"},
    {"GET", "/users/{id}", MAY_MANAGE_PEOPLE, .call = get_user, .summary = "Fetch a user",
     .reply = "User"},
    {"PUT", "/users/{id}", MAY_MANAGE_PEOPLE, .call = put_user,
     .summary = "Add a user, or change the fields that are given",
     .body = "{name?, password?, roles?: [Role]|{add?: [Role], remove?: [string]},"
             " groups?: " IDS_CHANGE ", manager?, email?, language?, department?,"
             " otherDepartments?: " IDS_CHANGE ", mobile?, title?, filesFor?: " IDS_CHANGE ","
             " hasLeft?: boolean, substitute?, awayFrom?: time, awayUntil?: time,"
             " serviceAccount?: boolean, id?: any, hasPassword?: any, createdAt?: any}",
     .reply = "User"},
    {"GET", "/people", ACCESS_SIGNED_IN, .call = people_list,
     .summary = "Look up colleagues' names",
     .query = "{q?, ids?, group?, department?, withLeavers?: boolean}", .reply = "page(Colleague)"},

    {"GET", "/groups", ACCESS_SIGNED_IN, .listing = &GROUP_LIST, .summary = "List groups",
     .query = "{q?}", .reply = "page(GroupSummary)"},
    {"GET", "/groups/{id}", MAY_MANAGE_PEOPLE, .call = get_group, .summary = "Fetch a group",
     .reply = "Group"},
    {"PUT", "/groups/{id}", MAY_MANAGE_PEOPLE, .call = put_group,
     .summary = "Add or change a group", .body = GROUP_BODY, .reply = "Group"},
    {"PATCH", "/groups/{id}", MAY_MANAGE_PEOPLE, .call = patch_group,
     .summary = "Change a group that exists", .body = GROUP_BODY, .reply = "Group"},
    {"DELETE", "/groups/{id}", MAY_MANAGE_PEOPLE, .act = delete_group, .summary = "Delete a group"},

    {"GET", "/departments", ACCESS_SIGNED_IN, .listing = &DEPARTMENT_LIST,
     .summary = "List departments", .query = "{q?}", .reply = "page(Department)"},
    {"GET", "/departments/{id}", ACCESS_SIGNED_IN, .call = department_fetch,
     .summary = "Fetch a department", .reply = "Department"},
    {"PUT", "/departments/{id}", MAY_MANAGE_PEOPLE, .call = department_save,
     .summary = "Add a department, or change the fields that are given", .body = DEPARTMENT_BODY,
     .reply = "Department"},
    {"PATCH", "/departments/{id}", MAY_MANAGE_PEOPLE, .call = patch_department,
     .summary = "Change a department that exists", .body = DEPARTMENT_BODY, .reply = "Department"},
    {"DELETE", "/departments/{id}", MAY_MANAGE_PEOPLE, .act = department_delete,
     .summary = "Delete an empty department"},
    {"GET", "/posts", ACCESS_SIGNED_IN, .listing = &POST_LIST,
     .summary = "List the posts that departments have", .query = "{q?}", .reply = "page(Post)"},

    {"POST", "/users/import", MAY_MANAGE_PEOPLE, TAKES_SHEET(people_import),
     .reply = "ImportReport",
     .summary = "Add and change people from a CSV or .xlsx file, all or nothing",
     .query = "{" IMPORT_QUERY ", createDepartments?: boolean}"},
    {"POST", "/departments/import", MAY_MANAGE_PEOPLE, TAKES_SHEET(departments_import),
     .reply = "ImportReport",
     .summary = "Add and change departments from a CSV or .xlsx file, all or nothing",
     .query = "{" IMPORT_QUERY "}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Role", "'designer'|'auditor'|'admin'|'service'"},
    {"User", "{" USER_SHAPE_MEMBERS "}"},
    {"Colleague", "{id, name, department?, departmentName?, title?, mobileEnding?,"
                  " distinction?, hasLeft: boolean}"},
    {"GroupSummary", "{id, name, memberCount: integer}"},
    {"Group", "{id, name, members: [string], memberCount: integer}"},
    {"Department", "{id, name, parent?, head?, headName?, posts?: map([string]),"
                   " memberCount: integer}"},
    {"Post", "{id, name}"},
    {"SheetReport", "{valid: boolean, dryRun: boolean, ignoredColumns: [string],"
                    " ignoredSheets: [string], errorCount: integer, errors: [RosterError]}"},
    {"ImportReport", "{...SheetReport, created: integer, changed: integer, unchanged: integer,"
                     " changes: [RosterChange]}"},
    {"RosterChange", "{row: integer, id, name, details: map({from: any, to: any}), action:"
                     " 'user.created'|'user.changed'|'department.created'|'department.changed'}"},
    {"RosterError", "{row: integer, column?, code, message, hint?, params: object}"},
    {0},
};

const RouteTable directory_routes = {
    .prefix = API_PREFIX, .tag = "People", .routes = ROUTES, .shapes = SHAPES};
