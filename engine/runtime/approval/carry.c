/* Carried approvals: after a reject, a person is asked again only if what they approved has
 * changed.
 *
 * Task.seen is {variables: {name: mark}, attachments: count}. A mark is [value] for a short value,
 * and otherwise its SHA-256. Instance.approvals has the rounds that wait to be carried, by place,
 * under "carry", and the names of the decision variables under "decisions". */
#include <string.h>

#include "engine/definition/form/form.h"
#include "engine/definition/form/paths.h"
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/approval/unasked.h"
#include "engine/runtime/behaviour/gather.h"
#include "engine/runtime/run/record.h"
#include "engine/sight/derivation.h"

enum {
    SHORT_VALUE_BYTES_MAX = 64
};

static Json *mark_of(Run *run, Variable *variable, List hidden) {
    Arena *arena = run->arena;
    if (variable->digest && !paths_lie_within(hidden, variable->name)) {
        return json_new_string(arena, variable->digest);
    }
    const Json *value = variable_value(run->world, variable, run->error);
    value = value ? value_as_seen(arena, hidden, variable->name, value) : json_new_null(arena);
    const char *text = json_print(arena, value);
    if (strlen(text) > SHORT_VALUE_BYTES_MAX) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
        return json_new_string(arena, digest);
    }
    Json *mark = json_new_array(arena);
    json_append(arena, mark, json_copy(arena, value));
    return mark;
}

/* What bf:recheck names counts whole, also where the step hides it. */
static List unwatched(Run *run, const Execution *step) {
    return step->node->reject.recheck.is_set ? (List){0} : step_withheld(run->arena, step->node);
}

static Json *watched_data(Run *run, const Execution *step) {
    Arena *arena = run->arena;
    const NameList *recheck = &step->node->reject.recheck;
    Json *seen = json_new_object(arena);
    Json *marks = json_put(arena, seen, "variables", json_new_object(arena));
    List hidden = unwatched(run, step);
    LIST_EACH (Variable, variable, variables_visible(arena, step)) {
        if (recheck->is_set ? strings_contain(recheck->names, variable->name)
                            : !strings_contain(hidden, variable->name)) {
            json_put(arena, marks, variable->name, mark_of(run, variable, hidden));
        }
    }
    json_put_integer(arena, seen, "attachments",
                     recheck->is_set ? 0 : run->instance->attachment_count);
    return seen;
}

/* A reject may come from this process, from its caller or from one that it calls. Signers'
 * approvals are also carried when one of them takes theirs back. */
static bool may_be_carried(const Execution *step) {
    const Process *process = step->definition->process;
    if (process->can_carry || execution_process(step)->parent || node_is_countersign(step->node)) {
        return true;
    }
    LIST_EACH (const Node, node, process->all_nodes) {
        if (node->kind == NODE_CALL_ACTIVITY) {
            return true;
        }
    }
    return false;
}

void carry_remember(Run *run, Execution *step, Task *task) {
    if (!may_be_carried(step)) {
        return;
    }
    Arena *arena = run->arena;
    task->seen = watched_data(run, step);
    const DrawnDecision *decision = step_drawn_decision(arena, step->node);
    const Json *written = decision ? json_get(run->command->variables, decision->variable) : NULL;
    if (written) {
        task->decision_values = json_new_object(arena);
        json_put_copy(arena, task->decision_values, decision->variable, written);
    }
    /* What the initiator writes is the request itself, even where a gateway routes by it. */
    if (written && !step->visit->is_initiators) {
        json_set(arena, approvals_part(run, "decisions"), decision->variable,
                 json_new_bool(arena, true));
    }
}

void carry_offer(Run *run, const Visit *undone, bool is_offered) {
    const char *place = undone->place ? undone->place : undone->node_id;
    if (is_offered) {
        json_set(run->arena, approvals_part(run, "carry"), place,
                 json_new_integer(run->arena, undone->round));
    } else {
        carry_take(run, place);
    }
}

Number carry_take(Run *run, const char *place) {
    Json *pending = json_get(run->instance->approvals, "carry");
    Number round = (Number)json_get_integer(pending, place);
    if (round) {
        json_remove(pending, place);
    }
    return round;
}

static void add_differences(Run *run, const Json *marks, const Json *others, const Json *ignored,
                            List *changed) {
    JSON_EACH (mark, marks) {
        const Json *other = json_get(others, mark->string);
        if (!json_get(ignored, mark->string) && !(other && json_equals(mark, other))) {
            strings_add_once(run->arena, changed, mark->string);
        }
    }
}

