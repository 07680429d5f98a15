/* The events that an adopted request waits for. Messages and signals follow from the model alone;
 * timers have the time that the other engine gave them. */
#include "engine/runtime/adopt/adopt.h"
#include "engine/runtime/behaviour/behaviour.h"

enum {
    REPEATS_COUNTED_MAX = 10000,
    /* The other engine sets a timer a moment before it records the entry into the step. */
    LEEWAY_MS = 1000,
};

/* The other engine does not say how often a counted repeat has fired, but the times do. */
static int count_firings(Run *run, Execution *listener, int64_t due_at_ms) {
    const Trigger *trigger = &listener->node->trigger;
    const Execution *host = listener->parent;
    const char *text = trigger->timer_kind == TIMER_CYCLE
                           ? evaluate_text(run, site_of(listener), trigger->timer)
                           : NULL;
    if (!text || text[0] != 'R' || !g_ascii_isdigit(text[1])) {
        return 0;
    }
    Wait last = {.fired_count = -1,
                 .due_at_ms =
                     host->visit ? host->visit->started_at_ms : host->process_state->started_at_ms};
    while (last.fired_count < REPEATS_COUNTED_MAX) {
        last.due_at_ms = timer_due(run, site_of(listener), TIMER_CYCLE, trigger->timer, &last);
        if (!last.due_at_ms || last.due_at_ms > due_at_ms + LEEWAY_MS) {
            break;
        }
        last.fired_count++;
    }
    return MAX(last.fired_count, 0);
}

void adopt_timer(Run *run, Execution *execution, int64_t due_at_ms) {
    bool is_listener = execution->kind == EXECUTION_LISTENER;
    wait_add(run, execution,
             (Wait){.kind = WAIT_TIMER,
                    .due_at_ms = due_at_ms,
                    .fired_count = is_listener ? count_firings(run, execution, due_at_ms) : 0});
}

static int64_t due_time_at(const Node *event, List sources) {
    LIST_EACH (const AdoptedExecution, source, sources) {
        if (string_equals(source->activity_id, event->id) && source->timer_due_at_ms) {
            return source->timer_due_at_ms;
        }
    }
    return 0;
}

void adopt_listeners(Run *run, Execution *parent, List events, List sources) {
    LIST_EACH (const Node, event, events) {
        int64_t due_at_ms = due_time_at(event, sources);
        if (event->trigger.kind != TRIGGER_TIMER) {
            listeners_arm(run, parent, list_of_one(run->arena, event));
        } else if (due_at_ms) {
            adopt_timer(run, execution_add(run, parent, EXECUTION_LISTENER, event, 0), due_at_ms);
        }
    }
}
