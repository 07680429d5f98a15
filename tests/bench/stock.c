/* Fills a server with the largest things that it takes. */
#include <string.h>

#include "tests/bench/bulk.h"
#include "tests/bench/demands.h"
#include "tests/support/model_sketch.h"

#define WIDE_STEPS "start > sign(each=signers onReject=group rejectTo=initiator) > end"
#define SPARE_PROCESS                                                                                              \
    "process spare; start > parallel:fork(rejectScope=branch) > first(candidateUsers=admin) > second(assignee=p2)" \
    " > parallel:join > end; fork > catch:pause(timer=P30D) > join;"                                               \
    " fork > service:work(topic=work) > join; fork > receive:wait > join;"                                         \
    " fork > catch:paid(message=paid) > join; boundary:failed(on=work error) > end:given_up(terminate)"

static void put(GHashTable *table, const char *key, const char *value) {
    g_hash_table_insert(table, (char *)key, (char *)value);
}

static void put_id(const Stock *stock, Arena *arena, const char *key, const Json *made) {
    put(stock->ids, key, arena_copy_string(arena, json_get_string(made, "id")));
}

/* The most values that fit in a body. */
static const char *zeros(const Bench *bench, int first) {
    int count = bench->settings.is_smoke ? 1000 : 515000;
    return arena_printf(bench->arena, "[%d,%s]", first, numbered(bench->arena, "0", count, ","));
}

/* One has all the steps that a model may have, and one makes a start run through 30,000. */
static void add_models(const Stock *stock, Worker *worker, Bench *bench, int scale) {
    Arena *arena = bench->arena;
    bench_publish(bench, "process small; start > approver > end");
    bench_publish(bench, "process brief; start > admin > end");
    bench_publish(bench, SPARE_PROCESS);
    bench_publish(bench, "process wide; " WIDE_STEPS);
    bench_publish(
        bench,
        arena_printf(
            arena,
            "process long; start > sub:pass(times=%d sequential) { start:in > %s > end:out } > admin > end",
            scale * 3 / 10 + 1, numbered(arena, "task:t#", 97, " > ")));
    const char *steps = numbered(arena, "s#", 10 * scale - 2, " > ");
    const char *model =
        sketch_to_xml(arena, arena_printf(arena, "process large; start > %s > end", steps));
    const Json *published =
        worker_call(worker, bench->admin, "POST", "/models/publish?profile=import", model, 201);
    put_id(stock, arena, "definitions", json_first(json_get(published, "definitions")));
    const char *xml = json_print(arena, json_new_string(arena, model));
    put_id(stock, arena, "drafts",
           worker_call(worker, bench->admin, "POST", "/drafts",
                       arena_printf(arena, "{\"xml\":%s}", xml), 201));
    put(stock->texts, "$model", model);
    put(stock->texts, "$xml", xml);
    put(stock->texts, "$deployed",
        sketch_to_xml(arena, arena_printf(arena, "process deployed; start > %s > end", steps)));
}

/* With 1,000 signers, all the data that it can hold, and the largest file. */
static void add_full_request(const Stock *stock, Worker *worker, const Bench *bench, int scale) {
    Arena *arena = bench->arena;
    const char *signers = numbered(arena, "\"p#\"", scale, ",") + sizeof "\"p1\"";
    const Json *request = worker_call(
        worker, acting_for(worker, "p1"), "POST", "/instances",
        arena_printf(arena, "{\"key\":\"wide\",\"variables\":{\"signers\":[\"admin\",%s]}}",
                     signers),
        201);
    put_id(stock, arena, "instances", request);
    put_id(stock, arena, "tasks", json_first(json_get(request, "tasks")));
    const char *path = arena_printf(arena, "/instances/%s", json_get_string(request, "id"));
    for (int i = 0; i < 4; i++) {
        worker_call(worker, bench->admin, "PATCH", arena_printf(arena, "%s/variables", path),
                    arena_printf(arena, "{\"v%d\":%s}", i, zeros(bench, i)), 200);
    }
    const char *file =
        numbered(arena, numbered(arena, "x", 20 * 1024, ""), scale * 1024 / 1000, "");
    put_id(stock, arena, "attachments",
           worker_call(worker, bench->admin, "POST",
                       arena_printf(arena, "%s/attachments?name=file", path), file, 201));
    const char *task = g_hash_table_lookup(stock->ids, "tasks");
    put(stock->texts, "$tasks", numbered(arena, arena_printf(arena, "\"%s#\"", task), scale, ","));
    put(stock->texts, "$signers", signers);
    put(stock->texts, "$file", file);
}

static void add_dead_letters(const Stock *stock, Worker *worker, Bench *bench, int scale) {
    put(stock->texts, "$endpoint", arena_copy_string(bench->arena, paused_endpoint(worker)));
    worker_call(worker, bench->admin, "PUT", "/endpoints/erp", paused_endpoint(worker), 200);
    bench_sql(bench,
              "INSERT INTO ru_outbox (id, tenant, endpoint, stream, seq, body)"
              " SELECT seq, 'default', 'erp', seq, 1, '{}' FROM seq_1_to_%d",
              10 * scale);
}

