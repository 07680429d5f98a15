#include "backend/features/messages/prospect.h"

#include <string.h>

#include "backend/features/messages/mailbox.h"
#include "backend/store/repository/catalog.h"

enum {
    /* Of the instances that share one business key, the newest. */
    CANDIDATES_MAX = 50
};

/* A search forward along the flows. It ignores conditions, and where it cannot tell what a call
 * activity will run it assumes a wait, so in doubt a message is kept. */
typedef struct Search {
    Arena *arena;
    const Catalog *catalog;
    const char *name;
    GHashTable *seen;
    List queue; /* of Node */
    bool is_found;
} Search;

/* Of a name that is made from variables, only the text before the first expression is known. */
static bool may_be_named(const Trigger *trigger, const char *name) {
    if (!trigger->name_expression) {
        return string_equals(trigger->name, name);
    }
    return expression_is_feel(trigger->name_expression) ||
           strncmp(trigger->name, name, strcspn(trigger->name, "$#")) == 0;
}

bool node_receives(const Node *node, const char *name) {
    bool starts_process = node->kind == NODE_START_EVENT && !node->scope->owner;
    bool sends = node->kind == NODE_THROW_EVENT || node->kind == NODE_END_EVENT ||
                 node->kind == NODE_SERVICE_TASK;
    return node->trigger.kind == TRIGGER_MESSAGE && !starts_process && !sends &&
           may_be_named(&node->trigger, name);
}

static void reach(Search *search, const Node *node) {
    if (g_hash_table_add(search->seen, (void *)node)) {
        list_append(search->arena, &search->queue, node);
    }
}

static void reach_all(Search *search, List nodes) {
    LIST_EACH (const Node, node, nodes) {
        reach(search, node);
    }
}

static void reach_what_follows(Search *search, const Node *node) {
    reach_all(search, node->boundary_events);
    LIST_EACH (const Flow, flow, node->outgoing) {
        reach(search, flow->target);
    }
}

static void reach_called_process(Search *search, const Expression *key) {
    Error ignored = {.arena = search->arena};
    const Definition *called =
        key && expression_is_plain_text(key)
            ? search->catalog->latest(search->catalog->context, expression_source(key), &ignored)
            : NULL;
    if (called) {
        reach_all(search, called->process->scope.nodes);
    } else {
        search->is_found = true;
    }
}

static bool can_still_wait(Search *search, const Instance *instance) {
    LIST_EACH (const Execution, execution, execution_subtree(search->arena, instance->root)) {
        const Node *node = execution->node;
        if (node && (execution->waits.count || execution->kind == EXECUTION_GROUP)) {
            reach(search, node);
        } else if (node) {
            reach_what_follows(search, node); /* what lies inside it has executions of its own */
        }
    }
    for (size_t i = 0; i < search->queue.count && !search->is_found; i++) {
        const Node *node = search->queue.items[i];
        search->is_found = node_receives(node, search->name);
        reach_what_follows(search, node);
        if (node->body) {
            reach_all(search, node->body->nodes);
        } else if (node->kind == NODE_CALL_ACTIVITY) {
            reach_called_process(search, node->call.process_key);
        }
    }
    return search->is_found;
}

typedef struct Inquiry {
    const Message *message;
    Prospect *prospect;
} Inquiry;

static bool inspect_instance(StoredInstance *stored, void *context, Error *error G_GNUC_UNUSED) {
    Inquiry *inquiry = context;
    Search search = {stored->arena, &stored->world.catalog, inquiry->message->name,
                     .seen = arena_pointer_map(stored->arena)};
    inquiry->prospect->is_awaited_later |=
        !instance_has_ended(stored->instance) && can_still_wait(&search, stored->instance);
    return true;
}

static bool inspect_running(Server *server, int64_t instance_id, Inquiry *inquiry, Error *error) {
    return inquiry->prospect->is_awaited_later ||
           stored_instance_read(server, error->arena, inquiry->message->sender.tenant, instance_id,
                                inspect_instance, inquiry, error);
}

static bool inspect_candidate(Server *server, const Row *row, Inquiry *inquiry, Error *error) {
    const Message *message = inquiry->message;
    Catalog catalog = catalog_open(server, error->arena, message->sender.tenant);
    const Definition *definition =
        catalog.by_id(catalog.context, row_text(row, "definition_id"), error);
    if (!definition) {
        return false;
    }
    if (!message->process_key || string_equals(message->process_key, definition->process->key)) {
        LIST_EACH (const Node, node, definition->process->all_nodes) {
            inquiry->prospect->was_for_somebody |=
                node_receives(node, message->name) && !node->trigger.correlation_variable;
        }
    }
    return row_text(row, "ended_at_ms") ||
           inspect_running(server, row_integer(row, "instance_id"), inquiry, error);
}

size_t prospect_add_starter_lookup(Sql *sql, const Message *message) {
    return sql_statement(sql,
                         "SELECT process_key FROM re_start_event WHERE tenant = %s AND kind = %s"
                         " AND name = %s AND process_key = COALESCE(%s, process_key)",
                         message->sender.tenant, message_kind_name(message->kind), message->name,
                         message->process_key);
}

bool prospect_find(Server *server, const Message *message, Prospect *prospect, Error *error) {
    Arena *arena = error->arena;
    const char *tenant = message->sender.tenant;
    Sql *sql = sql_new(arena);
    size_t starters_at = prospect_add_starter_lookup(sql, message);
    size_t candidates_at =
        sql_statement(sql,
                      "SELECT instance_id, definition_id, ended_at_ms FROM hi_process"
                      " FORCE INDEX (by_business_key) WHERE tenant = %s AND business_key = %s"
                      " ORDER BY instance_id DESC LIMIT %d",
                      tenant, message->key, CANDIDATES_MAX);
    size_t subscriber_at = sql_statement(
        sql,
        "SELECT running.id FROM ru_correlation shared LEFT JOIN ru_instance running"
        " ON running.id = shared.instance_id WHERE shared.id = %s"
        " AND shared.process_key = COALESCE(%s, shared.process_key)",
        correlation_row_id(arena, tenant, message->name, message->key), message->process_key);
    const Result *results = database_run(server->database, sql, error);
    if (!results) {
        return false;
    }
    const Row *subscriber = result_row(&results[subscriber_at]);
    *prospect = (Prospect){.was_for_somebody = subscriber != NULL,
                           .starters = result_column(arena, &results[starters_at], "process_key")};
    Inquiry inquiry = {message, prospect};
    LIST_EACH (const Row, candidate, results[candidates_at].rows) {
        if (!inspect_candidate(server, candidate, &inquiry, error)) {
            return false;
        }
    }
    return !subscriber || !row_integer(subscriber, "id") ||
           inspect_running(server, row_integer(subscriber, "id"), &inquiry, error);
}
