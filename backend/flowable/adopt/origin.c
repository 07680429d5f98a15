#include "backend/flowable/adopt/origin.h"

#include <curl/curl.h>
#include <string.h>

#include "engine/base/time.h"

#define OLDEST_VERSION "6.7"

enum {
    PAGE_SIZE = 1000,
    ANSWER_BYTES_MAX = 64 * 1024 * 1024,
    CONNECT_SECONDS = 10,
    ANSWER_SECONDS = 300,
};

static const ErrorType URL_INVALID = {
    "origin_url_invalid",
    ERROR_MALFORMED,
    {"The address must begin with http:// or https://, and hold no password and no query.",
     "地址必须以 http:// 或 https:// 开头，且不能包含密码或查询参数。"},
    {"For example: backflow adopt https://flowable.example.com/process-api rest-admin",
     "例如：backflow adopt https://flowable.example.com/process-api rest-admin"}};

static const ErrorType UNREACHABLE = {
    "flowable_unreachable",
    ERROR_UNAVAILABLE,
    {"Flowable at {url} does not answer: {cause}", "位于 {url} 的 Flowable 没有响应：{cause}"},
    {"Check the address, then run this again. What was adopted stays.",
     "请检查地址后重新运行。已接管的内容会保留。"}};

static const ErrorType SIGN_IN_REFUSED = {
    "flowable_sign_in_refused",
    ERROR_UNAUTHENTICATED,
    {"Flowable does not let “{user}” in (status {status}).",
     "Flowable 拒绝了用户“{user}”（状态码 {status}）。"},
    {"Check the password, and that the user may use the REST API.",
     "请检查密码，并确认该用户有权使用 REST API。"}};

const ErrorType ORIGIN_LACKS = {
    "flowable_lacks",
    ERROR_NOT_FOUND,
    {"Flowable has nothing at {url}.", "Flowable 上不存在 {url}。"},
    {"It may have just ended. If nothing is found at all, the address probably lacks /process-api "
     "or /flowable-rest/service.",
     "它可能刚刚结束。如果什么都找不到，地址很可能缺少 /process-api 或 /flowable-rest/service。"}};

static const ErrorType ANSWER_UNUSABLE = {
    "flowable_answer_unusable",
    ERROR_REFUSED,
    {"Flowable's answer to {url} cannot be used: {cause}",
     "Flowable 对 {url} 的响应无法使用：{cause}"},
    {"Check the address, and look into Flowable's log.", "请检查地址，并查看 Flowable 的日志。"}};

static const ErrorType LIST_CHANGED = {
    "flowable_list_changed",
    ERROR_CONFLICT,
    {"The list at {url} changed while it was read.", "{url} 的列表在读取期间发生了变化。"},
    {"Stop Flowable's clients and jobs, and run this again.",
     "请停止 Flowable 的客户端和作业后重新运行。"}};

static const ErrorType TOO_OLD = {
    "flowable_too_old",
    ERROR_REFUSED,
    {"The engine at {url} has the version “{version}”. Only Flowable 6.7 and later can be adopted "
     "from: no earlier Flowable, and neither Activiti 5 nor Activiti 6.",
     "位于 {url} 的引擎版本为“{version}”。只能接管 Flowable 6.7 及更高版本，不支持更早的 Flowable，"
     "也不支持 Activiti 5 和 Activiti 6。"},
    {"Upgrade it first, or import its models and let its requests finish there.",
     "请先升级该引擎；或者只导入其模型，让申请在原引擎中办结。"}};

struct Origin {
    CURL *handle;
    const char *url;
    const char *user;
};

static size_t keep_bytes(char *bytes, size_t size, size_t count, void *buffer) {
    if (((GString *)buffer)->len + size * count > ANSWER_BYTES_MAX) {
        return 0;
    }
    g_string_append_len(buffer, bytes, (gssize)(size * count));
    return size * count;
}

static void close_handle(void *handle) {
    curl_easy_cleanup(handle);
}

