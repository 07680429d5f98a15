/* The witness reads only tasks, events and the trail. It knows nothing of runtime/control. */
#include "engine/api/view/view.h"
#include "tests/property/control_model.h"

static Json *values_now(Sandbox *sandbox) {
    return view_variables(sandbox->arena, &sandbox->world, sandbox->instance->root,
                          &(Error){.arena = sandbox->arena});
}

static void follow_trail(Witness *witness, Sandbox *sandbox) {
    const Json *entry = sandbox->changes.trail;
    List visits = list_copy(sandbox->arena, witness->visits);
    JSON_EACH (visit, json_get(entry, "visits")) {
        list_append(sandbox->arena, &visits, visit);
    }
    witness->visits = (List){0};
    LIST_EACH (const Json, visit, visits) {
        bool is_undone = false;
        JSON_EACH (number, json_get(entry, "undone")) {
            is_undone |= json_equals(number, json_get(visit, "number"));
        }
        if (!is_undone) {
            list_append(sandbox->arena, &witness->visits, visit);
        }
    }
}

static void follow_tasks(Witness *witness, Sandbox *sandbox) {
    witness->given = list_copy(sandbox->arena, witness->given);
    LIST_EACH (const Task, task, sandbox->changes.tasks) {
        if (task->decision != DECISION_APPROVED && task->decision != DECISION_CARRIED) {
            continue;
        }
        Given *given = ARENA_NEW(sandbox->arena, Given);
        *given = (Given){task->number, task->round, task->activity_id, task->assignee,
                         values_now(sandbox)};
        LIST_EACH (const Given, earlier, witness->given) {
            given->values = earlier->task == task->carried_from ? earlier->values : given->values;
        }
        list_append(sandbox->arena, &witness->given, given);
    }
}

Number witness_standing(const Witness *witness, Sandbox *sandbox, const Given *given,
                        bool *has_passed) {
    *has_passed = false;
    LIST_EACH (const Json, visit, witness->visits) {
        if (json_get_integer(visit, "round") == given->round &&
            json_get_integer(visit, "end") == VISIT_APPROVED) {
            *has_passed = true;
            return (Number)json_get_integer(visit, "number");
        }
    }
    LIST_EACH (const Execution, open, execution_subtree(sandbox->arena, sandbox->instance->root)) {
        if (open->visit && open->visit->round == given->round) {
            return open->visit->number;
        }
    }
    return 0;
}

static bool is_among(List steps, const char *id) {
    LIST_EACH (const Node, step, steps) {
        if (string_equals(step->id, id)) {
            return true;
        }
    }
    return false;
}

static bool is_met(const Witness *witness, Sandbox *sandbox, const Control *control,
                   const Json *values) {
    bool is_approved = !control->approved_by.count;
    List standing = {0};
    LIST_EACH (const Given, given, witness->given) {
        bool counts = false;
        if (!witness_standing(witness, sandbox, given, &counts) ||
            string_equals(given->user, sandbox->instance->initiator)) {
            continue;
        }
        LIST_EACH (const char, field, control->covers) {
            counts &= json_equals(json_get(given->values, field), json_get(values, field));
        }
        is_approved |= counts && is_among(control->approved_by, given->step);
        LIST_EACH (const Given, other,
                   is_among(control->different, given->step) ? standing : (List){0}) {
            if (is_among(control->different, other->step) &&
                !string_equals(other->step, given->step) &&
                string_equals(other->user, given->user)) {
                return false;
            }
        }
        list_append(sandbox->arena, &standing, given);
    }
    return is_approved;
}

