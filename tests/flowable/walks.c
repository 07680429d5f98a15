#include "tests/flowable/script.h"

enum {
    STEPS_IN_WALK_MAX = 10
};

typedef struct Subject {
    const char *key;
    const char *sketch;
    /* Safe changes of state, as pairs: all the activities that have a token, and where they go. */
    const char *const *moves;
} Subject;

static const Subject SUBJECTS[] = {
    {"serial",
     "start > first > exclusive:size; size -[${amount > 100}]> boss > last > end\n"
     "size -[default]> last",
     PARAMS("'boss'", "'first'", "'last'", "'first'", "'first'", "'last'")},
    {"forked",
     "start > first > parallel:fork > legal, money; money > audit\n"
     "legal, audit > parallel:join > last > end",
     PARAMS("'legal','money'", "'first'", "'audit','legal'", "'first'", "'audit','join'", "'first'",
            "'last'", "'legal','money'")},
    {"voted",
     "start > first > board(each=${people} until=${nrOfCompletedInstances/nrOfInstances >= 0.6})"
     " > chain(each=${people} sequential) > end",
     PARAMS("'board'", "'first'")},
    /* Flowable gives a repeated timer its id as its name. */
    {"nested",
     "start > sub:review { start:in > check > sign > end:out } > last > end\n"
     "boundary:late(on=review timer=PT1H) > chase > last\n"
     "boundary:nudge(name=nudge on=last cycle=R/PT2H interrupting=false) > remind > end:reminded",
     PARAMS("'last'", "'check'")},
    {"repeated",
     "start > sub:each(each=${people} as=person) { start:in > check(assignee=${person}) > end:out } > end",
     PARAMS(NULL)},
    {"waiting",
     "start > catch:paid(message=payment) > pack > receive:shipped > track > eventGateway:race\n"
     "race > catch:arrived(message=arrival) > end; race > catch:lost(timer=PT1H) > search > end\n"
     "boundary:stopped(on=pack message=stop) > end:stoppedEnd",
     PARAMS("'shipped'", "'paid'")},
    {"included",
     "start > inclusive:split; split -[${amount > 100}]> boss; split -[${amount > 10}]> clerk\n"
     "split -[default]> trainee; boss, clerk, trainee > inclusive:meet > last > end",
     PARAMS(NULL)},
    {"calling", "start > call:child(calls=serial in=amount:amount) > last > end", PARAMS(NULL)},
    {"ending",
     "start > parallel:fork > slow, sub:try { start:in > risky > end:failed(error=BAD) }\n"
     "slow > end:halt(terminate); try > end; boundary:caught(on=try error=BAD) > repair > end",
     PARAMS(NULL)},
    {"aside",
     "start > work > end:halt(terminate)\n"
     "eventSub:abort { start:asked(message=abort interrupting=false) > tidy > end:tidied }",
     PARAMS(NULL)},
};

typedef struct Walk {
    Transcript *transcript;
    const Subject *subject;
    const char *id;
    GRand *random;
    List choices; /* of Choice */
    bool has_moved;
} Walk;

typedef struct Choice {
    const char *method;
    const char *path;
    const char *body;
    const char *timer; /* which must have fired before the walk goes on */
} Choice;

static void offer(Walk *walk, Choice choice) {
    Choice *offered = ARENA_NEW(test_arena(), Choice);
    *offered = choice;
    list_append(test_arena(), &walk->choices, offered);
}

