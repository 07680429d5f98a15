/* The rules of bf:approvers, over the directory of people. */
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/run/decide.h"

const Person *person_find(Run *run, const char *id) {
    const Directory *directory = &run->world->directory;
    return id ? directory->person(directory->context, id) : NULL;
}

const char *person_manager(Run *run, const char *id) {
    const Person *person = person_find(run, id);
    return person ? person->manager : NULL;
}

static const Department *department_find(Run *run, const char *id) {
    const Directory *directory = &run->world->directory;
    return id ? directory->department(directory->context, id) : NULL;
}

List people_in(Run *run, const Json *value) {
    if (!cJSON_IsArray(value)) {
        const char *text = value_as_text(value);
        return text ? strings_split(run->arena, text, ",") : (List){0};
    }
    List people = {0};
    JSON_EACH (item, value) {
        if (value_as_text(item)) {
            list_append(run->arena, &people, value_as_text(item));
        }
    }
    return people;
}

static void add_members(Run *run, List *people, List members) {
    LIST_EACH (const char, member, members) {
        const Person *person = person_find(run, member);
        if (!person || !person->has_left) {
            list_append(run->arena, people, member);
        }
    }
}

List people_of_groups(Run *run, List groups) {
    const Directory *directory = &run->world->directory;
    List people = {0};
    LIST_EACH (const char, group, groups) {
        add_members(run, &people, directory->group_members(directory->context, group));
    }
    return people;
}

/* The initiator's managers, nearest first, up to the level. */
static List managers(Run *run, int level) {
    List chain = {0};
    const char *manager = person_manager(run, run->instance->initiator);
    while (manager && (int)chain.count < level && !strings_contain(chain, manager)) {
        list_append(run->arena, &chain, manager);
        manager = person_manager(run, manager);
    }
    return chain;
}

const char *request_department(Run *run) {
    const Person *initiator = person_find(run, run->instance->initiator);
    if (run->instance->department || !initiator) {
        return run->instance->department;
    }
    return initiator->department;
}

/* That department and those above it, up to the level or the top. */
static List line_from(Run *run, const Department *department, int level) {
    List line = {0};
    while (department && (int)line.count < level) {
        list_append(run->arena, &line, department);
        department = department_find(run, department->parent);
    }
    return line;
}

static List departments(Run *run, const Assignment *assignment, List named) {
    bool is_chain = assignment->rule == APPROVERS_DEPARTMENT_HEAD_CHAIN;
    if (is_chain ? !assignment->rule_value : !named.count) {
        List line =
            line_from(run, department_find(run, request_department(run)), assignment->rule_level);
        return is_chain || !line.count ? line : list_of_one(run->arena, list_last(line));
    }
    List found = {0};
    LIST_EACH (const char, id, named) {
        list_append_all(
            run->arena, &found,
            line_from(run, department_find(run, id), is_chain ? assignment->rule_level : 1));
    }
    return found;
}

static List department_people(Run *run, const Assignment *assignment, List named) {
    List people = {0};
    LIST_EACH (const Department, department, departments(run, assignment, named)) {
        if (assignment->rule == APPROVERS_DEPARTMENT_MEMBERS) {
            add_members(run, &people, department->members);
        } else if (department->head) {
            list_append(run->arena, &people, department->head);
        }
    }
    return people;
}

static List post_holders(Run *run, const char *post) {
    List holders = {0};
    LIST_EACH (const char, id,
               department_line(run->arena, &run->world->directory, request_department(run))) {
        const Department *department = department_find(run, id);
        if (department && !holders.count) {
            add_members(run, &holders, json_strings(run->arena, json_get(department->posts, post)));
        }
    }
    return holders;
}

List approver_values(Run *run, Execution *step) {
    if (!step->node->decision) {
        return people_in(run, evaluate(run, site_of(step), step->node->assignment.rule_value));
    }
    List values = {0};
    JSON_EACH (cell, decide_approvers(run, site_of(step))) {
        list_append_all(run->arena, &values, people_in(run, cell));
    }
    return values;
}

static List apply_rule(Run *run, Execution *step) {
    const Assignment *assignment = &step->node->assignment;
    List values = approver_values(run, step);
    List people = {0};
    switch (assignment->rule) {
    case APPROVERS_UNSET:
    case APPROVERS_PEOPLE:
        return values;
    case APPROVERS_GROUP:
        return people_of_groups(run, values);
    case APPROVERS_INITIATOR:
        return run->instance->initiator ? list_of_one(run->arena, run->instance->initiator)
                                        : people;
    case APPROVERS_MANAGER:
        people = managers(run, assignment->rule_level);
        return people.count && (int)people.count == assignment->rule_level
                   ? list_of_one(run->arena, list_last(people))
                   : (List){0};
    case APPROVERS_MANAGER_CHAIN:
        return managers(run, assignment->rule_level);
    case APPROVERS_DEPARTMENT_HEAD:
    case APPROVERS_DEPARTMENT_HEAD_CHAIN:
    case APPROVERS_DEPARTMENT_MEMBERS:
        return department_people(run, assignment, values);
    case APPROVERS_POST:
        LIST_EACH (const char, post, values) {
            list_append_all(run->arena, &people, post_holders(run, post));
        }
        return people;
    case APPROVERS_FIELD:
        LIST_EACH (const char, field, values) {
            list_append_all(run->arena, &people, people_in(run, variable_get(run, step, field)));
        }
        return people;
    case APPROVERS_INITIATOR_CHOICE:
        return people_in(run, json_get(run->instance->chosen_people, step->node->id));
    }
    return people;
}

List people_by_rule(Run *run, Execution *step) {
    return strings_without(run->arena, apply_rule(run, step), (List){0});
}

const char *approver_rule_basis(ApproverRule rule) {
    static const char *const names[] = {
        [APPROVERS_UNSET] = "assignment",
        [APPROVERS_PEOPLE] = "people",
        [APPROVERS_GROUP] = "group",
        [APPROVERS_INITIATOR] = "initiator",
        [APPROVERS_MANAGER] = "manager",
        [APPROVERS_MANAGER_CHAIN] = "managerChain",
        [APPROVERS_DEPARTMENT_HEAD] = "departmentHead",
        [APPROVERS_DEPARTMENT_HEAD_CHAIN] = "departmentHeadChain",
        [APPROVERS_DEPARTMENT_MEMBERS] = "departmentMembers",
        [APPROVERS_POST] = "post",
        [APPROVERS_FIELD] = "field",
        [APPROVERS_INITIATOR_CHOICE] = "initiatorChoice",
    };
    return names[rule];
}
