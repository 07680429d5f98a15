/* Which addresses an endpoint may call. Only this test's own receivers are connected to. */
#include <signal.h>

#include "backend/access/reach.h"
#include "tests/backend/delivery/receiver.h"

static Address address(const char *text) {
    Address parsed;
    cr_assert(address_parse(text, &parsed), "%s", text);
    return parsed;
}

static void expect_class(AddressClass expected, const char *texts) {
    LIST_EACH (const char, text, strings_split(test_arena(), texts, " ")) {
        cr_expect_eq(address_class(address(text)), expected, "%s", text);
    }
}

Test(reach, an_address_has_its_class_in_each_spelling) {
    expect_class(ADDRESS_PUBLIC, "9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.128.0.0"
                                 " 223.255.255.255 ::ffff:11.0.0.1 64:ff9b::11.0.0.1"
                                 " 2002:b00:1:: 2400::1");
    expect_class(ADDRESS_PRIVATE,
                 "0.0.0.0 10.0.0.0 100.64.0.0 100.127.255.255 127.0.0.1 127.255.0.9 172.16.0.0"
                 " 172.31.255.255 192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 fc00::1"
                 " fd12::1 fec0::1 ff02::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:a00:1"
                 " 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1");
    expect_class(ADDRESS_LINK_LOCAL,
                 "169.254.1.2 ::ffff:169.254.1.2 64:ff9b::169.254.1.2 fe80::1 febf::1");
}

Test(reach, the_operator_opens_networks_but_no_link_local_one) {
    const Options options = {.tenant_networks = "10.1.128.0/17,fd12::/16,169.254.0.0/16,127.0.0.1"};
    LIST_EACH (const char, text,
               strings_split(test_arena(),
                             "10.1.128.0 ::ffff:10.1.255.255 fd12::7 127.0.0.1 11.0.0.1", " ")) {
        cr_expect(access_may_reach(&options, "acme", address(text)), "%s", text);
    }
    LIST_EACH (const char, text,
               strings_split(test_arena(), "10.1.127.255 fd13:: 127.0.0.2 ::1", " ")) {
        cr_expect_not(access_may_reach(&options, "acme", address(text)), "%s", text);
        cr_expect(access_may_reach(&options, "default", address(text)), "%s", text);
    }
    cr_expect_not(access_may_reach(&options, "acme", address("169.254.1.2")));
    cr_expect_not(access_may_reach(&options, "default", address("169.254.1.2")));
    for (const char *const *wrong = PARAMS("10.0.0.0/33", "::/129", "erp", "10.0.0", "/8", "::1/");
         *wrong; wrong++) {
        cr_expect_not(networks_are_valid(*wrong), "%s", *wrong);
    }
}

static Site *another_tenant_of(Site *operators) {
    Site *site = ARENA_NEW(test_arena(), Site);
    *site = (Site){.url = operators->url, .tenant = "acme"};
    expect_status(http_post(operators->admin, "/tenants",
                            "{'id': 'acme', 'name': 'Acme', 'adminPassword': '" ADMIN_PASSWORD
                            "'}"),
                  201);
    Response session =
        http_post(site_stranger(site), "/login",
                  "{'tenant': 'acme', 'user': 'admin', 'password': '" ADMIN_PASSWORD "'}");
    site->admin = client_new(site->url, text_at(expect_status(session, 200), "token"));
    return site;
}

static Json *trial(Site *site) {
    return expect_status(http_post(site->admin, "/endpoints/erp/test", NULL), 200);
}

Test(reach, another_tenant_calls_loopback_only_once_it_is_listed_and_never_by_a_proxy) {
    Site *operators = site_open_private(NULL);
    Site *acme = another_tenant_of(operators);
    Receiver *own = receiver_register(operators, "erp", "");
    Receiver *erp = receiver_register(acme, "erp", "");
    expect_json(trial(operators), "{'accepted': true}");
    const char *port_and_path = strrchr(receiver_url(erp), ':');
    for (const char *const *host =
             PARAMS("[::ffff:127.0.0.1]", "2130706433", "0x7f.1", "127.0.0.1");
         *host; host++) {
        expect_status(http_put(acme->admin, "/endpoints/erp",
                               TEXT("{'url': 'http://%s%s'}", *host, port_and_path)),
                      200);
        expect_json(trial(acme), "{'accepted': false, 'error': {'code': 'address_not_allowed'}}");
    }
    cr_assert_eq(receiver_count(erp), 0);

    /* The operator's receiver stands in for a proxy. It passes nothing on. */
    site_stop(operators, SIGTERM);
    const char *url = receiver_url(own);
    g_setenv("http_proxy", arena_copy_bytes(test_arena(), url, (size_t)(strrchr(url, '/') - url)),
             true);
    g_unsetenv("no_proxy");
    g_unsetenv("NO_PROXY");
    g_setenv("BACKFLOW_TENANT_NETWORKS", "127.0.0.1", true);
    operators->process = program_start(operators->arguments, TEXT("%s/log", operators->folder));
    g_unsetenv("http_proxy");
    site_await(operators);
    expect_json(trial(acme), "{'accepted': true}");
    cr_assert_eq(receiver_count(erp), 1);
    expect_status(
        http_put(operators->admin, "/endpoints/erp", TEXT("{'url': '%s'}", receiver_url(erp))),
        200);
    expect_json(trial(operators), "{'accepted': false}");
    cr_assert_eq(receiver_count(erp), 1);
}
