#include "backend/flowable/wire.h"

#include <string.h>

#include "engine/time/time.h"

enum {
    PAGE_SIZE_DEFAULT = 10,
    WORD_LENGTH_MAX = 100,
};

static const char *label_of(int status) {
    static const struct {
        int status;
        const char *label;
    } labels[] = {
        {400, "Bad request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not found"},
        {405, "Method not allowed"},
        {409, "Conflict"},
        {410, "Gone"},
        {413, "Payload too large"},
        {429, "Too many requests"},
        {503, "Service unavailable"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (labels[i].status == status) {
            return labels[i].label;
        }
    }
    return "Internal server error";
}

void flowable_reply_error(Request *request, const Error *error) {
    int status = error->type->kind == ERROR_REFUSED ? 400 : error_status(error);
    reply_json(request, status,
               params_to_json(request->arena, PARAMS("message", label_of(status), "exception",
                                                     text_in(error->message, request->language))));
}

const char *flowable_time(Arena *arena, int64_t instant_ms) {
    const char *text = time_format(arena, instant_ms);
    const char *zero_fraction = text ? strstr(text, ".000Z") : NULL;
    return zero_fraction ? arena_printf(arena, "%.*sZ", (int)(zero_fraction - text), text) : text;
}

const char *flowable_url(const Request *request, const char *path) {
    return arena_printf(request->arena, "%s%s%s", request->server->url, request->table->prefix,
                        path);
}

const char *flowable_tenant_id(const char *tenant) {
    return string_equals(tenant, DEFAULT_TENANT) ? "" : tenant;
}

/* A negative number leaves the default. */
static bool read_count(const Request *request, const Json *body, const char *name, int64_t *count,
                       Error *error) {
    int64_t given = -1;
    if (!request_query_integer(request, name, INT32_MIN, INT32_MAX, &given, error) ||
        !field_integer(body, name, OPTIONAL, INT32_MIN, INT32_MAX, &given, error)) {
        return false;
    }
    *count = given < 0 ? *count : given;
    return true;
}

static bool read_word(const Request *request, const Json *body, const char *name, const char **word,
                      Error *error) {
    const char *given = request_query(request, name);
    *word = given ? given : *word;
    return field_text(body, name, OPTIONAL, WORD_LENGTH_MAX, word, error);
}

static bool choose_sort(const char *const *sorts, FlowablePage *page, Error *error) {
    List keys = {0};
    for (; *sorts; sorts += 2) {
        if (string_equals(sorts[0], page->sort)) {
            page->sort_column = sorts[1];
            return true;
        }
        list_append(error->arena, &keys, sorts[0]);
    }
    const char *choices = strings_join(error->arena, keys, ", ");
    return field_refuse("sort",
                        (Text){arena_printf(error->arena, "one of %s", choices),
                               arena_printf(error->arena, "%s 之一", choices)},
                        error);
}

bool flowable_page_read(const Request *request, const Json *body, const char *const *sorts,
                        FlowablePage *page, Error *error) {
    *page = (FlowablePage){.size = PAGE_SIZE_DEFAULT, .sort = sorts[0]};
    const char *order = "asc";
    if (!read_count(request, body, "start", &page->start, error) ||
        !read_count(request, body, "size", &page->size, error) ||
        !read_word(request, body, "sort", &page->sort, error) ||
        !read_word(request, body, "order", &order, error)) {
        return false;
    }
    page->size = MIN(page->size, PAGE_ROWS_MAX);
    page->is_descending = string_equals(order, "desc");
    return (page->is_descending || string_equals(order, "asc") ||
            field_refuse("order", (Text){"asc or desc", "asc 或 desc"}, error)) &&
           choose_sort(sorts, page, error);
}

void flowable_page_add_sql(Sql *sql, const FlowablePage *page, const char *unique_columns) {
    const char *direction = page->is_descending ? " DESC" : "";
    /* The sort's SQL may be a call with commas of its own, so only the others are split. */
    sql_add_raw(sql, arena_printf(sql->arena, " ORDER BY %s%s", page->sort_column, direction));
    LIST_EACH (const char, column, strings_split(sql->arena, unique_columns, ",")) {
        sql_add_raw(sql, arena_printf(sql->arena, ", %s%s", column, direction));
    }
    sql_add(sql, " LIMIT %ld OFFSET %ld", page->size, page->start);
}

bool flowable_reply_page(Request *request, const FlowablePage *page, Json *items, int64_t total) {
    Arena *arena = request->arena;
    Json *answer = json_new_object(arena);
    json_put(arena, answer, "data", items);
    json_put_integer(arena, answer, "total", total);
    json_put_integer(arena, answer, "start", page->start);
    json_put_string(arena, answer, "sort", page->sort);
    json_put_string(arena, answer, "order", page->is_descending ? "desc" : "asc");
    json_put_integer(arena, answer, "size", (int64_t)json_count(items));
    return reply_json(request, 200, answer);
}
