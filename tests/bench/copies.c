#include "tests/bench/copies.h"

#include <stdio.h>

typedef struct Table {
    const char *name;
    const char *instance_column; /* NULL in Flowable's */
} Table;

static const Table TABLES[] = {
    {"ru_instance", "id"},
    {"hi_instance", "id"},
    {"hi_process", "instance_id"},
    {"hi_participant", "instance_id"},
    {"ru_task", "instance_id"},
    {"hi_task", "instance_id"},
    {"hi_round", "instance_id"},
    {"hi_operation", "instance_id"},
    {"hi_field", "instance_id"},
    {"hi_term", "instance_id"},
    {"ru_business_key", "instance_id"},
};

/* In terms of @copy and @shift, the distance between the ids of a copy and its original. */
static const char *copied_value(Arena *arena, const Table *table, const char *column) {
    const char *id = table->instance_column;
    if (string_equals(column, id)) {
        return arena_printf(arena, "%s - @shift", id);
    }
    if (g_strv_contains(PARAMS("document", "record"), column)) {
        return arena_printf(arena,
                            "REPLACE(REPLACE(%s, %s, %s - @shift), @key, CONCAT(@key, @copy, ':'))",
                            column, id, id);
    }
    if (string_equals(column, "business_key")) {
        return "CONCAT(@copy, ':', business_key)";
    }
    if (g_str_has_suffix(column, "_at_ms")) {
        return arena_printf(arena, "%s - (@shift >> 22)", column); /* ids hold milliseconds there */
    }
    bool is_digest = string_equals(table->name, "ru_business_key") && string_equals(column, "id");
    return is_digest ? "MD5(CONCAT(@copy, id))" : column;
}

static const char *copied_flowable_value(Arena *arena, const char *column) {
    bool is_own_id = g_strv_contains(PARAMS("ID_", "PROC_INST_ID_", "ROOT_PROC_INST_ID_",
                                            "PARENT_ID_", "EXECUTION_ID_", "TASK_ID_"),
                                     column);
    return is_own_id ? arena_printf(arena, "CONCAT(LPAD(@copy, 4, '0'), %s)", column) : column;
}

/* An INSERT of all the columns that are not generated. */
static const char *copy_statement(Bench *bench, const Table *table) {
    Arena *arena = bench->arena;
    List columns = {0};
    List values = {0};
    MYSQL_RES *rows = bench_query(
        bench, arena_printf(arena, "SHOW COLUMNS FROM %s WHERE Extra = ''", table->name));
    for (MYSQL_ROW row; (row = mysql_fetch_row(rows));) {
        const char *column = arena_copy_string(arena, row[0]);
        list_append(arena, &columns, column);
        list_append(arena, &values,
                    table->instance_column ? copied_value(arena, table, column)
                                           : copied_flowable_value(arena, column));
    }
    mysql_free_result(rows);
    return arena_printf(arena, "INSERT INTO %s (%s) SELECT %s FROM originals", table->name,
                        strings_join(arena, columns, ", "), strings_join(arena, values, ", "));
}

static void multiply_table(Bench *bench, const Table *table, int factor) {
    fprintf(stderr, "Filling %s\n", table->name);
    const char *statement = copy_statement(bench, table);
    bench_sql(bench, "CREATE TABLE originals SELECT * FROM %s", table->name);
    /* Oldest first, the originals last, so that pages fill as they do in real use. */
    bench_sql(bench, "TRUNCATE %s", table->name);
    for (int copy = factor - 1; copy >= 0; copy--) {
        bench_sql(bench, "SET @copy = %d, @shift = %d * @span", copy, copy);
        bench_sql(bench, "%s", statement);
    }
    bench_sql(bench, "DROP TABLE originals");
    bench_sql(bench, "ANALYZE TABLE %s", table->name);
}

void multiply_instances(Bench *bench, int factor) {
    multiply_tables(bench, factor, NULL);
}

void multiply_tables(Bench *bench, int factor, const char *const *names) {
    bench_sql(bench, "SELECT MAX(instance_id) - MIN(instance_id) + 1 INTO @span FROM hi_process");
    bench_sql(bench, "SET @key = '\"businessKey\":\"'");
    for (const Table *table = TABLES; table < TABLES + G_N_ELEMENTS(TABLES); table++) {
        if (!names || g_strv_contains(names, table->name)) {
            multiply_table(bench, table, factor);
        }
    }
}

void multiply_flowables_instances(Bench *bench, int factor) {
    bench_sql(bench, "SET foreign_key_checks = 0, unique_checks = 0");
    for (const char *const *name = PARAMS("RU_EXECUTION", "RU_VARIABLE", "RU_TASK", "RU_ACTINST",
                                          "HI_PROCINST", "HI_VARINST", "HI_ACTINST");
         *name; name++) {
        multiply_table(bench, &(Table){arena_printf(bench->arena, "flowable.ACT_%s", *name), NULL},
                       factor);
    }
}
