#include "tests/backend/delivery/receiver.h"

#include <civetweb.h>

struct Receiver {
    struct mg_context *server;
    const char *url;
    const char *secret;
    GMutex lock; /* of the rest */
    GCond changed;
    Arena *arena;
    List requests;
    int status;
    const char *body;
    const char *header;
};

static Received *keep(Receiver *receiver, const struct mg_request_info *head, const char *body) {
    Arena *arena = receiver->arena;
    Json *headers = json_new_object(arena);
    for (int i = 0; i < head->num_headers; i++) {
        g_autofree char *name = g_ascii_strdown(head->http_headers[i].name, -1);
        json_put_string(arena, headers, name, head->http_headers[i].value);
    }
    Received *request = ARENA_NEW(arena, Received);
    *request = (Received){arena_copy_string(arena, body), json_parse_stored(arena, body),
                          .headers = headers};
    list_append(arena, &receiver->requests, request);
    return request;
}

static int answer(struct mg_connection *connection, void *context) {
    Receiver *receiver = context;
    const struct mg_request_info *head = mg_get_request_info(connection);
    g_autofree char *body = g_malloc0(MAX(head->content_length, 0) + 1);
    mg_read(connection, body, MAX(head->content_length, 0));

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&receiver->lock);
    Received *request = keep(receiver, head, body);
    while (!receiver->status) {
        g_cond_wait(&receiver->changed, &receiver->lock);
    }
    request->status = receiver->status;
    mg_printf(connection,
              "HTTP/1.1 %d Test\r\n%sConnection: close\r\nContent-Length: %zu\r\n\r\n%s",
              receiver->status, receiver->header, strlen(receiver->body), receiver->body);
    return receiver->status;
}

static void stop(void *context) {
    Receiver *receiver = context;
    g_mutex_lock(&receiver->lock);
    receiver->status = 200;
    receiver->body = receiver->header = "";
    g_cond_broadcast(&receiver->changed);
    g_mutex_unlock(&receiver->lock);
    mg_stop(receiver->server);
    arena_free(receiver->arena);
}

Receiver *receiver_register(Site *site, const char *name, const char *more) {
    Receiver *receiver = ARENA_NEW(test_arena(), Receiver);
    *receiver = (Receiver){.arena = arena_new(), .status = 200, .body = "", .header = ""};
    const char *options[] = {"listening_ports", "127.0.0.1:0", "num_threads", "20", NULL};
    receiver->server = mg_start(NULL, NULL, options);
    struct mg_server_port port;
    cr_assert(receiver->server && mg_get_server_ports(receiver->server, 1, &port) == 1);
    /* A path of its own, since an earlier test's endpoint may still call this port. */
    const char *path = TEXT("/%08x", g_random_int());
    mg_set_request_handler(receiver->server, path, answer, receiver);
    arena_own(test_arena(), receiver, stop);

    receiver->url = TEXT("http://127.0.0.1:%d%s", port.port, path);
    const char *body = TEXT("{'url': '%s'%s%s}", receiver->url, *more ? ", " : "", more);
    Json *endpoint = expect_status(http_put(site->admin, TEXT("/endpoints/%s", name), body), 200);
    receiver->secret = text_at(endpoint, "secret");
    return receiver;
}

const char *receiver_url(const Receiver *receiver) {
    return receiver->url;
}

const char *receiver_secret(const Receiver *receiver) {
    return receiver->secret;
}

void receiver_answers(Receiver *receiver, int status, const char *body) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&receiver->lock);
    receiver->status = status;
    receiver->body = json_from_quotes(receiver->arena, body);
    g_cond_broadcast(&receiver->changed);
}

void receiver_adds_header(Receiver *receiver, const char *line) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&receiver->lock);
    receiver->header = arena_printf(receiver->arena, "%s\r\n", line);
}

size_t receiver_count(Receiver *receiver) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&receiver->lock);
    return receiver->requests.count;
}

const Received *received(Receiver *receiver, size_t index) {
    expect_eventually(receiver_count(receiver) > index);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&receiver->lock);
    return receiver->requests.items[index];
}

const char *accepted(Receiver *receiver, const char *path) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&receiver->lock);
    List values = {0};
    LIST_EACH (const Received, request, receiver->requests) {
        const char *value = json_string(json_at(request->json, path));
        if (request->status == 200) {
            list_append(test_arena(), &values, value ? value : "-");
        }
    }
    return strings_join(test_arena(), values, " ");
}
