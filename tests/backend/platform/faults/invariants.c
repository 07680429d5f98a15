#include "tests/backend/platform/faults/invariants.h"

#include <stdio.h>

#include "tests/backend/features/requests/office.h"

typedef struct Bookings {
    GHashTable *standing; /* the call that booked, by its request's id */
    long released;
    long repeated;
} Bookings;

static void book_or_release(Bookings *bookings, const Json *call) {
    const char *request = text_at(call, "instanceId");
    const Json *booking = g_hash_table_lookup(bookings->standing, request);
    if (string_equals(text_at(call, "activityId"), "book")) {
        cr_assert(!booking, "%s was booked before %s was released.", text_at(call, "id"),
                  text_at(booking, "id"));
        g_hash_table_insert(bookings->standing, (char *)request, (Json *)call);
        return;
    }
    cr_assert(booking, "%s released a room that was not booked.", text_at(call, "id"));
    expect_text(text_at(call, "undoes.jobId"), text_at(booking, "id"));
    cr_assert_eq(json_get_integer(json_get(call, "variables"), "total"),
                 json_get_integer(json_get(booking, "variables"), "total"));
    g_hash_table_remove(bookings->standing, request);
    bookings->released++;
}

/* Like any receiver, it takes a call only the first time that its id comes. */
static Bookings replay_calls(Receiver *rooms) {
    Bookings bookings = {.standing = arena_string_map(test_arena())};
    GHashTable *seen = arena_string_map(test_arena());
    for (size_t i = 0; i < receiver_count(rooms); i++) {
        const Json *call = received(rooms, i)->json;
        if (!call) {
            continue; /* its sender was killed halfway */
        }
        if (g_hash_table_add(seen, (char *)text_at(call, "id"))) {
            book_or_release(&bookings, call);
        } else {
            bookings.repeated++;
        }
    }
    return bookings;
}

/* Returns its total. */
static int64_t expect_completed(Site *site, const Json *request, const Json *booking) {
    const char *id = text_at(request, "id");
    const char *invoice = text_at(request, "variables.invoice");
    int64_t total = 3 * json_get_integer(json_get(request, "variables"), "amount");
    const char *with_total = TEXT("{'variables': {'total': %ld}}", total);
    expect_json(request, with_total);
    expect_json(request, "{'status': 'completed', 'controls': [{'state': 'met'}]}");
    cr_assert(booking, "%s has no room.", id);
    expect_json(booking, with_total);
    /* The index finds it, and no other that has its invoice. */
    expect_text(
        listed(site->admin,
               TEXT("/processes/sketch/records?status=completed&where=invoice=%%22%s%%22", invoice),
               "id"),
        id);
    return total;
}

void expect_invariants(Site *site, Receiver *rooms) {
    Bookings bookings = replay_calls(rooms);
    long completed = 0;
    long cancelled = 0;
    int64_t spent = 0;
    LIST_EACH (const char, id, site_texts(site, "SELECT instance_id FROM hi_process")) {
        const Json *request = fetched(site->admin, TEXT("/instances/%s", id));
        const Json *booking = g_hash_table_lookup(bookings.standing, id);
        if (string_equals(text_at(request, "status"), "cancelled")) {
            cr_assert(!booking, "%s was cancelled, and its room is still booked.", id);
            cancelled++;
        } else {
            spent += expect_completed(site, request, booking);
            completed++;
        }
    }
    expect_json(fetched(site->admin, "/ledgers/budget/accounts/team"),
                TEXT("{'reserved': 0, 'spent': %ld}", spent));
    expect_json(fetched(site->admin, "/processes/sketch/records/totals"),
                TEXT("{'count': %ld, 'sums': {'total': %ld}}", completed, spent));
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ge_unique_value"), completed);
    printf("%ld requests completed, each with one room, and %ld cancelled; %ld spent;"
           " %ld rooms released, each once; %ld calls repeated under their id\n",
           completed, cancelled, spent, bookings.released, bookings.repeated);
}
