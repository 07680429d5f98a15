#include "backend/features/models/models.h"
#include "backend/features/models/process_access.h"
#include "backend/features/models/processes.h"
#include "backend/http/route.h"

static bool fetch_diagram(Request *request, Error *error) {
    Stream xml = {0};
    const Definition *definition =
        processes_read_diagram(request->work, request_path(request, "id"), &xml, error);
    return definition &&
           reply_download(request,
                          arena_printf(request->arena, "%s.bpmn", definition->process->key),
                          "application/xml", xml, error);
}

static const Route ROUTES[] = {
    {"GET", "/processes", ACCESS_SIGNED_IN, .call = processes_list,
     .summary = "The processes that I may start; for anyone with a role, `all` lists every one",
     .query = "{all?: boolean}", .reply = "page(Process)"},
    {"GET", "/processes/{key}/start", ACCESS_SIGNED_IN, .call = processes_fetch_start_form,
     .summary = "The form that starts a process, or that changes a completed request",
     .query = "{changes?: string(64)}", .reply = "StartForm"},
    {"POST", "/processes/{key}/predict", ACCESS_SIGNED_IN, .call = processes_predict,
     .summary = "Who would be asked, if I started it with this data",
     .body = "{variables?: object, approvers?: map([string(128)]), applicant?: string(128),"
             " department?: string(128), ...}",
     .reply = "PredictedRoute"},
    {"POST", "/processes/{key}/compute", ACCESS_SIGNED_IN, .call = processes_compute,
     .summary = "The start form's values, states and errors, if I sent this data",
     .query = "{changes?: string(64), applicant?: string(128), department?: string(128)}",
     .body = "{variables?: object, ...}", .reply = "ComputedForm"},
    {"GET", "/processes/{key}/access", MAY_MANAGE_ACCESS, .call = process_access_fetch,
     .summary = "A process's owners, readers and editors", .reply = "ProcessAccess"},
    {"PUT", "/processes/{key}/access", MAY_MANAGE_ACCESS, .call = process_access_save,
     .summary = "Name a process's owners, readers and editors",
     .body = "{owners?: Stewards, readers?: Stewards, editors?: Editors}",
     .reply = "ProcessAccess"},
    {"POST", "/forms/compute", MAY_DESIGN, .call = forms_compute,
     .summary = "The values, states and errors of a form that is not published",
     .body = "{form: object, variables?: object, applicant?: string(128)}",
     .reply = "ComputedForm"},
    {"GET", "/definitions/{id}/xml", ACCESS_SIGNED_IN, fetch_diagram,
     .summary = "The model of a process that I may start or take part in",
     .reply = "file(application/xml)"},
    {"GET", "/processes/running", MAY_OVERSEE, .call = models_count_running,
     .summary = "How many requests run on each version that has any",
     .reply = "{items: [RunningVersion], next?}"},
    {"GET", "/models/{key}/activities", MAY_READ_MODELS, .call = models_list_activities,
     .summary = "The nodes of a version, by default the latest", .query = "{version?: Ordinal}",
     .reply = "{items: [Activity], next?}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Process", "{id, key, version: integer, name?, description?, category?, icon?}"},
    {"StartForm", "{...Process, definitionId, step?: Step, choices: [ApproverChoice],"
                  " filings: [{applicant, department?, departmentName?}],"
                  " makesTitle: boolean, makesNumber: boolean}"},
    {"ComputedForm", "{values: object, states: map(FieldState),"
                     " errors: [{at?, field?, code, message}], problems: [{at?, member, message}],"
                     " draws?: [PlannedDraw]}"},
    {"FieldState", "{hidden?: boolean, required?: boolean, readonly?: boolean,"
                   " options?: [{value: any, label}], min?: any, max?: any, minLength?: any,"
                   " maxLength?: any, minItems?: any, maxItems?: any, capitals?, texts?: object}"},
    {"Editors", "{users?: [string(128)](1000), groups?: [string(128)](1000)}"},
    {"Stewards", "{...Editors, departments?: [string(128)](1000), ownDepartment?: boolean}"},
    {"ProcessAccess", "{owners: Stewards, readers: Stewards, editors: Editors}"},
    {"RunningVersion", "{key, version: integer, requests: integer}"},
    {"ApproverChoice", "{activityId, name?, multiple: boolean, people: [string]}"},
    {"PredictedRoute", "{items: [{activityId, name?, roundNo: integer, people: [string],"
                       " groups: [string], replacements: [{user?, by?, why}],"
                       " outcome: 'asked'|'carried'|'skipped', reason?,"
                       " changed: [string]}], complete: boolean, stoppedBy?}"},
    {0},
};

const RouteTable process_routes = {
    .prefix = API_PREFIX, .tag = "Processes", .routes = ROUTES, .shapes = SHAPES};
