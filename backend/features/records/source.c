/* Chooses the index that a report begins with, so that a page costs the same however many requests
 * there are. */
#include "backend/features/records/report.h"
#include "backend/features/requests/word_index.h"

static const char *const OPERATORS[] = {
    [RELATION_EQUAL] = " = ",   [RELATION_NOT_EQUAL] = " = ",
    [RELATION_LESS] = " < ",    [RELATION_LESS_OR_EQUAL] = " <= ",
    [RELATION_GREATER] = " > ", [RELATION_GREATER_OR_EQUAL] = " >= "};

/* Whether a request passes by having such a row in hi_field, and not by lacking it. */
static bool needs_row(const FieldTest *test) {
    return test->spelling ? test->relation != RELATION_NOT_EQUAL
                          : test->relation == RELATION_NOT_EQUAL;
}

static void add_row_test(Sql *sql, const FieldTest *test) {
    if (!test->spelling) {
        sql_add(sql, " AND d.value IS NOT NULL");
        return;
    }
    sql_add(sql, " AND d.value");
    sql_add_text(sql, (SqlText){OPERATORS[test->relation]});
    sql_add(sql, "%s AND d.value > %s AND d.value < %s", test->spelling,
            arena_printf(sql->arena, "%c", *test->spelling),
            arena_printf(sql->arena, "%c", *test->spelling + 1));
}

static void add_tests_of(Sql *sql, const Report *report, int64_t field) {
    sql_add(sql, " WHERE d.field = %ld", field);
    LIST_EACH (const FieldTest, test, report->tests) {
        if (test->field == field && needs_row(test)) {
            add_row_test(sql, test);
        }
    }
}

bool report_plan(Work *work, Report *report, Error *error) {
    List probed = {0};
    Sql *sql = sql_new(work->arena);
    LIST_EACH (const FieldTest, test, report->candidates ? (List){0} : report->tests) {
        if (needs_row(test)) {
            list_append(work->arena, &probed, test);
            sql_statement(sql, "SELECT COUNT(*) AS count FROM"
                               " (SELECT 1 FROM hi_field d FORCE INDEX (by_value)");
            add_tests_of(sql, report, test->field);
            sql_add(sql, " LIMIT %d) x", CANDIDATES_MAX + 1);
        }
    }
    report->is_narrow = report->candidates;
    const Result *counts = probed.count ? work_read(work, sql, error) : NULL;
    int64_t fewest = INT64_MAX;
    for (size_t i = 0; counts && i < probed.count; i++) {
        const FieldTest *test = probed.items[i];
        int64_t count = row_integer(result_row(&counts[i]), "count");
        bool is_ordered = test->relation == RELATION_EQUAL;
        if (count < fewest || (count == fewest && is_ordered)) {
            fewest = count;
            report->leading_field = test->field;
            report->is_narrow = count <= CANDIDATES_MAX;
            report->is_ordered = is_ordered;
        }
    }
    return counts || !probed.count;
}

void report_add_tables(Sql *sql, const Report *report, int64_t field) {
    const char *status = json_get_string(report->input, "status");
    if (field) {
        sql_add(sql, " FROM hi_field d FORCE INDEX (by_value) STRAIGHT_JOIN hi_process p"
                     " FORCE INDEX (PRIMARY) ON p.instance_id = d.instance_id");
    } else if (status && !string_equals(status, "completed")) {
        sql_add(sql, " FROM hi_process p FORCE INDEX (by_status)");
    } else {
        sql_add(sql, " FROM hi_process p FORCE INDEX (by_process)");
    }
}

void report_add_where(Sql *sql, const Report *report, int64_t field) {
    if (field) {
        add_tests_of(sql, report, field);
    } else {
        sql_add(sql, " WHERE TRUE");
    }
    sql_add(sql,
            field ? " AND d.instance_id BETWEEN %ld AND %ld"
                  : " AND p.instance_id BETWEEN %ld AND %ld",
            report->lowest_id, report->highest_id);
    if (report->candidates) {
        sql_add(sql, " AND p.instance_id IN ");
        sql_add_part(sql, report->candidates);
    }
    LIST_EACH (const FieldTest, test, report->tests) {
        if (test->field != field || !needs_row(test)) {
            sql_add(sql,
                    " AND (SELECT 1 FROM hi_field d FORCE INDEX (PRIMARY)"
                    " WHERE d.instance_id = p.instance_id AND d.field = %ld",
                    test->field);
            add_row_test(sql, test);
            sql_add(sql, needs_row(test) ? ") IS NOT NULL" : ") IS NULL");
        }
    }
    sql_add_part(sql, report->conditions);
}
