/* A task's identity links: its assignee, its owner, its candidates, and links of any other type. */
#include "backend/flowable/rest/task_edits.h"

typedef struct Link {
    const char *user; /* or else: */
    const char *group;
    const char *type;
} Link;

typedef struct LinkChange {
    Link link;
    bool is_removal;
} LinkChange;

typedef struct LinkReading {
    Number task;
    List links;
} LinkReading;

static const Text AN_IDENTITY_LINK = {"an identity link", "身份关联"};

static void add_link(Arena *arena, List *links, Link link) {
    if (link.user || link.group) {
        Link *added = ARENA_NEW(arena, Link);
        *added = link;
        list_append(arena, links, added);
    }
}

static Link link_from_json(const Json *link) {
    return (Link){json_get_string(link, "user"), json_get_string(link, "group"),
                  json_get_string(link, "type")};
}

static List links_of(Arena *arena, const Task *task) {
    List links = {0};
    LIST_EACH (const char, user, task->candidate_users) {
        add_link(arena, &links, (Link){user, NULL, "candidate"});
    }
    LIST_EACH (const char, group, task->candidate_groups) {
        add_link(arena, &links, (Link){NULL, group, "candidate"});
    }
    JSON_EACH (link, json_get(task->extras, "links")) {
        add_link(arena, &links, link_from_json(link));
    }
    add_link(arena, &links, (Link){task->assignee, NULL, "assignee"});
    add_link(arena, &links, (Link){task->owner, NULL, "owner"});
    return links;
}

static Link *find_link(List links, Link wanted) {
    LIST_EACH (Link, link, links) {
        if (string_equals(link->user, wanted.user) && string_equals(link->group, wanted.group) &&
            string_equals(link->type, wanted.type)) {
            return link;
        }
    }
    return NULL;
}

static Json *link_to_json(Arena *arena, const Link *link) {
    return params_to_json(arena,
                          PARAMS("user", link->user, "group", link->group, "type", link->type));
}

static Json *show_link(Request *request, const Link *link) {
    Arena *arena = request->arena;
    g_autofree char *principal =
        g_uri_escape_string(link->user ? link->user : link->group, "@", true);
    g_autofree char *type = g_uri_escape_string(link->type, NULL, true);
    const char *path =
        arena_printf(arena, "/runtime/tasks/%s/identitylinks/%s/%s/%s", request_path(request, "id"),
                     link->user ? "users" : "groups", principal, type);
    Json *shown = link_to_json(arena, link);
    json_put_string(arena, shown, "url", flowable_url(request, path));
    return shown;
}

static bool collect_links(StoredInstance *stored, void *context, Error *error) {
    LinkReading *reading = context;
    const Task *task = flowable_open_task(stored, reading->task, error);
    reading->links = task ? links_of(stored->arena, task) : (List){0};
    return task;
}

static bool read_links(Request *request, List *links, Error *error) {
    RecordId id = {0};
    record_id_parse(request->arena, request_path(request, "id"), &id);
    LinkReading reading = {.task = id.number};
    bool is_read = stored_instance_read(request->server, request->arena, request->caller.tenant,
                                        id.instance_id, collect_links, &reading, error);
    *links = reading.links;
    return is_read;
}

static bool check_family(const Request *request, Error *error) {
    return field_choice(request->path_values, "family", OPTIONAL, PARAMS("users", "groups"),
                        &(int){0}, error);
}

static Link link_in_path(const Request *request) {
    const char *principal = request_path(request, "principal");
    bool is_user = string_equals(request_path(request, "family"), "users");
    return (Link){is_user ? principal : NULL, is_user ? NULL : principal,
                  request_path(request, "type")};
}

static bool list_links(Request *request, Error *error) {
    const char *family = json_get_string(request->path_values, "family");
    List links = {0};
    if (!check_family(request, error) || !read_links(request, &links, error)) {
        return false;
    }
    Json *items = json_new_array(request->arena);
    LIST_EACH (const Link, link, links) {
        if (!family || string_equals(family, link->user ? "users" : "groups")) {
            json_append(request->arena, items, show_link(request, link));
        }
    }
    return reply_json(request, 200, items);
}

