/* A report as a workbook: a sheet of requests, one for each table of line items, and one of who
 * decided when. Each begins with the request's id, by which they can be joined. */
#include <string.h>

#include "backend/features/records/records.h"
#include "backend/features/records/report.h"
#include "backend/features/requests/spreadsheets.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/workbook_writer.h"
#include "backend/store/repository/catalog.h"
#include "engine/base/calendar.h"
#include "engine/base/time.h"
#include "engine/definition/form/paths.h"

enum {
    REQUESTS_AT_ONCE = 200
};

static const Text KEY_HEADINGS[] = {{"Request", "申请编号"}, {"Business key", "业务编号"}, {0}};
static const Text REQUEST_HEADINGS[] = {
    {"Title", "标题"},         {"Applicant", "申请人"},  {"Department", "部门"}, {"Status", "状态"},
    {"Submitted", "提交时间"}, {"Approved", "批准时间"}, {"Ended", "结束时间"},  {0}};
static const Text LINE_HEADINGS[] = {{"Status", "状态"}, {"Line", "行号"}, {0}};
static const Text DECISION_HEADINGS[] = {
    {"Step", "节点"}, {"Person", "处理人"}, {"Decision", "结果"}, {"Time", "时间"}, {0}};
static const Text REQUESTS_SHEET = {"Requests", "申请"};
static const Text DECISIONS_SHEET = {"Approvals", "审批记录"};
static const Text APPROVED = {"Approved", "同意"};
static const Text RETURNED = {"Returned", "驳回"};
static const Text REFUSED = {"Refused", "拒绝"};

typedef struct Table {
    const RecordField *lines; /* NULL for the requests themselves */
    List columns;             /* of RecordField */
    SheetWriter *sheet;
} Table;

typedef struct Export {
    const Report *report;
    Language language;
    GTimeZone *zone;
    WorkbookWriter *workbook;
    List tables;
    SheetWriter *decisions;
    int64_t count;
    const Json *labels; /* of the record that is being written */
} Export;

static SheetWriter *add_sheet(const Export *export, const char *name, const Text *headings,
                              List columns, Error *error) {
    SheetWriter *sheet = workbook_add_sheet(export->workbook, name, error);
    if (!sheet) {
        return NULL;
    }
    for (const Text *heading = KEY_HEADINGS; heading->english; heading++) {
        cell_heading(sheet, text_in(*heading, export->language));
    }
    for (; headings->english; headings++) {
        cell_heading(sheet, text_in(*headings, export->language));
    }
    LIST_EACH (const RecordField, column, columns) {
        cell_heading(sheet, record_field_label(column));
    }
    sheet_end_row(sheet);
    return sheet;
}

static bool add_table(Arena *arena, Export *export, const RecordField *lines, Error *error) {
    Table *table = ARENA_NEW(arena, Table);
    table->lines = lines;
    LIST_EACH (const RecordField, field, export->report->fields) {
        if (field->definition->kind != HOLDS_LINES &&
            string_equals(field->list ? field->list->name : NULL, lines ? lines->name : NULL)) {
            list_append(arena, &table->columns, field);
        }
    }
    list_append(arena, &export->tables, table);
    table->sheet = add_sheet(
        export, lines ? record_field_label(lines) : text_in(REQUESTS_SHEET, export->language),
        lines ? LINE_HEADINGS : REQUEST_HEADINGS, table->columns, error);
    return table->sheet;
}

/* As the form words it. The depth of this recursion is bounded by that of JSON. */
static const char *in_words(Arena *arena, const Export *export, const FormField *field,
                            const Json *value) {
    const char *kept = json_string(value) ? json_get_string(json_get(export->labels, field->name),
                                                            json_string(value))
                                          : NULL;
    const char *label = kept ? kept : field_value_label(&export->report->directory, field, value);
    if (label) {
        return label;
    }
    if (field->kind == HOLDS_FILES && cJSON_IsObject(value)) {
        return json_get_string(value, "name");
    }
    if (!cJSON_IsArray(value) && (field->kind != HOLDS_RANGE || !cJSON_IsObject(value))) {
        return json_is_null(value) || json_string(value) ? json_string(value)
                                                         : json_print(arena, value);
    }
    List parts = {0};
    JSON_EACH (part, value) {
        const char *words = in_words(arena, export, field, part);
        list_append(arena, &parts, words ? words : "");
    }
    return strings_join(arena, parts, field->kind == HOLDS_RANGE ? " ~ " : "; ");
}

