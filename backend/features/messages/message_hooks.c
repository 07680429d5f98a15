/* What a command does for the mailbox: it calls up the messages that its new waits match, or that
 * its end has made late, and posts what its model has thrown. */
#include "backend/features/messages/loop.h"
#include "backend/features/messages/mailbox.h"
#include "backend/features/messages/prospect.h"
#include "backend/platform/support/clock.h"
#include "backend/store/hooks.h"

static List waits_that_open(const Operation *operation) {
    if (operation->command.kind != COMMAND_RESUME) {
        return operation->changes.waits_added;
    }
    List waits = {0};
    LIST_EACH (const Execution, execution,
               execution_subtree(operation->arena, operation->stored->instance->root)) {
        list_append_all(operation->arena, &waits, execution->waits);
    }
    return waits;
}

static bool is_subscription(const Wait *wait) {
    return wait->kind == WAIT_MESSAGE && wait->correlation_key;
}

static void add_subscriptions(Arena *arena, const Operation *operation, SqlRows *rows, List *ids) {
    const char *tenant = operation->caller.tenant;
    LIST_EACH (const Wait, wait, waits_that_open(operation)) {
        if (!is_subscription(wait)) {
            continue;
        }
        const char *id = correlation_row_id(arena, tenant, wait->name, wait->correlation_key);
        const Execution *waiter =
            instance_find_execution(operation->stored->instance, wait->execution);
        sql_add(sql_row(arena, rows), "(%s,%s,%ld,%s,%ld)", id, tenant, operation->instance_id,
                waiter->definition->process->key, operation->stored->world.now_ms);
        list_append(arena, ids, id);
    }
}

/* The correlations for which the processes that have just ended could have waited. */
static List correlations_that_end(Arena *arena, const Operation *operation) {
    List ids = {0};
    LIST_EACH (const Execution, process, operation->changes.processes) {
        const ProcessState *state = process->process_state;
        if (!state->ended_at_ms || !state->business_key) {
            continue;
        }
        LIST_EACH (const Node, node, process->definition->process->all_nodes) {
            if (node->trigger.name && !node->trigger.name_expression &&
                node_receives(node, node->trigger.name)) {
                list_append(arena, &ids,
                            correlation_row_id(arena, operation->caller.tenant, node->trigger.name,
                                               state->business_key));
            }
        }
    }
    return ids;
}

static void add_thrown(Arena *arena, const Operation *operation, SqlRows *rows, SqlRows *loops) {
    LIST_EACH (const Outgoing, outgoing, operation->changes.outgoing) {
        Message *message =
            message_new(arena, outgoing->kind, &(Caller){.tenant = operation->caller.tenant});
        const char *inherited = json_get_string(operation->command.details, "correlationId");
        message->correlation_id = inherited ? inherited : message->correlation_id;
        message->name = outgoing->name;
        message->key = outgoing->kind == TRIGGER_MESSAGE ? outgoing->correlation_key : NULL;
        message->variables = outgoing->variables;
        message->source_instance_id = operation->instance_id;
        loop_trace(arena, message, operation->cause);
        loop_add_count(arena, loops, message);
        mailbox_add_row(arena, rows, message);
    }
}

static bool write_mailbox(Transaction *transaction, List operations, Error *error G_GNUC_UNUSED) {
    Arena *arena = transaction->arena;
    SqlRows shared = {
        .head = "INSERT INTO ru_correlation (id, tenant, instance_id, process_key, touched_at_ms)"
                " VALUES",
        .tail = " ON DUPLICATE KEY UPDATE revision = revision + 1,"
                " instance_id = VALUES(instance_id), process_key = VALUES(process_key),"
                " touched_at_ms = VALUES(touched_at_ms)"};
    SqlRows thrown = {0};
    SqlRows loops = {0};
    List ids = {0};
    LIST_EACH (const Operation, operation, operations) {
        add_subscriptions(arena, operation, &shared, &ids);
        list_append_all(arena, &ids, correlations_that_end(arena, operation));
        add_thrown(arena, operation, &thrown, &loops);
    }
    sql_append_rows(transaction->writes, &shared);
    if (ids.count) {
        sql_statement(
            transaction->writes,
            "UPDATE ru_message FORCE INDEX (by_correlation)"
            " SET due_at_ms = LEAST(due_at_ms, %ld) WHERE is_dead = 0 AND correlation IN ",
            clock_now_ms());
        sql_add_strings(transaction->writes, ids);
    }
    sql_append_rows(transaction->writes, &thrown);
    sql_append_rows(transaction->writes, &loops);
    return true;
}

static void wake_mailbox(Server *server, List operations) {
    LIST_EACH (const Operation, operation, operations) {
        LIST_EACH (const Wait, wait, waits_that_open(operation)) {
            if (is_subscription(wait)) {
                mailbox_wake(server, TRIGGER_MESSAGE);
            }
        }
        LIST_EACH (const Outgoing, outgoing, operation->changes.outgoing) {
            mailbox_wake(server, outgoing->kind);
        }
    }
}

const StoreHooks message_hooks = {.write = write_mailbox, .committed = wake_mailbox};
