/* From the ids in a move to executions and nodes. */
#include <string.h>

#include "engine/definition/model/compensation.h"
#include "engine/runtime/move/move.h"

static const ErrorType SOURCE_NOT_ACTIVE = {
    "move_source_not_active",
    ERROR_CONFLICT,
    {"The request is not at “{source}”.", "申请当前不在“{source}”。"},
    {"Fetch it again, and name an activity or execution that it has now.",
     "请重新获取该申请，并指定其当前所在的节点或执行。"}};

static const ErrorType MOVE_INVALID = {
    MOVE_INVALID_CODE,
    {"“{id}” cannot be part of a move: {reason}", "“{id}”不能用于跳转：{reason}"},
    {"Name tasks, gateways, events or sub-processes of this process.",
     "请指定此流程中的任务、网关、事件或子流程。"}};

static void refuse(Run *run, const char *id, Text reason) {
    Json *params = params_to_json(run->arena, PARAMS("id", id));
    json_put_text(run->arena, params, "reason", reason);
    if (!run_failed(run)) {
        error_raise_with(run->error, &MOVE_INVALID, params);
    }
}

static const Node *find_node(Run *run, const Execution *process, const char *id) {
    const Node *node = process_find_node(process->definition->process, id);
    if (!node) {
        refuse(run, id, (Text){"the model has no such activity.", "模型中没有这个节点。"});
    }
    return node;
}

static bool is_movable(const Execution *execution, const Execution *process) {
    return execution && execution->node && execution->kind != EXECUTION_LISTENER &&
           !execution_undoing(execution) && execution_process(execution) == process;
}

static void add_activity(Run *run, Execution *process, const char *id, List *sources) {
    const Node *node = find_node(run, process, id);
    size_t count = sources->count;
    LIST_EACH (Execution, execution, execution_subtree(run->arena, process)) {
        if (node && execution->node == node && !execution->seat && is_movable(execution, process)) {
            list_append(run->arena, sources, execution);
        }
    }
    if (sources->count == count) {
        run_fail(run, &SOURCE_NOT_ACTIVE, PARAMS("source", id));
    }
}

/* A multi-instance activity moves as a whole, so all of its open parts must be named. */
static void check_whole_group(Run *run, const Execution *group, const char *id) {
    List open = {0};
    LIST_EACH (const Task, task, run_tasks_of(run, group)) {
        list_append(run->arena, &open,
                    arena_printf(run->arena, "%s.%d", run_id(run, group->number), task->seat));
    }
    LIST_EACH (const Execution, child, group->children) {
        if (child->seat) {
            list_append(run->arena, &open, run_id(run, child->number));
        }
    }
    if (strings_without(run->arena, open, run->command->move.executions).count) {
        refuse(run, id,
               (Text){"a countersign moves as a whole. Name its root, or all its open signers.",
                      "会签只能整体跳转。请指定其根执行，或所有未完成的会签人。"});
    }
}

/* A signer's id is that of its group, a dot and its seat. */
static void add_execution(Run *run, Execution *process, const char *id, List *sources) {
    const char *dot = strchr(id, '.');
    const char *instance_id = NULL;
    Number number = 0;
    instance_id_split(run->arena, dot ? arena_copy_bytes(run->arena, id, dot - id) : id,
                      &instance_id, &number);
    Execution *execution = string_equals(instance_id, run->instance->id)
                               ? instance_find_execution(run->instance, number)
                               : NULL;
    if (!execution || !is_movable(execution, process)) {
        run_fail(run, &SOURCE_NOT_ACTIVE, PARAMS("source", id));
        return;
    }
    bool is_part = dot || execution->seat;
    execution = execution->seat ? execution->parent : execution;
    if (!list_contains(*sources, execution)) {
        if (is_part) {
            check_whole_group(run, execution, id);
        }
        list_append(run->arena, sources, execution);
    }
}

List move_sources(Run *run, Execution *process) {
    List sources = {0};
    LIST_EACH (const char, id, strings_without(run->arena, run->command->move.from, (List){0})) {
        add_activity(run, process, id, &sources);
    }
    LIST_EACH (const char, id, run->command->move.executions) {
        add_execution(run, process, id, &sources);
    }
    if (!sources.count) {
        refuse(run, "from", (Text){"it names nothing.", "没有指定任何节点。"});
    }
    return run_failed(run) ? (List){0} : sources;
}

List move_targets(Run *run, const Execution *process) {
    List targets = {0};
    LIST_EACH (const char, id, strings_without(run->arena, run->command->move.to, (List){0})) {
        const Node *node = find_node(run, process, id);
        if (node && (node->kind == NODE_BOUNDARY_EVENT || node->kind == NODE_EVENT_SUB_PROCESS)) {
            refuse(run, id, (Text){"only its event can start it.", "它只能由其事件触发。"});
        } else if (node_lies_in_handler(node)) {
            refuse(run, id,
                   (Text){"it only runs to undo another step.", "它只在撤销其他步骤时执行。"});
        } else if (node) {
            list_append(run->arena, &targets, node);
        }
    }
    if (!targets.count) {
        refuse(run, "to", (Text){"it names nothing.", "没有指定任何节点。"});
    }
    return run_failed(run) ? (List){0} : targets;
}
