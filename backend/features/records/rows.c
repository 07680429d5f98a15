/* A page of records. A Listing pages by numbers or by one text, and these page by a field's value
 * and then the id. Requests whose field is empty come last, in either direction. */
#include <string.h>

#include "backend/features/records/records.h"
#include "backend/features/records/report.h"
#include "backend/features/requests/lists.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "engine/base/memory.h"
#include "engine/base/time.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/form/sources.h"
#include "engine/sight/derivation.h"

/* A page ends early once its requests hold this much text, whose trees take far more. */
static const size_t PAGE_BYTES_MAX = MEBIBYTE;

typedef struct Place {
    int64_t sort_field; /* 0 for the order of the ids */
    bool is_ascending;
    int64_t after_id;        /* 0 on the first page */
    const char *after_value; /* NULL once the values have run out */
} Place;

static void add_beyond(Sql *sql, const Place *place, SqlText column) {
    sql_add_text(sql, column);
    sql_add(sql, place->is_ascending ? " > " : " < ");
}

static void add_direction(Sql *sql, const Place *place, SqlText column) {
    sql_add_text(sql, column);
    sql_add(sql, place->is_ascending ? " ASC" : " DESC");
}

static Sql *select_by_value(Arena *arena, const Report *report, const Place *place) {
    int64_t walked = report->is_narrow ? report->leading_field : place->sort_field;
    bool is_joined = walked != place->sort_field;
    SqlText value = is_joined ? SQL_TEXT("s.value") : SQL_TEXT("d.value");
    SqlText id = is_joined ? SQL_TEXT("s.instance_id") : SQL_TEXT("d.instance_id");
    Sql *sql = sql_of(arena, "SELECT p.instance_id, ");
    sql_add_text(sql, value);
    report_add_tables(sql, report, walked);
    if (is_joined) {
        sql_add(sql,
                " STRAIGHT_JOIN hi_field s FORCE INDEX (PRIMARY)"
                " ON s.instance_id = p.instance_id AND s.field = %ld",
                place->sort_field);
    }
    report_add_where(sql, report, walked);
    sql_add(sql, " AND ");
    sql_add_text(sql, value);
    sql_add(sql, " IS NOT NULL");
    if (place->after_id) {
        sql_add(sql, " AND (");
        add_beyond(sql, place, value);
        sql_add(sql, "%s OR ", place->after_value);
        sql_add_text(sql, value);
        sql_add(sql, " = %s AND ", place->after_value);
        add_beyond(sql, place, id);
        sql_add(sql, "%ld)", place->after_id);
    }
    sql_add(sql, " ORDER BY ");
    add_direction(sql, place, value);
    sql_add(sql, ", ");
    add_direction(sql, place, id);
    return sql;
}

static Sql *select_by_id(Arena *arena, const Report *report, const Place *place) {
    int64_t walked = report->is_narrow || report->is_ordered ? report->leading_field : 0;
    SqlText id = walked ? SQL_TEXT("d.instance_id") : SQL_TEXT("p.instance_id");
    Sql *sql = sql_of(arena, "SELECT p.instance_id, NULL AS value");
    report_add_tables(sql, report, walked);
    report_add_where(sql, report, walked);
    if (place->sort_field) {
        sql_add(
            sql,
            " AND (SELECT value FROM hi_field WHERE instance_id = p.instance_id AND field = %ld)"
            " IS NULL",
            place->sort_field);
    }
    if (place->after_id && !place->after_value) {
        sql_add(sql, " AND ");
        add_beyond(sql, place, id);
        sql_add(sql, "%ld", place->after_id);
    }
    sql_add(sql, " ORDER BY ");
    add_direction(sql, place, id);
    return sql;
}

static bool read_more(Work *work, Sql *sql, int limit, List *rows, Error *error) {
    sql_add(sql, " LIMIT %d", limit + 1 - (int)rows->count);
    const Result *found = work_read(work, sql, error);
    list_append_all(work->arena, rows, found ? found->rows : (List){0});
    return found;
}