/* What came about only through this approval, and is set anew if it is carried. */
static List own_results(Run *run, const Node *step, const Json *marks_then) {
    List names = {0};
    LIST_EACH (const Mapping, output, step->results) {
        list_append(run->arena, &names, output->target);
    }
    LIST_EACH (const Gathering, gathering,
               step->multi_instance ? step->multi_instance->gatherings : (List){0}) {
        list_append(run->arena, &names, gathering->target);
    }
    List new_names = {0};
    LIST_EACH (const char, name, step->reject.recheck.is_set ? (List){0} : names) {
        if (!json_get(marks_then, name)) {
            list_append(run->arena, &new_names, name);
        }
    }
    return new_names;
}

static bool is_unchanged(Run *run, const Execution *step, const Task *approval, Task *task) {
    const Json *now = watched_data(run, step);
    const Json *marks_now = json_get(now, "variables");
    const Json *marks_then = json_get(approval->seen, "variables");
    /* A variable that bf:recheck names always counts. */
    const Json *ignored =
        step->node->reject.recheck.is_set ? NULL : json_get(run->instance->approvals, "decisions");
    add_differences(run, marks_now, marks_then, ignored, &task->changed_variables);
    add_differences(run, marks_then, marks_now, ignored, &task->changed_variables);
    task->changed_variables =
        strings_without(run->arena, task->changed_variables, unwatched(run, step));
    task->changed_variables = strings_without(run->arena, task->changed_variables,
                                              own_results(run, step->node, marks_then));
    if (task->changed_variables.count) {
        task->asked_again_for = "changed";
    } else if (json_get_integer(now, "attachments") !=
               json_get_integer(approval->seen, "attachments")) {
        task->asked_again_for = "attachments";
    }
    return !task->asked_again_for;
}

/* One that leaned on an added signer does not stand alone. */
static bool can_be_carried(const Task *task) {
    bool is_approval = task->decision == DECISION_APPROVED || task->decision == DECISION_CARRIED;
    return is_approval && task->seen && task->assignee && !task->has_added;
}

static bool is_named_in_round(Run *run, const Task *task, const char *user) {
    const Round *round = run_round(run, task->round);
    JSON_EACH (stored, round ? round->seats : NULL) {
        if (string_equals(round_seat(run, stored)->user, user)) {
            return true;
        }
    }
    return false;
}

static bool is_same_person(Run *run, const Task *approval, const Task *task) {
    if (task->assignee) {
        return string_equals(task->assignee, approval->assignee);
    }
    /* One person's approval must not fill several signers' seats. */
    return task->seat == approval->seat && !string_equals(approval->assignee, task->barred) &&
           !is_named_in_round(run, task, approval->assignee) &&
           (strings_contain(task->candidate_users, approval->assignee) ||
            strings_contain(people_of_groups(run, task->candidate_groups), approval->assignee));
}

/* Somebody with two seats may have approved in one and rejected in the other. */
static const Task *find_approval(Run *run, const Execution *step, Task *task) {
    const Task *approval = NULL;
    bool was_approved = false;
    LIST_EACH (const Task, earlier, run_round_tasks(run, step->carried_round)) {
        was_approved |= can_be_carried(earlier);
        if (earlier->assignee && is_same_person(run, earlier, task)) {
            if (!can_be_carried(earlier)) {
                return NULL;
            }
            approval = earlier;
        }
    }
    if (!approval && was_approved && !node_is_countersign(step->node)) {
        task->asked_again_for = "person";
    }
    return approval;
}

bool carry_approval(Run *run, Execution *step, Task *task) {
    const Task *approval = step->carried_round ? find_approval(run, step, task) : NULL;
    if (!approval || !is_unchanged(run, step, approval, task) ||
        !step_may_pass_unasked(run, step)) {
        return false;
    }
    task->assignee = approval->assignee;
    task->carried_from = approval->carried_from ? approval->carried_from : approval->number;
    task->seen = approval->seen;
    task->given = approval->given;
    task->gathered = approval->gathered;
    task->decision_values = approval->decision_values;
    record_write(run, step, (Write){.variables = approval->decision_values, .is_unchecked = true});
    signer_takes_variables(run, step, task);
    return true;
}