Origin *origin_open(Arena *arena, const char *url, const char *user, const char *password,
                    Error *error) {
    if (!g_regex_match_simple("^https?://[^/?#@\\s]+(/[^?#\\s]*)?\\z", url, 0, 0)) {
        error_raise(error, &URL_INVALID, NULL);
        return NULL;
    }
    Origin *origin = ARENA_NEW(arena, Origin);
    *origin =
        (Origin){arena_own(arena, curl_easy_init(), close_handle),
                 arena_copy_bytes(arena, url, strlen(url) - g_str_has_suffix(url, "/")), user};
    curl_easy_setopt(origin->handle, CURLOPT_USERNAME, user);
    curl_easy_setopt(origin->handle, CURLOPT_PASSWORD, password);
    curl_easy_setopt(origin->handle, CURLOPT_USERAGENT, "Backflow/" BACKFLOW_VERSION);
    curl_easy_setopt(origin->handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(origin->handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(origin->handle, CURLOPT_TIMEOUT, (long)ANSWER_SECONDS);
    curl_easy_setopt(origin->handle, CURLOPT_WRITEFUNCTION, keep_bytes);
    return origin;
}

const char *origin_url(const Origin *origin) {
    return origin->url;
}

const char *origin_path(Arena *arena, const char *pattern, const char *id) {
    g_autofree char *escaped = g_uri_escape_string(id ? id : "", NULL, false);
    GString *path = g_string_append(arena_string_buffer(arena), pattern);
    g_string_replace(path, "{id}", escaped, 1);
    return path->str;
}

static const char *url_of(const Origin *origin, const char *path, Error *error) {
    return arena_printf(error->arena, "%s%s", origin->url, path);
}

static bool refuse_answer(const Origin *origin, const char *path, Text cause, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("url", url_of(origin, path, error)));
    json_put_text(error->arena, params, "cause", cause);
    return error_raise_with(error, &ANSWER_UNUSABLE, params);
}

static bool refuse_status(const Origin *origin, const char *path, long status, const GString *body,
                          Error *error) {
    Arena *arena = error->arena;
    const char *number = arena_printf(arena, "%ld", status);
    const char *url = url_of(origin, path, error);
    if (status == 401 || status == 403) {
        return error_raise(error, &SIGN_IN_REFUSED, PARAMS("user", origin->user, "status", number));
    }
    if (status == 404) {
        return error_raise(error, &ORIGIN_LACKS, PARAMS("url", url));
    }
    if (status >= 502 && status <= 504) {
        return error_raise(error, &UNREACHABLE, PARAMS("url", origin->url, "cause", number));
    }
    const Json *answer = json_parse(arena, body->str, body->len, &(Error){.arena = arena});
    const char *exception = json_get_string(answer, "exception");
    const char *cause = arena_printf(arena, "HTTP %ld. %s", status, exception ? exception : "");
    return refuse_answer(origin, path, (Text){cause, cause}, error);
}

bool origin_bytes(Origin *origin, const char *path, Bytes *bytes, Error *error) {
    GString *body = arena_string_buffer(error->arena);
    curl_easy_setopt(origin->handle, CURLOPT_URL, url_of(origin, path, error));
    curl_easy_setopt(origin->handle, CURLOPT_WRITEDATA, body);
    CURLcode code = curl_easy_perform(origin->handle);
    long status = 0;
    curl_easy_getinfo(origin->handle, CURLINFO_RESPONSE_CODE, &status);
    *bytes = (Bytes){body->str, body->len};
    if (code == CURLE_WRITE_ERROR) {
        return refuse_answer(origin, path, (Text){"it is over 64 MiB.", "它超过了 64 MiB。"},
                             error);
    }
    if (code != CURLE_OK) {
        return error_raise(error, &UNREACHABLE,
                           PARAMS("url", origin->url, "cause", curl_easy_strerror(code)));
    }
    return status == 200 || refuse_status(origin, path, status, body, error);
}

Json *origin_get(Origin *origin, const char *path, Error *error) {
    Bytes bytes;
    if (!origin_bytes(origin, path, &bytes, error)) {
        return NULL;
    }
    Json *answer = json_parse(error->arena, bytes.data, bytes.length, error);
    if (!answer) {
        refuse_answer(origin, path, error->message, error);
    }
    return answer;
}

/* Activiti has the same route, and gives 5.22.0.0 or 6.0.0.4. */
bool origin_check_version(Origin *origin, Error *error) {
    const Json *engine = origin_get(origin, "/management/engine", error);
    if (!engine) {
        return false;
    }
    const char *version = json_get_string(engine, "version");
    return string_equals(json_get_string(engine, "name"), "Backflow") ||
           (version && strverscmp(version, OLDEST_VERSION) >= 0) ||
           error_raise(error, &TOO_OLD,
                       PARAMS("url", origin->url, "version", version ? version : "?"));
}

bool origin_page(Origin *origin, const char *path, int64_t start, List *items, int64_t *total,
                 Error *error) {
    const Json *page = origin_get(
        origin, arena_printf(error->arena, "%s&start=%ld&size=%d", path, start, PAGE_SIZE), error);
    if (!page) {
        return false;
    }
    bool is_page = cJSON_IsArray(json_get(page, "data"));
    JSON_EACH (item, json_get(page, "data")) {
        is_page &= json_get_string(item, "id") != NULL;
        list_append(error->arena, items, item);
    }
    *total = json_get_integer(page, "total");
    return is_page ||
           refuse_answer(origin, path, (Text){"it is no list.", "它不是一个列表。"}, error);
}

/* Not every list has a unique order, so pages could overlap and leave an item out. */
bool origin_list(Origin *origin, const char *path, List *items, Error *error) {
    GHashTable *ids = arena_string_map(error->arena);
    for (int64_t total = 1; g_hash_table_size(ids) < total;) {
        List page = {0};
        if (!origin_page(origin, path, g_hash_table_size(ids), &page, &total, error)) {
            return false;
        }
        bool is_steady = page.count || g_hash_table_size(ids) == total;
        LIST_EACH (const Json, item, page) {
            is_steady &= g_hash_table_add(ids, (char *)json_get_string(item, "id"));
        }
        if (!is_steady) {
            return error_raise(error, &LIST_CHANGED, PARAMS("url", url_of(origin, path, error)));
        }
        list_append_all(error->arena, items, page);
    }
    return true;
}

int64_t origin_time(const Json *object, const char *name) {
    const char *text = json_get_string(object, name);
    Error ignored = {.arena = arena_new()};
    int64_t instant_ms = 0;
    bool is_read = text && time_parse(text, NULL, &instant_ms, &ignored);
    arena_free(ignored.arena);
    return is_read ? instant_ms : 0;
}

const char *origin_tenant_of(const Json *object) {
    const char *tenant = json_get_string(object, "tenantId");
    return tenant ? tenant : "";
}
