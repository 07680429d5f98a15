#include "tests/backend/platform/faults/relay.h"

#include <criterion/criterion.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "tests/backend/harness/program.h"

enum {
    LINKS_MAX = 256,
    BUFFER_BYTES = 4 * 1024 * 1024,
    /* A packet has three bytes of length and one of sequence, and then its kind. */
    PACKET_HEAD_BYTES = 4,
    PACKET_QUERY = 3,
};

struct Relay {
    Site *site;
    const char *database_socket;
    /* The listener, then for each link the server's end and the database's. */
    struct pollfd sockets[1 + 2 * LINKS_MAX];
    char buffer[BUFFER_BYTES];
    GThread *thread;
    atomic_int planned;
    atomic_int cut_count;
    atomic_bool is_stopping;
    atomic_int statements_left; /* until the one that is to fail; 0 for none */
    const struct pollfd *_Atomic commanding_link;
    const char *_Atomic failed_statement;
};

static int open_socket(const char *path,
                       int (*join)(int socket, __CONST_SOCKADDR_ARG address, socklen_t size)) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    int opened = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (join(opened, (struct sockaddr *)&address, sizeof address) != 0) {
        close(opened);
        return -1;
    }
    return opened;
}

static void close_link(struct pollfd *link) {
    close(link[0].fd);
    close(link[1].fd);
    link[0] = link[1] = (struct pollfd){.fd = -1};
}

static void accept_link(Relay *relay) {
    struct pollfd *link = &relay->sockets[1];
    while (link->fd >= 0) {
        link += 2;
    }
    link[0] = (struct pollfd){accept4(relay->sockets[0].fd, NULL, NULL, SOCK_CLOEXEC), POLLIN, 0};
    link[1] = (struct pollfd){open_socket(relay->database_socket, connect), POLLIN, 0};
    if (link[1].fd < 0) {
        close_link(link);
    }
}

static bool commits_a_command(const char *bytes, size_t length) {
    return memmem(bytes, length, "INTO hi_operation", 17) && memmem(bytes, length, ";COMMIT", 7);
}

/* The database's end stays open for a while, so that it runs the whole batch. */
static void await_silence(Relay *relay, struct pollfd *database) {
    while (poll(database, 1, 200) > 0 && read(database->fd, relay->buffer, BUFFER_BYTES) > 0) {
    }
}

/* Up to the next semicolon outside a string. */
static size_t statement_length(const char *text) {
    bool is_quoted = false;
    const char *at = text;
    for (; *at && (is_quoted || *at != ';'); at++) {
        is_quoted ^= *at == '\'';
        at += *at == '\\' && at[1];
    }
    return at - text;
}

/* Rewrites the packet in the buffer if its turn has come, and returns its length. */
static ssize_t spoil_statement(Relay *relay, const struct pollfd *link, ssize_t length) {
    char *text = relay->buffer + PACKET_HEAD_BYTES + 1;
    g_autoptr(GString) query = g_string_new_len(text, length - PACKET_HEAD_BYTES - 1);
    if (!relay->commanding_link && strstr(query->str, "ru_instance") &&
        strstr(query->str, "FOR UPDATE")) {
        relay->commanding_link = link;
    }
    for (size_t start = 0; link == relay->commanding_link && start < query->len;) {
        size_t count = statement_length(query->str + start);
        if (--relay->statements_left == 0) {
            g_autofree char *statement = g_strndup(query->str + start, count);
            relay->failed_statement = g_intern_string(statement);
            g_string_erase(query, (gssize)start, (gssize)count);
            g_string_insert(query, (gssize)start, "SIGNAL SQLSTATE '45000'");
            *(guint32 *)relay->buffer = GUINT32_TO_LE(query->len + 1);
            return g_stpcpy(text, query->str) - relay->buffer;
        }
        start += count + 1;
    }
    if (link == relay->commanding_link && g_str_has_suffix(query->str, "COMMIT")) {
        relay->statements_left = 0;
    }
    return length;
}

