#include "tests/backend/features/ledgers/leave.h"

Site *leave_open(Site *site, const char *sketch) {
    office_publish(site, sketch);
    expect_status(http_put(site->admin, "/ledgers/leave", "{'name': 'Annual leave'}"), 200);
    expect_status(
        http_post(site->admin, "/ledgers/leave/entries", "{'account': 'li', 'amount': 10}"), 201);
    return site;
}

Json *takes(Site *site, const char *days) {
    return starts(site, TEXT("'variables': {'days': %s}", days));
}

Json *has_taken(Site *site, const char *days) {
    return does(site, takes(site, days), "manager", "approve", NULL);
}

const char *balance(Site *site) {
    const Json *account = fetched(site->admin, "/ledgers/leave/accounts/li");
    List sums = {0};
    for (const char *const *sum = PARAMS("granted", "reserved", "spent", "available"); *sum;
         sum++) {
        list_append(test_arena(), &sums, json_number_text(json_get(account, *sum)));
    }
    return strings_join(test_arena(), sums, " ");
}