bool witness_watch(Witness *witness, Sandbox *sandbox, const Control *control) {
    follow_trail(witness, sandbox);
    follow_tasks(witness, sandbox);
    bool is_moment = false;
    LIST_EACH (const Event, event, sandbox->changes.events) {
        is_moment |= control->before ? event->type == EVENT_ACTIVITY_STARTED &&
                                           string_equals(event->activity_id, control->before->id)
                                     : event->type == EVENT_PROCESS_ENDED &&
                                           string_equals(event->reason, "completed");
        /* What passes later in the same command comes too late. */
        if (is_moment) {
            break;
        }
    }
    if (!is_moment) {
        return false;
    }
    Witness then = *witness;
    then.visits = (List){0};
    bool is_later = false;
    List late = {0};
    LIST_EACH (const Event, event, sandbox->changes.events) {
        is_later |= control->before && event->type == EVENT_ACTIVITY_STARTED &&
                    string_equals(event->activity_id, control->before->id);
        if (is_later && event->type == EVENT_ACTIVITY_COMPLETED) {
            list_append(sandbox->arena, &late, event->activity_id);
        }
    }
    LIST_EACH (const Json, visit, witness->visits) {
        if (json_get_integer(visit, "number") < sandbox->changes.first_number ||
            !strings_contain(late, json_get_string(visit, "node"))) {
            list_append(sandbox->arena, &then.visits, visit);
        }
    }
    const Json *values = values_now(sandbox);
    bool applies = true;
    if (control->when) {
        expression_test(sandbox->arena, control->when, bindings_of_object(values), &applies,
                        &(Error){.arena = sandbox->arena});
    }
    return applies && !is_met(&then, sandbox, control, values);
}

static gboolean copy_entry(void *key, void *value, void *tree) {
    g_tree_insert(tree, key, value);
    return false;
}

static void copy_pair(void *key, void *value, void *table) {
    g_hash_table_insert(table, key, value);
}

Sandbox *sandbox_fork(Arena *arena, const Sandbox *original) {
    Sandbox *fork = sandbox_new(arena, original->world.now_ms);
    fork->world.only_control = original->world.only_control;
    fork->definitions = original->definitions;
    fork->people = original->people;
    fork->instance = original->instance;
    fork->document = original->document;
    fork->trail = list_copy(arena, original->trail);
    g_tree_foreach(original->tasks, copy_entry, fork->tasks);
    g_tree_foreach(original->rounds, copy_entry, fork->rounds);
    g_hash_table_foreach(original->round_ends, copy_pair, fork->round_ends);
    g_hash_table_foreach(original->large_values, copy_pair, fork->large_values);
    return fork;
}

static void add_person(Sandbox *sandbox, const char *id, const char *manager) {
    Person *person = ARENA_NEW(sandbox->arena, Person);
    *person = (Person){.id = id, .manager = manager};
    list_append(sandbox->arena, &sandbox->people, person);
}

Sandbox *control_sandbox(Arena *arena, const Process *process, bool enforces) {
    static const Control NONE = {0};
    Sandbox *sandbox = sandbox_new(arena, 1800000000000);
    sandbox_publish(sandbox, process, true);
    sandbox->world.only_control = enforces ? NULL : &NONE;
    add_person(sandbox, INITIATOR, "boss");
    add_person(sandbox, "pat", "boss");
    add_person(sandbox, "boss", NULL);
    LIST_EACH (const Node, node, process->all_nodes) {
        add_person(sandbox, node->id, "boss");
    }
    return sandbox;
}

static void offer(Sandbox *sandbox, List *commands, const char *user, Command command) {
    Command *kept = ARENA_NEW(sandbox->arena, Command);
    *kept = command;
    kept->actor =
        (Actor){.user = user, .powers = command.kind == COMMAND_REASSIGN ? POWER_MEND : 0};
    list_append(sandbox->arena, commands, kept);
}

static void offer_starts(Sandbox *sandbox, const Process *process, List *commands) {
    const Control *control = list_first(process->controls);
    List initiators = list_of_one(sandbox->arena, INITIATOR);
    LIST_EACH (const Node, step, control->approved_by) {
        if (step->assignment.on_self != ON_SELF_LEAVE_OUT) {
            list_append(sandbox->arena, &initiators, step->id);
        }
    }
    LIST_EACH (const char, user, initiators) {
        LIST_EACH (const Json, edit, control_model_edits(sandbox->arena, process->scope.start)) {
            offer(sandbox, commands, user,
                  (Command){.kind = COMMAND_START,
                            .variables = edit,
                            .start.definition = list_first(sandbox->definitions)});
        }
    }
}

