#include "tests/backend/harness/wire.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    PIECE_BYTES = 16384,
    PATIENCE_MS = 60 * 1000,
};

int wire_open(const Site *site) {
    uint16_t port = g_ascii_strtoull(strrchr(site->url, ':') + 1, NULL, 10);
    struct sockaddr_in address = {AF_INET, htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int wire = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(connect(wire, &address, sizeof address) == 0);
    return wire;
}

bool wire_write(int wire, const char *text) {
    return send(wire, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text);
}

const char *wire_read(int wire, int patience_ms) {
    if (poll(&(struct pollfd){.fd = wire, .events = POLLIN}, 1, patience_ms) <= 0) {
        return NULL;
    }
    char *piece = arena_allocate(test_arena(), PIECE_BYTES + 1);
    return recv(wire, piece, PIECE_BYTES, 0) > 0 ? piece : "";
}

const char *wire_exchange(const Site *site, const char *text) {
    int wire = wire_open(site);
    cr_assert(wire_write(wire, text));
    shutdown(wire, SHUT_WR);
    GString *answer = arena_string_buffer(test_arena());
    for (const char *piece; !string_is_empty(piece = wire_read(wire, PATIENCE_MS));) {
        g_string_append(answer, piece);
    }
    close(wire);
    return answer->str;
}
