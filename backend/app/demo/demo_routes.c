/* Signing in with one click, which only a server that runs with --demo allows. */
#include "backend/app/demo/demo.h"
#include "backend/http/session.h"
#include "backend/people/directory/organisation.h"

static const ErrorType NOT_A_DEMO_USER = {
    "not_a_demo_user",
    ERROR_FORBIDDEN,
    {"Only the demo's people can sign in without a password, and only with --demo.",
     "只有演示人员可以免密码登录，且服务器须以 --demo 运行。"},
    {"Sign in with your password.", "请使用密码登录。"}};

static const DemoPerson *offered_people(const Request *request) {
    static const DemoPerson nobody[] = {{0}};
    return request->server->options.demo ? DEMO_PEOPLE : nobody;
}

static bool list_options(Request *request, Error *error G_GNUC_UNUSED) {
    Arena *arena = request->arena;
    Json *options = json_new_object(arena);
    Json *people = json_put(arena, options, "demo", json_new_array(arena));
    for (const DemoPerson *person = offered_people(request); person->id; person++) {
        json_append(arena, people,
                    params_to_json(arena, PARAMS("id", person->id, "name", person->name, "title",
                                                 text_in(person->title, request->language))));
    }
    return reply_json(request, 200, options);
}

static bool log_in(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const char *user = json_get_string(input, "user");
    if (!input) {
        return false;
    }
    for (const DemoPerson *person = offered_people(request); person->id; person++) {
        if (string_equals(person->id, user)) {
            return session_begin(request, DEFAULT_TENANT, user, error);
        }
    }
    return error_raise(error, &NOT_A_DEMO_USER, NULL);
}

static const Route ROUTES[] = {
    {"GET", "/sign-in-options", ACCESS_PUBLIC, list_options,
     .summary = "The demo's people; none without --demo", .reply = "{demo: [{id, name, title}]}"},
    {"POST", "/demo/login", ACCESS_PUBLIC, log_in, .summary = "Sign in as one of the demo's people",
     .body = "{user: " ID_SHAPE ", ...}", .reply = "Session"},
    {0},
};

const RouteTable demo_routes = {.prefix = API_PREFIX, .tag = "Sign-in", .routes = ROUTES};
