/* Keeps the values of unique fields from being used twice. A request holds each as a row of
 * ge_unique_value, which its command writes, so the primary key decides between servers. Only after
 * a collision does a command look for who holds what. */
#include "backend/platform/support/ids.h"
#include "backend/platform/support/secrets.h"
#include "backend/store/hooks.h"
#include "backend/store/index/field_value.h"
#include "backend/store/writes.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/form/unique.h"
#include "engine/sight/quoting.h"

static const ErrorType VALUE_IN_USE = {
    VALUE_IN_USE_CODE,
    {"Another request already has “{value}” as its “{label}”.",
     "“{label}”为“{value}”的申请已经存在。"},
    {"Check the value. It is free again if that request is refused, cancelled or voided.",
     "请核对该值。那份申请被拒绝、撤销或作废后，才能再次使用。"}};

typedef struct Claim {
    const char *id;
    Number process;
    const RecordField *field;
    const char *text;
    const char *spelling; /* in the index of fields, where that has it */
    bool is_borrowed;     /* from the request that this one is to change */
} Claim;

typedef struct Claims {
    Arena *arena;
    Operation *operation;
    List all; /* of Claim */
    GHashTable *by_id;
    SqlPicks *released;
    Sql *writes;
    int64_t original; /* the request that this one is to change, or 0 */
} Claims;

static bool gives_up(const Execution *process) {
    const ProcessState *state = process->process_state;
    return state->ended_at_ms && state->end_status != STATUS_COMPLETED;
}

static bool is_new_value(const Operation *operation, const RecordField *field) {
    bool is_new = false;
    JSON_EACH (change, operation->changes.variable_changes) {
        is_new |= string_equals(field->variable, json_get_string(change, "name"));
    }
    return is_new;
}

static bool has_changed(const Operation *operation, const Execution *process, List fields) {
    bool has_changed = process->number >= operation->changes.first_number ||
                       operation->command.kind == COMMAND_MIGRATE || gives_up(process);
    LIST_EACH (const RecordField, field, fields) {
        has_changed |= is_new_value(operation, field);
    }
    return has_changed;
}

static bool refuse(const Claims *claims, const Claim *claim, Error *error) {
    const Operation *operation = claims->operation;
    error_raise(error, &VALUE_IN_USE,
                PARAMS("field", claim->field->name, "label", claim->field->definition->label,
                       "value", quote_shortened(claims->arena, claim->text)));
    if (sight_hides_anything(operation->sight)) {
        error_withhold_data(error, operation->stored->instance);
    }
    return false;
}

static bool claim_field(Claims *claims, const Execution *process, const RecordField *field,
                        Error *error) {
    Arena *arena = claims->arena;
    const Json *whole = NULL;
    LIST_EACH (Variable, variable, process->variables) {
        if (string_equals(variable->name, field->variable) &&
            !(whole = variable_value(&claims->operation->stored->world, variable, error))) {
            return false;
        }
    }
    LIST_EACH (const Json, cell, values_at(arena, field->name, field->variable, whole)) {
        LIST_EACH (const UniqueValue, value, unique_values_in(arena, field, cell)) {
            Claim *claim = ARENA_NEW(arena, Claim);
            *claim = (Claim){.id = digest_of_parts(arena,
                                                   PARAMS(claims->operation->caller.tenant,
                                                          process->definition->process->key,
                                                          field->name, value->key),
                                                   "", 0),
                             .process = process->number,
                             .field = field,
                             .text = value->text};
            if (field_is_comparable(field) && !process->parent) {
                claim->spelling = field_value_of(arena, field->definition->kind, cell,
                                                 claims->operation->stored->world.time_zone)
                                      .spelling;
            }
            const Claim *earlier = g_hash_table_lookup(claims->by_id, claim->id);
            if (earlier && earlier->process != claim->process) {
                return refuse(claims, claim, error);
            }
            if (!earlier) {
                g_hash_table_insert(claims->by_id, (char *)claim->id, claim);
                list_append(arena, &claims->all, claim);
            }
        }
    }
    return true;
}

static bool claim_process(Claims *claims, const Execution *process, Error *error) {
    const Operation *operation = claims->operation;
    List fields = record_unique_fields(claims->arena, process->definition->process->record);
    if (!fields.count || !has_changed(operation, process, fields)) {
        return true;
    }
    if (process->number < operation->changes.first_number) {
        sql_add(sql_pick(claims->arena, claims->released), "instance_id=%ld AND process=%d",
                operation->instance_id, process->number);
    }
    if (claims->original) {
        sql_statement(
            claims->writes,
            "UPDATE ge_unique_value SET heir = NULL WHERE instance_id = %ld AND heir = %d",
            claims->original, process->number);
    }
    LIST_EACH (const RecordField, field, gives_up(process) ? (List){0} : fields) {
        if (!claim_field(claims, process, field, error)) {
            return false;
        }
    }
    return true;
}

/* A call that is made again, after a reject, meets the rows of the one that has ended. It takes
 * those over. */
static bool check_holders(Transaction *transaction, Claims *claims, Error *error) {
    const Operation *operation = claims->operation;
    List ids = {0};
    LIST_EACH (const Claim, claim, claims->all) {
        list_append(claims->arena, &ids, claim->id);
    }
    Sql *sql =
        sql_of(claims->arena, "SELECT id, instance_id, process FROM ge_unique_value WHERE id IN ");
    sql_add_strings(sql, ids);
    const Result *held = connection_run(transaction->connection, sql, error);
    LIST_EACH (const Row, row, held ? held->rows : (List){0}) {
        Claim *claim = g_hash_table_lookup(claims->by_id, row_text(row, "id"));
        claim->is_borrowed = row_integer(row, "instance_id") == claims->original;
        if (claim->is_borrowed || !operation->progress->has_collided) {
            continue;
        }
        Number holder = (Number)row_integer(row, "process");
        if (row_integer(row, "instance_id") != operation->instance_id ||
            (holder != claim->process &&
             instance_find_execution(operation->stored->instance, holder))) {
            return refuse(claims, claim, error);
        }
        sql_add(sql_pick(claims->arena, claims->released), "id=%s AND instance_id=%ld", claim->id,
                operation->instance_id);
    }
    return held;
}

