/* What there is to ask about: the processes whose records the caller may read, and their columns.
 */
#include "backend/access/stewards.h"
#include "backend/access/visibility.h"
#include "backend/features/records/records.h"
#include "backend/features/records/report.h"
#include "backend/platform/query/listing.h"
#include "backend/store/repository/catalog.h"

static const Member PROCESS_MEMBERS[] = {
    {"key", AS_TEXT, "p.process_key"},
    {"name", AS_TEXT, "IFNULL(d.name, p.process_key)"},
    {0},
};

static const Listing PROCESSES = {.condition =
                                      "p.tenant = @ AND p.process_key <> '" STAND_ALONE_KEY "'",
                                  .members = PROCESS_MEMBERS,
                                  .order = ALPHABETICAL};

Json *records_list_processes(Work *work, const Json *input, Error *error) {
    Sql *conditions = sql_new(work->arena);
    if (!access_sees_all(&work->caller)) {
        List keys = {0};
        LIST_EACH (const Stewardship, held, work->caller.stewardships) {
            if (held->standing == STANDING_OWNER || !json_get_bool(input, "owned")) {
                list_append(work->arena, &keys, held->key);
            }
        }
        sql_add(conditions, " AND p.process_key IN ");
        sql_add_strings(conditions, keys);
    }
    const Range range = {
        SQL_TEXT("re_process p STRAIGHT_JOIN re_definition d ON d.tenant = p.tenant"
                 " AND d.process_key = p.process_key AND d.version = p.latest_version"),
        SQL_TEXT("p.process_key"), conditions};
    return listing_page_over(work, &PROCESSES, list_of_one(work->arena, &range), input, error);
}

static const char *const KIND_NAMES[HOLDS_LINES + 1] = {
    [HOLDS_TEXT] = "text",     [HOLDS_NUMBER] = "number", [HOLDS_BOOLEAN] = "boolean",
    [HOLDS_DATE] = "date",     [HOLDS_TIME] = "time",     [HOLDS_DATE_TIME] = "dateTime",
    [HOLDS_CHOICE] = "choice", [HOLDS_LINES] = "lines"};

Json *records_describe(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const Report *report = report_open(work, input, error);
    const Result *pending =
        report ? work_read(work, sql_of(arena, "SELECT 1 FROM ge_indexing"), error) : NULL;
    if (!pending) {
        return NULL;
    }
    Json *answer = params_to_json(arena, PARAMS("key", report->key, "name", report->name));
    json_put_bool(arena, answer, "isIndexing", pending->rows.count);
    Json *columns = json_put(arena, answer, "columns", json_new_array(arena));
    LIST_EACH (const RecordField, field, report->fields) {
        if (field->list) {
            continue;
        }
        const char *kind = KIND_NAMES[field->definition->kind];
        Json *column = json_append(
            arena, columns,
            params_to_json(arena, PARAMS("name", field->name, "label", record_field_label(field),
                                         "kind", kind ? kind : "other")));
        json_put_bool(arena, column, "isComparable", field_is_comparable(field));
        Json *component = json_put(arena, column, "field", json_new_object(arena));
        JSON_EACH (member, field->definition->component) {
            if (g_strv_contains(PARAMS("type", "subtype", "unit", "count", "decimalDigits",
                                       "properties", "appearance", "values", "list", "request"),
                                member->string)) {
                json_put_copy(arena, component, member->string, member);
            }
        }
    }
    return answer;
}
