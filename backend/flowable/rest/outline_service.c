/* Writes what the views need to know of a published model, since SQL cannot read one. */
#include "backend/platform/server/work.h"

enum {
    ROWS_AT_ONCE = 1000
};

#define ACTIVITY_ROWS                                                                              \
    "INSERT IGNORE INTO re_activity (definition_id, id, type, name, is_join, terminates,"          \
    " multi_instance, element_variable, index_variable, start_position, event_name, form_key) VALUES"

/* Flowable's name for it, which is mostly that of the BPMN element. */
static const char *type_of(const Node *node) {
    static const char *const names[NODE_KIND_COUNT] = {
        [NODE_THROW_EVENT] = "throwEvent",
        [NODE_SUB_PROCESS] = "subProcess",
        [NODE_EVENT_SUB_PROCESS] = "eventSubProcess",
        [NODE_EVENT_GATEWAY] = "eventGateway",
    };
    return names[node->kind] ? names[node->kind] : node->element;
}

static void add_node(Sql *row, const Definition *definition, const Node *node) {
    const MultiInstance *group = node->multi_instance;
    bool is_join = node->kind == NODE_PARALLEL_GATEWAY || node->kind == NODE_INCLUSIVE_GATEWAY;
    sql_add(row, "(%s,%s,%s,%s,%d,%d,", definition->id, node->id, type_of(node), node->name,
            is_join, node->trigger.kind == TRIGGER_TERMINATE);
    if (group) {
        sql_add(row, "%s,%s,%s,", group->is_sequential ? "sequential" : "parallel",
                group->element_variable, group->index_variable);
    } else {
        sql_add(row, "NULL,NULL,NULL,");
    }
    List starts =
        node->kind == NODE_START_EVENT ? definition->process->scope.start_events : (List){0};
    size_t position = 0;
    while (position < starts.count && starts.items[position] != node) {
        position++;
    }
    sql_add(row, "NULLIF(%zu,%zu),%s,%s)", position, starts.count, node->trigger.name,
            node->fields.form_key);
}

static bool write_rows(Work *work, SqlRows *rows, Error *error) {
    Sql *sql = sql_new(work->arena);
    sql_append_rows(sql, rows);
    rows->values = NULL;
    return !sql->statement_count || work_write(work, sql, error);
}

static bool write_activities(Work *work, const Definition *definition, Error *error) {
    SqlRows rows = {.head = ACTIVITY_ROWS};
    size_t count = 0;
    LIST_EACH (const Node, node, definition->process->all_nodes) {
        add_node(sql_row(work->arena, &rows), definition, node);
        LIST_EACH (const Flow, flow, node->outgoing) {
            sql_add(sql_row(work->arena, &rows),
                    "(%s,%s,'sequenceFlow',%s,0,0,NULL,NULL,NULL,NULL,NULL,NULL)", definition->id,
                    flow->id, flow->name);
        }
        if (++count % ROWS_AT_ONCE == 0 && !write_rows(work, &rows, error)) {
            return false;
        }
    }
    return write_rows(work, &rows, error);
}

static bool write_outline(Work *work, const Definition *definition, Error *error) {
    SqlRows starters = {.head = "INSERT IGNORE INTO re_starter VALUES"};
    LIST_EACH (const char, user, definition->process->starter_users) {
        sql_add(sql_row(work->arena, &starters), "(%s,FALSE,%s)", definition->id, user);
    }
    LIST_EACH (const char, group, definition->process->starter_groups) {
        sql_add(sql_row(work->arena, &starters), "(%s,TRUE,%s)", definition->id, group);
    }
    return write_rows(work, &starters, error) && write_activities(work, definition, error);
}

const ServerService outline_service = {.published = write_outline};
