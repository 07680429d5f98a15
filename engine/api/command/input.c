/* Checking what a command brings: variables and people. */
#include "engine/api/command/handlers.h"
#include "engine/definition/model/reserved.h"
#include "engine/runtime/approval/approval.h"

static const ErrorType VARIABLE_RESERVED = {
    VARIABLE_NOT_WRITABLE_CODE,
    {"“{variable}” is set by the engine, and nobody else may set it.",
     "“{variable}”由引擎设置，任何人都不能修改。"},
    {"Leave it out of `variables`.", "请从 variables 中去掉它。"}};

static const ErrorType PERSON_UNKNOWN = {
    PERSON_UNKNOWN_CODE,
    {"“{user}” is no user here, or has left.", "“{user}”不是本系统的用户，或已离职。"},
    {"Pick somebody from the list of people.", "请从人员列表中选择。"}};

static const ErrorType PERSON_MISSING = {"person_missing",
                                         ERROR_REFUSED,
                                         {"Nobody is named.", "没有指定任何人。"},
                                         {"Name a user.", "请指定一位用户。"}};

static const ErrorType CHOICE_NOT_OFFERED = {
    "choice_not_offered",
    ERROR_REFUSED,
    {"You cannot choose the approvers of “{step}” here.", "不能在此处为“{step}”选择审批人。"},
    {"The initiator chooses when submitting, for steps whose rule is the initiator's choice.",
     "只有发起人在提交时，才能为设置了“发起人自选”的节点选人。"}};

/* With one of these, an applicant could switch on the skipping of steps. */
static bool enables_skipping(const char *name) {
    return string_equals(name, "_FLOWABLE_SKIP_EXPRESSION_ENABLED") ||
           string_equals(name, "_ACTIVITI_SKIP_EXPRESSION_ENABLED");
}

void input_check_reserved(Run *run, const Execution *execution, const Json *variables) {
    const Actor *actor = &run->command->actor;
    JSON_EACH (member, actor_has(actor, POWER_WRITE_RESERVED) ? NULL : variables) {
        if (variable_is_reserved(execution->definition->process, member->string) ||
            (enables_skipping(member->string) && !actor_has(actor, POWER_SET_VARIABLES))) {
            run_fail(run, &VARIABLE_RESERVED, PARAMS("variable", member->string));
        }
    }
}

Write input_write(Run *run, Execution *execution, bool is_complete) {
    const Command *command = run->command;
    const Node *step = execution->node;
    input_check_reserved(run, execution, command->variables);
    bool is_persons = !actor_has(&command->actor, POWER_SKIP_INPUT_RULES);
    return (Write){
        .variables = command->variables,
        .step = step,
        .is_persons = is_persons,
        .is_complete = is_complete && is_persons,
        .computes_all = step && execution->visit->is_initiators,
        .checks_stored = is_persons && step && step->passes_first_time && execution->round_no == 1,
    };
}

static List check_people(Run *run, List people) {
    bool names_anybody = actor_has(&run->command->actor, POWER_SKIP_INPUT_RULES);
    LIST_EACH (const char, user, names_anybody ? (List){0} : people) {
        const Person *person = person_find(run, user);
        if (!person || person->has_left) {
            run_fail(run, &PERSON_UNKNOWN, PARAMS("user", user));
        }
    }
    return strings_without(run->arena, people, (List){0});
}

void input_choose_people(Run *run, const Json *chosen) {
    Instance *instance = run->instance;
    JSON_EACH (choice, chosen) {
        const Node *node = process_find_node(instance->root->definition->process, choice->string);
        bool is_initiator = run->command->kind == COMMAND_START ||
                            instance_is_from(instance, run->command->actor.user);
        if (!is_initiator || !node || node->assignment.rule != APPROVERS_INITIATOR_CHOICE) {
            run_fail(run, &CHOICE_NOT_OFFERED, PARAMS("step", choice->string));
            return;
        }
        if (!instance->chosen_people) {
            instance->chosen_people = json_new_object(run->arena);
        }
        List people = check_people(run, people_in(run, choice));
        json_set(run->arena, instance->chosen_people, node->id,
                 json_new_strings(run->arena, people));
    }
    if (json_first(chosen)) {
        json_put_copy(run->arena, run_details(run), "approvers", chosen);
    }
}

List input_people(Run *run) {
    if (!run->command->people.count) {
        run_fail(run, &PERSON_MISSING, NULL);
    }
    List people = check_people(run, run->command->people);
    json_set(run->arena, run_details(run), "people", json_new_strings(run->arena, people));
    return run_failed(run) ? (List){0} : people;
}

const char *input_person(Run *run) {
    return list_first(input_people(run));
}
