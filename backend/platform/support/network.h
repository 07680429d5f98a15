/* IP addresses, and what lies behind them. Nothing here touches a socket. */
#pragma once

#include <netinet/in.h>

#include "engine/base/base.h"

/* An IPv4 address is kept as ::ffff:a.b.c.d. */
typedef struct in6_addr Address;

typedef enum AddressClass {
    ADDRESS_PUBLIC,
    ADDRESS_PRIVATE, /* loopback too, and all else that is no host on the internet */
    ADDRESS_LINK_LOCAL,
} AddressClass;

bool address_parse(const char *text, Address *address);
/* Of AF_INET or AF_INET6. */
Address address_of_socket(const struct sockaddr *socket_address);
/* An IPv6 address that a gateway translates to IPv4 has the class of that address. */
AddressClass address_class(Address address);

/* `networks` is ADDRESS or ADDRESS/BITS, of either family, with commas between. */
bool networks_are_valid(const char *networks);
/* NULL has none. */
bool networks_contain(const char *networks, Address address);
