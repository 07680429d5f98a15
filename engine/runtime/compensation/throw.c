/* The events by which a model itself has steps undone. Each waits until that is over. */
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"

static bool lies_in(const Execution *inner, const Execution *outer) {
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner;
}

/* An event sub-process speaks for the scope that it lies in. */
static const Execution *scope_in_reach(const Execution *event) {
    const Node *named = event->node->trigger.compensated;
    const Execution *scope = event->parent;
    while (scope->kind != EXECUTION_PROCESS &&
           (named ? !execution_body(scope) || !scope_contains(execution_body(scope), named)
                  : scope->node->kind == NODE_EVENT_SUB_PROCESS)) {
        scope = scope->parent;
    }
    return scope;
}

/* A sub-process that has not finished has nothing to undo, but an element counts by itself. */
static bool hides_its_steps(const Waypoint *scope, const Execution *event) {
    VisitEnd end = scope->visit->end;
    bool is_group = scope->visit->role == VISIT_STEP && scope->node->multi_instance;
    return !is_group && (end == VISIT_OPEN || end == VISIT_CANCELLED) &&
           !(scope->execution && lies_in(event, scope->execution));
}

/* Older files name the handler in place of its step. */
static bool is_named(const Node *named, const char *id, const Node *step) {
    return named && (string_equals(named->id, id) ||
                     (step->handler && string_equals(named->id, step->handler->id)));
}

static bool is_asked_for(const History *history, const Effect *effect, const Execution *event,
                         Number scope_visit) {
    const Trigger *trigger = &event->node->trigger;
    const Waypoint *step = history_find(history, effect->visit);
    if (!step || effect->process != execution_process(event)->number) {
        return false;
    }
    bool is_found = trigger->kind == TRIGGER_CANCEL ||
                    is_named(trigger->compensated, effect->present_id, step->node);
    for (const Waypoint *outer = step->scope; outer; outer = outer->scope) {
        if (outer->visit->number == scope_visit) {
            return is_found || !trigger->compensated;
        }
        if (!outer->node || (!is_found && hides_its_steps(outer, event))) {
            return false;
        }
        is_found = is_found || is_named(trigger->compensated, outer->node->id, outer->node);
    }
    return false;
}

static void undo_in(Run *run, Execution *event, const Execution *scope, Cause cause) {
    const History *history = run->instance->effects.count ? history_load(run) : NULL;
    if (!history) {
        return;
    }
    List asked = {0};
    LIST_EACH (Effect, effect, run->instance->effects) {
        if (is_asked_for(history, effect, event, execution_scope_visit(scope))) {
            effect->thrower = event->number;
            list_append(run->arena, &asked, effect);
            list_append(run->arena, &event->visit->compensated,
                        input_new(run, effect->visit, NULL));
        }
    }
    effects_undo(history, asked, cause);
}

/* The cancel event of a multi-instance transaction lies on the whole group. */
static Execution *transaction_of(const Execution *end_event) {
    Execution *scope = end_event->parent;
    return scope->seat ? scope->parent : scope;
}

static void cancel_transaction(Run *run, Execution *end_event) {
    Execution *transaction = transaction_of(end_event);
    Cause cause = {"transaction", end_event->node->id};
    List others = {0};
    for (const Execution *kept = end_event; kept != transaction; kept = kept->parent) {
        LIST_EACH (Execution, other, kept->parent->children) {
            if (other != kept && other->node->kind != NODE_BOUNDARY_EVENT) {
                list_append(run->arena, &others, other);
            }
        }
    }
    size_t count_before = run->instance->root->undoings.count;
    jobs_withdraw(run, others, cause);
    for (size_t i = count_before; i < run->instance->root->undoings.count; i++) {
        ((Execution *)run->instance->root->undoings.items[i])->effect->thrower = end_event->number;
    }
    executions_cancel(run, others, cause);
    agenda_drop(run, end_event->parent);
    end_event->parent->is_cut_short = true;
    undo_in(run, end_event, transaction, cause);
}

void compensation_throw(Run *run, Execution *event) {
    size_t count_before = run->instance->root->undoings.count;
    visit_hold_barrier(run, event);
    if (event->node->trigger.kind == TRIGGER_CANCEL) {
        cancel_transaction(run, event);
    } else {
        undo_in(run, event, scope_in_reach(event), (Cause){"compensate", event->node->id});
    }
    event->is_held = run->instance->root->undoings.count > count_before;
    if (!event->is_held) {
        compensation_go_on(run, event);
    }
}

void compensation_go_on(Run *run, Execution *event) {
    node_leave(run, event, VISIT_PASSED);
    if (event->node->trigger.kind != TRIGGER_CANCEL) {
        return;
    }
    LIST_EACH (Execution, listener, transaction_of(event)->children) {
        if (listener->kind == EXECUTION_LISTENER &&
            listener->node->trigger.kind == TRIGGER_CANCEL) {
            trigger_fire(run, listener, NULL, NULL);
            return;
        }
    }
}
