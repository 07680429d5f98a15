/* Plays steps on a model in memory, with the tenant's people and published processes. */
#include "designer-api/trial.h"

#include "backend/features/models/models.h"
#include "backend/people/calendar/calendar.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/shape/shape.h"
#include "backend/platform/support/clock.h"
#include "backend/store/facts.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/registry.h"

static const char *const ACTIONS[] = {"start", "approve",     "reject",    "refuse", "reassign",
                                      "fire",  "throw-error", "take-back", "recall", NULL};
static const CommandKind KINDS[] = {COMMAND_START,       COMMAND_APPROVE,   COMMAND_REJECT,
                                    COMMAND_REFUSE,      COMMAND_REASSIGN,  COMMAND_FIRE,
                                    COMMAND_THROW_ERROR, COMMAND_TAKE_BACK, COMMAND_RECALL};

static const Json *object_of(const Json *json, const char *name) {
    return json_is_null(json_get(json, name)) ? NULL : json_get(json, name);
}

static bool read_step(Arena *arena, const Json *json, TrialStep *step, Error *error) {
    int action = 0;
    if (!field_choice(json, "action", REQUIRED, ACTIONS, &action, error)) {
        return false;
    }
    *step = (TrialStep){.user = json_get_string(json, "user"),
                        .task_id = json_get_string(json, "task"),
                        .start_event = json_get_string(json, "startEvent"),
                        .example_people = json_get_string(json, "examplePeople"),
                        .command = {.kind = KINDS[action],
                                    .wait = (Number)json_get_integer(json, "wait"),
                                    .comment = json_get_string(json, "comment"),
                                    .variables = object_of(json, "variables"),
                                    .people = json_strings(arena, json_get(json, "people"))}};
    Command *command = &step->command;
    switch (command->kind) {
    case COMMAND_START:
        command->start.business_key = json_get_string(json, "businessKey");
        command->start.chosen_people = object_of(json, "approvers");
        return true;
    case COMMAND_APPROVE:
        command->approve.chosen_people = object_of(json, "approvers");
        return true;
    case COMMAND_REJECT:
        command->reject.targets = json_strings(arena, json_get(json, "targets"));
        command->reject.resume = json_get_string(json, "resume");
        return true;
    case COMMAND_THROW_ERROR:
        command->error_code = json_get_string(json, "errorCode");
        return true;
    case COMMAND_REASSIGN:
        return shape_require("{people: [string], ...}", json, error);
    default:
        return true;
    }
}

bool models_prepare_trial(Work *work, const Json *input, Trial *trial, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    const TenantTime *time = tenant_time_open(work->server, arena, tenant, error);
    if (!time) {
        return false;
    }
    *trial = (Trial){.file = model_file_of(input),
                     .key = json_get_string(input, "key"),
                     .started_at_ms = json_get_string(input, "startedAt")
                                          ? json_get_time(arena, input, "startedAt")
                                          : clock_now_ms(),
                     .language = work->language,
                     .tenant = tenant,
                     .time_zone = time->zone,
                     .calendar = &time->calendar,
                     .facts = facts_open((FactReading){work->server, arena, NULL, tenant, 0}),
                     .registry = registry_open(work),
                     .published = catalog_open(work->server, arena, tenant)};
    return directory_open(work->server, arena, tenant, &trial->directory, error);
}

Json *models_try(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    Trial trial;
    if (!models_prepare_trial(work, input, &trial, error)) {
        return NULL;
    }
    JSON_EACH (item, json_get(input, "steps")) {
        TrialStep *step = ARENA_NEW(arena, TrialStep);
        if (!read_step(arena, item, step, error)) {
            return NULL;
        }
        list_append(arena, &trial.steps, step);
    }
    return designer_trial(arena, &trial, error);
}
