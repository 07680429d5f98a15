#include "backend/access/reach.h"

#include "backend/platform/server/server.h"

const ErrorType ADDRESS_NOT_ALLOWED = {
    "address_not_allowed",
    ERROR_REFUSED,
    {"The URL leads to a private, loopback or link-local address, which Backflow may not call.",
     "该地址指向内网、回环或链路本地地址，不允许调用。"},
    {"Whoever runs the server can list private and loopback addresses in --tenant-networks.",
     "服务器的运维人员可在 --tenant-networks 中列出允许的内网和回环地址。"}};

bool access_confines(const char *tenant) {
    return !string_equals(tenant, DEFAULT_TENANT);
}

bool access_may_reach(const Options *options, const char *tenant, Address address) {
    AddressClass class = address_class(address);
    if (class != ADDRESS_PRIVATE) {
        return class == ADDRESS_PUBLIC;
    }
    return !access_confines(tenant) || networks_contain(options->tenant_networks, address);
}
