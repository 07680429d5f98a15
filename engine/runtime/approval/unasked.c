#include "engine/runtime/approval/unasked.h"

#include "engine/runtime/run/record.h"

static bool meets_rules(Run *run, const Execution *step, Write write, Error *error) {
    write.step = step->node;
    write.only_checks = true;
    write = record_write_at(run, site_of((Execution *)step), write);
    return write_settle(run->arena, &write, &(Written){0}, error);
}

bool step_may_pass_unasked(Run *run, const Execution *step) {
    return meets_rules(run, step, (Write){.is_complete = true}, &(Error){.arena = run->arena});
}

bool step_accepts_submission(Run *run, const Execution *step) {
    const Command *command = run->command;
    bool is_submitting = command->kind == COMMAND_START && !execution_process(step)->parent;
    if (is_submitting &&
        (run->is_prediction || actor_has(&command->actor, POWER_SKIP_INPUT_RULES))) {
        return true;
    }
    Error ignored = {.arena = run->arena};
    return meets_rules(run, step, (Write){.checks_stored = true},
                       is_submitting ? run->error : &ignored) &&
           step_may_pass_unasked(run, step);
}
