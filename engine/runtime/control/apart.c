/* Keeping two steps for different people. Whoever has approved one is left out of the other, as the
 * initiator is, for as long as the control applies. */
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/control/controls.h"

static const ErrorType HAS_APPROVED_OTHER = {
    CONTROL_VIOLATED_CODE,
    {"“{name}” keeps {user} from deciding “{step}”, since they have approved another step.",
     "{user} 已审批过另一个节点，按管控规则“{name}”不能再审批“{step}”。"},
    {"Give the task to somebody else, or ask an administrator to waive the control.",
     "请把任务交给其他人，或请管理员豁免此规则。"}};

static List barred_by(Run *run, const Execution *step, const Control *control) {
    Execution *process = execution_process(step);
    List people = {0};
    if (!list_contains(control->different, step->node) ||
        json_get(controls_kept(process, "waivers"), control->id)) {
        return people;
    }
    JSON_EACH (approval, controls_kept(process, "approvals")) {
        const Node *other =
            process_find_node(step->definition->process, json_get_string(approval, "activityId"));
        if (other != step->node && list_contains(control->different, other)) {
            strings_add_once(run->arena, &people, json_get_string(approval, "user"));
        }
    }
    return people.count && control_applies_now(run, process, control) ? people : (List){0};
}

List controls_barred_people(Run *run, const Execution *step) {
    List people = {0};
    LIST_EACH (const Control, control, step->definition->process->controls) {
        list_append_all(run->arena, &people, barred_by(run, step, control));
    }
    return people.count ? strings_without(run->arena, people, (List){0}) : people;
}

bool controls_check_person(Run *run, const Execution *step, const char *user) {
    LIST_EACH (const Control, control, step->definition->process->controls) {
        if (user && strings_contain(barred_by(run, step, control), user)) {
            run_fail(run, &HAS_APPROVED_OTHER,
                     PARAMS("control", control->id, "name", control->name, "user", user, "step",
                            node_label(step->node)));
        }
    }
    return !run_failed(run);
}

/* With nobody else to ask, the task goes to the administrators' list of stuck ones. */
static void clear_task(Run *run, const Execution *step, Task *task, const char *user) {
    Seat offer = {.candidate_users = task->candidate_users,
                  .candidate_groups = task->candidate_groups};
    bool was_offered = seat_leave_out(run, &offer, user, task->barred);
    task->candidate_users = offer.candidate_users;
    task->candidate_groups = offer.candidate_groups;
    bool is_offered = offer.candidate_users.count || offer.candidate_groups.count;
    if (string_equals(task_holder(task), user)) {
        task_hand_over(run, task, is_offered ? NULL : escalation_target(run, step, task),
                       "control");
    } else if (was_offered) {
        run_save_task(run, task);
    }
}

void controls_clear_open_tasks(Run *run, const Execution *step, const char *user) {
    Execution *process = execution_process(step);
    LIST_EACH (const Execution, other, execution_subtree(run->arena, process)) {
        if (other == step || !execution_asks_people(other) || execution_process(other) != process ||
            !strings_contain(controls_barred_people(run, other), user)) {
            continue;
        }
        LIST_EACH (Task, task, run_tasks_of(run, other)) {
            clear_task(run, other, task, user);
        }
    }
}