static void add_list(const Stock *stock, Worker *worker, const Bench *bench, int scale) {
    Arena *arena = bench->arena;
    const char *columns = numbered(arena, "{\"id\":\"c#\",\"type\":\"text\"}", 30, ",");
    const char *row = arena_printf(arena, "k#,%s", numbered(arena, "x", 30, ","));
    const char *rows = arena_printf(arena, "key,%s\n%s", numbered(arena, "c#", 30, ","),
                                    numbered(arena, row, 50 * scale, "\n"));
    worker_call(worker, bench->admin, "PUT", "/lists/codes",
                arena_printf(arena, "{\"name\":\"Codes\",\"columns\":[%s]}", columns), 200);
    worker_call(worker, bench->admin, "POST", "/lists/codes/import", rows, 200);
    put(stock->texts, "$columns", columns);
    put(stock->texts, "$rows", rows);
}

/* Its address is the server's own, so a trial or a sync of it soon fails. */
static void add_provider(const Stock *stock, Worker *worker, Bench *bench) {
    const char *provider = arena_printf(
        bench->arena,
        "{\"kind\":\"ldap\",\"name\":\"Directory\",\"signsOn\":false,\"settings\":{"
        "\"url\":\"ldaps://127.0.0.1:%d\",\"bindName\":\"cn=a\",\"bindPassword\":\"a\",\"base\":\"dc=a\"}}",
        worker->server->port);
    put(stock->texts, "$provider", provider);
    put_id(stock, bench->arena, "providers",
           worker_call(worker, bench->admin, "POST", "/providers", provider, 201));
    bench_sql(bench, "INSERT INTO id_subject (tenant, provider, kind, subject, local_id)"
                     " SELECT tenant, id, 'user', 'p197', 'p197' FROM id_provider");
    put(stock->ids, "links", "p197");
}

/* The token of a link with which `user` can set a password. */
static const char *invite(Worker *worker, const Bench *bench, const char *user) {
    const Json *links = worker_call(worker, bench->admin, "POST", "/password-links",
                                    arena_printf(bench->arena, "{\"users\":[\"%s\"]}", user), 200);
    const char *link = json_get_string(json_first(json_get(links, "items")), "link");
    return arena_copy_string(bench->arena, strrchr(link, '#') + 1);
}

static void add_texts(const Stock *stock, const Bench *bench, int scale) {
    Arena *arena = bench->arena;
    GHashTable *texts = stock->texts;
    put(texts, "$zeros", zeros(bench, 9));
    put(texts, "$people", people_sheet(arena, 50 * scale));
    put(texts, "$departments",
        arena_printf(arena, "Id,Name\n%s", numbered(arena, "d#,Department", 50 * scale, "\n")));
    put(texts, "$grants",
        arena_printf(arena, "Account,Amount\n%s", numbered(arena, "p#,1", 50 * scale, "\n")));
    put(texts, "$members", numbered(arena, "\"p#\"", 20 * scale, ","));
    const char *condition =
        arena_printf(arena, "{\"text\":\"${%s}\"}", numbered(arena, "a > 1", 400, " && "));
    put(texts, "$conditions", numbered(arena, condition, 100, ","));
    put(texts, "$decisions",
        json_print(
            arena,
            json_new_string(
                arena,
                arena_printf(
                    arena,
                    "<definitions xmlns='https://www.omg.org/spec/DMN/20191111/MODEL/' name='d' namespace='d'>%s</definitions>",
                    numbered(
                        arena,
                        "<decision name='d#'><literalExpression><text>1 + 1</text></literalExpression></decision>",
                        scale / 2, "")))));
}

Stock stock_up(Bench *bench) {
    int scale = bench->settings.is_smoke ? 4 : 1000;
    const Stock stock = {arena_string_map(bench->arena), arena_string_map(bench->arena)};
    Worker worker;
    worker_open(&worker, bench, &bench->backflow);
    import_people(&worker, 50 * scale);
    add_models(&stock, &worker, bench, scale);
    add_full_request(&stock, &worker, bench, scale);
    bench_publish(bench, "process wide(name=Later); " WIDE_STEPS); /* to migrate to */
    add_dead_letters(&stock, &worker, bench, scale);
    add_list(&stock, &worker, bench, scale);
    add_texts(&stock, bench, scale);
    add_provider(&stock, &worker, bench);
    put(stock.texts, "$invited", invite(&worker, bench, "p195"));
    put(stock.texts, "$arriving", invite(&worker, bench, "p196"));
    bench_add_user(bench, "outsider");
    bench_add_user(bench, "heir");
    worker_call(&worker, bench->admin, "PUT", "/users/robot",
                "{\"name\":\"Robot\",\"serviceAccount\":true}", 200);
    worker_call(&worker, bench->admin, "PUT", "/groups/all", "{\"name\":\"All\"}", 200);
    worker_call(&worker, bench->admin, "PUT", "/departments/d1", "{\"name\":\"First\"}", 200);
    for (const char *const *pair = PARAMS(
             "processes", "long", "models", "large", "users", "p199", "groups", "all", "endpoints",
             "erp", "departments", "d1", "variables", "v0", "identitylinks", "users", "{family}",
             "p2", "{principal}", "candidate", "resources", "model.bpmn", "members", "p199", "app",
             "inbox", "lists", "codes", "rows", "k1", "accounts", "p1");
         *pair; pair += 2) {
        put(stock.ids, pair[0], pair[1]);
    }
    worker_close(&worker);
    return stock;
}
