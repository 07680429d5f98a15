#include "engine/runtime/approval/missing_names.h"

#include "engine/runtime/behaviour/behaviour.h"

static size_t count_missing(Run *run, List ids, bool are_groups) {
    const Directory *directory = &run->world->directory;
    size_t count = 0;
    LIST_EACH (const char, id, strings_without(run->arena, ids, (List){0})) {
        count += are_groups ? !directory->has_group(directory->context, id)
                            : !directory->department(directory->context, id);
    }
    return count;
}

static bool names_departments(ApproverRule rule) {
    return rule == APPROVERS_DEPARTMENT_HEAD || rule == APPROVERS_DEPARTMENT_HEAD_CHAIN ||
           rule == APPROVERS_DEPARTMENT_MEMBERS;
}

static size_t count_missing_in_rule(Run *run, Execution *step) {
    const Assignment *assignment = &step->node->assignment;
    bool names_groups = assignment->rule == APPROVERS_GROUP;
    if (!names_groups && !names_departments(assignment->rule)) {
        return 0;
    }
    return count_missing(run, approver_values(run, step), names_groups);
}

bool panel_note_missing_names(Run *run, Execution *step, Panel *panel) {
    size_t count = count_missing_in_rule(run, step);
    for (size_t i = 0; node_is_countersign(step->node) && i < count; i++) {
        list_append(run->arena, &panel->seats, ARENA_NEW(run->arena, Seat));
    }
    LIST_EACH (const Seat, seat, panel->seats) {
        count += count_missing(run, seat->candidate_groups, true);
    }
    return count > 0;
}

bool panel_has_lost_leaver(const Panel *panel) {
    JSON_EACH (note, panel->replacements) {
        if (string_equals(json_get_string(note, "why"), "left") && !json_get_string(note, "by")) {
            return true;
        }
    }
    return false;
}

bool task_reaches_somebody(Run *run, const Task *task) {
    Seat seat = {task->assignee, task->candidate_users, task->candidate_groups, NULL};
    Panel panel = {.seats = list_of_one(run->arena, &seat), .barred = task->barred};
    LIST_EACH (const char, id, panel_people(run, &panel)) {
        const Person *person = person_find(run, id);
        if (!person || !person->has_left) {
            return true;
        }
    }
    return false;
}
