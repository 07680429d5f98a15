/* Tasks that pass by themselves. Instance.approvals keeps, under "repeats", each person's latest
 * approval. Any undo clears that, so a pass never rests on an approval from before a reject. */
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/approval/unasked.h"

Json *approvals_part(Run *run, const char *name) {
    Instance *instance = run->instance;
    instance->approvals = instance->approvals ? instance->approvals : json_new_object(run->arena);
    Json *part = json_get(instance->approvals, name);
    return part ? part
                : json_put(run->arena, instance->approvals, name, json_new_object(run->arena));
}

static bool passes_repeats(const Process *process) {
    LIST_EACH (const Node, node, process->all_nodes) {
        if (node->assignment.on_repeat == ON_REPEAT_PASS) {
            return true;
        }
    }
    return false;
}

void repeats_remember(Run *run, const Execution *step, const Task *task) {
    if (task->assignee && !step->visit->is_initiators && !step->visit->is_in_handler &&
        passes_repeats(step->definition->process)) {
        json_set(run->arena, approvals_part(run, "repeats"), task->assignee,
                 json_new_integer(run->arena, task->number));
    }
}

/* In a drawn loop, an approval from an earlier pass does not count either. */
static bool has_just_approved(Run *run, const Execution *step, const char *user) {
    const Json *repeats = json_get(run->instance->approvals, "repeats");
    Number latest = (Number)json_get_integer(repeats, user);
    const Task *approval = latest > step->earlier_round ? run_task(run, latest) : NULL;
    return approval && approval->round != step->earlier_round;
}

bool skips_by_signer(Run *run, const Node *node) {
    if (!node->skip_condition || !node_is_countersign(node)) {
        return false;
    }
    List read = expression_variables(run->arena, node->skip_condition);
    return strings_contain(read, node->multi_instance->element_variable) ||
           strings_contain(read, node->multi_instance->index_variable);
}

bool signer_is_skipped(Run *run, Execution *step, const Task *task) {
    if (!skips_by_signer(run, step->node)) {
        return false;
    }
    Json *own = json_new_object(run->arena);
    LIST_EACH (const Variable, variable, task->locals) {
        json_put_copy(run->arena, own, variable->name, variable->value);
    }
    return step_is_skipped(run, (Site){step, step->node, own});
}

const char *automatic_pass_reason(Run *run, const Execution *step, const Task *task) {
    const Assignment *assignment = &step->node->assignment;
    if (step->node->passes_first_time && step->round_no == 1) {
        return step_accepts_submission(run, step) ? "submitted" : NULL;
    }
    if (!task->assignee || step->visit->is_initiators || step->visit->is_in_handler) {
        return NULL;
    }
    bool passes_repeat = assignment->on_repeat == ON_REPEAT_PASS;
    bool passes = passes_repeat && has_just_approved(run, step, task->assignee) &&
                  step_may_pass_unasked(run, step);
    return passes ? "repeat" : NULL;
}
