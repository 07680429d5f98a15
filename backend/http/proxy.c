#include "backend/http/proxy.h"

#include <arpa/inet.h>
#include <civetweb.h>

/* `network` is ADDRESS or ADDRESS/BITS, as options.c has checked. */
static bool lies_in(Arena *arena, struct in_addr address, const char *network) {
    List parts = strings_split(arena, network, "/");
    int64_t bits = parts.count > 1 ? g_ascii_strtoll(list_last(parts), NULL, 10) : 32;
    uint64_t difference = ntohl(address.s_addr ^ inet_addr(list_first(parts)));
    return difference >> (32 - bits) == 0;
}

static bool is_trusted(const Request *request, const char *text) {
    const char *networks = request->server->options.trusted_proxy;
    struct in_addr address;
    if (!networks || inet_pton(AF_INET, text, &address) != 1) {
        return false;
    }
    LIST_EACH (const char, network, strings_split(request->arena, networks, ",")) {
        if (lies_in(request->arena, address, network)) {
            return true;
        }
    }
    return false;
}

/* Each proxy appends the address that it saw. All before the first stranger may be made up. */
void proxy_identify_client(Request *request) {
    const struct mg_request_info *info = mg_get_request_info(request->connection);
    /* civetweb drops the header lines that do not fit, and the proxy's own come last. */
    bool has_all_lines = info->num_headers < MG_MAX_HEADERS;
    request->client_address = info->remote_addr;
    request->is_from_proxy = has_all_lines && is_trusted(request, request->client_address);
    const char *forwarded = request_header(request, "X-Forwarded-For");
    if (!request->is_from_proxy || !forwarded) {
        return;
    }
    List hops = strings_split(request->arena, forwarded, ",");
    for (size_t i = hops.count; i > 0 && is_trusted(request, request->client_address); i--) {
        request->client_address = hops.items[i - 1];
    }
}
