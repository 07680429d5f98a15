#include "backend/flowable/rest/listing.h"

static Sql *select_members(Arena *arena, const Listing *listing) {
    Sql *sql = sql_of(arena, "SELECT ");
    for (const Member *member = listing->members; member->name; member++) {
        sql_add_raw(sql, member == listing->members ? "" : ", ");
        sql_add_raw(sql, member->sql);
    }
    return sql;
}

static Sql *source_of(const Request *request, const Listing *listing) {
    Sql *source = sql_new(request->arena);
    sql_add_raw(source, arena_printf(request->arena, " FROM %s x WHERE TRUE", listing->view));
    filter_add_condition(source, request->caller.tenant, listing->condition, NULL);
    return source;
}

static Json *show_value(const Request *request, MemberKind kind, const Row *row, size_t column) {
    Arena *arena = request->arena;
    const char *text = row_text(row, column);
    if (!text) {
        return json_new_null(arena);
    }
    switch (kind) {
    case AS_INTEGER:
        return json_new_integer(arena, row_integer(row, column));
    case AS_BOOL:
        return json_new_bool(arena, row_bool(row, column));
    case AS_TIME:
        return json_new_string(arena, flowable_time(arena, row_integer(row, column)));
    case AS_LINK:
        text = arena_own(arena, g_uri_escape_string(text, "/:@", true), g_free);
        return json_new_string(arena, flowable_url(request, text));
    default:
        return json_new_string(arena, text);
    }
}

static Json *show_rows(Request *request, const Listing *listing, const Result *result,
                       const Json *parameters, Error *error) {
    Arena *arena = request->arena;
    List null_members =
        strings_split(arena, listing->null_members ? listing->null_members : "", " ");
    Json *items = json_new_array(arena);
    LIST_EACH (const Row, row, result->rows) {
        Json *item = json_append(arena, items, json_new_object(arena));
        for (size_t i = 0; listing->members[i].name; i++) {
            const Member *member = &listing->members[i];
            if (member->kind != AS_TEXT_IF_SET || row_text(row, i)) {
                json_put(arena, item, member->name, show_value(request, member->kind, row, i));
            }
        }
        LIST_EACH (const char, name, null_members) {
            json_put(arena, item, name, NULL);
        }
    }
    return !listing->finish || listing->finish(request, parameters, items, error) ? items : NULL;
}

bool listing_serve_page(Request *request, Error *error) {
    Arena *arena = request->arena;
    const Listing *listing = request->route->subject;
    bool is_twin = string_equals(request->method, "POST");
    Json *parameters = is_twin ? request_json(request, error) : json_copy(arena, request->query);
    Sql *source = source_of(request, listing);
    FlowablePage page;
    if ((is_twin && !parameters) ||
        !flowable_page_read(request, is_twin ? parameters : NULL, listing->sorts, &page, error) ||
        !variable_filters_from_text(parameters, error) ||
        (listing->prepare && !listing->prepare(request, parameters, error)) ||
        !filter_add_all(source, request, listing->filters, parameters, error) ||
        !filter_add_all(source, request, listing->more_filters, parameters, error)) {
        return false;
    }
    Sql *sql = select_members(arena, listing);
    sql_add_raw(sql, source->text->str);
    flowable_page_add_sql(sql, &page, listing->unique_columns);
    const Result *rows = work_read(request->work, sql, error);
    Json *items = rows ? show_rows(request, listing, rows, parameters, error) : NULL;
    if (!items) {
        return false;
    }
    /* A page that is not full is the last, so nothing need be counted. */
    int64_t count = (int64_t)rows->rows.count;
    if (count < page.size && (count || !page.start)) {
        return flowable_reply_page(request, &page, items, page.start + count, error);
    }
    sql = sql_of(arena, "SELECT COUNT(*)");
    sql_add_raw(sql, source->text->str);
    const Result *total = work_read(request->work, sql, error);
    return total &&
           flowable_reply_page(request, &page, items, row_integer(result_row(total), 0), error);
}

Json *listing_select(Request *request, const Listing *listing, const char *condition,
                     const char *value, const Json *parameters, Error *error) {
    Sql *sql = select_members(request->arena, listing);
    sql_add_raw(sql, source_of(request, listing)->text->str);
    filter_add_condition(sql, request->caller.tenant, condition, value);
    sql_add_raw(sql, arena_printf(request->arena, " ORDER BY %s", listing->unique_columns));
    const Result *rows = work_read(request->work, sql, error);
    return rows ? show_rows(request, listing, rows, parameters, error) : NULL;
}

Json *listing_find(Request *request, const Listing *listing, const char *id, Error *error) {
    const Json *items = listing_select(request, listing, listing->has_id, id, NULL, error);
    if (items && !json_first(items)) {
        flowable_not_found(listing->what, id, error);
    }
    return json_copy(request->arena, json_first(items));
}

bool listing_check_absent(Request *request, const Listing *listing, const char *id, Error *error) {
    const Json *items = listing_select(request, listing, listing->has_id, id, NULL, error);
    return items &&
           (!json_first(items) ||
            flowable_conflict((Text){"“{id}” exists already.", "“{id}”已存在。"}, id, error));
}

bool listing_reply_one(Request *request, const Listing *listing, const char *id, int status,
                       Error *error) {
    const Json *item = listing_find(request, listing, id, error);
    return item && reply_json(request, status, item);
}

bool listing_serve_one(Request *request, Error *error) {
    return listing_reply_one(request, request->route->subject, request_path(request, "id"), 200,
                             error);
}
