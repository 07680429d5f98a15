#include "tests/brokers/cable.h"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

enum {
    POLL_MS = 50,
    BUFFER_BYTES = 8192,
};

/* A whole method frame of 13 bytes on channel 1 begins so: class basic, method ack. */
static const char ACKNOWLEDGEMENT[] = {1, 0, 1, 0, 0, 0, 13, 0, 60, 0, 80};
static const char HEARTBEAT[] = {8, 0, 0, 0, 0, 0, 0, (char)0xCE};

static struct sockaddr_in on_loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static bool pass_on(Cable *cable, int from, int to, bool is_from_site) {
    char bytes[BUFFER_BYTES];
    ssize_t length = read(from, bytes, sizeof bytes);
    if (length <= 0) {
        return false;
    }
    bool acknowledges = memmem(bytes, length, ACKNOWLEDGEMENT, sizeof ACKNOWLEDGEMENT);
    if (acknowledges && cable->loses_acknowledgements) {
        cable->lost_count++;
        cable->is_losing = true;
    }
    if (is_from_site && cable->is_losing) {
        return true;
    }
    cable->heartbeat_count += is_from_site && memmem(bytes, length, HEARTBEAT, sizeof HEARTBEAT);
    bool is_sent = send(to, bytes, length, MSG_NOSIGNAL) == length;
    cable->passed_count += acknowledges;
    return is_sent;
}

static void carry(Cable *cable, int site) {
    struct sockaddr_in address = on_loopback(cable->broker_port);
    int broker = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct pollfd ends[] = {{site, POLLIN, 0}, {broker, POLLIN, 0}};
    bool is_whole = connect(broker, &address, sizeof address) == 0;
    while (is_whole && !cable->is_cut && !cable->is_stopping) {
        poll(ends, 2, POLL_MS);
        is_whole = (!ends[0].revents || pass_on(cable, site, broker, true)) &&
                   (!ends[1].revents || pass_on(cable, broker, site, false));
    }
    cable->is_losing = false;
    close(broker);
    close(site);
}

static void *keep_carrying(void *context) {
    Cable *cable = context;
    while (!cable->is_stopping) {
        if (poll(&(struct pollfd){cable->listener, POLLIN, 0}, 1, POLL_MS) > 0) {
            carry(cable, accept4(cable->listener, NULL, NULL, SOCK_CLOEXEC));
        }
    }
    return NULL;
}

static void stop(void *context) {
    Cable *cable = context;
    cable->is_stopping = true;
    g_thread_join(cable->thread);
    close(cable->listener);
}

Cable *cable_lay(int broker_port) {
    Cable *cable = ARENA_NEW(test_arena(), Cable);
    cable->port = free_port();
    cable->broker_port = broker_port;
    cable->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(cable->listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    struct sockaddr_in address = on_loopback(cable->port);
    cr_assert(bind(cable->listener, &address, sizeof address) == 0 &&
              listen(cable->listener, 8) == 0);
    cable->thread = g_thread_new("cable", keep_carrying, cable);
    return arena_own(test_arena(), cable, stop);
}
