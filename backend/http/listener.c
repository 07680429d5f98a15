#include "backend/http/listener.h"

#include <civetweb.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "backend/http/dispatch.h"
#include "backend/http/turns.h"
#include "backend/http/watchdog.h"
#include "backend/platform/server/metrics.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"

static const ErrorType PORT_UNUSABLE = {
    "port_unusable",
    ERROR_UNAVAILABLE,
    {"Backflow cannot listen on {address}: {cause}.", "Backflow 无法监听 {address}：{cause}。"},
    {"Stop the program that has the port, or name another address with --listen.",
     "请停止占用该端口的程序，或用 --listen 指定其他地址。"}};

static const ErrorType REQUEST_UNREADABLE = {
    "request_unreadable",
    ERROR_MALFORMED,
    {"The request's first line or headers cannot be read.", "无法解析请求行或请求头。"},
    {"Send HTTP/1.1 with a usual method, no control characters, and at most 16 KiB of headers.",
     "请使用 HTTP/1.1 和常用的方法，不要包含控制字符，请求头不超过 16 KiB。"}};

enum {
    DRAIN_MS = 20 * 1000,
    STACK_BYTES_MIN = 2 * 1024 * 1024,
};

static struct {
    Server *server;
    Router *router;
    atomic_bool is_admitting;
    atomic_int connections;
    atomic_int requests;
} listener;

/* Set while mg_start runs on this thread, which tells why it failed only through its log. */
static _Thread_local GString *start_failure;

/* civetweb gives its threads 100 KB of stack, and has no option for more. Nested models,
 * expressions and JSON need more than that, so this stands in for the function that it calls. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t bytes) {
    int (*original)(pthread_attr_t *, size_t) = dlsym(RTLD_NEXT, "pthread_attr_setstacksize");
    return original(attributes, MAX(bytes, STACK_BYTES_MIN));
}

static int on_message(const struct mg_connection *connection G_GNUC_UNUSED, const char *message) {
    if (start_failure && start_failure->len == 0) {
        const char *cause = strchr(message, '(');
        g_string_append(start_failure, cause ? cause + 1 : message);
        g_string_truncate(start_failure, strcspn(start_failure->str, ")"));
    }
    log_event(LOG_DEBUG, "civetweb", PARAMS("message", message));
    return 1;
}

/* civetweb refuses what is not HTTP before on_request sees it, and would do so in plain text. */
static int on_unreadable_request(struct mg_connection *connection, int status,
                                 const char *cause G_GNUC_UNUSED) {
    Error error = {.arena = arena_new()};
    error_raise(&error, &REQUEST_UNREADABLE, NULL);
    const Json *failure = error_to_json(error.arena, &error, LANGUAGE_ENGLISH);
    const char *body =
        arena_printf(error.arena, "{\"error\":%s}", json_print(error.arena, failure));
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: application/json\r\nContent-Length: %zu\r\n"
              "Connection: close\r\n\r\n%s",
              status, mg_get_response_code_text(NULL, status), strlen(body), body);
    mg_disable_connection_keep_alive(connection);
    arena_free(error.arena);
    return 0;
}

static int on_connect(const struct mg_connection *connection G_GNUC_UNUSED,
                      void **data G_GNUC_UNUSED) {
    listener.connections++;
    return 0;
}

static void on_close(const struct mg_connection *connection G_GNUC_UNUSED) {
    listener.connections--;
}

/* Some threads are kept free, so that a newcomer gets a quick answer and never waits unseen. */
static int on_request(struct mg_connection *connection) {
    int threads = listener.server->options.threads;
    int requests = ++listener.requests;
    Load load = {
        .is_closed = !listener.is_admitting,
        .is_overloaded = requests > threads - MAX(2, threads / 16),
        .is_crowded = listener.connections > threads * 3 / 4,
    };
    int status = dispatch_request(listener.server, listener.router, connection, load);
    listener.requests--;
    return status;
}

static const char *url_of(const Server *server, const struct mg_context *context) {
    const char *public_url = server->options.public_url;
    if (public_url) {
        size_t length = strlen(public_url) - g_str_has_suffix(public_url, "/");
        return arena_copy_bytes(server->arena, public_url, length);
    }
    struct mg_server_port port = {0};
    mg_get_server_ports(context, 1, &port);
    const char *listen = server->options.listen;
    return arena_printf(server->arena, "http://%.*s:%d", (int)strcspn(listen, ":"), listen,
                        port.port);
}

bool listener_open(Server *server, Error *error) {
    listener.server = server;
    listener.router = server->router = router_new(server->arena, server->parts->routes);
    const char *threads = arena_printf(server->arena, "%d", server->options.threads);
    const char *const *settings = PARAMS(
        "listening_ports", server->options.listen, "num_threads", threads, "listen_backlog", "4096",
        "tcp_nodelay", "1", "decode_url", "no", "enable_keep_alive", "yes", "keep_alive_timeout_ms",
        "5000", "request_timeout_ms", "10000", "access_control_allow_origin", "");
    const struct mg_callbacks callbacks = {.begin_request = on_request,
                                           .log_message = on_message,
                                           .http_error = on_unreadable_request,
                                           .init_connection = on_connect,
                                           .connection_close = on_close};
    mg_init_library(0);
    GString *failure = start_failure = arena_string_buffer(server->arena);
    const struct mg_context *context = mg_start(&callbacks, NULL, (const char **)settings);
    start_failure = NULL;
    if (!context) {
        return error_raise(error, &PORT_UNUSABLE,
                           PARAMS("address", server->options.listen, "cause", failure->str));
    }
    watchdog_start();
    server->url = url_of(server, context);
    return true;
}

void listener_admit(void) {
    listener.is_admitting = true;
}

/* mg_stop is of no use here: it cuts off the replies of requests that are under way. */
bool listener_drain(void) {
    listener.is_admitting = false;
    listener.server->is_stopping = true;
    int64_t deadline_ms = clock_steady_ms() + DRAIN_MS;
    while (listener.requests > 0) {
        if (clock_steady_ms() > deadline_ms) {
            return false;
        }
        g_usleep(2 * G_TIME_SPAN_MILLISECOND);
    }
    return true;
}

void listener_report(GString *metrics) {
    metrics_add_gauge(metrics, "backflow_http_threads", "Connections that can be served at once.",
                      listener.server->options.threads);
    metrics_add_gauge(metrics, "backflow_http_connections", "Connections that are open.",
                      listener.connections);
    metrics_add_gauge(metrics, "backflow_http_requests_running", "Requests that are under way.",
                      listener.requests);
    turns_report(metrics);
}
