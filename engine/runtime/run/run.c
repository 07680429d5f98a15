#include "engine/runtime/run/run.h"

#include "engine/state/document.h"

static int compare_numbers(const void *left, const void *right) {
    return GPOINTER_TO_INT(left) - GPOINTER_TO_INT(right);
}

static void free_tree(void *tree) {
    g_tree_unref(tree);
}

GTree *number_tree_new(Arena *arena) {
    return arena_own(arena, g_tree_new(compare_numbers), free_tree);
}

List number_tree_values(Arena *arena, GTree *tree) {
    List values = {0};
    for (GTreeNode *node = g_tree_node_first(tree); node; node = g_tree_node_next(node)) {
        list_append(arena, &values, g_tree_node_value(node));
    }
    return values;
}

Run run_begin(Arena *arena, const World *world, Instance *instance, const Command *command,
              Changes *changes, Error *error) {
    *changes = (Changes){.first_number = instance->last_number + 1};
    error->type = NULL;
    return (Run){.arena = arena,
                 .world = world,
                 .instance = instance,
                 .command = command,
                 .changes = changes,
                 .error = error,
                 .tasks = number_tree_new(arena),
                 .rounds = arena_pointer_map(arena),
                 .round_tasks = arena_pointer_map(arena),
                 .changed = arena_pointer_map(arena)};
}

/* {definition, visits: [closed visits], undone: [their numbers]} */
void run_finish(Run *run) {
    run_keep_facts(run);
    if (!run->closed_visits.count && !run->undone_visits.count) {
        return;
    }
    Arena *arena = run->arena;
    const char *definition_id = run->instance->root->definition->id;
    Json *entry = json_new_object(arena);
    json_put_string(arena, entry, "definition", definition_id);
    Json *visits = json_put(arena, entry, "visits", json_new_array(arena));
    LIST_EACH (const Visit, visit, run->closed_visits) {
        json_append(arena, visits, visit_to_document(arena, visit, definition_id));
    }
    if (run->undone_visits.count) {
        Json *undone = json_put(arena, entry, "undone", json_new_array(arena));
        LIST_EACH (const Visit, visit, run->undone_visits) {
            json_append(arena, undone, json_new_integer(arena, visit->number));
        }
    }
    run->changes->trail = entry;
}

void run_fail(Run *run, const ErrorType *type, const char *const *params) {
    if (!run_failed(run)) {
        error_raise(run->error, type, params);
    }
}

void run_blame(Run *run, const Node *node) {
    const char *label = node_label(node);
    Text prefix = {"At “{step}” ({activityId}): ", "在“{step}”（{activityId}）："};
    if (string_equals(label, node->id)) {
        prefix = (Text){"At “{step}”: ", "在“{step}”："};
    }
    error_add_context(run->error, prefix, PARAMS("step", label, "activityId", node->id));
}

Number run_next_number(Run *run) {
    return ++run->instance->last_number;
}

const char *run_id(Run *run, Number number) {
    return instance_id_of(run->arena, run->instance, number);
}

const char *run_time_zone(const Run *run, const Execution *execution) {
    const char *zone = execution->definition->process->time_zone;
    return zone ? zone : run->world->time_zone;
}

const WorkingCalendar *run_calendar(Run *run) {
    const WorkingCalendar *calendar = run->world->calendar ? run->world->calendar : &USUAL_CALENDAR;
    json_set(run->arena, run_details(run), "calendarRevision",
             json_new_integer(run->arena, calendar->revision));
    return calendar;
}

Event *run_event(Run *run, EventType type, const Execution *execution, const char *reason) {
    Event *event = ARENA_NEW(run->arena, Event);
    *event = (Event){.type = type,
                     .process = execution_process(execution)->number,
                     .activity_id = execution->node ? execution->node->id : NULL,
                     .task = execution->task,
                     .reason = reason};
    list_append(run->arena, &run->changes->events, event);
    return event;
}

void run_notify_listeners(Run *run, const Execution *execution, List listeners, const char *event) {
    LIST_EACH (const Listener, listener, listeners) {
        if (string_equals(listener->event, event)) {
            run_event(run, EVENT_LISTENER, execution, listener->topic);
        }
    }
}

Json *run_details(Run *run) {
    if (!run->changes->details) {
        run->changes->details = json_new_object(run->arena);
    }
    return run->changes->details;
}
