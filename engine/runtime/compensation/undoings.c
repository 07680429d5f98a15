/* Running handlers, the latest step's first, and holding the tokens that wait for them. */
#include "engine/definition/model/compensation.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/run/agenda.h"
#include "engine/runtime/run/record.h"
#include "engine/state/document.h"

enum {
    /* Each that runs has a copy of the data in the request's document. */
    RUNNING_MAX = 100
};

Execution *undoing_add(Run *run, Effect *effect, Number number) {
    const Definition *definition = NULL;
    const Node *step = effect_step(run, effect, &definition);
    if (!step) {
        return NULL;
    }
    Execution *undoing = execution_add(run, run->instance->root, EXECUTION_UNDOING, step, number);
    undoing->definition = definition;
    undoing->is_held = true;
    execution_set_effect(run->arena, undoing, effect);
    return undoing;
}

void undoing_load_data(Run *run, Execution *undoing) {
    Effect *effect = undoing->effect;
    if (effect->digest && !effect->variables.count) {
        Variable kept = {.name = effect->node_id, .digest = effect->digest};
        effect->variables =
            variables_from_document(run->arena, variable_value(run->world, &kept, run->error));
    }
    undoing->variables = effect->variables;
}

static void start_handler(Run *run, Execution *undoing) {
    undoing->is_held = false;
    undoing_load_data(run, undoing);
    agenda_add(run, (Arrival){.scope = undoing, .node = undoing->node->handler});
}

static bool is_skip(const Command *command) {
    return json_get_bool(command->details, "skipped");
}

/* Whether this command has started the handler, other than by trying it again. */
static bool is_first_try(const Run *run, const Execution *undoing) {
    const Execution *handler = list_first(undoing->children);
    const Wait *fired = list_first(run->changes->waits_removed);
    bool is_retry = run->command->kind == COMMAND_FIRE && !is_skip(run->command) && fired &&
                    fired->kind == WAIT_TIMER &&
                    string_equals(fired->name, undoing->node->handler->id);
    return !is_retry && (!handler || handler->visit->number >= run->changes->first_number);
}

/* The timer starts it in a command of its own. If that fails too, the timer is a dead job. */
void handler_put_off(Run *run, const Execution *scope, const Node *node) {
    Execution *undoing = execution_undoing(scope);
    /* A signal moves tokens outside the handler, which cannot be put back. */
    if (!undoing || undoing->is_removed || node->trigger.kind == TRIGGER_SIGNAL ||
        run->error->type->kind != ERROR_REFUSED || run->steps > STEPS_MAX || run->is_prediction ||
        !is_first_try(run, undoing)) {
        return;
    }
    const Node *handler = undoing->node->handler;
    run->error->type = NULL;
    executions_cancel(run, undoing->children, (Cause){"error", handler->id});
    agenda_drop(run, undoing);
    wait_add(run, execution_add(run, undoing, EXECUTION_LISTENER, handler, 0),
             (Wait){.kind = WAIT_TIMER, .name = handler->id, .due_at_ms = run->world->now_ms});
}

void handler_try_again(Run *run, Execution *listener) {
    execution_remove(run, listener, NULL);
    if (!is_skip(run->command)) {
        agenda_add(run, (Arrival){.scope = listener->parent, .node = listener->node});
    }
}

/* A step that began after another had finished may build on it. Steps that overlapped cannot, so
 * those are undone side by side. */
static bool start_next(Run *run) {
    List undoings = run->instance->root->undoings;
    Number latest_begun = 0;
    int running = 0;
    LIST_EACH (const Execution, undoing, undoings) {
        if (!undoing->effect->is_overdue) {
            latest_begun = MAX(latest_begun, undoing->effect->visit);
        }
        running += !undoing->is_held;
    }
    bool has_started = false;
    LIST_EACH (Execution, undoing, undoings) {
        if (undoing->is_held && !undoing->waits.count && running < RUNNING_MAX &&
            undoing->effect->finished >= latest_begun) {
            start_handler(run, undoing);
            has_started = true;
            running++;
        }
    }
    return has_started;
}

