#include "tests/backend/platform/faults/workload.h"

#include "backend/platform/support/ids.h"
#include "tests/backend/features/requests/office.h"
#include "tests/backend/platform/faults/clerk.h"

#define FORM                                                                                       \
    "<bf:form id='f'>{\"type\": \"default\", \"components\": ["                                    \
    "{\"type\": \"textfield\", \"key\": \"invoice\", \"unique\": true},"                           \
    "{\"type\": \"number\", \"key\": \"amount\", \"validate\": {\"required\": true}},"             \
    "{\"type\": \"expression\", \"key\": \"total\", \"resultType\": \"number\","                   \
    " \"expression\": \"=amount * 3\"}]}</bf:form>"
#define MODEL                                                                                      \
    "process sketch(extension=`" FORM "<bf:draw ledger='budget' account='team' amount='=total'/>"  \
    "<bf:control id='seen' name='Seen' approvedBy='manager' covers='amount'/>`)\n"                 \
    "start(form=f writes=invoice,amount,signers) >"                                                \
    " manager(candidateUsers=manager,deputy writes=amount recheck=amount) >"                       \
    " service:book(endpoint=rooms out=room:room) > parallel:fork(rejectScope=both) >"              \
    " legal(writes=none), sign(each=signers onReject=group writes=none) > parallel:join >"         \
    " boss(rejectTo=any,initiator resume=carry writes=none) > end\n"                               \
    "service:release(endpoint=rooms undoes=book)\n"                                                \
    "boundary:late(on=legal timer=PT1S interrupting=false) > end:noted"

enum {
    CLERK_COUNT = 6,
    /* So few that people often act on one request at the same moment. */
    REQUESTS_AT_ONCE = 12,
    PAUSE_MS = 10,
};

typedef struct Worker {
    Workload *workload;
    Clerk *clerk;
    GThread *thread;
} Worker;

struct Workload {
    Site *site;
    Counts counts;
    atomic_long requests[REQUESTS_AT_ONCE]; /* 0 for none */
    atomic_int invoice_count;
    atomic_bool is_ending;
    Worker workers[CLERK_COUNT];
};

static int roll(Clerk *clerk, int sides) {
    return g_rand_int_range(clerk->random, 0, sides);
}

static const Json *pick(Clerk *clerk, const Json *items) {
    return json_first(items) ? cJSON_GetArrayItem(items, roll(clerk, (int)json_count(items)))
                             : NULL;
}

static const char *holder_of(const Json *task) {
    const char *assignee = json_get_string(task, "assignee");
    return assignee ? assignee : "deputy";
}

static const char *task_path(Arena *arena, const Json *task, const char *action) {
    return arena_printf(arena, "/tasks/%s/%s", json_get_string(task, "id"), action);
}

static const Json *act(Clerk *clerk, Arena *arena, const Json *task, const char *action,
                       const char *members) {
    return clerk_post(clerk, arena, holder_of(task), task_path(arena, task, action), members);
}

static void reject(Clerk *clerk, Arena *arena, const Json *task) {
    const Json *targets =
        clerk_get(clerk, arena, holder_of(task), task_path(arena, task, "reject-targets"));
    const char *target = json_get_string(pick(clerk, json_get(targets, "items")), "id");
    if (target) {
        act(clerk, arena, task, "reject", arena_printf(arena, "'targets': ['%s'],", target));
    }
}

static const Json *approve(Clerk *clerk, Arena *arena, const Json *task) {
    bool may_edit = string_equals(json_get_string(task, "activityId"), "manager") ||
                    string_equals(holder_of(task), "li");
    const char *edit = arena_printf(arena, "'variables': {'amount': %d},", 1 + roll(clerk, 2));
    return act(clerk, arena, task, "approve", may_edit ? edit : "");
}

/* The applicant's actions need no task, so they also meet a call that is under way. */
static void interfere(Clerk *clerk, Arena *arena, const char *path) {
    int chance = roll(clerk, 13);
    if (chance < 5) {
        clerk_attach(clerk, arena, "li", path);
        return;
    }
    const char *action = "comments";
    if (chance < 8) {
        action = chance < 7 ? "recall" : "cancel";
    }
    clerk_post(clerk, arena, "li", arena_printf(arena, "%s/%s", path, action), "");
}

static void work_on(Clerk *clerk, Arena *arena, const char *path, const Json *task) {
    int chance = roll(clerk, 100);
    if (!task || chance < 13) {
        interfere(clerk, arena, path);
    } else if (chance < 31) {
        reject(clerk, arena, task);
    } else if (chance < 34) {
        act(clerk, arena, task, "transfer", "'user': 'deputy',");
    } else if (chance < 37) {
        act(clerk, arena, task, "add-signer", "'users': ['expert'], 'position': 'before',");
    } else if (approve(clerk, arena, task) && chance < 41) {
        act(clerk, arena, task, "take-back", "");
    }
}

