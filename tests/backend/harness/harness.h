/* Tests through HTTP, against the real program on a real MariaDB. tests/backend/with-server starts
 * both, once for the whole suite:
 *
 *     tests/backend/with-server build-test/backflow build-test/backend-tests --filter 'users*'
 *
 * Each test has a tenant of its own on that server, so its users and process keys are its own.
 * All memory lives in test_arena(), and is released when the test's process ends.
 *
 *     Site *site = site_open();
 *     Client *li = site_user(site, "li", "{'groups': ['finance']}");
 *     Json *me = expect_status(http_get(li, "/me"), 200);
 *     expect_json(me, "{'id': 'li'}");
 *
 * In JSON that is given as text here, ' stands for ", and ` for '. A path is taken under /api/v1
 * unless it begins with two slashes: "//healthz". */
#pragma once

#include <criterion/criterion.h>

#include "tests/backend/harness/client.h"
#include "tests/backend/harness/expect.h"
#include "tests/backend/harness/site.h"
