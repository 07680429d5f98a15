#include "engine/api/engine.h"

#include "engine/api/command/handlers.h"
#include "engine/runtime/run/draws.h"
#include "engine/runtime/run/title.h"

const char *event_type_name(EventType type) {
    static const char *const names[EVENT_TYPE_COUNT] = {
        [EVENT_PROCESS_STARTED] = "PROCESS_STARTED",
        [EVENT_PROCESS_ENDED] = "PROCESS_ENDED",
        [EVENT_PROCESS_SUSPENDED] = "PROCESS_SUSPENDED",
        [EVENT_PROCESS_RESUMED] = "PROCESS_RESUMED",
        [EVENT_PROCESS_VOIDED] = "PROCESS_VOIDED",
        [EVENT_ACTIVITY_STARTED] = "ACTIVITY_STARTED",
        [EVENT_ACTIVITY_COMPLETED] = "ACTIVITY_COMPLETED",
        [EVENT_ACTIVITY_CANCELLED] = "ACTIVITY_CANCELLED",
        [EVENT_TASK_CREATED] = "TASK_CREATED",
        [EVENT_TASK_ASSIGNED] = "TASK_ASSIGNED",
        [EVENT_TASK_COMPLETED] = "TASK_COMPLETED",
        [EVENT_TASK_CANCELLED] = "TASK_CANCELLED",
        [EVENT_TASK_REMINDED] = "TASK_REMINDED",
        [EVENT_TIMER_SCHEDULED] = "TIMER_SCHEDULED",
        [EVENT_TIMER_FIRED] = "TIMER_FIRED",
        [EVENT_JOB_CREATED] = "JOB_CREATED",
        [EVENT_JOB_CANCELED] = "JOB_CANCELED",
        [EVENT_SUBSCRIPTION_CREATED] = "SUBSCRIPTION_CREATED",
        [EVENT_SUBSCRIPTION_CANCELLED] = "SUBSCRIPTION_CANCELLED",
        [EVENT_COPIED] = "COPIED",
        [EVENT_LISTENER] = "LISTENER",
        [EVENT_JOB_WITHDRAWN] = "JOB_WITHDRAWN",
        [EVENT_ACTIVITY_COMPENSATE] = "ACTIVITY_COMPENSATE",
        [EVENT_ACTIVITY_COMPENSATED] = "ACTIVITY_COMPENSATED",
    };
    return names[type];
}

Instance *instance_new(Arena *arena, const char *id) {
    Instance *instance = ARENA_NEW(arena, Instance);
    instance->id = id;
    return instance;
}

bool engine_decide(Arena *arena, const World *world, Instance *instance, const Command *command,
                   Changes *changes, Error *error) {
    Run run = run_begin(arena, world, instance, command, changes, error);
    instance->revision++;
    changes->details = json_copy(arena, command->details);
    command_carry_out(&run);
    if (!run_failed(&run)) {
        titles_renew(&run);
        draws_renew(&run);
        change_check_approval(&run);
    }
    if (run_failed(&run)) {
        return false;
    }
    if (command->kind == COMMAND_START) {
        instance->root->process_state->first_version = instance->root->definition->version;
    }
    run_finish(&run);
    return true;
}

bool engine_check(Arena *arena, const World *world, Instance *instance, const Command *command,
                  Error *error) {
    Changes unused;
    Run run = run_begin(arena, world, instance, command, &unused, error);
    command_check(&run);
    return !run_failed(&run);
}

bool engine_allows(Arena *arena, const World *world, Instance *instance, const Command *command) {
    return engine_check(arena, world, instance, command, &(Error){.arena = arena});
}