static List look_at_list(Walk *walk, const char *path) {
    const char *whole = TEXT("%s=%s&size=200", path, walk->id);
    return items_in_order(walk->transcript, json_get(look(walk->transcript, whole), "data"));
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* The tree's shape is written down as each execution's path from the root. */
static void note_tree(Walk *walk, List executions) {
    GHashTable *by_id = arena_string_map(test_arena());
    LIST_EACH (const Json, execution, executions) {
        g_hash_table_insert(by_id, (char *)text_at(execution, "id"), (Json *)execution);
    }
    List paths = {0};
    LIST_EACH (const Json, execution, executions) {
        const char *path = "";
        for (const Json *at = execution; text_at(at, "parentId");
             at = g_hash_table_lookup(by_id, text_at(at, "parentId"))) {
            path = TEXT("/%s%s", text_at(at, "activityId"), path);
        }
        list_append(test_arena(), &paths, path);
    }
    list_sort(&paths, compare_texts);
    list_append(test_arena(), &walk->transcript->lines,
                TEXT("tree%s", strings_join(test_arena(), paths, " ")));
}

static void offer_moves(Walk *walk, List executions) {
    List places = {0};
    LIST_EACH (const Json, execution, executions) {
        const char *activity = text_at(execution, "activityId");
        if (activity && !string_equals(activity, "nudge")) {
            strings_add_once(test_arena(), &places, TEXT("'%s'", activity));
        }
        if (string_equals(activity, "shipped")) {
            offer(walk, (Choice){"PUT", TEXT("/runtime/executions/%s", text_at(execution, "id")),
                                 .body = "{'action': 'trigger'}"});
        }
    }
    list_sort(&places, compare_texts);
    for (const char *const *move = walk->subject->moves; *move; move += 2) {
        if (string_equals(strings_join(test_arena(), places, ","), move[0])) {
            offer(walk,
                  (Choice){"POST", TEXT("/runtime/process-instances/%s/change-state", walk->id),
                           .body = TEXT("{'cancelActivityIds': [%s], 'startActivityIds': [%s]}",
                                        move[0], move[1])});
        }
    }
}

static void offer_tasks(Walk *walk, const char *instance_id) {
    const Json *page =
        look(walk->transcript, TEXT("/runtime/tasks?processInstanceId=%s", instance_id));
    LIST_EACH (const Json, task, items_in_order(walk->transcript, json_get(page, "data"))) {
        offer(walk, (Choice){"POST", TEXT("/runtime/tasks/%s", text_at(task, "id")),
                             .body = "{'action': 'complete'}"});
    }
}

static void look_around(Walk *walk) {
    walk->choices = (List){0};
    List executions = look_at_list(walk, "/runtime/executions?processInstanceId");
    note_tree(walk, executions);
    look(walk->transcript, TEXT("/runtime/executions/%s/activities", walk->id));
    offer_moves(walk, executions);
    offer_tasks(walk, walk->id);
    if (strstr(walk->subject->sketch, "call:")) {
        LIST_EACH (const Json, called,
                   look_at_list(walk, "/runtime/process-instances?superProcessInstanceId")) {
            offer_tasks(walk, text_at(called, "id"));
        }
    }
    LIST_EACH (const Json, timer, look_at_list(walk, "/management/timer-jobs?processInstanceId")) {
        const char *id = text_at(timer, "id");
        offer(walk,
              (Choice){"POST", TEXT("/management/timer-jobs/%s", id), "{'action': 'move'}", id});
    }
    LIST_EACH (const Json, wait,
               look_at_list(walk, "/runtime/event-subscriptions?processInstanceId")) {
        offer(walk, (Choice){"PUT", TEXT("/runtime/executions/%s", text_at(wait, "executionId")),
                             .body = TEXT("{'action': 'messageEventReceived', 'messageName': '%s'}",
                                          text_at(wait, "eventName"))});
    }
}

static bool run_job(Client *client, const char *id) {
    const char *path = TEXT("/management/jobs/%s", id);
    rest(client, "POST", path, "{'action': 'execute'}");
    return rest(client, "GET", path, NULL).status == 404;
}

/* Both engines run a moved timer in the background, so asking for it races with them. On Flowable
 * both tries can fail, ours after a long wait for a lock, and the job is then left over. */
static void await_timer(Client *client, const char *id) {
    if (!run_job(client, id)) {
        expect_eventually(run_job(client, id));
    }
}

/* Flowable also lists what only waited: boundary events, the events after an event gateway, and
 * tokens at a join that were cancelled there. */
static bool may_have_only_waited(const Json *activity, bool was_cut_short) {
    const char *id = text_at(activity, "activityId");
    return string_equals(text_at(activity, "activityType"), "boundaryEvent") ||
           g_regex_match_simple("^(race_)?(arrived|lost)$", id, 0, 0) ||
           (was_cut_short && g_regex_match_simple("(join|meet)$", id, 0, 0));
}

static void look_at_activities(Walk *walk) {
    const char *path =
        TEXT("/history/historic-activity-instances?processInstanceId=%s&size=200", walk->id);
    Json *compared = json_new_array(test_arena());
    JSON_EACH (activity, json_get(rest_get(walk->transcript->client, path), "data")) {
        if (!may_have_only_waited(activity, walk->has_moved || walk->choices.count)) {
            json_append(test_arena(), compared, json_copy(test_arena(), activity));
        }
    }
    note_answer(walk->transcript, path, (Response){.status = 200, .json = compared});
}

static void walk_once(Walk *walk) {
    static const int amounts[] = {5, 50, 500};
    Transcript *transcript = walk->transcript;
    walk->id = call_start(
        transcript,
        TEXT("{'processDefinitionKey': '%s', 'variables': [{'name': 'amount', 'value': %d},"
             " {'name': 'people', 'value': ['ann', 'bo', 'cy']}]}",
             walk->subject->key, amounts[g_rand_int_range(walk->random, 0, 3)]));
    look_around(walk);
    for (int step = 0; step < STEPS_IN_WALK_MAX && walk->choices.count; step++) {
        const Choice *choice =
            walk->choices.items[g_rand_int_range(walk->random, 0, (int)walk->choices.count)];
        call(transcript, choice->method, choice->path, choice->body);
        walk->has_moved |= g_str_has_suffix(choice->path, "/change-state");
        if (choice->timer) {
            await_timer(transcript->client, choice->timer);
        }
        look_around(walk);
    }
    call(transcript, "DELETE", TEXT("/runtime/process-instances/%s?deleteReason=enough", walk->id),
         NULL);
    look(transcript, TEXT("/history/historic-process-instances/%s", walk->id));
    look_at_list(walk, "/history/historic-task-instances?processInstanceId");
    look_at_activities(walk);
    look_at_list(
        walk, "/history/historic-variable-instances?excludeLocalVariables=true&processInstanceId");
}

void walk_models(Transcript *transcript, unsigned seed, int runs_of_each) {
    for (size_t i = 0; i < G_N_ELEMENTS(SUBJECTS); i++) {
        const Subject *subject = &SUBJECTS[i];
        note_answer(
            transcript, subject->key,
            rest_deploy(transcript->client, TEXT("process %s\n%s", subject->key, subject->sketch)));
        for (int run = 0; run < runs_of_each; run++) {
            const guint32 seeds[] = {seed, i, run};
            g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
            walk_once(&(Walk){transcript, subject, .random = random});
        }
    }
}