static int64_t instant_of(Arena *arena, const char *text, const char *zone) {
    int64_t instant_ms = 0;
    return text && time_parse(text, zone, &instant_ms, &(Error){.arena = arena}) ? instant_ms : 0;
}

static void write_value(Arena *arena, const Export *export, SheetWriter *sheet,
                        const FormField *field, const Json *value) {
    const char *words = in_words(arena, export, field, value);
    int64_t instant_ms =
        field->kind == HOLDS_DATE_TIME ? instant_of(arena, words, export->report->zone) : 0;
    if (field->kind == HOLDS_NUMBER || (json_is_number(value) && field->kind != HOLDS_CHOICE)) {
        cell_number(sheet, words);
    } else if (cJSON_IsBool(value) && field->kind != HOLDS_CHOICE) {
        cell_boolean(sheet, cJSON_IsTrue(value));
    } else if (field->kind == HOLDS_DATE) {
        cell_date(sheet, field_value_day(arena, words));
    } else if (instant_ms) {
        cell_instant(sheet, instant_ms, export->zone);
    } else {
        cell_text(sheet, words);
    }
}

/* `holder` is the variables, or one line. */
static void write_columns(Arena *arena, const Export *export, const Table *table,
                          const Json *holder) {
    size_t skipped = table->lines ? strlen(table->lines->name) + 1 : 0;
    LIST_EACH (const RecordField, column, table->columns) {
        write_value(arena, export, table->sheet, column->definition,
                    member_at(holder, strings_split(arena, column->name + skipped, ".")));
    }
    sheet_end_row(table->sheet);
}

static void write_key(SheetWriter *sheet, const Json *record) {
    cell_text(sheet, json_get_string(record, "id"));
    cell_text(sheet, json_get_string(record, "businessKey"));
}

static void write_request(Arena *arena, const Export *export, const Table *table,
                          const Json *record) {
    const Directory *directory = &export->report->directory;
    SheetWriter *sheet = table->sheet;
    const char *id = json_get_string(record, "department");
    const Department *department = id ? directory->department(directory->context, id) : NULL;
    const char *status = json_get_string(record, "status");
    int64_t ended_ms = instant_of(arena, json_get_string(record, "endedAt"), NULL);
    write_key(sheet, record);
    cell_text(sheet, json_get_string(record, "name"));
    cell_text(sheet, directory_name(directory, json_get_string(record, "initiator")));
    cell_text(sheet, department ? department->name : id);
    cell_text(sheet, status_in_words(record, export->language));
    cell_instant(sheet, instant_of(arena, json_get_string(record, "startedAt"), NULL),
                 export->zone);
    bool was_approved = string_equals(status, status_name(STATUS_COMPLETED)) ||
                        string_equals(status, status_name(STATUS_VOIDED));
    cell_instant(sheet, was_approved ? ended_ms : 0, export->zone);
    cell_instant(sheet, ended_ms, export->zone);
    write_columns(arena, export, table, json_get(record, "variables"));
}

static void write_lines(Arena *arena, const Export *export, const Table *table,
                        const Json *record) {
    const RecordField *field = table->lines;
    const Json *whole = json_get(json_get(record, "variables"), field->variable);
    int number = 0;
    LIST_EACH (const Json, lines, values_at(arena, field->name, field->variable, whole)) {
        JSON_EACH (line, lines) {
            write_key(table->sheet, record);
            cell_text(table->sheet, status_in_words(record, export->language));
            cell_number(table->sheet, arena_printf(arena, "%d", ++number));
            write_columns(arena, export, table, line);
        }
    }
}

/* A task's own name may have been made from a hidden value. */
static const char *step_name(Work *work, const Export *export, const Row *row, Error *error) {
    if (!export->report->hidden.count && row_text(row, "name")) {
        return row_text(row, "name");
    }
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    const Definition *definition =
        catalog.by_id(catalog.context, row_text(row, "definition"), error);
    const char *id = row_text(row, "activity_id");
    const Node *node = definition ? process_find_node(definition->process, id) : NULL;
    return !definition ? NULL : node ? node_label(node) : id;
}

