#include "engine/runtime/approval/unasked.h"

#include "engine/definition/form/form.h"

static bool meets_rules(Run *run, const Execution *step, StepInput input, Error *error) {
    input.current = site_bindings(run, site_of((Execution *)step));
    return step_check_input(run->arena, step->node, &input, error);
}

bool step_may_pass_unasked(Run *run, const Execution *step) {
    return meets_rules(run, step, (StepInput){.is_complete = true}, &(Error){.arena = run->arena});
}

bool step_accepts_submission(Run *run, const Execution *step) {
    const Command *command = run->command;
    bool is_submitting = command->kind == COMMAND_START && !execution_process(step)->parent;
    if (is_submitting &&
        (run->is_prediction || actor_has(&command->actor, POWER_SKIP_INPUT_RULES))) {
        return true;
    }
    Error ignored = {.arena = run->arena};
    return meets_rules(run, step, (StepInput){.checks_stored = true},
                       is_submitting ? run->error : &ignored) &&
           step_may_pass_unasked(run, step);
}
