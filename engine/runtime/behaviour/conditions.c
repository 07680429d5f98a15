/* Conditional events. A condition is tested whenever all tokens have come to rest, so to the rest
 * of the engine it is like a message that arrives at that moment. */
#include "engine/runtime/behaviour/behaviour.h"

static bool lacks_a_value(Run *run, const Expression *condition, Bindings bindings) {
    LIST_EACH (const char, name, expression_variables(run->arena, condition)) {
        if (json_is_null(bindings.find(bindings.context, name))) {
            return true;
        }
    }
    return false;
}

/* It waits for data, so unlike on a route, a value that is still missing is no fault. */
static bool holds_now(Run *run, Execution *execution) {
    const Expression *condition = execution->node->trigger.condition;
    Bindings bindings = site_bindings(run, site_of(execution));
    Error error = {.arena = run->arena};
    bool holds = false;
    if (expression_test(run->arena, condition, bindings, &holds, &error)) {
        return holds && !run_failed(run);
    }
    if (!lacks_a_value(run, condition, bindings) && !run_failed(run)) {
        error_copy(run->error, &error);
        run_blame(run, execution->node);
    }
    return false;
}

static bool is_due(Run *run, Execution *execution, Wait *wait) {
    if (!agenda_step(run, execution->node)) {
        return false;
    }
    bool holds = holds_now(run, execution);
    /* Adopting moves nothing. What may repeat is taken to have fired in the other engine. */
    if (run->command->adoption) {
        wait->has_held = holds && !execution->node->trigger.is_interrupting;
        return false;
    }
    wait->has_held &= holds;
    return holds && !wait->has_held;
}

/* Outer events come first, since they may cancel the inner ones. */
static bool fire_first_in(Run *run, const Execution *parent) {
    LIST_EACH (Execution, child, parent->children) {
        Wait *wait = list_first(child->waits);
        if (wait && wait->kind == WAIT_CONDITION && is_due(run, child, wait)) {
            trigger_fire(run, child, wait, NULL);
            return true;
        }
    }
    LIST_EACH (const Execution, child, parent->children) {
        if (fire_first_in(run, child)) {
            return true;
        }
    }
    return false;
}

bool conditions_fire(Run *run) {
    if (run->instance->is_suspended) {
        return false;
    }
    LIST_EACH (const Execution, undoing, run->instance->root->undoings) {
        if (fire_first_in(run, undoing)) {
            return true;
        }
    }
    return fire_first_in(run, run->instance->root);
}
