#include "backend/flowable/rest/listing.h"

static Listing plain_listing(Arena *arena, const RestListing *listing) {
    const char *more = listing->condition ? listing->condition : "TRUE";
    return (Listing){arena_printf(arena, "%s x", listing->view),
                     arena_printf(arena, "x.tenant = @ AND (%s)", more), listing->members,
                     listing->filters, .more_filters = listing->more_filters};
}

static Json *read_items(Work *work, const char *base, const RestListing *listing, const Sql *source,
                        const Json *parameters, int64_t *total, Error *error) {
    Arena *arena = work->arena;
    const Listing plain = plain_listing(arena, listing);
    Json *items = listing_read(work, &plain, source, parameters, (Spelling){flowable_time, base},
                               total, error);
    List null_members =
        strings_split(arena, listing->null_members ? listing->null_members : "", " ");
    JSON_EACH (item, items) {
        LIST_EACH (const char, name, null_members) {
            json_put(arena, item, name, NULL);
        }
    }
    bool is_read = items && (!listing->finish || listing->finish(work, parameters, items, error));
    return is_read ? items : NULL;
}

bool rest_listing_serve_page(Request *request, Error *error) {
    Arena *arena = request->arena;
    const RestListing *listing = request->route->subject;
    bool is_twin = string_equals(request->method, "POST");
    Json *parameters = is_twin ? request_json(request, error) : json_copy(arena, request->query);
    FlowablePage page;
    if ((is_twin && !parameters) ||
        !flowable_page_read(request, is_twin ? parameters : NULL, listing->sorts, &page, error) ||
        !variable_filters_from_text(parameters, error) ||
        (listing->prepare && !listing->prepare(request->work, parameters, error))) {
        return false;
    }
    const Listing plain = plain_listing(arena, listing);
    Sql *source = listing_source(request->work, &plain, parameters, error);
    if (!source || !narrowing_add(request->work, source, &listing->narrowing, parameters, error)) {
        return false;
    }
    Sql *sql = sql_new(arena);
    sql_add_part(sql, source);
    flowable_page_add_sql(sql, &page, listing->unique_columns);
    int64_t found = 0;
    Json *items = read_items(request->work, flowable_url(request, ""), listing, sql, parameters,
                             listing->is_read_whole ? &found : NULL, error);
    if (!items) {
        return false;
    }
    if (listing->is_read_whole) {
        return flowable_reply_page(request, &page, items, found, error);
    }
    /* A page that is not full is the last, so nothing need be counted. */
    int64_t count = (int64_t)json_count(items);
    if (count < page.size && (count || !page.start)) {
        return flowable_reply_page(request, &page, items, page.start + count, error);
    }
    sql = sql_of(arena, "SELECT COUNT(*) AS total");
    sql_add_part(sql, source);
    const Result *total = work_read(request->work, sql, error);
    return total && flowable_reply_page(request, &page, items,
                                        row_integer(result_row(total), "total"), error);
}

static Json *select_items(Work *work, const char *base, const RestListing *listing, const char *id,
                          const Json *parameters, Error *error) {
    const Listing plain = plain_listing(work->arena, listing);
    Sql *source = listing_source(work, &plain, NULL, error);
    condition_add(work, source, (SqlText){listing->has_id}, id, (List){0});
    sql_add(source, " ORDER BY ");
    sql_add_text(source, (SqlText){listing->unique_columns});
    return read_items(work, base, listing, source, parameters, NULL, error);
}

Json *rest_listing_select(Request *request, const RestListing *listing, const char *id,
                          const Json *parameters, Error *error) {
    return select_items(request->work, flowable_url(request, ""), listing, id, parameters, error);
}

static Json *find_item(Work *work, const char *base, const RestListing *listing, const char *id,
                       Error *error) {
    const Json *items = select_items(work, base, listing, id, NULL, error);
    if (items && !json_first(items)) {
        flowable_not_found(listing->what, id, error);
    }
    return json_copy(work->arena, json_first(items));
}

Json *rest_listing_find(Work *work, const RestListing *listing, const char *id, Error *error) {
    return find_item(work, "", listing, id, error);
}

bool rest_listing_check_absent(Work *work, const RestListing *listing, const char *id,
                               Error *error) {
    const Json *items = select_items(work, "", listing, id, NULL, error);
    return items &&
           (!json_first(items) ||
            flowable_conflict((Text){"“{id}” exists already.", "“{id}”已存在。"}, id, error));
}

bool rest_listing_reply_one(Request *request, const RestListing *listing, const char *id,
                            int status, Error *error) {
    const Json *item = find_item(request->work, flowable_url(request, ""), listing, id, error);
    return item && reply_json(request, status, item);
}

bool rest_listing_serve_change(Request *request, Error *error) {
    const RestChange *change = request->route->subject;
    const Json *input = request_input(request, error);
    int status = request->route->status ? request->route->status : 200;
    return input && change->act(request->work, input, error) &&
           rest_listing_reply_one(request, change->listing, json_get_string(input, "id"), status,
                                  error);
}

bool rest_listing_serve_one(Request *request, Error *error) {
    return rest_listing_reply_one(request, request->route->subject, request_path(request, "id"),
                                  200, error);
}
