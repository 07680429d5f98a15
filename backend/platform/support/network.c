#include "backend/platform/support/network.h"

#include <arpa/inet.h>
#include <string.h>

enum {
    IPV4_OFFSET = 12,
    ADDRESS_BITS = 128,
    IPV4_BITS = 32,
};

static const char LINK_LOCAL[] = "169.254.0.0/16,fe80::/10";
static const char ROUTED[] = "0.0.0.0/0,2000::/3";
/* What IANA's registries of special addresses set aside within those, and multicast. */
static const char SET_ASIDE[] =
    "0.0.0.0/8,10.0.0.0/8,100.64.0.0/10,127.0.0.0/8,172.16.0.0/12,192.0.0.0/24,192.0.2.0/24,"
    "192.168.0.0/16,198.18.0.0/15,198.51.100.0/24,203.0.113.0/24,224.0.0.0/3,"
    "2001::/23,2001:db8::/32,3fff::/20";
static const char NAT64[] = "64:ff9b::/96";
static const char SIX_TO_FOUR[] = "2002::/16";

static Address from_ipv4(const void *bytes) {
    Address address = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(address.s6_addr + IPV4_OFFSET, bytes, sizeof(struct in_addr));
    return address;
}

bool address_parse(const char *text, Address *address) {
    struct in_addr four;
    if (inet_pton(AF_INET, text, &four) == 1) {
        *address = from_ipv4(&four);
        return true;
    }
    return inet_pton(AF_INET6, text, address) == 1;
}

Address address_of_socket(const struct sockaddr *socket_address) {
    const void *whole = socket_address;
    return socket_address->sa_family == AF_INET6
               ? ((const struct sockaddr_in6 *)whole)->sin6_addr
               : from_ipv4(&((const struct sockaddr_in *)whole)->sin_addr);
}

AddressClass address_class(Address address) {
    if (networks_contain(NAT64, address)) {
        address = from_ipv4(address.s6_addr + IPV4_OFFSET);
    } else if (networks_contain(SIX_TO_FOUR, address)) {
        address = from_ipv4(address.s6_addr + 2);
    }
    if (networks_contain(LINK_LOCAL, address)) {
        return ADDRESS_LINK_LOCAL;
    }
    return networks_contain(ROUTED, address) && !networks_contain(SET_ASIDE, address)
               ? ADDRESS_PUBLIC
               : ADDRESS_PRIVATE;
}

typedef struct Network {
    Address first;
    guint64 bits; /* of the 128 */
} Network;

static bool network_parse(const char *text, Network *network) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 width = strchr(text, ':') ? ADDRESS_BITS : IPV4_BITS;
    guint64 bits = width;
    bool is_valid = parts[0] && address_parse(parts[0], &network->first) &&
                    (!parts[1] || g_ascii_string_to_unsigned(parts[1], 10, 0, width, &bits, NULL));
    network->bits = ADDRESS_BITS - width + bits;
    return is_valid;
}

static bool lies_in(Network network, Address address) {
    for (guint64 bit = 0; bit < network.bits; bit++) {
        if ((network.first.s6_addr[bit / 8] ^ address.s6_addr[bit / 8]) & 0x80U >> bit % 8) {
            return false;
        }
    }
    return true;
}

bool networks_are_valid(const char *networks) {
    g_auto(GStrv) texts = g_strsplit(networks, ",", 0);
    for (size_t i = 0; texts[i]; i++) {
        if (*texts[i] && !network_parse(texts[i], &(Network){0})) {
            return false;
        }
    }
    return true;
}

bool networks_contain(const char *networks, Address address) {
    g_auto(GStrv) texts = g_strsplit(networks ? networks : "", ",", 0);
    for (size_t i = 0; texts[i]; i++) {
        Network network = {0};
        if (network_parse(texts[i], &network) && lies_in(network, address)) {
            return true;
        }
    }
    return false;
}