/* Requests of versions in which the field was not unique hold no rows, but are in the index. */
static bool check_earlier_versions(Transaction *transaction, const Claims *claims, Error *error) {
    const Operation *operation = claims->operation;
    const Definition *definition = operation->stored->instance->root->definition;
    LIST_EACH (const Claim, claim, definition->version > 1 ? claims->all : (List){0}) {
        if (!claim->spelling || !is_new_value(operation, claim->field)) {
            continue;
        }
        Sql *sql = sql_of(
            claims->arena,
            "SELECT 1 FROM hi_field f FORCE INDEX (by_value) STRAIGHT_JOIN hi_process p"
            " ON p.instance_id = f.instance_id AND p.number = %d"
            " WHERE f.field = %ld AND f.value = %s AND f.instance_id NOT IN (%ld, %ld)"
            " AND p.definition_id <> %s AND p.status NOT IN ('refused', 'cancelled', 'voided') LIMIT 1",
            ROOT_EXECUTION,
            field_id(operation->caller.tenant, definition->process->key, ROOT_EXECUTION,
                     claim->field->name),
            claim->spelling, operation->instance_id, claims->original, definition->id);
        const Result *found = connection_run(transaction->connection, sql, error);
        if (!found || result_row(found)) {
            return found && refuse(claims, claim, error);
        }
    }
    return true;
}

/* Also through a call that has ended, or from an earlier version. */
static bool may_hold_values(Arena *arena, const Execution *root) {
    const Definition *definition = root->definition;
    bool may_hold = record_unique_fields(arena, definition->process->record).count ||
                    MAX(root->process_state->first_version, 1) != definition->version;
    LIST_EACH (const Node, node, definition->process->all_nodes) {
        may_hold |= node->kind == NODE_CALL_ACTIVITY;
    }
    return may_hold;
}

/* The order of their locks, so that two requests with the same lines do not deadlock. */
static int by_id(const void *left, const void *right) {
    return g_strcmp0((*(Claim *const *)left)->id, (*(Claim *const *)right)->id);
}

static void write_claims(Claims *claims, SqlRows *taken) {
    const Operation *operation = claims->operation;
    list_sort(&claims->all, by_id);
    LIST_EACH (const Claim, claim, claims->all) {
        if (claim->is_borrowed) {
            sql_statement(claims->writes, "UPDATE ge_unique_value SET heir = %d WHERE id = %s",
                          claim->process, claim->id);
        } else {
            sql_add(sql_row(claims->arena, taken), "(%s,%ld,%d)", claim->id, operation->instance_id,
                    claim->process);
        }
    }
    if (claims->original && instance_has_ended(operation->stored->instance) &&
        !operation->stored->had_ended) {
        sql_statement(claims->writes,
                      "UPDATE ge_unique_value SET instance_id = %ld, process = heir, heir = NULL"
                      " WHERE instance_id = %ld AND heir IS NOT NULL",
                      operation->instance_id, claims->original);
    }
}

static bool add_operation(Transaction *transaction, Operation *operation, SqlPicks *released,
                          SqlRows *taken, Error *error) {
    Arena *arena = transaction->arena;
    const Instance *instance = operation->stored->instance;
    if (gives_up(instance->root)) {
        if (may_hold_values(arena, instance->root)) {
            sql_add(sql_pick(arena, released), "instance_id=%ld", operation->instance_id);
        }
        return true;
    }
    Claims claims = {arena, operation, .by_id = arena_string_map(arena), .released = released,
                     .writes = transaction->writes};
    if (string_equals(json_get_string(instance->amends, "kind"),
                      command_action(COMMAND_ASK_TO_CHANGE)) &&
        may_hold_values(arena, instance->root)) {
        claims.original = id_parse(json_get_string(instance->amends, "id"));
    }
    if (claims.original && operation->command.kind == COMMAND_START) {
        sql_statement(claims.writes,
                      "UPDATE ge_unique_value SET heir = NULL WHERE instance_id = %ld",
                      claims.original);
    }
    List executions = execution_subtree(arena, instance->root);
    list_append_all(arena, &executions, operation->changes.processes);
    GHashTable *seen = arena_pointer_map(arena);
    LIST_EACH (Execution, execution, executions) {
        if (execution->kind == EXECUTION_PROCESS && g_hash_table_add(seen, execution) &&
            !claim_process(&claims, execution, error)) {
            return false;
        }
    }
    bool looks = claims.all.count && (operation->progress->has_collided || claims.original);
    if ((looks && !check_holders(transaction, &claims, error)) ||
        !check_earlier_versions(transaction, &claims, error)) {
        return false;
    }
    write_claims(&claims, taken);
    return true;
}

static bool write_values(Transaction *transaction, List operations, Error *error) {
    SqlPicks released = {.head = DELETE_BY_KEY("ge_unique_value")};
    SqlRows taken = {.head = "INSERT INTO ge_unique_value (id, instance_id, process) VALUES"};
    LIST_EACH (Operation, operation, operations) {
        if (!add_operation(transaction, operation, &released, &taken, error)) {
            return false;
        }
    }
    sql_append_picks(transaction->writes, &released);
    sql_append_rows(transaction->writes, &taken);
    return true;
}

const StoreHooks unique_value_hooks = {.write = write_values};
