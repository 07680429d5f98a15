/* Counts a report's requests and adds up their numbers, as a whole and by groups. */
#include "backend/features/records/records.h"
#include "backend/features/records/report.h"
#include "backend/features/requests/lists.h"
#include "backend/platform/shape/fields.h"
#include "backend/platform/support/clock.h"
#include "engine/base/calendar.h"

enum {
    GROUPS_MAX = 1000,
    MONTHS_MAX = 600,
    SUMS_MAX = 40, /* each is a join, and MariaDB allows 61 */
};

/* A row of hi_field for the request, as f0, f1 and so on. */
static void join_field(Sql *sql, int64_t field, size_t number) {
    sql_add(sql,
            " LEFT JOIN hi_field f%zu FORCE INDEX (PRIMARY)"
            " ON f%zu.instance_id = p.instance_id AND f%zu.field = %ld",
            number, number, number, field);
}

/* MariaDB may not know the zone, so it is given where each month begins. */
static void add_month_of(Sql *sql, SqlText instant, const char *zone_name) {
    g_autoptr(GTimeZone) zone = calendar_zone(zone_name);
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(clock_now_ms() / 1000);
    int first = g_date_time_get_year(now) * 12 - MONTHS_MAX * 3 / 4;
    sql_add(sql, "CONCAT('s', DATE_FORMAT('0001-01-01' + INTERVAL (%d + NULLIF(INTERVAL(",
            first - 13);
    sql_add_text(sql, instant);
    for (int month = first; month < first + MONTHS_MAX; month++) {
        g_autoptr(GDateTime) start = g_date_time_new(zone, month / 12, month % 12 + 1, 1, 0, 0, 0);
        sql_add(sql, ",%ld", (int64_t)g_date_time_to_unix(start) * 1000);
    }
    sql_add(sql, "), -1)) MONTH, '%%Y-%%m'))");
}

/* Spelt as a field's value is. The field that it is of is joined as f0. */
static bool add_group(Sql *sql, const Report *report, const char *by, const RecordField *field,
                      Error *error) {
    FieldKind kind = field ? field->definition->kind : HOLDS_NOTHING;
    if (string_equals(by, "department")) {
        sql_add(sql, "CONCAT('s', NULLIF(p.department, ''))");
    } else if (string_equals(by, "status")) {
        sql_add(sql, "CONCAT('s', IF(" IS_RECALLED ", 'recalled', p.status))");
    } else if (string_equals(by, "field")) {
        sql_add(sql, "f0.value");
        return field || error_raise(error, &FIELD_MISSING, PARAMS("name", "field"));
    } else if (kind == HOLDS_DATE) {
        sql_add(sql, "LEFT(f0.value, 8)");
    } else if (!field || kind == HOLDS_DATE_TIME) {
        add_month_of(sql, field ? SQL_TEXT("f0.amount") : SQL_TEXT("p.started_at_ms"),
                     report->zone);
    } else {
        return field_refuse("field", (Text){"a date field", "日期字段"}, error);
    }
    return true;
}

static List summed_fields(Arena *arena, const Report *report) {
    List summed = {0};
    LIST_EACH (const RecordField, field, report->fields) {
        FieldKind kind = field->definition->kind;
        if (field_is_comparable(field) && summed.count < SUMS_MAX &&
            (kind == HOLDS_NUMBER || (kind == HOLDS_ANY && field->definition->is_computed))) {
            list_append(arena, &summed, field);
        }
    }
    return summed;
}

/* What has ended with a no is no money. Until a change is approved, its original stands for both.
 */
static void add_only_standing(Sql *sql) {
    sql_add(sql,
            " AND (p.status = 'completed' OR p.status NOT IN ('refused', 'cancelled', 'voided')"
            " AND (SELECT JSON_VALUE(r.document, '$.amends.kind') = 'change' FROM ru_instance r"
            " WHERE r.id = p.instance_id) IS NOT TRUE)");
}

/* Continues a SELECT. */
static void add_totals(Sql *sql, const Report *report, List summed, const RecordField *grouped) {
    sql_add(sql, "COUNT(*) AS count");
    for (size_t i = 1; i <= summed.count; i++) {
        sql_add(sql, ", SUM(IF(f%zu.value LIKE 'n%%', f%zu.amount, NULL)) AS sum%zu", i, i, i);
    }
    report_add_tables(sql, report, report->leading_field);
    if (grouped) {
        join_field(sql, report_field_id(report, grouped), 0);
    }
    for (size_t i = 1; i <= summed.count; i++) {
        join_field(sql, report_field_id(report, summed.items[i - 1]), i);
    }
    report_add_where(sql, report, report->leading_field);
}

static Json *show_totals(Arena *arena, const Row *row, List summed) {
    Json *totals = json_new_object(arena);
    json_put_integer(arena, totals, "count", row_integer(row, "count"));
    Json *sums = json_put(arena, totals, "sums", json_new_object(arena));
    for (size_t i = 1; i <= summed.count; i++) {
        const RecordField *field = summed.items[i - 1];
        const char *sum = row_text(row, arena_printf(arena, "sum%zu", i));
        if (sum) {
            json_put(arena, sums, field->name, field_value_read(arena, NULL, sum));
        }
    }
    return totals;
}

Json *records_total(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const Report *report = report_open(work, input, error);
    const char *name = json_get_string(input, "field");
    const char *by = json_get_string(input, "by");
    by = by || !name ? by : "field";
    const RecordField *field = report && name ? report_field(report, name, error) : NULL;
    if (!report || (name && !field)) {
        return NULL;
    }
    List summed = summed_fields(arena, report);
    Sql *sql = sql_of(arena, "SELECT ");
    add_totals(sql, report, summed, NULL);
    bool is_any_status = !json_get_string(input, "status");
    if (is_any_status) {
        add_only_standing(sql);
    }
    if (by) {
        sql_statement(sql, "SELECT ");
        if (!add_group(sql, report, by, field, error)) {
            return NULL;
        }
        sql_add(sql, field ? " AS heading, MIN(f0.amount) AS amount, "
                           : " AS heading, NULL AS amount, ");
        add_totals(sql, report, summed, field);
        if (is_any_status && !string_equals(by, "status")) {
            add_only_standing(sql);
        }
        sql_add(sql, " GROUP BY 1 ORDER BY heading IS NULL, heading LIMIT %d", GROUPS_MAX + 1);
    }
    const Result *results = work_read(work, sql, error);
    if (!results) {
        return NULL;
    }
    Json *totals = show_totals(arena, result_row(results), summed);
    Json *groups = json_put(arena, totals, "groups", json_new_array(arena));
    List rows = by ? results[1].rows : (List){0};
    json_put_bool(arena, totals, "hasMoreGroups", rows.count > GROUPS_MAX);
    for (size_t i = 0; i < MIN(rows.count, GROUPS_MAX); i++) {
        const Row *row = rows.items[i];
        const char *heading = row_text(row, "heading");
        json_put(arena, json_append(arena, groups, show_totals(arena, row, summed)), "value",
                 heading ? field_value_read(arena, heading, row_text(row, "amount")) : NULL);
    }
    return totals;
}
