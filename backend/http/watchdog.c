#include "backend/http/watchdog.h"

#include <arpa/inet.h>
#include <civetweb.h>
#include <sys/socket.h>

#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/ticker.h"

enum {
    GRACE_MS = 10 * 1000,
    BYTES_PER_MS_MIN = 32,
    PAUSE_MS = 1000,
};

static GMutex lock;
static GQueue watches;

static bool is_socket_of(int descriptor, const struct mg_request_info *info) {
    struct sockaddr_in local = {0};
    struct sockaddr_in remote = {0};
    socklen_t size = sizeof local;
    return getsockname(descriptor, &local, &size) == 0 && local.sin_family == AF_INET &&
           getpeername(descriptor, &remote, &size) == 0 &&
           ntohs(local.sin_port) == info->server_port &&
           ntohs(remote.sin_port) == info->remote_port &&
           remote.sin_addr.s_addr == inet_addr(info->remote_addr);
}

/* civetweb does not tell a connection's socket, so it is found by its two ends. */
static void cut_off(const struct mg_connection *connection) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    log_event(LOG_INFO, "slow_client_cut_off", PARAMS("client", info->remote_addr));
    g_autoptr(GDir) descriptors = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; descriptors && (name = g_dir_read_name(descriptors));) {
        int descriptor = (int)g_ascii_strtoll(name, NULL, 10);
        if (is_socket_of(descriptor, info)) {
            shutdown(descriptor, SHUT_RDWR);
        }
    }
}

static void patrol(void *context G_GNUC_UNUSED) {
    int64_t now_ms = clock_steady_ms();
    g_mutex_lock(&lock);
    for (GList *place = watches.head; place; place = place->next) {
        Watch *watch = place->data;
        if (watch->deadline_ms < now_ms) {
            watch->deadline_ms = INT64_MAX;
            cut_off(watch->connection);
        }
    }
    g_mutex_unlock(&lock);
}

void watchdog_start(void) {
    ticker_start("watchdog", PAUSE_MS, patrol, NULL);
}

void watch_begin(Watch *watch, const struct mg_connection *connection, size_t byte_count) {
    int64_t allowed_ms = GRACE_MS + (int64_t)(byte_count / BYTES_PER_MS_MIN);
    *watch = (Watch){connection, clock_steady_ms() + allowed_ms, {.data = watch}};
    g_mutex_lock(&lock);
    g_queue_push_tail_link(&watches, &watch->place);
    g_mutex_unlock(&lock);
}

void watch_end(Watch *watch) {
    g_mutex_lock(&lock);
    g_queue_unlink(&watches, &watch->place);
    g_mutex_unlock(&lock);
}