/* With names, since the step may be one of a call or of an earlier version. */
static void record_end(Run *run, const Execution *undoing) {
    Arena *arena = run->arena;
    const Node *step = undoing->node;
    Json *all = json_get(run_details(run), "compensated");
    all = all ? all : json_put(arena, run_details(run), "compensated", json_new_array(arena));
    json_append(arena, all,
                params_to_json(arena, PARAMS("activityId", step->id, "name", node_label(step),
                                             "handlerName", node_label(step->handler))));
    run_event(run, EVENT_ACTIVITY_COMPENSATED, undoing, NULL);
}

static bool end_finished(Run *run) {
    List finished = {0};
    LIST_EACH (Execution, undoing, run->instance->root->undoings) {
        if (!undoing->is_held && !undoing->children.count) {
            list_append(run->arena, &finished, undoing);
        }
    }
    LIST_EACH (Execution, undoing, finished) {
        record_end(run, undoing);
        execution_remove(run, undoing, NULL);
    }
    if (finished.count) {
        held_tokens_release(run);
    }
    return finished.count > 0;
}

bool undoings_advance(Run *run) {
    return run->instance->root->undoings.count && (end_finished(run) || start_next(run));
}

void undoing_give_up(Run *run, Execution *undoing, const char *reason) {
    executions_cancel(run, undoing->children, (Cause){reason, NULL});
    execution_remove(run, undoing, reason);
    held_tokens_release(run);
}

bool step_awaits_undoing(const Run *run, const Execution *step) {
    LIST_EACH (const Execution, undoing, run->instance->root->undoings) {
        if (!undoing->effect->is_overdue &&
            string_equals(undoing->effect->present_id, step->node->id) &&
            string_equals(undoing->definition->process->key, step->definition->process->key)) {
            return !execution_undoing(step);
        }
    }
    return false;
}

static bool event_awaits_undoing(const Run *run, const Execution *event) {
    LIST_EACH (const Execution, undoing, run->instance->root->undoings) {
        if (undoing->effect->thrower == event->number) {
            return true;
        }
    }
    return false;
}

void held_tokens_release(Run *run) {
    Arena *scratch = arena_new();
    LIST_EACH (Execution, token, execution_subtree(scratch, run->instance->root)) {
        if (!token->is_held || token->effect || token->is_removed) {
            continue;
        }
        bool is_event = node_runs_handlers(token->node);
        token->is_held =
            is_event ? event_awaits_undoing(run, token) : step_awaits_undoing(run, token);
        if (!token->is_held) {
            (is_event ? compensation_go_on : step_begin)(run, token);
        }
    }
    arena_free(scratch);
}

/* `present`, with the members that differ between `before` and `after`. */
static Json *with_changes(Arena *arena, const Json *present, const Json *before,
                          const Json *after) {
    if (!cJSON_IsObject(present) || !cJSON_IsObject(before) || !cJSON_IsObject(after)) {
        return json_copy(arena, after);
    }
    Json *merged = json_copy(arena, present);
    JSON_EACH (member, before) {
        if (!json_get(after, member->string)) {
            json_remove(merged, member->string);
        }
    }
    JSON_EACH (member, after) {
        const char *name = member->string;
        if (!json_get(before, name) || !json_equals(json_get(before, name), member)) {
            json_set(arena, merged, name,
                     with_changes(arena, json_get(present, name), json_get(before, name), member));
        }
    }
    return merged;
}

/* A variable of a scope that has finished lives on only in the handler's copy. A person's form
 * also sends back what they have left as it was. */
void handler_pass_on(Run *run, const Execution *writer, const Write *write, const Json *settled) {
    const Execution *undoing = execution_undoing(writer);
    Execution *event =
        undoing ? instance_find_execution(run->instance, undoing->effect->thrower) : NULL;
    if (!event || execution_process(writer) != execution_process(undoing)) {
        return;
    }
    List own = variables_local_names(run->arena, writer);
    Json *passed = json_new_object(run->arena);
    JSON_EACH (given, write->variables) {
        const char *name = given->string;
        const Json *value = json_get(settled, name) ? json_get(settled, name) : given;
        const Json *before = variable_peek(run, writer, name);
        const Json *present = variable_peek(run, event, name);
        bool is_of_finished_scope = before && !present;
        if (!strings_contain(own, name) && !is_of_finished_scope &&
            !(write->step && json_equals(before, value))) {
            json_put(run->arena, passed, name, with_changes(run->arena, present, before, value));
        }
    }
    if (json_first(passed)) {
        record_write(run, event, (Write){.variables = passed, .is_unchecked = true});
    }
}
