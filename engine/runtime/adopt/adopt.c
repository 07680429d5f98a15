#include "engine/runtime/adopt/adopt.h"

#include "engine/runtime/behaviour/behaviour.h"

void adopt_variables(Run *run, List *variables, List source) {
    LIST_EACH (const Variable, variable, source) {
        size_t count = variables->count;
        variable_put(run, variables, variable->name, variable->value);
        if (variables->count > count) {
            ((Variable *)list_last(*variables))->type = variable->type;
        }
    }
}

void adopt_note_id(Run *run, const char *old_id, Number number) {
    json_put_string(run->arena, json_get(run_details(run), "adoptedIds"), old_id,
                    run_id(run, number));
}

void adopt_process(Run *run, Execution *call, const AdoptedProcess *source) {
    Execution *process = process_open(run, call, source->definition);
    ProcessState *state = process->process_state;
    state->name = source->name;
    state->business_key = source->business_key;
    state->start_activity_id = source->start_event->id;
    state->started_at_ms = source->started_at_ms;
    adopt_note_id(run, source->id, process->number);
    adopt_variables(run, &process->variables, source->variables);
    /* An import may have declared it where the other engine's file did not. */
    const char *initiator_variable = source->start_event->initiator_variable;
    if (initiator_variable && !variable_get(run, process, initiator_variable)) {
        variable_put(run, &process->variables, initiator_variable,
                     json_new_string(run->arena, run->instance->initiator));
    }

    List past_rounds = adopt_past_rounds(run, process, source->past_tasks);
    if (call) {
        adopt_inner_tokens(run, process, source->finished_steps, source->executions);
        return;
    }
    process->visit->started_at_ms = source->started_at_ms;
    Visit *last = adopt_trail(run, past_rounds);
    adopt_tokens(run, process, source->executions, last->number);
    last->branches += adopt_count_tokens(process);
}

/* The other engine has told the model's listeners of all this already. */
static void forget_listener_events(Run *run) {
    List kept = {0};
    LIST_EACH (const Event, event, run->changes->events) {
        if (event->type != EVENT_LISTENER) {
            list_append(run->arena, &kept, event);
        }
    }
    run->changes->events = kept;
}

void adopt_request(Run *run) {
    const Adoption *adoption = run->command->adoption;
    run->instance->initiator = adoption->initiator;
    run->instance->is_suspended = adoption->is_suspended;
    json_put(run->arena, run_details(run), "adoptedIds", json_new_object(run->arena));
    adopt_process(run, NULL, adoption->process);
    forget_listener_events(run);
}
