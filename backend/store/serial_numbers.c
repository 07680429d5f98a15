#include "backend/store/serial_numbers.h"

#include "engine/definition/model/patterns.h"

static const Process *process_of(const Operation *operation) {
    return operation->command.start.definition->process;
}

static int64_t wall_time(const Operation *operation) {
    const World *world = &operation->stored->world;
    const char *zone = process_of(operation)->time_zone;
    return wall_time_of(world->now_ms, zone ? zone : world->time_zone);
}

static Sql *counter_row(const Operation *operation, int64_t count) {
    const Process *process = process_of(operation);
    return sql_of(operation->arena,
                  "INSERT INTO ge_serial_number (tenant, process_key, period, last_count)"
                  " VALUES (%s, %s, %s, %ld)"
                  " ON DUPLICATE KEY UPDATE last_count = GREATEST(last_count, VALUES(last_count))",
                  operation->caller.tenant, process->key,
                  serial_period(operation->arena, process->number_pattern, wall_time(operation)),
                  count);
}

/* Passes over the numbers that requests have brought with them. */
static bool find_unused(Transaction *transaction, Operation *operation, int64_t count,
                        Error *error) {
    const Process *process = process_of(operation);
    for (;; count++) {
        Sql *sql = sql_of(
            operation->arena,
            "SELECT 1 FROM hi_process FORCE INDEX (by_business_key) WHERE tenant = %s"
            " AND business_key = %s AND process_key = %s LIMIT 1",
            operation->caller.tenant,
            serial_number(operation->arena, process->number_pattern, wall_time(operation), count),
            process->key);
        const Result *used = connection_run(transaction->connection, sql, error);
        if (!used || !used->rows.count) {
            operation->stored->world.serial_count = count;
            return used;
        }
    }
}

bool serial_number_reserve(Transaction *transaction, Operation *operation, Error *error) {
    const Command *command = &operation->command;
    if (command->kind != COMMAND_START || command->adoption || command->start.business_key ||
        !process_of(operation)->number_pattern) {
        return true;
    }
    Sql *sql = counter_row(operation, 0);
    sql_add(sql, " RETURNING last_count");
    const Result *counter = connection_run(transaction->connection, sql, error);
    return counter && find_unused(transaction, operation,
                                  row_integer(result_row(counter), "last_count") + 1, error);
}

bool serial_number_use(Transaction *transaction, Operation *operation, Error *error) {
    int64_t count = operation->stored->world.serial_count;
    return !count || operation->is_trial ||
           connection_run(transaction->connection, counter_row(operation, count), error);
}
