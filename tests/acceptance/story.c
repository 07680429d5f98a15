#include "tests/acceptance/story.h"

Client *story_person(Story *story, const char *user) {
    Client *client = g_hash_table_lookup(story->clients, user);
    if (!client) {
        client = site_user(story->site, user, NULL);
        g_hash_table_insert(story->clients, arena_copy_string(test_arena(), user), client);
    }
    return client;
}

/* Each group has one member, who is named after it. */
static Client *member_of(Story *story, const char *group) {
    const char *user = TEXT("member-%x", g_str_hash(group));
    if (!g_hash_table_contains(story->clients, user)) {
        Client *client = site_user(story->site, user, TEXT("{'groups': ['%s']}", group));
        g_hash_table_insert(story->clients, (char *)user, client);
    }
    return story_person(story, user);
}

Client *story_owner(Story *story, const Json *task) {
    const char *user = text_at(task, "assignee");
    user = user ? user : text_at(task, "candidateUsers.0");
    const char *group = text_at(task, "candidateGroups.0");
    return user ? story_person(story, user) : group ? member_of(story, group) : story->site->admin;
}

Story *story_publish(const char *profile, const char *xml) {
    Story *story = ARENA_NEW(test_arena(), Story);
    story->site = site_open();
    story->clients = arena_string_map(test_arena());
    story->key = text_at(site_publish(story->site, profile, xml), "definitions.0.key");
    return story;
}

void story_start(Story *story, const char *variables) {
    const char *body =
        TEXT("{'key': '%s', 'variables': %s}", story->key, variables ? variables : "{}");
    Response answer = http_post(story_person(story, INITIATOR), "/instances", body);
    story->instance_id = text_at(expect_status(answer, 201), "id");
}

Story *story_begin(const char *sketch, const char *variables) {
    Story *story = story_publish("strict", sketch_to_xml(test_arena(), sketch));
    story_start(story, variables);
    return story;
}

const char *instance_path(const Story *story, const char *rest) {
    return TEXT("/instances/%s%s", story->instance_id, rest);
}

const char *task_path(const Json *task, const char *action) {
    return TEXT("/tasks/%s/%s", text_at(task, "id"), action);
}

static Json *admin_reads(Story *story, const char *rest) {
    return expect_status(http_get(story->site->admin, instance_path(story, rest)), 200);
}

Json *story_instance(Story *story) {
    return admin_reads(story, "");
}

Json *story_task(Story *story, const char *name) {
    const Json *tasks = json_get(story_instance(story), "tasks");
    JSON_EACH (task, tasks) {
        const char *activity = text_at(task, "activityId");
        const char *assignee = text_at(task, "assignee");
        if (string_equals(name, activity) ||
            (assignee && string_equals(name, TEXT("%s:%s", activity, assignee)))) {
            return task;
        }
    }
    cr_assert_fail("%s is not open, only: %s", name, members_of(tasks, "activityId"));
    return NULL;
}

const char *task_id(Story *story, const char *name) {
    return text_at(story_task(story, name), "id");
}

Json *story_rounds(Story *story, const char *activity_id) {
    Json *rounds = json_new_array(test_arena());
    JSON_EACH (round, json_get(admin_reads(story, "/rounds?limit=1000"), "items")) {
        if (string_equals(text_at(round, "activityId"), activity_id)) {
            json_append(test_arena(), rounds, json_copy(test_arena(), round));
        }
    }
    return rounds;
}

Json *last_operation(Story *story) {
    const Json *items = json_get(admin_reads(story, "/audit?limit=1000"), "items");
    return json_at(items, TEXT("%zu", json_count(items) - 1));
}

Json *story_targets(Story *story, const char *name) {
    const Json *task = story_task(story, name);
    return expect_status(http_get(story_owner(story, task), task_path(task, "reject-targets")),
                         200);
}

static int compare_words(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static const char *sorted(List words) {
    list_sort(&words, compare_words);
    return strings_join(test_arena(), words, " ");
}

const char *members_of(const Json *items, const char *key) {
    List words = {0};
    JSON_EACH (item, items) {
        const char *word = text_at(item, key);
        list_append(test_arena(), &words, word ? word : "null");
    }
    return sorted(words);
}

/* The ids of the request's tasks in all the inboxes, once each. */
static const char *inbox_task_ids(Story *story) {
    List ids = {0};
    GHashTableIter people;
    void *client = NULL;
    g_hash_table_iter_init(&people, story->clients);
    while (g_hash_table_iter_next(&people, NULL, &client)) {
        JSON_EACH (task, json_get(expect_status(http_get(client, "/tasks"), 200), "items")) {
            if (string_equals(text_at(task, "instanceId"), story->instance_id)) {
                strings_add_once(test_arena(), &ids, text_at(task, "id"));
            }
        }
    }
    return sorted(ids);
}

const char *open_steps(Story *story) {
    const Json *tasks = json_get(story_instance(story), "tasks");
    JSON_EACH (task, tasks) {
        story_owner(story, task);
    }
    expect_words(inbox_task_ids(story), members_of(tasks, "id"));
    return members_of(tasks, "activityId");
}

const char *offered_steps(Story *story, const char *name) {
    return members_of(json_get(story_targets(story, name), "items"), "activityId");
}

const char *story_snapshot(Story *story) {
    Arena *arena = test_arena();
    open_steps(story);
    return TEXT("%s\n%s\n%s\n%s", json_print(arena, story_instance(story)),
                json_print(arena, admin_reads(story, "/rounds")),
                json_print(arena, admin_reads(story, "/audit")), inbox_task_ids(story));
}

Response tries(Story *story, const char *name, const char *action, const char *body) {
    const Json *task = story_task(story, name);
    return http_post(story_owner(story, task), task_path(task, action), body);
}

Response tries_to_reject_to(Story *story, const char *name, const char *activity_ids) {
    const Json *offered = json_get(story_targets(story, name), "items");
    List wanted = strings_split(test_arena(), activity_ids, " ");
    List ids = {0};
    JSON_EACH (target, offered) {
        if (strings_contain(wanted, text_at(target, "activityId"))) {
            list_append(test_arena(), &ids, text_at(target, "id"));
        }
    }
    cr_assert_eq(ids.count, wanted.count, "%s is offered “%s”, not “%s”", name,
                 members_of(offered, "activityId"), activity_ids);
    return tries(
        story, name, "reject",
        TEXT("{'comment': 'no', 'targets': ['%s']}", strings_join(test_arena(), ids, "','")));
}

Response admin_tries(Story *story, const char *action, const char *body) {
    return http_post(story->site->admin, instance_path(story, TEXT("/%s", action)), body);
}

void walks_through(Story *story, const char *names) {
    LIST_EACH (const char, name, strings_split(test_arena(), names, " ")) {
        approves(story, name);
    }
}

void timers_fall_due(Story *story) {
    site_sql(story->site,
             "UPDATE ru_wait SET due_at_ms = created_at_ms WHERE tenant = %s AND kind = 'timer'",
             story->site->tenant);
}

void expect_same_words(const char *file, int line, const char *actual, const char *wanted) {
    cr_assert(string_equals(actual, wanted), "%s:%d: wanted “%s”, but it is “%s”", file, line,
              wanted, actual);
}