/* A long one arrives in pieces. */
static ssize_t read_packet(int socket, char *buffer) {
    if (recv(socket, buffer, PACKET_HEAD_BYTES, MSG_WAITALL) != PACKET_HEAD_BYTES) {
        return 0;
    }
    ssize_t length = GUINT32_FROM_LE(*(guint32 *)buffer) & 0xFFFFFF;
    g_assert(length < BUFFER_BYTES / 2);
    bool is_whole = recv(socket, buffer + PACKET_HEAD_BYTES, length, MSG_WAITALL) == length;
    return is_whole ? PACKET_HEAD_BYTES + length : 0;
}

static void pass_on(Relay *relay, struct pollfd *link, int from) {
    ssize_t length = from == 0 ? read_packet(link->fd, relay->buffer)
                               : read(link[1].fd, relay->buffer, BUFFER_BYTES);
    if (relay->statements_left && from == 0 && length > PACKET_HEAD_BYTES &&
        relay->buffer[PACKET_HEAD_BYTES] == PACKET_QUERY) {
        length = spoil_statement(relay, link, length);
    }
    Cut cut = length > 0 && from == 0 && commits_a_command(relay->buffer, length)
                  ? atomic_exchange(&relay->planned, CUT_NOTHING)
                  : CUT_NOTHING;
    bool is_sent = length > 0 && cut != CUT_BEFORE_COMMIT &&
                   send(link[1 - from].fd, relay->buffer, length, MSG_NOSIGNAL) == length;
    if (cut == CUT_AFTER_COMMIT) {
        await_silence(relay, &link[1]);
    }
    relay->cut_count += cut != CUT_NOTHING;
    if (!is_sent || cut != CUT_NOTHING) {
        close_link(link);
    }
}

static void *keep_relaying(void *context) {
    Relay *relay = context;
    while (!relay->is_stopping) {
        poll(relay->sockets, G_N_ELEMENTS(relay->sockets), 50);
        for (int i = 0; i < 2 * LINKS_MAX; i++) {
            if (relay->sockets[1 + i].revents) {
                pass_on(relay, &relay->sockets[1 + i - i % 2], i % 2);
            }
        }
        if (relay->sockets[0].revents) {
            accept_link(relay);
        }
    }
    return NULL;
}

static void stop(void *context) {
    Relay *relay = context;
    if (relay->site->process) {
        site_stop(relay->site, SIGTERM);
    }
    relay->is_stopping = true;
    g_thread_join(relay->thread);
}

Relay *relay_insert(Site *site) {
    Arena *arena = test_arena();
    Error error = {.arena = arena};
    DatabaseAddress address;
    cr_assert(database_address_parse(arena, site->database_url, &address, &error));
    Relay *relay = ARENA_NEW(arena, Relay);
    relay->site = site;
    relay->database_socket = address.socket;
    for (size_t i = 0; i < G_N_ELEMENTS(relay->sockets); i++) {
        relay->sockets[i].fd = -1;
    }
    const char *path = TEXT("%s/relay", temporary_folder());
    relay->sockets[0] = (struct pollfd){open_socket(path, bind), POLLIN, 0};
    cr_assert_eq(listen(relay->sockets[0].fd, LINKS_MAX), 0);
    relay->thread = g_thread_new("relay", keep_relaying, relay);
    arena_own(arena, relay, stop);

    site_stop(site, SIGTERM);
    for (size_t i = 0; i < site->arguments.count; i++) {
        if (string_equals(site->arguments.items[i], site->database_url)) {
            site->arguments.items[i] = TEXT("mariadb://root@/%s?socket=%s", address.name, path);
        }
    }
    site_start(site);
    return relay;
}

void relay_plan(Relay *relay, Cut cut) {
    relay->planned = cut;
}

int relay_cut_count(Relay *relay) {
    return relay->cut_count;
}

void relay_fail_statement(Relay *relay, int number) {
    relay->commanding_link = NULL;
    relay->failed_statement = NULL;
    relay->statements_left = number;
}

const char *relay_failed_statement(Relay *relay) {
    return relay->failed_statement;
}