/* A cursor is the id, and after an underscore the value. */
static bool read_place(Arena *arena, const Report *report, const char *after, Place *place,
                       Error *error) {
    const char *sort = json_get_string(report->input, "sort");
    const char *order = json_get_string(report->input, "order");
    const RecordField *field = sort ? report_field(report, sort, error) : NULL;
    place->sort_field = field ? report_field_id(report, field) : 0;
    place->is_ascending = order ? string_equals(order, "asc") : field != NULL;
    if (sort && !field) {
        return false;
    }
    size_t length = after ? strcspn(after, "_") : 0;
    if (after) {
        place->after_id = id_parse(arena_copy_bytes(arena, after, length));
        place->after_value = after[length] ? after + length + 1 : NULL;
    }
    return !after || (place->after_id && (field || !place->after_value)) ||
           page_refuse_cursor(error);
}

static bool is_field(const Report *report, const char *variable) {
    LIST_EACH (const RecordField, field, report->fields) {
        if (string_equals(field->variable, variable)) {
            return true;
        }
    }
    return false;
}

/* `large` has the texts of large values, by request and digest. */
static Json *show_variables(Arena *arena, const Report *report, const Instance *instance,
                            GHashTable *large, Error *error) {
    Json *variables = json_new_object(arena);
    bool shows_others = !strings_contain(report->hidden, ANY_NAME);
    LIST_EACH (const Variable, variable, instance->root->variables) {
        if (strings_contain(report->hidden, variable->name) ||
            (!shows_others && !is_field(report, variable->name))) {
            continue;
        }
        const char *text =
            variable->value ? NULL
                            : g_hash_table_lookup(large, arena_printf(arena, "%s %s", instance->id,
                                                                      variable->digest));
        if (text && !memory_expect(json_weight(text, strlen(text)), error)) {
            return NULL;
        }
        const Json *value = text ? json_parse_stored(arena, text) : variable->value;
        value = value_as_seen(arena, report->hidden, variable->name, value);
        json_put(arena, variables, variable->name, value ? json_share(arena, value) : NULL);
    }
    return variables;
}

static void put_label(Arena *arena, Json *labels, const Instance *instance,
                      const RecordField *field, const Json *value) {
    const char *label = source_kept_label(instance->facts, field->definition->component, value);
    if (label) {
        Json *own = json_get(labels, field->name);
        own = own ? own : json_put(arena, labels, field->name, json_new_object(arena));
        json_set(arena, own, json_string(value), json_new_string(arena, label));
    }
}

/* What the request keeps of the rows and requests that its choices name, by field and value. */
static Json *show_labels(Arena *arena, const Report *report, const Instance *instance,
                         const Json *variables) {
    Json *labels = json_new_object(arena);
    LIST_EACH (const RecordField, field, instance->facts ? report->fields : (List){0}) {
        const Json *whole = json_get(variables, field->variable);
        LIST_EACH (const Json, value, values_at(arena, field->name, field->variable, whole)) {
            put_label(arena, labels, instance, field, value);
            JSON_EACH (choice, value) {
                put_label(arena, labels, instance, field, choice);
            }
        }
    }
    return labels;
}

static Json *show_record(Arena *arena, const Report *report, const Row *row,
                         const Instance *instance) {
    const char *department = row_text(row, "department");
    Json *record = params_to_json(
        arena,
        PARAMS("id", instance->id, "status", row_text(row, "status"), "name",
               strings_contain(report->hidden, TITLE_NAME) ? NULL : row_text(row, "name"),
               "businessKey", row_text(row, "business_key"), "initiator", instance->initiator,
               "department", string_is_empty(department) ? NULL : department));
    json_put_bool(arena, record, "isRecalled", row_integer(row, "is_recalled"));
    json_put_integer(arena, record, "version", instance->root->definition->version);
    json_put_time(arena, record, "startedAt", row_integer(row, "started_at_ms"));
    json_put_time(arena, record, "endedAt", row_integer(row, "ended_at_ms"));
    return record;
}

static const Result *read_documents(Work *work, List ids, GHashTable *rows, Error *error) {
    Sql *sql =
        sql_of(work->arena,
               "SELECT p.instance_id, status, name, business_key, department, started_at_ms,"
               " ended_at_ms, " IS_RECALLED " AS is_recalled,"
               " IFNULL(h.document, r.document) AS document,"
               " (SELECT SUM(LENGTH(value)) FROM hi_value v WHERE v.instance_id = p.instance_id)"
               " AS large_bytes FROM hi_process p"
               " LEFT JOIN hi_instance h ON h.id = p.instance_id"
               " LEFT JOIN ru_instance r ON r.id = p.instance_id"
               " WHERE p.number = %d AND p.instance_id IN ",
               ROOT_EXECUTION);
    sql_add_instances(sql, ids);
    const Result *found = work_read(work, sql, error);
    LIST_EACH (Row, row, found ? found->rows : (List){0}) {
        g_hash_table_insert(rows, (char *)row_text(row, "instance_id"), row);
    }
    return found;
}

