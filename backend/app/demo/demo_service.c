/* With --demo, the first start adds a small company, the example models and some requests. */
#include <stdio.h>
#include <string.h>

#include "backend/app/cli/subcommand.h"
#include "backend/app/demo/demo.h"
#include "backend/app/demo/examples.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/store/repository/repository.h"
#include "designer-api/publish.h"

static const Text HOW_TO_SIGN_IN = {
    "The demo is at {url}: open it, and click a person to sign in. Begin as demo-employee.\n"
    "For a token: curl {url}/api/v1/demo/login -d '{json}'\n"
    "Anyone who can reach this address can sign in, also as an admin.\n",
    "演示地址：{url}。打开后点击任一人员即可登录，建议先选择 demo-employee。\n"
    "获取令牌：curl {url}/api/v1/demo/login -d '{json}'\n"
    "任何能访问此地址的人都可以登录，包括以管理员身份登录。\n"};

static bool publish_examples(Work *work, Error *error) {
    ModelStore store = repository_open(work);
    for (const Example *example = EXAMPLES; example->xml; example++) {
        Submission submission = {.file = {example->xml, strlen(example->xml)},
                                 .file_name = example->file_name};
        Json *answer = NULL;
        if (!designer_publish(work->arena, &store, &submission, &answer, error)) {
            return false;
        }
    }
    return true;
}

/* The marker's row lets only one start, of one server, load the demo. */
static bool load_once(Work *work, void *context, Error *error) {
    bool *is_first = context;
    const Result *marker = work_write(
        work, sql_of(work->arena, "INSERT IGNORE INTO ge_counter VALUES ('demo', 1)"), error);
    *is_first = marker && marker->affected;
    return marker &&
           (!*is_first || (demo_save_people(work, error) && demo_save_purchasing(work, error) &&
                           publish_examples(work, error)));
}

static bool load(Server *server, Error *error) {
    Arena *arena = error->arena;
    bool is_first = false;
    if (!work_run(server, arena, &(Caller){.tenant = DEFAULT_TENANT}, load_once, &is_first,
                  error)) {
        return false;
    }
    const Json *params =
        params_to_json(arena, PARAMS("url", server->url, "json", "{\"user\":\"demo-employee\"}"));
    fputs(text_in(text_fill(arena, HOW_TO_SIGN_IN, params), terminal_language()), stdout);
    return !is_first ||
           (work_run(server, arena, &(Caller){.tenant = DEFAULT_TENANT}, demo_name_reader, NULL,
                     error) &&
            demo_make_orders(server, error) && demo_make_requests(server, arena, error));
}

static bool start(Server *server, void **state G_GNUC_UNUSED, Error *error) {
    if (!server->options.demo) {
        return true;
    }
    Error failure = {.arena = arena_new()};
    return scratch_end(load(server, &failure), &failure, error);
}

const ServerService demo_service = {.start = start};
