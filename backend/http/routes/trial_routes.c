#include "backend/features/drafts/model_field.h"
#include "backend/http/route.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/support/clock.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/registry.h"
#include "designer-api/trial.h"

enum {
    TEXT_LENGTH_MAX = 4000
};

static const char *const ACTIONS[] = {"start",    "approve", "reject",      "refuse",
                                      "reassign", "fire",    "throw-error", NULL};
static const CommandKind KINDS[] = {COMMAND_START,      COMMAND_APPROVE,  COMMAND_REJECT,
                                    COMMAND_REFUSE,     COMMAND_REASSIGN, COMMAND_FIRE,
                                    COMMAND_THROW_ERROR};

static bool read_reject(const Json *json, Command *command, Error *error) {
    static const char *const RESUMES[] = {"replay", "carry", NULL};
    int resume = -1;
    bool is_read =
        field_texts(json, "targets", OPTIONAL, TEXT_LENGTH_MAX, &command->reject.targets, error) &&
        field_choice(json, "resume", OPTIONAL, RESUMES, &resume, error);
    command->reject.resume = resume < 0 ? NULL : RESUMES[resume];
    return is_read;
}

static bool read_start(const Json *json, TrialStep *step, Error *error) {
    Command *command = &step->command;
    return field_text(json, "startEvent", OPTIONAL, TEXT_LENGTH_MAX, &step->start_event, error) &&
           field_text(json, "businessKey", OPTIONAL, TEXT_LENGTH_MAX, &command->start.business_key,
                      error) &&
           field_object(json, "approvers", OPTIONAL, &command->start.chosen_people, error);
}

static bool read_step(const Json *json, TrialStep *step, Error *error) {
    if (!cJSON_IsObject(json)) {
        return field_refuse("steps", (Text){"a list of objects", "对象的列表"}, error);
    }
    Command *command = &step->command;
    int action = 0;
    int64_t wait = 0;
    bool is_read =
        fields_only(json,
                    PARAMS("action", "user", "task", "wait", "comment", "variables", "people",
                           "errorCode", "targets", "resume", "startEvent", "businessKey",
                           "approvers"),
                    error) &&
        field_choice(json, "action", REQUIRED, ACTIONS, &action, error) &&
        field_text(json, "user", OPTIONAL, IDENTITY_ID_MAX, &step->user, error) &&
        field_text(json, "task", OPTIONAL, TEXT_LENGTH_MAX, &step->task_id, error) &&
        field_integer(json, "wait", OPTIONAL, 1, INT32_MAX, &wait, error) &&
        field_text(json, "comment", OPTIONAL, TEXT_LENGTH_MAX, &command->comment, error) &&
        field_object(json, "variables", OPTIONAL, &command->variables, error) &&
        field_texts(json, "people", KINDS[action] == COMMAND_REASSIGN ? REQUIRED : OPTIONAL,
                    IDENTITY_ID_MAX, &command->people, error) &&
        (KINDS[action] != COMMAND_THROW_ERROR ||
         field_text(json, "errorCode", OPTIONAL, TEXT_LENGTH_MAX, &command->error_code, error)) &&
        (KINDS[action] != COMMAND_REJECT || read_reject(json, command, error)) &&
        (KINDS[action] != COMMAND_START || read_start(json, step, error)) &&
        (KINDS[action] != COMMAND_APPROVE ||
         field_object(json, "approvers", OPTIONAL, &command->approve.chosen_people, error));
    command->kind = KINDS[action];
    command->wait = (Number)wait;
    return is_read;
}

static bool read_steps(Arena *arena, const Json *body, List *steps, Error *error) {
    const Json *items = NULL;
    if (!field_array(body, "steps", OPTIONAL, &items, error)) {
        return false;
    }
    if (json_count(items) > TRIAL_STEPS_MAX) {
        return field_refuse("steps",
                            (Text){arena_printf(arena, "a list of at most %d", TRIAL_STEPS_MAX),
                                   arena_printf(arena, "不超过 %d 项的列表", TRIAL_STEPS_MAX)},
                            error);
    }
    JSON_EACH (item, items) {
        TrialStep *step = ARENA_NEW(arena, TrialStep);
        if (!read_step(item, step, error)) {
            return false;
        }
        list_append(arena, steps, step);
    }
    return true;
}

static bool try_model(Request *request, Error *error) {
    Arena *arena = request->arena;
    const char *tenant = request->caller.tenant;
    Trial trial = {.started_at_ms = clock_now_ms(),
                   .language = request->language,
                   .tenant = tenant,
                   .time_zone = request->server->options.time_zone,
                   .registry = registry_open(request->work),
                   .published = catalog_open(request->server, arena, tenant)};
    const Json *body = request_json(request, error);
    if (!body || !fields_only(body, PARAMS("xml", "key", "startedAt", "steps"), error) ||
        !field_model(body, "xml", &trial.file, error) ||
        !field_text(body, "key", OPTIONAL, PROCESS_KEY_MAX, &trial.key, error) ||
        !field_time(body, "startedAt", OPTIONAL, &trial.started_at_ms, error) ||
        !read_steps(arena, body, &trial.steps, error) ||
        !directory_open(request->server, arena, tenant, &trial.directory, error)) {
        return false;
    }
    const Json *answer = designer_trial(arena, &trial, error);
    return answer && reply_json(request, 200, answer);
}

static const Route ROUTES[] = {
    {"POST", "/models/trial", MAY_DESIGN, try_model,
     .summary = "Play steps on a model in memory, and store nothing",
     .body = "{xml, key?, startedAt?: time, steps?: [TrialStep]}",
     .reply = "{now: time, starts: [object], choices: [object], instance?: object, tasks: [object],"
              " waits: [{number: integer, kind, activityId, name?, dueAt?: time}],"
              " passed: [string], operations: [object]}",
     .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {0},
};

static const NamedShape SHAPES[] = {
    {"TrialStep",
     "{action: 'start'|'approve'|'reject'|'refuse'|'reassign'|'fire'|'throw-error', user?, task?,"
     " wait?: integer, comment?, variables?: object, people?: [string], targets?: [string],"
     " resume?: 'replay'|'carry', errorCode?, startEvent?, businessKey?, approvers?: object}"},
    {0},
};

const RouteTable trial_routes = {
    .prefix = API_PREFIX, .tag = "Models", .routes = ROUTES, .shapes = SHAPES};