static GHashTable *read_large_values(Work *work, List instances, Error *error) {
    Arena *arena = work->arena;
    GHashTable *large = arena_string_map(arena);
    Sql *sql = sql_of(
        arena, "SELECT CONCAT(instance_id, ' ', digest) AS id, value FROM hi_value WHERE FALSE");
    size_t bare_length = sql->text->len;
    LIST_EACH (const Instance, instance, instances) {
        LIST_EACH (const Variable, variable, instance->root->variables) {
            if (!variable->value) {
                sql_add(sql, " OR instance_id = %ld AND digest = %s", id_parse(instance->id),
                        variable->digest);
            }
        }
    }
    if (sql->text->len == bare_length) {
        return large;
    }
    sql->stays_text = true;
    const Result *found = work_read(work, sql, error);
    LIST_EACH (const Row, row, found ? found->rows : (List){0}) {
        g_hash_table_insert(large, (char *)row_text(row, "id"), (char *)row_text(row, "value"));
    }
    return found ? large : NULL;
}

/* `count` gets how many of `ids` it has come to. */
static Json *show_records(Work *work, const Report *report, List ids, size_t *count, Error *error) {
    Arena *arena = work->arena;
    GHashTable *rows = arena_string_map(arena);
    if (!read_documents(work, ids, rows, error)) {
        return NULL;
    }
    Catalog catalog = catalog_open(work->server, arena, report->tenant);
    List instances = {0};
    for (size_t bytes = 0; *count < ids.count && bytes < PAGE_BYTES_MAX;) {
        const Row *row = g_hash_table_lookup(rows, ids.items[(*count)++]);
        const Json *document = row ? row_json(arena, row, "document") : NULL;
        if (!document) {
            continue; /* archived meanwhile */
        }
        bytes += strlen(row_text(row, "document")) + (size_t)row_integer(row, "large_bytes");
        const Instance *instance = instance_from_document(arena, document, &catalog, error);
        if (!instance) {
            return NULL;
        }
        list_append(arena, &instances, instance);
    }
    GHashTable *large = read_large_values(work, instances, error);
    Json *items = large ? json_new_array(arena) : NULL;
    LIST_EACH (const Instance, instance, large ? instances : (List){0}) {
        Json *variables = show_variables(arena, report, instance, large, error);
        if (!variables) {
            return NULL;
        }
        Json *record =
            show_record(arena, report, g_hash_table_lookup(rows, instance->id), instance);
        json_put(arena, record, "labels", show_labels(arena, report, instance, variables));
        json_put(arena, json_append(arena, items, record), "variables", variables);
    }
    return items;
}

Json *report_page(Work *work, const Report *report, const char *after, int limit, Error *error) {
    Arena *arena = work->arena;
    Place place = {0};
    List rows = {0};
    if (!read_place(arena, report, after, &place, error) ||
        (place.sort_field && (!after || place.after_value) &&
         !read_more(work, select_by_value(arena, report, &place), limit, &rows, error)) ||
        ((int)rows.count <= limit &&
         !read_more(work, select_by_id(arena, report, &place), limit, &rows, error))) {
        return NULL;
    }
    List ids = {0};
    for (size_t i = 0; i < MIN(rows.count, (size_t)limit); i++) {
        list_append(arena, &ids, row_text(rows.items[i], "instance_id"));
    }
    size_t count = 0;
    Json *items = show_records(work, report, ids, &count, error);
    const char *next = items && rows.count > count ? ids.items[count - 1] : NULL;
    const char *value = next ? row_text(rows.items[count - 1], "value") : NULL;
    return items ? page_of(arena, items, value ? arena_printf(arena, "%s_%s", next, value) : next)
                 : NULL;
}

Json *records_list(Work *work, const Json *input, Error *error) {
    const Report *report = report_open(work, input, error);
    return report ? report_page(work, report, json_get_string(input, "after"), page_limit(input),
                                error)
                  : NULL;
}
