/* Changes that an admin or a program makes to a task or a request, without moving any token. */
#include "engine/api/command/handlers.h"
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/move/move.h"

/* An absent member leaves the text as it is, and null clears it. */
static void edit_text(const Json *edits, const char *name, const char **text) {
    if (json_get(edits, name)) {
        *text = json_get_string(edits, name);
    }
}

static void edit_list(Run *run, const char *name, List *list) {
    if (json_get(run->command->edits, name)) {
        *list = json_strings(run->arena, json_get(run->command->edits, name));
    }
}

static void edit_assignee(Run *run, Task *task) {
    const char *assignee = task->assignee;
    edit_text(run->command->edits, "assignee", &assignee);
    if (string_equals(assignee, task->assignee)) {
        return;
    }
    if (assignee && !task->is_delegated && !json_get_bool(run->command->edits, "delegated")) {
        const char *owner = task->owner;
        task_hand_over(run, task, assignee, "reassigned");
        task->owner = owner;
    } else {
        task_assign(run, task, assignee, "reassigned");
    }
}

/* Several edits together decide who holds a task, so it is their result that is checked. */
static void check_edited_people(Run *run, Subject subject, const Task *before) {
    check_may_take(run, subject.step, before, task_holder(subject.task));
    LIST_EACH (
        const char, user,
        strings_without(run->arena, subject.task->candidate_users, before->candidate_users)) {
        check_is_not_barred(run, subject.step, user);
    }
    if (strings_without(run->arena, subject.task->candidate_groups, before->candidate_groups)
            .count) {
        subject.task->barred = step_barred_person(run, subject.step);
    }
}

/* The edits are {name, description, category, formKey, assignee, owner, delegated, priority, dueAt
 * (in milliseconds), candidateUsers, candidateGroups, extras}, and each may be absent. */
void command_edit_task(Run *run, Subject subject) {
    const Json *edits = run->command->edits;
    Task *task = subject.task;
    const Task before = *task;
    edit_assignee(run, task);
    edit_text(edits, "name", &task->name);
    edit_text(edits, "description", &task->description);
    edit_text(edits, "category", &task->category);
    edit_text(edits, "formKey", &task->form_key);
    edit_text(edits, "owner", &task->owner);
    edit_list(run, "candidateUsers", &task->candidate_users);
    edit_list(run, "candidateGroups", &task->candidate_groups);
    if (json_get(edits, "delegated")) {
        task->is_delegated = json_get_bool(edits, "delegated");
    }
    check_edited_people(run, subject, &before);
    if (json_get(edits, "priority")) {
        task->priority = (int)json_get_integer(edits, "priority");
    }
    if (json_get(edits, "dueAt")) {
        task->due_at_ms = json_get_integer(edits, "dueAt");
    }
    JSON_EACH (extra, json_get(edits, "extras")) {
        task->extras = task->extras ? task->extras : json_new_object(run->arena);
        json_set(run->arena, task->extras, extra->string, json_copy(run->arena, extra));
    }
    run_save_task(run, task);
    json_put_copy(run->arena, run_details(run), "edits", edits);
}

void command_edit_instance(Run *run, Subject subject G_GNUC_UNUSED) {
    const Execution *execution = command_execution(run);
    if (execution) {
        ProcessState *state = execution_process(execution)->process_state;
        edit_text(run->command->edits, "name", &state->name);
        state->has_made_name &= !json_get(run->command->edits, "name");
        edit_text(run->command->edits, "businessKey", &state->business_key);
        json_put_copy(run->arena, run_details(run), "edits", run->command->edits);
    }
}

void command_migrate(Run *run, Subject subject G_GNUC_UNUSED) {
    migrate_instance(run);
}
