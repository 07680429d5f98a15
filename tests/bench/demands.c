#include "tests/bench/demands.h"

#include <string.h>

#include "tests/bench/bulk.h"

enum {
    REFUSAL_LENGTH = 120,
    NEW_ID_WITHIN_BYTES = 120,
};

typedef struct Maker {
    Arena *arena;
    const Stock *stock;
    const Json *routes; /* as routes/main.c prints them */
    List demands;
} Maker;

static const char *synonym_of(const char *segment) {
    for (const char *const *pair = SYNONYMS; *pair; pair += 2) {
        if (string_equals(segment, pair[0])) {
            return pair[1];
        }
    }
    return segment;
}

static void add_call(const Maker *maker, Demand *demand, Errand call) {
    GString *body = g_string_append(arena_string_buffer(maker->arena), call.body ? call.body : "");
    g_strdelimit(body->str, "'", '"');
    GHashTableIter texts;
    g_hash_table_iter_init(&texts, maker->stock->texts);
    for (void *name, *text; g_hash_table_iter_next(&texts, &name, &text);) {
        if (call.body && strstr(call.body, name)) {
            g_string_replace(body, name, text, 0);
        }
    }
    call.body = body->str;
    list_append(maker->arena, &demand->calls,
                memcpy(ARENA_NEW(maker->arena, Errand), &call, sizeof call));
}

static const DemandRow *row_for(const char *route) {
    const DemandRow *row = DEMAND_ROWS;
    while (row->routes && !g_pattern_match_simple(row->routes, route)) {
        row++;
    }
    return row;
}

static const char *name_of(Arena *arena, const Json *route) {
    bool is_plain =
        g_strv_contains(PARAMS("/api/v1", "/process-api"), json_get_string(route, "prefix"));
    return arena_printf(arena, "%s %s%s", json_get_string(route, "method"),
                        is_plain ? "" : json_get_string(route, "prefix"),
                        json_get_string(route, "path"));
}

static const Json *find_route(const Maker *maker, const Json *beside, const char *method,
                              const char *path) {
    JSON_EACH (route, maker->routes) {
        if (string_equals(json_get_string(route, "method"), method) &&
            string_equals(json_get_string(route, "path"), path) &&
            string_equals(json_get_string(route, "prefix"), json_get_string(beside, "prefix"))) {
            return route;
        }
    }
    return NULL;
}

static Errand plain_call(const Maker *maker, const Json *route, const char *path) {
    const DemandRow *row = row_for(name_of(maker->arena, route));
    const char *query = row->query ? row->query : json_get_string(route, "query");
    return (Errand){.method = json_get_string(route, "method"),
                    .path = arena_printf(maker->arena, "%s%s?%s", json_get_string(route, "prefix"),
                                         path, query),
                    .body = row->body ? row->body : json_get_string(route, "body"),
                    .user = row->user};
}

/* Of a path up to some placeholder: as its route has it, and as it is called. */
typedef struct Place {
    const char *pattern;
    const char *path;
} Place;

/* Finds an id for the `placeholder` after `list`. What is to be deleted is made first, and so is
 * what the stock lacks, if it can be. Otherwise the first of its list will do. */
static void add_search(const Maker *maker, Demand *demand, const Json *route, Place list,
                       const char *placeholder, const char *key) {
    Arena *arena = maker->arena;
    const char *item = arena_printf(arena, "%s/%s", list.pattern, placeholder);
    bool deletes = string_equals(json_get_string(route, "method"), "DELETE") &&
                   string_equals(json_get_string(route, "path"), item);
    if (!deletes && g_hash_table_contains(maker->stock->ids, key)) {
        return;
    }
    const Json *put = find_route(maker, route, "PUT", item);
    const Json *post = find_route(maker, route, "POST", list.pattern);
    Errand call = {.method = "GET",
                   .path =
                       arena_printf(arena, "%s%s", json_get_string(route, "prefix"), list.path)};
    if (put || post) {
        call = put ? plain_call(maker, put, arena_printf(arena, "%s/{new}", list.path))
                   : plain_call(maker, post, list.path);
    }
    call.gives = key;
    add_call(maker, demand, call);
}

static void add_preparations(const Maker *maker, Demand *demand, const char *names) {
    LIST_EACH (const char, name, strings_split(maker->arena, names, " ")) {
        const Errand *call = PREPARATIONS;
        while (call->name && !string_equals(call->name, name)) {
            call++;
        }
        if (!call->name) {
            bench_fail("There is no preparation %s.", name);
        }
        add_call(maker, demand, *call);
    }
}

static void add_demand(Maker *maker, const Json *route) {
    Arena *arena = maker->arena;
    Demand *demand = ARENA_NEW(arena, Demand);
    demand->route = name_of(arena, route);
    const DemandRow *row = row_for(demand->route);
    add_preparations(maker, demand, row->before ? row->before : "");
    Place place = {"", ""};
    const char *previous = "";
    LIST_EACH (const char, segment, strings_split(arena, json_get_string(route, "path"), "/")) {
        const char *key = synonym_of(previous);
        if (*segment == '{' && !row->before) {
            add_search(maker, demand, route, place, segment, key);
        }
        place = (Place){arena_printf(arena, "%s/%s", place.pattern, segment),
                        *segment == '{' ? arena_printf(arena, "%s/{%s}", place.path, key)
                                        : arena_printf(arena, "%s/%s", place.path, segment)};
        previous = segment;
    }
    add_call(maker, demand, plain_call(maker, route, *place.path ? place.path : "/"));
    list_append(arena, &maker->demands, demand);
}

