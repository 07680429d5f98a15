/* The rows of lists and the approved requests that a choice may name. */
#include "backend/access/visibility.h"
#include "backend/people/calendar/calendar.h"
#include "backend/platform/support/ids.h"
#include "backend/store/facts.h"
#include "backend/store/repository/catalog.h"
#include "engine/base/duration.h"
#include "engine/sight/redact.h"

bool read_list_row(const FactReading *reading, FactName name, const Json **value, Error *error) {
    Arena *arena = reading->arena;
    Sql *sql = sql_of(arena,
                      "SELECT r.label, r.cells, l.list_columns FROM ge_list_row r JOIN ge_list l"
                      " ON l.tenant = r.tenant AND l.id = r.list_id"
                      " WHERE r.tenant = %s AND r.list_id = %s AND r.row_key = %s",
                      reading->tenant, name.source, name.key);
    const Result *result = fact_query(reading, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (!row) {
        return result;
    }
    const Json *cells = row_json(arena, row, "cells");
    Json *fact = params_to_json(arena, PARAMS("label", row_text(row, "label")));
    Json *values = json_put(arena, fact, "values", json_new_object(arena));
    List dates = {0};
    JSON_EACH (column, row_json(arena, row, "list_columns")) {
        const char *id = json_get_string(column, "id");
        json_put_copy(arena, values, id, json_get(cells, id));
        if (string_equals(json_get_string(column, "type"), "date")) {
            list_append(arena, &dates, id);
        }
    }
    if (dates.count) {
        json_put_strings(arena, fact, "dates", dates);
    }
    *value = fact;
    return true;
}

/* Its title and number as far as its initiator sees them, or else its process and its day. */
static const char *label_of_request(const FactReading *reading, const char *id, const Row *row,
                                    Error *error) {
    Arena *arena = reading->arena;
    Caller initiator = {.tenant = reading->tenant, .user = row_text(row, "initiator")};
    Catalog catalog = catalog_open(reading->server, arena, reading->tenant);
    const TenantTime *time = tenant_time_open(reading->server, arena, reading->tenant, error);
    const Result *results =
        time ? fact_query(reading, sights_query(arena, &initiator, list_of_one(arena, id)), error)
             : NULL;
    GHashTable *sights = results ? sights_read(arena, &initiator, results, &catalog, error) : NULL;
    if (!sights) {
        return NULL;
    }
    Sight *sight = g_hash_table_lookup(sights, id);
    const char *title = title_as_seen(sight, ROOT_EXECUTION, row_text(row, "name"));
    const char *number = business_key_as_seen(sight, ROOT_EXECUTION, row_text(row, "business_key"));
    int64_t day = wall_time_of(row_integer(row, "started_at_ms"), time->zone) / DAY_MS;
    return arena_printf(arena, "%s · %s", title ? title : row_text(row, "process_name"),
                        number ? number : day_format(arena, (int)day));
}

bool read_approved_request(const FactReading *reading, FactName name, const Json **value,
                           Error *error) {
    Arena *arena = reading->arena;
    int64_t id = id_parse(name.key);
    Sql *sql = sql_of(arena,
                      "SELECT p.initiator, p.name, p.business_key, p.started_at_ms,"
                      " COALESCE(d.name, d.process_key) AS process_name"
                      " FROM hi_process p JOIN re_definition d ON d.id = p.definition_id"
                      " WHERE p.instance_id = %ld AND p.number = %d AND p.tenant = %s"
                      " AND p.process_key = %s AND p.status = 'completed'"
                      " AND p.initiator IS NOT NULL",
                      id, ROOT_EXECUTION, reading->tenant, name.source);
    const Result *result = fact_query(reading, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    /* One spelling, or a unique link could be made twice. */
    if (!row || !string_equals(id_format(arena, id), name.key)) {
        return result;
    }
    const char *label = label_of_request(reading, name.key, row, error);
    *value = params_to_json(arena, PARAMS("label", label, "initiator", row_text(row, "initiator")));
    return label;
}
