#include "backend/access/reach.h"

#include "backend/platform/server/server.h"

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
