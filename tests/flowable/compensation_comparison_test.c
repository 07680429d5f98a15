/* Compensation on both engines. Needs real Flowable, so it runs only under scripts/compare.
 *
 * Flowable starts all handlers at once and goes on, where Backflow takes them in turn and waits. So
 * the two are compared whenever all handlers are done: which have run, and where the request is.
 * Flowable takes a compensation end event for a plain one, so there is none here. */
#include <string.h>

#include "tests/flowable/rest.h"

enum {
    WALKS_OF_EACH = 2,
    STEPS_MAX = 12,
};

static const char *const SKETCHES[] = {
    "start > hotel > flight > throw:all(compensate) > last > end\n"
    "undoHotel(undoes=hotel); undoFlight(undoes=flight)",

    "start > hotel > flight > throw:one(compensate=hotel) > middle > throw:all(compensate) > last > end\n"
    "undoHotel(undoes=hotel); undoFlight(undoes=flight)",

    "start > sub:trip { start:in > parallel:fork > hotel, flight; hotel, flight > parallel:join > end:out\n"
    "undoHotel(undoes=hotel); undoFlight(undoes=flight) } > throw:all(compensate) > last > end",

    "start > sub:trips(times=2 sequential) { start:in > hotel > end:out; undoHotel(undoes=hotel) }"
    " > throw:all(compensate) > last > end",

    "start > manual:hotel(times=3) > check > throw:all(compensate) > last > end\n"
    "manual:undoHotel(undoes=hotel)",

    "start > transaction:trip { start:in > hotel > parallel:fork > flight, pay; flight > end:out\n"
    "pay > end:no(cancel); manual:undoHotel(undoes=hotel) } > end\n"
    "boundary:cancelled(on=trip cancel) > sorry > end",

    "start > transaction:trip { start:in > hotel > end:out; undoHotel(undoes=hotel) }"
    " > check > throw:all(compensate) > last > end",
};

static int alphabetically(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool is_handler(const char *step) {
    return g_str_has_prefix(step, "undo");
}

/* That member of each row, sorted: of the handlers' rows, or of the others. */
static List steps_in(Client *client, const char *path, const char *member, bool of_handlers) {
    List steps = {0};
    JSON_EACH (row, json_get(rest_get(client, TEXT("%s&size=200", path)), "data")) {
        if (is_handler(text_at(row, member)) == of_handlers) {
            list_append(test_arena(), &steps, text_at(row, member));
        }
    }
    list_sort(&steps, alphabetically);
    return steps;
}

static List open_steps(Client *client, const char *id, bool of_handlers) {
    return steps_in(client, TEXT("/runtime/tasks?processInstanceId=%s", id), "taskDefinitionKey",
                    of_handlers);
}

static const char *walk(Client *client, const char *key, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const char *id = text_at(rest_start(client, key, ""), "id");
    const char *history =
        TEXT("/history/historic-activity-instances?processInstanceId=%s&finished=true", id);
    GString *told = arena_string_buffer(test_arena());
    List open = open_steps(client, id, false);
    for (int i = 0; i < STEPS_MAX && open.count; i++) {
        const char *step = open.items[g_rand_int_range(random, 0, (int)open.count)];
        for (; step; step = list_first(open_steps(client, id, true))) {
            rest_complete(client, id, step);
        }
        open = open_steps(client, id, false);
        g_string_append_printf(
            told, "[%s] at %s; ",
            strings_join(test_arena(), steps_in(client, history, "activityId", true), " "),
            strings_join(test_arena(), open, " "));
    }
    return told->str;
}

Test(comparison_compensation, the_same_handlers_run) {
    Client *peer = rest_peer();
    if (!peer) {
        cr_skip_test("scripts/compare runs this against Flowable.");
    }
    Client *ours = rest_client(site_open());
    for (size_t i = 0; i < G_N_ELEMENTS(SKETCHES); i++) {
        const char *key = TEXT("compensation%zu", i);
        const char *sketch = TEXT("process %s\n%s", key, SKETCHES[i]);
        const Json *deployment = expect_status(rest_deploy(peer, sketch), 201);
        expect_status(rest_deploy(ours, sketch), 201);
        for (guint32 seed = 0; seed < WALKS_OF_EACH; seed++) {
            const char *theirs = walk(peer, key, seed);
            const char *own = walk(ours, key, seed);
            cr_expect(strstr(theirs, "undo") && string_equals(own, theirs),
                      "%s\nFlowable: %s\nBackflow: %s", sketch, theirs, own);
        }
        rest(peer, "DELETE",
             TEXT("/repository/deployments/%s?cascade=true", text_at(deployment, "id")), NULL);
    }
}
