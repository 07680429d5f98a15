/* Handlers, the events that run them, and transactions. */
#include "engine/definition/model/compensation.h"

#include "validator/rules/rules.h"

static const FindingType HANDLER_ON_PATH = {
    "compensation-invalid",
    GRAVITY_FATAL,
    {"“{element}” only undoes another step, so no flow or event may lead to it or from it.",
     "“{element}”只用于撤销其他节点，不能有连线或边界事件与它相连。"},
    {"Delete them. To undo in several steps, make it a sub-process.",
     "请删除这些连线和事件。如需分多步撤销，请将它改为子流程。"}};

static const FindingType NESTED = {
    "compensation-invalid",
    GRAVITY_FATAL,
    {"“{element}” is part of undoing a step, which cannot itself be undone.",
     "“{element}”属于撤销过程，而撤销过程本身不能再被撤销。"},
    {"Take its compensation out.", "请去掉它的补偿设置。"}};

static const FindingType HANDLER_IDLE = {
    "unreachable",
    GRAVITY_UNSAFE,
    {"“{element}” is meant to undo a step, but belongs to none, so it never happens.",
     "“{element}”用于撤销节点，却没有关联任何节点，因此永远不会执行。"},
    {"Connect a step's compensation event to it, or delete it.",
     "请把某个节点的补偿事件连接到它，或将其删除。"}};

static const FindingType NOTHING_TO_UNDO = {
    "nothing-to-undo",
    GRAVITY_SUSPECT,
    {"“{element}” has no effect: no step that it would undo says how.",
     "“{element}”不起作用：它要撤销的节点都没有设置撤销方式。"},
    {"Give such a step a handler that undoes it, or delete this event.",
     "请为这些节点设置撤销方式，或删除该事件。"}};

static const FindingType CANCEL_MISPLACED = {
    "cancel-invalid",
    GRAVITY_FATAL,
    {"“{element}” is a cancel event, which only a transaction can have.",
     "“{element}”是取消事件，只能用于事务。"},
    {"Put a cancel end directly inside a transaction, and a cancel boundary event on its border.",
     "请把取消结束事件直接放在事务内，把取消边界事件放在事务的边框上。"}};

static const FindingType CANCEL_UNCAUGHT = {
    "cancel-invalid",
    GRAVITY_FATAL,
    {"“{element}” cancels “{host}”, but nothing says where the request goes then.",
     "“{element}”会取消“{host}”，但没有指定申请随后去往何处。"},
    {"Put a cancel boundary event on the transaction's border.",
     "请在事务的边框上添加取消边界事件。"}};

static const FindingType CANCEL_CAUGHT_TWICE = {
    "cancel-invalid",
    GRAVITY_FATAL,
    {"“{element}” is a second cancel event on “{host}”.",
     "“{element}”是“{host}”上多余的取消事件。"},
    {"Keep one, and branch after it with a gateway.", "请只保留一个，再在它之后用网关分支。"}};

static const FindingType NEVER_CANCELLED = {
    "nothing-to-undo",
    GRAVITY_SUSPECT,
    {"“{element}” never happens: no path in “{host}” cancels it.",
     "“{element}”永远不会发生：“{host}”中没有任何路径会取消它。"},
    {"Add a cancel end event to the transaction, or delete this event.",
     "请在事务中添加取消结束事件，或删除该事件。"}};

static const Node *find_cancel(List nodes, NodeKind kind) {
    LIST_EACH (const Node, node, nodes) {
        if (node->kind == kind && node->trigger.kind == TRIGGER_CANCEL) {
            return node;
        }
    }
    return NULL;
}

static void check_cancel(Check *check, const Node *event) {
    const Node *transaction = event->host ? event->host : event->scope->owner;
    if (!transaction || !transaction->is_transaction) {
        report_node(check, &CANCEL_MISPLACED, event, NULL);
        return;
    }
    const Node *catcher = find_cancel(transaction->boundary_events, NODE_BOUNDARY_EVENT);
    const char *const *params = PARAMS("host", node_label(transaction));
    if (!catcher) {
        report_node(check, &CANCEL_UNCAUGHT, event, params);
    } else if (event->host && event != catcher) {
        report_node(check, &CANCEL_CAUGHT_TWICE, event, params);
    } else if (event->host && !find_cancel(transaction->body->nodes, NODE_END_EVENT)) {
        report_node(check, &NEVER_CANCELLED, event, params);
    }
}

/* Adds the step, and each scope around it. */
static void note_undoable(GHashTable *undoable, const Node *step) {
    for (; step && g_hash_table_add(undoable, (void *)step); step = step->scope->owner) {
        g_hash_table_add(undoable, (void *)step->scope);
    }
}

static bool has_work(GHashTable *undoable, const Node *event) {
    const Node *owner = event->scope->owner;
    if (event->trigger.compensated) {
        return g_hash_table_contains(undoable, event->trigger.compensated);
    }
    return g_hash_table_contains(undoable, event->scope) ||
           (owner && owner->kind == NODE_EVENT_SUB_PROCESS &&
            g_hash_table_contains(undoable, owner->scope));
}

static void check_handler(Check *check, const Node *handler, GHashTable *in_use) {
    if (handler->incoming.count || handler->outgoing.count || handler->boundary_events.count) {
        report_node(check, &HANDLER_ON_PATH, handler, NULL);
    } else if (!g_hash_table_contains(in_use, handler)) {
        report_node(check, &HANDLER_IDLE, handler, NULL);
    }
}

void check_compensation(Check *check) {
    GHashTable *in_use = arena_pointer_map(check->arena);
    GHashTable *undoable = arena_pointer_map(check->arena);
    LIST_EACH (const Node, node, check->process->all_nodes) {
        if (node->handler) {
            g_hash_table_add(in_use, (void *)node->handler);
            note_undoable(undoable, node);
        }
    }
    LIST_EACH (const Node, node, check->process->all_nodes) {
        if ((node->handler || node_runs_handlers(node)) && node_lies_in_handler(node)) {
            report_node(check, &NESTED, node, NULL);
        } else if (node->is_handler) {
            check_handler(check, node, in_use);
        } else if (node->trigger.kind == TRIGGER_CANCEL) {
            check_cancel(check, node);
        } else if (node->trigger.kind == TRIGGER_COMPENSATE && !has_work(undoable, node)) {
            report_node(check, &NOTHING_TO_UNDO, node, NULL);
        }
    }
}
