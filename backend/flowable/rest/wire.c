#include "backend/flowable/rest/wire.h"

#include <string.h>

#include "engine/base/time.h"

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

const char *const FLOWABLE_OTHER_PREFIXES[] = {"/flowable-rest/service", "/activiti-rest/service",
                                               NULL};

static const ErrorType NOT_FOUND = {
    "not_found",
    ERROR_NOT_FOUND,
    {"Could not find {what} with the id “{id}”.", "找不到标识为“{id}”的{what}。"},
    {"Check the id.", "请检查标识。"}};

static const ErrorType CONFLICT = {
    "conflict", ERROR_CONFLICT, {"{cause}", "{cause}"}, {"Fetch it again.", "请重新获取。"}};

static const ErrorType PAGE_TOO_LARGE = {
    "page_too_large",
    ERROR_MALFORMED,
    {"A page holds at most 1,000 rows, and more than that match. Fetch them with start and size.",
     "每页最多 1000 行，而符合条件的记录更多。请用 start 和 size 分页获取。"},
    {"Ask for a smaller size.", "请减小 size。"}};

bool flowable_not_found(Text what, const char *id, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("id", id));
    json_put_text(error->arena, params, "what", what);
    return error_raise_with(error, &NOT_FOUND, params);
}

bool flowable_conflict(Text cause, const char *id, Error *error) {
    Json *params = json_new_object(error->arena);
    json_put_text(error->arena, params, "cause",
                  text_fill(error->arena, cause, params_to_json(error->arena, PARAMS("id", id))));
    return error_raise_with(error, &CONFLICT, params);
}

/* For Flowable's clients, what has ended is no longer there. */
static int status_of(const Error *error) {
    if (error_is(error, "task_closed") || error_is(error, "instance_ended")) {
        return 404;
    }
    return error->type->kind == ERROR_REFUSED ? 400 : error_status(error);
}

void flowable_reply_error(Request *request, const Error *error) {
    int status = status_of(error);
    const char *label =
        error_is(error, "task_claimed") ? "Task was already claimed" : label_of(status);
    reply_json(request, status,
               params_to_json(request->arena, PARAMS("message", label, "exception",
                                                     text_in(error->message, request->language))));
}

bool flowable_reply_empty(Request *request, int status) {
    return reply_bytes(request, status, NULL, "", 0);
}

bool flowable_check_tenant(const Work *work, const char *tenant_id, Error *error) {
    return string_is_empty(tenant_id) || string_equals(tenant_id, work->caller.tenant) ||
           field_refuse("tenantId",
                        (Text){"the tenant of the account that signs in", "登录账号所属的租户"},
                        error);
}

const char *flowable_text(const Json *object, const char *name) {
    const char *text = json_get_string(object, name);
    return string_is_empty(text) ? NULL : text;
}

char *flowable_time(Arena *arena, int64_t instant_ms) {
    char *text = time_format(arena, instant_ms);
    const char *zero_fraction = text ? strstr(text, ".000Z") : NULL;
    return zero_fraction ? arena_printf(arena, "%.*sZ", (int)(zero_fraction - text), text) : text;
}

const char *flowable_url(const Request *request, const char *path) {
    return arena_printf(request->arena, "%s%s%s", request->server->url, request->prefix, path);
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
    page->size = MIN(page->size, PAGE_ROWS_MAX + 1);
    page->is_descending = string_equals(order, "desc");
    return (page->is_descending || string_equals(order, "asc") ||
            field_refuse("order", (Text){"asc or desc", "asc 或 desc"}, error)) &&
           choose_sort(sorts, page, error);
}

void flowable_page_add_sql(Sql *sql, const FlowablePage *page, const char *unique_columns) {
    /* The sort's SQL may be a call with commas of its own, so only the others are split. */
    List columns = *page->sort_column ? list_of_one(sql->arena, page->sort_column) : (List){0};
    list_append_all(sql->arena, &columns, strings_split(sql->arena, unique_columns, ","));
    for (size_t i = 0; i < columns.count; i++) {
        sql_add_text(sql, i ? SQL_TEXT(", ") : SQL_TEXT(" ORDER BY "));
        sql_add_text(sql, (SqlText){columns.items[i]});
        sql_add_text(sql, page->is_descending ? SQL_TEXT(" DESC") : SQL_TEXT(""));
    }
    sql_add(sql, " LIMIT %ld OFFSET %ld", page->size, page->start);
}

bool flowable_reply_page(Request *request, const FlowablePage *page, Json *items, int64_t total,
                         Error *error) {
    if (json_count(items) > PAGE_ROWS_MAX) {
        return error_raise(error, &PAGE_TOO_LARGE, NULL);
    }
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
