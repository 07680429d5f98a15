/* Just enough HTTP for our own servers: libcurl would take a good share of two cores. */
#include "tests/bench/worker.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    ANSWER_SECONDS_MAX = 120,
    READ_BYTES = 16 * 1024,
};

void worker_open(Worker *worker, const Bench *bench, const Server *server) {
    *worker = (Worker){
        .bench = bench,
        .server = server,
        .arena = arena_new(),
        .socket = -1,
        .buffer = g_string_new(NULL),
        .latencies_us = g_array_new(false, false, sizeof(int64_t)),
    };
}

static void hang_up(Worker *worker) {
    if (worker->socket >= 0) {
        close(worker->socket);
    }
    worker->socket = -1;
}

void worker_close(Worker *worker) {
    hang_up(worker);
    arena_free(worker->arena);
    g_string_free(worker->buffer, true);
    g_array_free(worker->latencies_us, true);
}

void worker_record(Worker *worker, int64_t since_us) {
    int64_t latency_us = g_get_monotonic_time() - since_us;
    if (!worker->is_untimed) {
        g_array_append_val(worker->latencies_us, latency_us);
    }
}

const char *worker_as(const Worker *worker, const char *user) {
    return g_hash_table_lookup(worker->bench->sign_ins, user);
}

static void dial(Worker *worker) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(worker->server->port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = ANSWER_SECONDS_MAX};
    worker->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(worker->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(worker->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(worker->socket, (struct sockaddr *)&address, sizeof address) != 0) {
        bench_fail("The server takes no connection: see %s.", worker->server->log);
    }
}

static bool receive_more(Worker *worker) {
    size_t length = worker->buffer->len;
    g_string_set_size(worker->buffer, length + READ_BYTES);
    ssize_t count = recv(worker->socket, worker->buffer->str + length, READ_BYTES, 0);
    g_string_truncate(worker->buffer, length + MAX(count, 0));
    return count > 0;
}

static const char *find_header(const char *head, size_t head_length, const char *start) {
    const char *found = memmem(head, head_length, start, strlen(start));
    return found ? found + strlen(start) : NULL;
}

static bool has_whole_body(const GString *answer, size_t head_length) {
    if (find_header(answer->str, head_length, "\r\nTransfer-Encoding: chunked")) {
        const char *end = "\r\n0\r\n\r\n";
        return string_equals(answer->str + answer->len - strlen(end), end);
    }
    const char *length = find_header(answer->str, head_length, "\r\nContent-Length:");
    return answer->len >= head_length + (length ? g_ascii_strtoull(length, NULL, 10) : 0);
}

/* The length of the head, once the body has come too. 0 if the connection ended first. */
static size_t receive_answer(Worker *worker) {
    g_string_truncate(worker->buffer, 0);
    while (receive_more(worker)) {
        const char *blank_line = strstr(worker->buffer->str, "\r\n\r\n");
        size_t head_length = blank_line ? blank_line - worker->buffer->str + strlen("\r\n\r\n") : 0;
        if (head_length && has_whole_body(worker->buffer, head_length)) {
            return head_length;
        }
    }
    return 0;
}

static size_t exchange(Worker *worker, const char *head, const char *body) {
    if (worker->socket < 0) {
        dial(worker);
    }
    struct iovec parts[] = {{(char *)head, strlen(head)}, {(char *)body, strlen(body)}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = G_N_ELEMENTS(parts)};
    ssize_t length = (ssize_t)(parts[0].iov_len + parts[1].iov_len);
    return sendmsg(worker->socket, &message, MSG_NOSIGNAL) == length ? receive_answer(worker) : 0;
}

/* Chunks' sizes stand on lines of their own, and these answers' JSON has no line ends. */
static const char *without_chunk_sizes(Arena *arena, const char *body) {
    GString *joined = arena_string_buffer(arena);
    g_auto(GStrv) lines = g_strsplit(body, "\r\n", 0);
    for (char **size = lines; size[0] && size[1]; size += 2) {
        g_string_append(joined, size[1]);
    }
    return joined->str;
}

/* The length of the answer's head, or 0. */
static size_t ask(Worker *worker, const char *headers, const char *method, const char *path,
                  const char *body) {
    g_autofree char *head = g_strdup_printf(
        "%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\n%s%sContent-Length: %zu\r\n\r\n", method, path,
        headers, strstr(headers, "Content-Type") ? "" : "Content-Type: application/json\r\n",
        body ? strlen(body) : 0);
    int64_t since_us = g_get_monotonic_time();
    bool was_kept_open = worker->socket >= 0;
    size_t head_length = exchange(worker, head, body ? body : "");
    /* As a browser does when the server has just closed an idle connection. */
    if (!head_length && was_kept_open) {
        hang_up(worker);
        head_length = exchange(worker, head, body ? body : "");
    }
    worker_record(worker, since_us);
    if (!head_length || find_header(worker->buffer->str, head_length, "\r\nConnection: close")) {
        hang_up(worker);
    }
    return head_length;
}

static int status_of(const Worker *worker, size_t head_length) {
    return head_length ? (int)g_ascii_strtoll(worker->buffer->str + strlen("HTTP/1.1 "), NULL, 10)
                       : 0;
}

int worker_try(Worker *worker, const char *headers, const char *method, const char *path,
               const char *body) {
    return status_of(worker, ask(worker, headers, method, path, body));
}

const char *worker_send(Worker *worker, const char *headers, const char *method, const char *path,
                        const char *body, int status) {
    size_t head_length = ask(worker, headers, method, path, body);
    const char *answer = worker->buffer->str;
    if (status_of(worker, head_length) != status) {
        bench_fail("%s %s did not answer %d (see %s):\n%.2000s", method, path, status,
                   worker->server->log, answer);
    }
    return find_header(answer, head_length, "\r\nTransfer-Encoding: chunked")
               ? without_chunk_sizes(worker->arena, answer + head_length)
               : answer + head_length;
}

const Json *worker_call(Worker *worker, const char *headers, const char *method, const char *path,
                        const char *body, int status) {
    path = arena_printf(worker->arena, "/api/v1%s", path);
    return json_parse_stored(worker->arena,
                             worker_send(worker, headers, method, path, body, status));
}

double worker_read_metric(Worker *worker, const char *name) {
    const char *metrics = worker_send(worker, worker->bench->admin, "GET", "/metrics", NULL, 200);
    g_autofree char *start = g_strdup_printf("\n%s ", name);
    const char *line = strstr(metrics, start);
    if (!line) {
        bench_fail("/metrics has no %s.", name);
    }
    return g_ascii_strtod(line + strlen(start), NULL);
}
