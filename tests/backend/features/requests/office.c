#include "tests/backend/features/requests/office.h"

#include "tests/support/model_sketch.h"

void office_publish(Site *site, const char *sketch) {
    site_publish(site, "import", sketch_to_xml(test_arena(), sketch));
}

Site *office_open(const char *sketch) {
    Site *site = site_open();
    office_publish(site, sketch);
    return site;
}

Client *person(Site *site, const char *id) {
    static GHashTable *clients;
    clients = clients ? clients : arena_string_map(test_arena());
    char *key = TEXT("%s %s %s", site->url, site->tenant, id);
    if (!g_hash_table_contains(clients, key)) {
        g_hash_table_insert(clients, key, site_user(site, id, NULL));
    }
    return g_hash_table_lookup(clients, key);
}

Json *starts(Site *site, const char *more) {
    const char *body = TEXT("{'key': 'sketch'%s%s}", *more ? ", " : "", more);
    return expect_status(http_post(person(site, "li"), "/instances", body), 201);
}

const char *at_instance(const Json *instance, const char *rest) {
    return TEXT("/instances/%s%s", text_at(instance, "id"), rest);
}

const char *at_task(const Json *instance, const char *step, const char *rest) {
    JSON_EACH (task, json_get(instance, "tasks")) {
        if (string_equals(json_get_string(task, "activityId"), step) ||
            string_equals(json_get_string(task, "assignee"), step)) {
            return TEXT("/tasks/%s%s", text_at(task, "id"), rest);
        }
    }
    cr_assert_fail("%s has no open task in %s", step, json_print(test_arena(), instance));
    return NULL;
}

Json *does(Site *site, const Json *instance, const char *user, const char *action,
           const char *body) {
    const char *path = at_task(instance, user, TEXT("/%s", action));
    return expect_status(http_post(person(site, user), path, body), 200);
}

Json *fetched(Client *client, const char *path) {
    return expect_status(http_get(client, path), 200);
}

const char *listed(Client *client, const char *path, const char *member) {
    List values = {0};
    JSON_EACH (item, json_get(fetched(client, path), "items")) {
        const char *value = json_get_string(item, member);
        list_append(test_arena(), &values, value ? value : "-");
    }
    return strings_join(test_arena(), values, " ");
}

static void *send_call(void *context) {
    Posting *call = context;
    call->response = http_post(call->client, call->path, call->body);
    return NULL;
}

void send_together(Posting *calls, size_t count) {
    GThread **threads = ARENA_ARRAY(test_arena(), GThread *, count);
    for (size_t i = 0; i < count; i++) {
        calls[i].client = client_with(calls[i].client, NULL);
    }
    for (size_t i = 0; i < count; i++) {
        threads[i] = g_thread_new("call", send_call, &calls[i]);
    }
    for (size_t i = 0; i < count; i++) {
        g_thread_join(threads[i]);
    }
}

size_t count_status(const Posting *calls, size_t count, int status) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        found += calls[i].response.status == status;
    }
    return found;
}
