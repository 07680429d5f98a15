#include "engine/api/rehearsal.h"

#include "engine/api/command/handlers.h"
#include "engine/definition/model/reserved.h"
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"

enum {
    REHEARSED_STEPS_MAX = 2000
};

/* Approves a task that went to nobody, as whoever an admin would give it to. */
static const char STAND_IN[] = "(anybody)";

typedef struct Stage {
    Run run;
    Command command;
    const Process *process;
    const PastRequest *past;
    Rehearsal result;
} Stage;

/* NULL for a value that the request has from its start. */
static const LateValue *late_value(const Stage *stage, const char *name) {
    GHashTable *all = stage->past->late_values;
    const LateValue *late = all ? g_hash_table_lookup(all, name) : NULL;
    const Node *step = late ? process_find_node(stage->process, late->activity_id) : NULL;
    return step && step->kind != NODE_START_EVENT && !step->assignment.is_initiator ? late : NULL;
}

static Json *first_values(const Stage *stage) {
    Arena *arena = stage->run.arena;
    Json *values = json_new_object(arena);
    LIST_EACH (const Variable, variable, stage->past->instance->root->variables) {
        const LateValue *late = late_value(stage, variable->name);
        const Json *value = late ? late->before : variable->value;
        if (value && !variable_is_reserved(stage->process, variable->name)) {
            json_put(arena, values, variable->name, json_share(arena, value));
        }
    }
    return values;
}

/* A step that may no longer write a value leaves it as it was. */
static Json *values_written_at(const Stage *stage, const Node *step) {
    Arena *arena = stage->run.arena;
    Json *values = NULL;
    LIST_EACH (const Variable, variable, stage->past->instance->root->variables) {
        const LateValue *late = late_value(stage, variable->name);
        if (late && process_find_node(stage->process, late->activity_id) == step &&
            (step->kind != NODE_USER_TASK || step_may_write(step, variable->name))) {
            values = values ? values : json_new_object(arena);
            json_put(arena, values, variable->name, json_share(arena, variable->value));
        }
    }
    return values;
}

static void start(Stage *stage, const Definition *definition) {
    const Instance *past = stage->past->instance;
    const ProcessState *state = past->root->process_state;
    const Scope *scope = &stage->process->scope;
    const Node *event = process_find_node(stage->process, state->start_activity_id);
    bool is_other = event != scope->start && list_contains(scope->start_events, event);
    stage->command = (Command){
        .kind = COMMAND_START,
        .actor = {.user = past->filed_by ? past->filed_by : past->initiator,
                  .powers = POWERS_OF_PROGRAM},
        .variables = first_values(stage),
        .start = {definition, is_other ? event : NULL, state->business_key, .name = state->name,
                  .applicant = past->initiator, .department = past->department},
    };
    Run *run = &stage->run;
    run->instance->chosen_people = json_copy(run->arena, past->chosen_people);
    run->instance->facts = past->facts;
    if (past->applicant) {
        json_put(run->arena, run_details(run), "applicant",
                 json_share(run->arena, past->applicant));
    }
    command_carry_out(run);
}

/* Of an event gateway's events, the first comes. A boundary event never does. */
static bool can_act(const Execution *execution) {
    if (execution->kind == EXECUTION_LISTENER) {
        const Node *host = execution->parent->node;
        return host && host->kind == NODE_EVENT_GATEWAY && execution->waits.count;
    }
    return execution_asks_people(execution) ||
           (execution->kind == EXECUTION_TOKEN &&
            (execution->waits.count || execution->node->kind == NODE_RECEIVE_TASK));
}

static Execution *next_to_act(Execution *execution, List undecided) {
    if (can_act(execution)) {
        return list_contains(undecided, execution) ? NULL : execution;
    }
    LIST_EACH (Execution, child, execution->children) {
        Execution *next = next_to_act(child, undecided);
        if (next) {
            return next;
        }
    }
    LIST_EACH (Execution, undoing, execution->undoings) {
        Execution *next = next_to_act(undoing, undecided);
        if (next) {
            return next;
        }
    }
    return NULL;
}

