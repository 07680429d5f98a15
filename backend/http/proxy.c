#include "backend/http/proxy.h"

#include <civetweb.h>

#include "backend/platform/support/network.h"

static bool is_trusted(const Request *request, const char *text) {
    Address address;
    return address_parse(text, &address) &&
           networks_contain(request->server->options.trusted_proxy, address);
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
