#include "tests/backend/harness/client.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_TIMEOUT_S = 120
};

static Arena *arena_of_test;

static void release_test_arena(void) {
    arena_free(arena_of_test);
}

Arena *test_arena(void) {
    if (!arena_of_test) {
        curl_global_init(CURL_GLOBAL_DEFAULT);
        arena_of_test = arena_new();
        atexit(release_test_arena);
    }
    return arena_of_test;
}

Client *client_new(const char *url, const char *token) {
    Arena *arena = arena_own(test_arena(), arena_new(), (GDestroyNotify)arena_free);
    Client *client = ARENA_NEW(arena, Client);
    *client = (Client){.arena = arena, .url = url, .token = token};
    client->handle = arena_own(arena, curl_easy_init(), curl_easy_cleanup);
    return client;
}

Client *client_with(const Client *client, const char *header) {
    Client *twin = client_new(client->url, client->token);
    twin->user = client->user;
    twin->headers = list_copy(twin->arena, client->headers);
    if (header) {
        list_append(twin->arena, &twin->headers, header);
    }
    return twin;
}

static size_t collect(const char *bytes, size_t size, size_t count, void *buffer) {
    g_string_append_len(buffer, bytes, (gssize)(size * count));
    return size * count;
}

static struct curl_slist *list_headers(const Client *client, const char *content_type) {
    Arena *arena = client->arena;
    struct curl_slist *lines = curl_slist_append(
        NULL, arena_printf(arena, "Content-Type: %s", content_type ? content_type : ""));
    if (client->token) {
        lines = curl_slist_append(lines,
                                  arena_printf(arena, "Authorization: Bearer %s", client->token));
    }
    LIST_EACH (const char, line, client->headers) {
        lines = curl_slist_append(lines, line);
    }
    return lines;
}

Response http_send(Client *client, const char *method, const char *path, const char *content_type,
                   const char *body, size_t length) {
    Arena *arena = client->arena;
    CURL *curl = client->handle;
    GString *head = arena_string_buffer(arena);
    GString *answer = arena_string_buffer(arena);
    struct curl_slist *headers = list_headers(client, content_type);
    const char *whole_path =
        g_str_has_prefix(path, "//") ? path + 1 : arena_printf(arena, "/api/v1%s", path);
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, arena_printf(arena, "%s%s", client->url, whole_path));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)ANSWER_TIMEOUT_S);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)string_equals(method, "HEAD"));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, head);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    if (body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)length);
    }
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    long status = 0;
    if (code == CURLE_OK) {
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    } else {
        g_string_assign(answer, curl_easy_strerror(code));
    }
    Response response = {(int)status, answer->str, answer->len, .head = head->str,
                         .request = arena_printf(arena, "%s %s", method, whole_path)};
    const char *type = response_header(response, "Content-Type");
    if (type && strstr(type, "json")) {
        response.json = json_parse_stored(arena, answer->str);
    }
    return response;
}

static Response send_json(Client *client, const char *method, const char *path, const char *json) {
    const char *body = json ? json_from_quotes(client->arena, json) : "";
    return http_send(client, method, path, "application/json", body, strlen(body));
}

Response http_get(Client *client, const char *path) {
    return http_send(client, "GET", path, NULL, NULL, 0);
}

Response http_delete(Client *client, const char *path) {
    return http_send(client, "DELETE", path, NULL, NULL, 0);
}

Response http_post(Client *client, const char *path, const char *json) {
    return send_json(client, "POST", path, json);
}

Response http_put(Client *client, const char *path, const char *json) {
    return send_json(client, "PUT", path, json);
}

Response http_patch(Client *client, const char *path, const char *json) {
    return send_json(client, "PATCH", path, json);
}

Response http_post_xml(Client *client, const char *path, const char *xml) {
    return http_send(client, "POST", path, "application/xml", xml, strlen(xml));
}

const char *response_header(Response response, const char *name) {
    g_autofree char *start = g_strdup_printf("\r\n%s: ", name);
    const char *line = strcasestr(response.head, start);
    if (!line) {
        return NULL;
    }
    /* An interned string needs no arena, so any thread may ask. */
    g_autofree char *value = g_strndup(line + strlen(start), strcspn(line + strlen(start), "\r"));
    return g_intern_string(value);
}

char *json_from_quotes(Arena *arena, const char *text) {
    return g_strdelimit(g_strdelimit(arena_copy_string(arena, text), "'", '"'), "`", '\'');
}