static bool fetch_link(Request *request, Error *error) {
    List links = {0};
    if (!check_family(request, error) || !read_links(request, &links, error)) {
        return false;
    }
    const Link *link = find_link(links, link_in_path(request));
    return link ? reply_json(request, 200, show_link(request, link))
                : flowable_not_found(AN_IDENTITY_LINK, request_path(request, "principal"), error);
}

static bool is_holder(const Link *link) {
    return link->user && g_strv_contains(PARAMS("assignee", "owner"), link->type);
}

/* All but the assignee and the owner. */
static Json *edits_for(Arena *arena, List links) {
    Json *edits = json_new_object(arena);
    Json *users = json_put(arena, edits, "candidateUsers", json_new_array(arena));
    Json *groups = json_put(arena, edits, "candidateGroups", json_new_array(arena));
    Json *others = json_put(arena, task_edits_extras(arena, edits), "links", json_new_array(arena));
    LIST_EACH (const Link, link, links) {
        if (string_equals(link->type, "candidate")) {
            json_append(arena, link->user ? users : groups,
                        json_new_string(arena, link->user ? link->user : link->group));
        } else if (!is_holder(link)) {
            json_append(arena, others, link_to_json(arena, link));
        }
    }
    return edits;
}

static bool prepare_change(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                           Error *error) {
    Arena *arena = operation->arena;
    const LinkChange *change = operation->context;
    const Link *link = &change->link;
    const Task *task = flowable_open_task(operation->stored, operation->command.task, error);
    if (!task) {
        return false;
    }
    List links = links_of(arena, task);
    const Link *known = find_link(links, *link);
    if (change->is_removal && !known) {
        return flowable_not_found(AN_IDENTITY_LINK, link->user ? link->user : link->group, error);
    }
    list_remove(&links, known);
    if (!change->is_removal) {
        list_append(arena, &links, link);
    }
    Json *edits =
        is_holder(link)
            ? params_to_json(arena, PARAMS(link->type, change->is_removal ? NULL : link->user))
            : edits_for(arena, links);
    operation->command.edits = task_edits_for(arena, task, edits);
    return true;
}

static bool change_link(Request *request, LinkChange *change, Error *error) {
    Operation *operation = flowable_task_operation(request, COMMAND_EDIT_TASK, error);
    if (!operation) {
        return false;
    }
    operation->prepare = prepare_change;
    operation->context = change;
    return command_run_once(request, operation, error);
}

static bool create_link(Request *request, Error *error) {
    const Json *body = request_input(request, error);
    if (!body) {
        return false;
    }
    LinkChange change = {.link = link_from_json(body)};
    const Link *link = &change.link;
    if (!link->user == !link->group) {
        return field_refuse("user", (Text){"given, or else group, but not both", "与 group 二选一"},
                            error);
    }
    return change_link(request, &change, error) &&
           reply_json(request, 201, show_link(request, link));
}

static bool delete_link(Request *request, Error *error) {
    return check_family(request, error) &&
           change_link(request, &(LinkChange){link_in_path(request), true}, error) &&
           reply_nothing(request);
}

#define LINKS "/runtime/tasks/{id}/identitylinks"

static const Route ROUTES[] = {
    REST_ROUTE("GET", LINKS, list_links),
    REST_ROUTE("POST", LINKS, create_link,
               .body = "{type: string(255), user?: string(128), group?: string(128), ...}"),
    REST_ROUTE("GET", LINKS "/{family}", list_links),
    REST_ROUTE("GET", LINKS "/{family}/{principal}/{type}", fetch_link),
    REST_ROUTE("DELETE", LINKS "/{family}/{principal}/{type}", delete_link),
    {0},
};

const RouteTable rest_link_routes = {PROCESS_API_TABLE(ROUTES)};
