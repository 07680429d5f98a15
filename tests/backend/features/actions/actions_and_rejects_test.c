/* Each action with a reject after it, before it, and at the same moment. `a` acts, and `b`, who
 * signs beside them, rejects. */
#include "tests/backend/features/requests/office.h"

#define MODEL "start > manager > sign(each=signers onReject=group) > boss > end"

typedef struct Action {
    const char *user;
    /* TASK stands for a's task, APPROVAL for the manager's, and REQUEST for the request. */
    const char *path;
    const char *body;
    const char *open_after;  /* who has a task once it is done */
    int reject_status;       /* of a reject that follows */
    int status_after_reject; /* its own, when it follows a reject */
    const char *preparation; /* what `a` does first, with `expert`; may be NULL */
} Action;

static const Action ACTIONS[] = {
    {"a", "/tasks/TASK/approve", "{}", "b", 200, 409, NULL},
    {"a", "/tasks/TASK/refuse", "{'comment': 'x'}", "", 409, 409, NULL},
    {"a", "/tasks/TASK/transfer", "{'user': 'expert'}", "expert b", 200, 409, NULL},
    {"a", "/tasks/TASK/delegate", "{'user': 'expert'}", "expert b", 200, 409, NULL},
    {"expert", "/tasks/TASK/resolve", "{}", "a b", 200, 409, "delegate"},
    {"a", "/tasks/TASK/add-signer", "{'users': ['expert'], 'position': 'before'}", "a b expert",
     200, 409, NULL},
    {"a", "/tasks/TASK/add-signer", "{'users': ['expert'], 'position': 'after'}", "a b expert", 200,
     409, NULL},
    {"a", "/tasks/TASK/add-signer", "{'users': ['expert']}", "a b expert", 200, 409, NULL},
    {"a", "/tasks/TASK/remove-signer", "{'user': 'expert'}", "a b", 200, 409, "add-signer"},
    {"admin", "/tasks/TASK/reassign", "{'user': 'expert'}", "expert b", 200, 409, NULL},
    {"manager", "/tasks/APPROVAL/take-back", "{}", "manager", 409, 409, NULL},
    {"li", "/instances/REQUEST/recall", "{}", "li", 409, 200, NULL},
    {"li", "/instances/REQUEST/cancel", "{'comment': 'x'}", "", 409, 200, NULL},
    {"li", "/instances/REQUEST/urge", "{}", "a b", 200, 200, NULL},
    {"a", "/instances/REQUEST/copy", "{'users': ['expert']}", "a b", 200, 200, NULL},
    {"a", "/instances/REQUEST/comments", "{'comment': 'x'}", "a b", 200, 200, NULL},
    {"a", "/instances/REQUEST/attachments?name=x", "bytes", "a b", 200, 200, NULL},
    {"a", "/tasks/approve", "{'tasks': ['TASK']}", "b", 200, 200, NULL},
};

typedef struct Scene {
    Json *request;
    Posting calls[2]; /* the action, and the reject */
} Scene;

static Scene set_scene(Site *site, const Action *action) {
    Json *started = starts(site, "'variables': {'signers': ['a', 'b']}");
    Json *request = does(site, started, "manager", "approve", NULL);
    if (action->preparation) {
        bool delegates = string_equals(action->preparation, "delegate");
        does(site, request, "a", action->preparation,
             delegates ? "{'user': 'expert'}" : "{'users': ['expert']}");
    }
    GString *path = g_string_append(arena_string_buffer(test_arena()), action->path);
    GString *body = g_string_append(arena_string_buffer(test_arena()), action->body);
    g_string_replace(path, "TASK", text_at(request, "tasks.0.id"), 0);
    g_string_replace(body, "TASK", text_at(request, "tasks.0.id"), 0);
    g_string_replace(path, "APPROVAL", text_at(started, "tasks.0.id"), 0);
    g_string_replace(path, "REQUEST", text_at(request, "id"), 0);
    Client *actor = string_equals(action->user, "admin") ? site->admin : person(site, action->user);
    return (Scene){
        request,
        {{actor, path->str, .body = body->str},
         {person(site, "b"), at_task(request, "b", "/reject"), .body = "{'comment': 'no'}"}}};
}

/* An attachment's 201 counts as 200. */
static int status_of(const Posting *call) {
    return call->response.status == 201 ? 200 : call->response.status;
}

static void expect_call(Posting *call, int status) {
    send_together(call, 1);
    cr_assert_eq(status_of(call), status, "%s: %s", call->path, call->response.body);
}

static const char *holders(Site *site, const Json *request) {
    List users = {0};
    JSON_EACH (task, json_get(fetched(site->admin, at_instance(request, "")), "tasks")) {
        list_append(test_arena(), &users, json_get_string(task, "assignee"));
    }
    return strings_join(test_arena(), users, " ");
}

/* Whatever has happened, the signers are asked afresh, and the request can end. */
static void expect_way_forward(Site *site, const Json *request) {
    request = fetched(site->admin, at_instance(request, ""));
    List asked = {0};
    for (const char *user; (user = text_at(request, "tasks.0.assignee"));) {
        list_append(test_arena(), &asked, user);
        request = does(site, request, user, "approve", NULL);
    }
    const char *route = strings_join(test_arena(), asked, " ");
    cr_assert(g_regex_match_simple("^((li )?manager a b boss)?$", route, 0, 0), "%s", route);
}

static void with_each_action(void (*play)(Site *site, const Action *action, Scene *scene)) {
    Site *site = office_open(MODEL);
    person(site, "expert");
    List check =
        strings_split(test_arena(), TEXT("check --data %s/data", suite_setting("FOLDER")), " ");
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        Scene scene = set_scene(site, &ACTIONS[i]);
        play(site, &ACTIONS[i], &scene);
        expect_way_forward(site, scene.request);
        list_append(test_arena(), &check, text_at(scene.request, "id"));
    }
    Outcome outcome = run_backflow((const char *const *)check.items);
    cr_assert_eq(outcome.status, 0, "%s%s", outcome.output, outcome.errors);
}

static void act_then_reject(Site *site, const Action *action, Scene *scene) {
    expect_call(&scene->calls[0], 200);
    cr_assert_str_eq(holders(site, scene->request), action->open_after, "%s", action->path);
    expect_call(&scene->calls[1], action->reject_status);
}

static void reject_then_act(Site *site G_GNUC_UNUSED, const Action *action, Scene *scene) {
    expect_call(&scene->calls[1], 200);
    expect_call(&scene->calls[0], action->status_after_reject);
}

static void both_at_once(Site *site G_GNUC_UNUSED, const Action *action, Scene *scene) {
    send_together(scene->calls, 2);
    int acted = status_of(&scene->calls[0]);
    int rejected = status_of(&scene->calls[1]);
    cr_assert((acted == 200 && rejected == action->reject_status) ||
                  (rejected == 200 && acted == action->status_after_reject),
              "%s gave %d, and the reject %d", action->path, acted, rejected);
}

Test(actions_and_rejects, a_reject_follows_each_action) {
    with_each_action(act_then_reject);
}

Test(actions_and_rejects, each_action_follows_a_reject) {
    with_each_action(reject_then_act);
}

Test(actions_and_rejects, both_at_once_end_as_one_of_the_two_orders) {
    with_each_action(both_at_once);
}