static void note_asked(Stage *stage, const Node *step, const Task *task) {
    Arena *arena = stage->run.arena;
    Asked *asked = list_last(stage->result.asked);
    if (!asked || asked->step != step) {
        asked = ARENA_NEW(arena, Asked);
        asked->step = step;
        list_append(arena, &stage->result.asked, asked);
    }
    if (task->assignee) {
        list_append(arena, &asked->people, task->assignee);
        return;
    }
    list_append_all(arena, &asked->people, task->candidate_users);
    if (people_of_groups(&stage->run, task->candidate_groups).count) {
        list_append_all(arena, &asked->groups, task->candidate_groups);
    }
}

static const char *first_who_may_act(Run *run, const Task *task) {
    List people = task->candidate_users.count ? task->candidate_users
                                              : people_of_groups(run, task->candidate_groups);
    LIST_EACH (const char, user, people) {
        if (!string_equals(user, task->barred)) {
            return user;
        }
    }
    return STAND_IN;
}

static void approve_all(Stage *stage, Execution *step) {
    Run *run = &stage->run;
    const Node *node = step->node;
    for (List open = run_tasks_of(run, step); open.count && !step->is_removed && !run_failed(run);
         open = run_tasks_of(run, step)) {
        LIST_EACH (const Task, task, open) {
            note_asked(stage, node, task);
        }
        LIST_EACH (Task, task, open) {
            if (task->decision == DECISION_OPEN && !run_failed(run)) {
                task->assignee = task->assignee ? task->assignee : first_who_may_act(run, task);
                stage->command.actor.user = task->assignee;
                stage->command.task = task->number;
                vote_cast(run, step, task, DECISION_APPROVED, NULL);
            }
        }
    }
}

/* False if the step has a decision to make, of which the request says nothing. */
static bool act(Stage *stage, Execution *step) {
    Run *run = &stage->run;
    const Json *values = values_written_at(stage, step->node);
    run->instance->revision++;
    if (!execution_asks_people(step)) {
        stage->command = (Command){.kind = COMMAND_FIRE};
        trigger_fire(run, step, list_first(step->waits), values);
        return true;
    }
    stage->command = (Command){.kind = COMMAND_APPROVE};
    if (values) {
        record_write(run, step, (Write){.variables = values, .step = step->node});
    }
    const DrawnDecision *decision = step_drawn_decision(run->arena, step->node);
    if (decision && !variable_get(run, step, decision->variable)) {
        return false;
    }
    approve_all(stage, step);
    return true;
}

Rehearsal rehearse_request(Arena *arena, const World *world, const Definition *definition,
                           const PastRequest *past) {
    Stage stage = {.process = definition->process, .past = past, .result.error.arena = arena};
    Instance *instance = instance_new(arena, past->instance->id);
    Changes unused;
    stage.run = run_begin(arena, world, instance, &stage.command, &unused, &stage.result.error);
    Run *run = &stage.run;
    instance->revision++;
    start(&stage, definition);

    List places = {0};
    List undecided = {0};
    Execution *step = NULL;
    while (!run_failed(run) && (step = next_to_act(instance->root, undecided))) {
        const char *place = execution_place(arena, step);
        place = step->seat ? arena_printf(arena, "%s/%d", place, step->seat) : place;
        if (strings_contain(places, place) || places.count >= REHEARSED_STEPS_MAX) {
            break;
        }
        list_append(arena, &places, place);
        if (!act(&stage, step)) {
            list_append(arena, &undecided, step);
        }
        agenda_drain(run);
    }
    stage.result.is_whole = !run_failed(run) && instance_has_ended(instance);
    stage.result.is_refused =
        stage.result.is_whole && instance->root->process_state->end_status == STATUS_REFUSED;
    return stage.result;
}