static bool is_left_out(const Bench *bench, const char *route) {
    bool changes_people =
        !g_str_has_prefix(route, "GET") &&
        (strstr(route, "/users") || strstr(route, "/groups") || strstr(route, "/departments"));
    /* These would sign the clients out. */
    return g_strv_contains(PARAMS("POST /logout", "PUT /me/password", "PUT /sign-in-policy"),
                           route) ||
           (changes_people && string_equals(bench->settings.only, "fixed-people"));
}

static const Json *read_routes(Arena *arena) {
    char *printed = NULL;
    GError *problem = NULL;
    if (!g_spawn_sync(NULL, (char **)PARAMS(ROUTES_PROGRAM), NULL, G_SPAWN_DEFAULT, NULL, NULL,
                      &printed, NULL, NULL, &problem)) {
        bench_fail("%s", problem->message);
    }
    return json_parse_stored(arena, arena_own(arena, printed, g_free));
}

List demands_make(Bench *bench, const Stock *stock) {
    Maker maker = {bench->arena, stock, .routes = read_routes(bench->arena)};
    JSON_EACH (route, maker.routes) {
        if (!is_left_out(bench, name_of(bench->arena, route))) {
            add_demand(&maker, route);
        }
    }
    return maker.demands;
}

/* `own` are the ids that this demand's earlier calls gave. */
static const char *fill_path(Arena *arena, const char *pattern, GHashTable *own,
                             GHashTable *shared) {
    GString *path = arena_string_buffer(arena);
    for (const char *open; (open = strchr(pattern, '{'));) {
        size_t length = strcspn(open, "}") + (open[1] == '{');
        const char *key = arena_copy_bytes(arena, open + 1, length - 1);
        const char *id = g_hash_table_lookup(g_hash_table_contains(own, key) ? own : shared, key);
        g_string_append(g_string_append_len(path, pattern, open - pattern), id ? id : "1");
        pattern = open + length + 1;
    }
    return g_string_append(path, pattern)->str;
}

/* Answers are large, and parsing them would take the server's cores. */
static const char *first_text(Arena *arena, const Worker *worker, const char *member) {
    const char *start = arena_printf(arena, "\"%s\":\"", member);
    const char *found = strstr(worker->buffer->str, start);
    const char *text = found ? found + strlen(start) : NULL;
    return text ? arena_copy_bytes(arena, text, strcspn(text, "\"")) : NULL;
}

/* A client whose account exists is an admin of its own. */
static const char *sign_in_of(const Worker *worker, Arena *arena, const Errand *call) {
    const char *own = worker_as(worker, arena_printf(arena, CLIENT_ACCOUNT, worker->number));
    return call->user ? acting_for(worker, call->user) : own ? own : worker->bench->admin;
}

static int send_call(Worker *worker, Arena *arena, const Errand *call, GHashTable *own,
                     GHashTable *shared) {
    static atomic_int count;
    const char *new_id = arena_printf(arena, "n%d", ++count);
    g_hash_table_insert(own, "new", (char *)new_id);
    const char *body = call->body;
    if (g_strstr_len(body, NEW_ID_WITHIN_BYTES, "{new}")) {
        GString *filled = g_string_append(arena_string_buffer(arena), body);
        g_string_replace(filled, "{new}", new_id, 1);
        body = filled->str;
    }
    const char *headers =
        arena_printf(arena, "%s%s", sign_in_of(worker, arena, call),
                     *body == '-' ? "Content-Type: multipart/form-data; boundary=part\r\n" : "");
    int status =
        worker_try(worker, headers, call->method, fill_path(arena, call->path, own, shared), body);
    if (call->gives) {
        bool is_named = strstr(call->path, "/{new}");
        g_hash_table_insert(own, (char *)call->gives,
                            (char *)(is_named ? new_id : first_text(arena, worker, "id")));
    }
    return status;
}

static void note_refusal(Demand *demand, Arena *arena, const Worker *worker, const Errand *call,
                         int status) {
    const char *code = first_text(arena, worker, "code");
    const char *cause = code ? code : first_text(arena, worker, "exception");
    if (demand->refused++ == 0) {
        demand->first_refusal =
            g_strdup_printf("%d %.*s%s", status, REFUSAL_LENGTH, cause ? cause : "",
                            call == list_last(demand->calls) ? "" : ", while preparing");
    }
}

void demand_send(Worker *worker, const Stock *stock, Demand *demand, int64_t until_us) {
    Arena *arena = arena_new();
    GHashTable *own = arena_string_map(arena);
    const Errand *call = NULL;
    int status = 200;
    for (size_t i = 0; i < demand->calls.count && status >= 200 && status < 400; i++) {
        call = demand->calls.items[i];
        status = send_call(worker, arena, call, own, stock->ids);
        /* A download that was begun can only be cut. A server that has ended takes no connection.
         */
        while (status == 503 || (!status && string_equals(call->method, "GET"))) {
            demand->put_off++;
            g_usleep(REFUSED_PAUSE_MS * G_TIME_SPAN_MILLISECOND);
            if (g_get_monotonic_time() >= until_us) {
                arena_free(arena);
                return;
            }
            status = send_call(worker, arena, call, own, stock->ids);
        }
    }
    if (status >= 400 && status < 500) {
        note_refusal(demand, arena, worker, call, status);
    } else if (status >= 200 && status < 400) {
        demand->done++;
    } else {
        bench_fail("%s answered %d: see %s.", demand->route, status, worker->server->log);
    }
    arena_free(arena);
}
