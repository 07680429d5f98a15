#include "backend/http/request.h"

#include <civetweb.h>
#include <string.h>

#include "backend/http/contract.h"

static const ErrorType URL_INVALID = {
    "url_invalid",
    ERROR_MALFORMED,
    {"The URL is not percent-encoded UTF-8.", "URL 不是经过百分号编码的 UTF-8 文本。"},
    {"Encode each part of the path and the query, and % itself as %25.",
     "请对路径和查询参数逐段编码，% 本身应写成 %25。"}};

static const ErrorType BODY_NOT_OBJECT = {
    "body_not_object",
    ERROR_MALFORMED,
    {"The request's body must be a JSON object.", "请求体必须是 JSON 对象。"},
    {"Send {\"name\": value, …}.", "请发送 {\"名称\": 值, …}。"}};

/* NULL for a broken escape, a NUL or bad UTF-8. */
static const char *decode(Arena *arena, const char *start, size_t length) {
    const char *text =
        arena_own(arena, g_uri_unescape_segment(start, start + length, NULL), g_free);
    return text && g_utf8_validate(text, -1, NULL) ? text : NULL;
}

static bool read_path(Request *request, const char *path, List *segments) {
    if (!path || *path != '/' || !g_utf8_validate(path, -1, NULL)) {
        return false;
    }
    request->path = path;
    while (*path && path[1]) {
        size_t length = strcspn(++path, "/");
        const char *segment = decode(request->arena, path, length);
        if (!segment) {
            return false;
        }
        list_append(request->arena, segments, segment);
        path += length;
    }
    return true;
}

static bool read_query(Request *request, const char *query) {
    Arena *arena = request->arena;
    request->query = json_new_object(arena);
    LIST_EACH (char, pair, strings_split(arena, query ? query : "", "&")) {
        size_t name_length = strcspn(g_strdelimit(pair, "+", ' '), "=");
        const char *rest = pair + name_length + (pair[name_length] == '=');
        const char *name = decode(arena, pair, name_length);
        const char *value = decode(arena, rest, strlen(rest));
        if (!name || !value) {
            return false;
        }
        json_set(arena, request->query, name, json_new_string(arena, value));
    }
    return true;
}

bool request_read_target(Request *request, List *segments, Error *error) {
    const struct mg_request_info *info = mg_get_request_info(request->connection);
    return (read_path(request, info->local_uri_raw, segments) &&
            read_query(request, info->query_string)) ||
           error_raise(error, &URL_INVALID, NULL);
}

const char *request_path(const Request *request, const char *name) {
    return json_get_string(request->path_values, name);
}

static const char *join_lines(const Request *request, const char *name) {
    const struct mg_request_info *info = mg_get_request_info(request->connection);
    List lines = {0};
    for (int i = 0; i < info->num_headers; i++) {
        if (g_ascii_strcasecmp(info->http_headers[i].name, name) == 0) {
            list_append(request->arena, &lines, info->http_headers[i].value);
        }
    }
    if (lines.count < 2) {
        return list_first(lines);
    }
    return strings_join(request->arena, lines, string_equals(name, "Cookie") ? "; " : ", ");
}

const char *request_header(const Request *request, const char *name) {
    const char *value = join_lines(request, name);
    if (!value || g_utf8_validate(value, -1, NULL)) {
        return value;
    }
    return arena_own(request->arena, g_utf8_make_valid(value, -1), g_free);
}

const char *request_query(const Request *request, const char *name) {
    const char *value = json_get_string(request->query, name);
    return string_is_empty(value) ? NULL : value;
}

bool request_query_integer(const Request *request, const char *name, int64_t lowest,
                           int64_t highest, int64_t *value, Error *error) {
    Arena *arena = request->arena;
    const Shape *shape = shape_read(arena, arena_printf(arena, "{%s?: integer}", name), NULL);
    return field_integer(shape_from_texts(arena, shape, request->query), name, OPTIONAL, lowest,
                         highest, value, error);
}

Json *request_json(Request *request, Error *error) {
    if (request->body.length == 0) {
        return json_new_object(request->arena);
    }
    Json *body = json_parse(request->arena, request->body.data, request->body.length, error);
    if (body && !cJSON_IsObject(body)) {
        error_raise(error, &BODY_NOT_OBJECT, NULL);
        return NULL;
    }
    return body;
}

const Json *request_input(Request *request, Error *error) {
    Arena *arena = request->arena;
    const Contract *contract = request->contract;
    const Json *query = shape_from_texts(arena, contract->query, request->query);
    if (!shape_check(contract->query, query, error)) {
        return NULL;
    }
    Json *input = contract->body ? request_json(request, error) : json_new_object(arena);
    if (!input || (contract->body && !shape_check(contract->body, input, error))) {
        return NULL;
    }
    JSON_EACH (member, query) {
        json_set(arena, input, member->string, json_copy(arena, member));
    }
    JSON_EACH (member, request->path_values) {
        json_set(arena, input, member->string, json_copy(arena, member));
    }
    return input;
}