static bool write_decisions(Work *work, const Export *export, const Json *records, Error *error) {
    Arena *arena = work->arena;
    GHashTable *by_id = arena_string_map(arena);
    List ids = {0};
    JSON_EACH (record, records) {
        list_append(arena, &ids, json_get_string(record, "id"));
        g_hash_table_insert(by_id, list_last(ids), record);
    }
    Sql *sql =
        sql_of(arena, "SELECT instance_id, activity_id, decision, decided_by, ended_at_ms,"
                      " JSON_VALUE(document, '$.name') AS name,"
                      " JSON_VALUE(document, '$.definition') AS definition"
                      " FROM hi_task FORCE INDEX (PRIMARY) WHERE decided_by IS NOT NULL"
                      " AND decision IN ('approved', 'rejected', 'refused') AND instance_id IN ");
    sql_add_instances(sql, ids);
    sql_add(sql, " ORDER BY instance_id DESC, ended_at_ms, number");
    const Result *found = work_read(work, sql, error);
    LIST_EACH (const Row, row, found ? found->rows : (List){0}) {
        const char *step = step_name(work, export, row, error);
        if (!step) {
            return false;
        }
        const char *decision = row_text(row, "decision");
        SheetWriter *sheet = export->decisions;
        write_key(sheet, g_hash_table_lookup(by_id, row_text(row, "instance_id")));
        cell_text(sheet, step);
        cell_text(sheet, directory_name(&export->report->directory, row_text(row, "decided_by")));
        cell_text(sheet, text_in(string_equals(decision, "approved")   ? APPROVED
                                 : string_equals(decision, "rejected") ? RETURNED
                                                                       : REFUSED,
                                 export->language));
        cell_instant(sheet, row_integer(row, "ended_at_ms"), export->zone);
        sheet_end_row(sheet);
    }
    return found;
}

/* Each page has an arena of its own, so memory does not grow with the export. */
static bool write_page(const Work *work, Export *export, const char **after, Error *error) {
    Work part = *work;
    part.arena = arena_new();
    const Json *page = report_page(&part, export->report, *after, REQUESTS_AT_ONCE, error);
    JSON_EACH (record, json_get(page, "items")) {
        export->count++;
        export->labels = json_get(record, "labels");
        LIST_EACH (const Table, table, export->tables) {
            (table->lines ? write_lines : write_request)(part.arena, export, table, record);
        }
    }
    bool is_written = page && write_decisions(&part, export, json_get(page, "items"), error) &&
                      workbook_check(export->workbook, error);
    *after = arena_copy_string(work->arena, json_get_string(page, "next"));
    arena_free(part.arena);
    return is_written;
}

static bool add_sheets(Arena *arena, Export *export, Error *error) {
    bool is_well = add_table(arena, export, NULL, error);
    LIST_EACH (const RecordField, field, export->report->fields) {
        is_well = is_well && (field->definition->kind != HOLDS_LINES ||
                              add_table(arena, export, field, error));
    }
    export->decisions = is_well ? add_sheet(export, text_in(DECISIONS_SHEET, export->language),
                                            DECISION_HEADINGS, (List){0}, error)
                                : NULL;
    return export->decisions;
}

const char *records_export(Work *work, const Json *input, Stream *file, Error *error) {
    Arena *arena = work->arena;
    const Report *report = report_open(work, input, error);
    WorkbookWriter *workbook = report ? workbook_begin(arena, error) : NULL;
    if (!workbook) {
        return NULL;
    }
    g_autoptr(GTimeZone) zone = calendar_zone(report->zone);
    Export export = {report, work->language, zone, .workbook = workbook};
    const char *after = NULL;
    bool is_well = add_sheets(arena, &export, error);
    do {
        is_well = is_well && write_page(work, &export, &after, error);
    } while (is_well && after);
    Json *details = json_new_object(arena);
    json_put_integer(arena, details, "requests", export.count);
    return is_well && workbook_finish(workbook, file, error) &&
                   audit_log_add(work, "records.exported", report->key, details, error)
               ? arena_printf(arena, "%s.xlsx", report->name)
               : NULL;
}