static void take_turn(Workload *workload, Clerk *clerk, Arena *arena) {
    atomic_long *slot = &workload->requests[roll(clerk, REQUESTS_AT_ONCE)];
    int64_t id = *slot;
    const char *path = arena_printf(arena, "/instances/%ld", id);
    const Json *request = id ? clerk_get(clerk, arena, "li", path) : NULL;
    if (request && !json_get_string(request, "endedAt")) {
        work_on(clerk, arena, path, pick(clerk, json_get(request, "tasks")));
        return;
    }
    /* Often one that another request has, or is asking for at this moment. */
    int invoice = workload->invoice_count++ + roll(clerk, 3);
    request = clerk_post(clerk, arena, "li", "/instances",
                         arena_printf(arena,
                                      "'key': 'sketch', 'variables': {'invoice': 'N%d',"
                                      " 'amount': 1, 'signers': ['a', 'b', 'c']},",
                                      invoice));
    *slot = id_parse(json_get_string(request, "id"));
}

static void *keep_working(void *context) {
    Worker *worker = context;
    while (!worker->workload->is_ending) {
        Arena *arena = arena_new();
        take_turn(worker->workload, worker->clerk, arena);
        arena_free(arena);
        g_usleep(PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    }
    return NULL;
}

static void stop_workers(Workload *workload) {
    workload->is_ending = true;
    for (int i = 0; i < CLERK_COUNT; i++) {
        g_clear_pointer(&workload->workers[i].thread, g_thread_join);
    }
}

/* For a test that has failed halfway. */
static void abandon(void *context) {
    Workload *workload = context;
    for (int i = 0; i < CLERK_COUNT; i++) {
        workload->workers[i].clerk->gives_up = true;
    }
    stop_workers(workload);
}

Workload *workload_start(Site *const sites[SERVER_COUNT], guint32 seed) {
    Workload *workload = ARENA_NEW(test_arena(), Workload);
    workload->site = sites[0];
    office_publish(sites[0], MODEL);
    expect_status(http_put(sites[0]->admin, "/ledgers/budget", "{'name': 'Budget'}"), 200);
    expect_status(http_post(sites[0]->admin, "/ledgers/budget/entries",
                            "{'account': 'team', 'amount': 1000000}"),
                  201);
    for (const char *const *user =
             PARAMS("li", "manager", "deputy", "expert", "legal", "a", "b", "c", "boss");
         *user; user++) {
        person(sites[0], *user);
    }
    for (int i = 0; i < CLERK_COUNT; i++) {
        Worker *worker = &workload->workers[i];
        *worker = (Worker){workload, .clerk = clerk_new(sites, &workload->counts, i, seed)};
        worker->thread = g_thread_new("clerk", keep_working, worker);
    }
    return arena_own(test_arena(), workload, abandon);
}

const Counts *workload_counts(const Workload *workload) {
    return &workload->counts;
}

/* Until it has ended, or waits for a call. */
static void approve_onwards(Clerk *clerk, const char *id) {
    Arena *arena = arena_new();
    const Json *request = clerk_get(clerk, arena, "li", arena_printf(arena, "/instances/%s", id));
    while (json_first(json_get(request, "tasks"))) {
        const Json *task = json_first(json_get(request, "tasks"));
        while (task->next && json_get_bool(task, "paused")) {
            task = task->next;
        }
        request = act(clerk, arena, task, "approve", "");
    }
    arena_free(arena);
}

bool workload_wind_up(Workload *workload) {
    stop_workers(workload);
    List ids = site_texts(workload->site,
                          "SELECT id FROM ru_instance UNION SELECT instance_id FROM ru_wait");
    LIST_EACH (const char, id, ids) {
        approve_onwards(workload->workers[0].clerk, id);
    }
    return !ids.count;
}

Reckoning workload_reckon(const Workload *workload) {
    Reckoning reckoning = {0};
    GHashTable *applied = arena_string_map(test_arena());
    const Result *keys =
        site_sql(workload->site,
                 "SELECT JSON_VALUE(record, IF(action = 'attach', '$.details.name', '$.comment'))"
                 " AS mark FROM hi_operation WHERE action <> 'fire'");
    LIST_EACH (const Row, row, keys->rows) {
        reckoning.doubled += !g_hash_table_add(applied, (char *)row_text(row, "mark"));
    }
    for (int i = 0; i < CLERK_COUNT; i++) {
        const Clerk *clerk = workload->workers[i].clerk;
        LIST_EACH (const char, key, clerk->acknowledged) {
            reckoning.lost += !g_hash_table_remove(applied, key);
        }
        list_append_all(test_arena(), &reckoning.surprises, clerk->surprises);
    }
    reckoning.unasked = g_hash_table_size(applied);
    return reckoning;
}