/* Who holds a task matters only to a step that passes for a repeat, and to `different`. */
static List people_of_note(Arena *arena, const Control *control, const Node *step) {
    List people = {0};
    LIST_EACH (const Node, named, control->approved_by) {
        if (named->assignment.on_repeat == ON_REPEAT_PASS) {
            list_append(arena, &people, named->id);
        }
    }
    if (list_contains(control->different, step)) {
        list_append(arena, &people, "boss");
    }
    return people;
}

static void offer_for_task(Sandbox *sandbox, const Process *process, const Task *task,
                           List *commands) {
    Arena *arena = sandbox->arena;
    const Node *step = process_find_node(process, task->activity_id);
    List heirs = task->assignee ? people_of_note(arena, list_first(process->controls), step)
                                : list_of_one(arena, "end");
    LIST_EACH (const char, heir, heirs) {
        if (!string_equals(heir, task->assignee)) {
            offer(sandbox, commands, "admin",
                  (Command){.kind = COMMAND_REASSIGN,
                            .task = task->number,
                            .people = list_of_one(arena, heir)});
        }
    }
    if (!task->assignee) {
        return;
    }
    LIST_EACH (const Json, edit, control_model_edits(arena, step)) {
        offer(sandbox, commands, task->assignee,
              (Command){.kind = COMMAND_APPROVE, .task = task->number, .variables = edit});
    }
    const Json *targets = view_reject_targets(arena, &sandbox->world, sandbox->instance,
                                              task->number, &(Actor){.user = task->assignee},
                                              LANGUAGE_ENGLISH, &(Error){.arena = arena});
    if (step->reject.on_reject > ON_REJECT_GROUP) {
        offer(sandbox, commands, task->assignee,
              (Command){.kind = COMMAND_REJECT, .task = task->number});
    }
    JSON_EACH (target, json_get(targets, "items")) {
        Command reject = {.kind = COMMAND_REJECT,
                          .task = task->number,
                          .reject.targets = list_of_one(arena, json_get_string(target, "id"))};
        offer(sandbox, commands, task->assignee, reject);
        if (step->reject.resume == RESUME_CHOOSE) {
            reject.reject.resume = "carry";
            offer(sandbox, commands, task->assignee, reject);
        }
    }
}

List control_commands(Sandbox *sandbox, const Witness *witness, const Process *process) {
    List commands = {0};
    if (!sandbox->instance) {
        offer_starts(sandbox, process, &commands);
    }
    if (!sandbox->instance || instance_has_ended(sandbox->instance)) {
        return commands;
    }
    LIST_EACH (const Task, task, sandbox_open_tasks(sandbox)) {
        offer_for_task(sandbox, process, task, &commands);
    }
    LIST_EACH (const Wait, wait, sandbox_waits(sandbox)) {
        if (wait->kind == WAIT_CONDITION) {
            continue; /* no command fires it: the engine does, when the values say so */
        }
        const Node *node = process_find_node(process, wait->activity_id);
        LIST_EACH (const Json, edit,
                   wait->kind == WAIT_TIMER
                       ? list_of_one(sandbox->arena, json_new_object(sandbox->arena))
                       : control_model_edits(sandbox->arena, node)) {
            offer(sandbox, &commands, NULL,
                  (Command){.kind = COMMAND_FIRE, .wait = wait->number, .variables = edit});
        }
    }
    LIST_EACH (const Given, given, witness->given) {
        bool has_passed = false;
        if (witness_standing(witness, sandbox, given, &has_passed)) {
            offer(sandbox, &commands, given->user,
                  (Command){.kind = COMMAND_TAKE_BACK, .task = given->task});
        }
    }
    offer(sandbox, &commands, sandbox->instance->initiator, (Command){.kind = COMMAND_RECALL});
    return commands;
}
