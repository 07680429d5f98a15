/* Just enough HTTP for our own server: libcurl would take a good share of two cores. */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/bench/bench.h"

enum {
    ANSWER_SECONDS_MAX = 120,
    READ_BYTES = 64 * 1024,
};

void worker_open(Worker *worker, const Bench *bench) {
    *worker = (Worker){
        .bench = bench,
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
    g_array_append_val(worker->latencies_us, latency_us);
}

static void dial(Worker *worker) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(worker->bench->port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = ANSWER_SECONDS_MAX};
    worker->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(worker->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(worker->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(worker->socket, (struct sockaddr *)&address, sizeof address) != 0) {
        bench_fail("The server takes no connection: see %s/log.", worker->bench->folder);
    }
}

static bool receive_more(Worker *worker) {
    size_t length = worker->buffer->len;
    g_string_set_size(worker->buffer, length + READ_BYTES);
    ssize_t count = recv(worker->socket, worker->buffer->str + length, READ_BYTES, 0);
    g_string_truncate(worker->buffer, length + MAX(count, 0));
    return count > 0;
}

/* The length of the head, once the body has come too. 0 if the connection ended first. */
static size_t receive_answer(Worker *worker) {
    static const char LENGTH[] = "\r\nContent-Length:";
    g_string_truncate(worker->buffer, 0);
    while (receive_more(worker)) {
        const char *text = worker->buffer->str;
        const char *blank_line = strstr(text, "\r\n\r\n");
        const char *field = blank_line ? strcasestr(text, LENGTH) : NULL;
        size_t body_length = field ? g_ascii_strtoull(field + strlen(LENGTH), NULL, 10) : 0;
        size_t head_length = blank_line ? blank_line - text + strlen("\r\n\r\n") : 0;
        if (blank_line && worker->buffer->len >= head_length + body_length) {
            return head_length;
        }
    }
    return 0;
}

const Json *worker_call(Worker *worker, const char *headers, const char *method, const char *path,
                        const char *body, int status) {
    body = body ? body : "";
    g_string_printf(worker->buffer,
                    "%s /api/v1%s HTTP/1.1\r\nHost: 127.0.0.1\r\n%sContent-Type: application/%s\r\n"
                    "Content-Length: %zu\r\n\r\n%s",
                    method, path, headers, body[0] == '<' ? "xml" : "json", strlen(body), body);
    int64_t since_us = g_get_monotonic_time();
    if (worker->socket < 0) {
        dial(worker);
    }
    ssize_t sent = send(worker->socket, worker->buffer->str, worker->buffer->len, MSG_NOSIGNAL);
    size_t head_length = sent == (ssize_t)worker->buffer->len ? receive_answer(worker) : 0;
    worker_record(worker, since_us);

    const char *answer = worker->buffer->str;
    if (head_length == 0 || g_ascii_strtoll(answer + strlen("HTTP/1.1 "), NULL, 10) != status) {
        bench_fail("%s %s did not answer %d (see %s/log):\n%s", method, path, status,
                   worker->bench->folder, answer);
    }
    if (g_strstr_len(answer, (gssize)head_length, "\r\nConnection: close")) {
        hang_up(worker);
    }
    return json_parse_stored(worker->arena, answer + head_length);
}
