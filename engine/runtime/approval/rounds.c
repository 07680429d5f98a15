/* Recording rounds, and changes to their people. */
#include "engine/runtime/approval/approval.h"

/* A seat is stored as its user's id where that says it all, and as null once it is removed. */
static Json *seat_to_document(Run *run, const Seat *seat) {
    Arena *arena = run->arena;
    bool has_own_element = seat->element && !string_equals(json_string(seat->element), seat->user);
    if (seat->user && !has_own_element && !seat->candidate_users.count &&
        !seat->candidate_groups.count) {
        return json_new_string(arena, seat->user);
    }
    Json *document = json_new_object(arena);
    json_put_string(arena, document, "user", seat->user);
    json_put_strings(arena, document, "candidateUsers", seat->candidate_users);
    json_put_strings(arena, document, "candidateGroups", seat->candidate_groups);
    json_put_copy(arena, document, "element", seat->element);
    return document;
}

Seat *round_seat(Run *run, const Json *stored) {
    Seat *seat = ARENA_NEW(run->arena, Seat);
    seat->user = json_string(stored) ? json_string(stored) : json_get_string(stored, "user");
    seat->candidate_users = json_strings(run->arena, json_get(stored, "candidateUsers"));
    seat->candidate_groups = json_strings(run->arena, json_get(stored, "candidateGroups"));
    seat->element = json_string(stored) ? stored : json_get(stored, "element");
    return seat;
}

/* Counts the round at its place. A called instance that runs again goes on counting. */
static Round *round_add(Run *run, Execution *step, Number number) {
    Arena *arena = run->arena;
    Execution *root = run->instance->root;
    const char *place = execution_place(arena, step);
    root->round_counts = root->round_counts ? root->round_counts : json_new_object(arena);
    const Json *before = json_get(root->round_counts, place);
    step->round_no = (int)json_integer(cJSON_GetArrayItem(before, 0)) + 1;
    step->earlier_round = (Number)json_integer(cJSON_GetArrayItem(before, 1));
    Json *count = json_set(arena, root->round_counts, place, json_new_array(arena));
    json_append(arena, count, json_new_integer(arena, step->round_no));
    json_append(arena, count, json_new_integer(arena, number));
    step->visit->round = number;
    step->visit->place = string_equals(place, step->node->id) ? NULL : place;

    Round *round = ARENA_NEW(arena, Round);
    *round = (Round){.number = number,
                     .process = execution_process(step)->number,
                     .definition_id = step->definition->id,
                     .activity_id = step->node->id,
                     .name = step->node->name,
                     .round_no = step->round_no,
                     .opened_in = run->instance->revision,
                     .started_at_ms = run->world->now_ms};
    run_save_round(run, round);
    return round;
}

Round *round_open(Run *run, Execution *step, const Panel *panel) {
    Round *round = round_add(run, step, run_next_number(run));
    round->snapshot = panel_people(run, panel);
    round->basis = panel->basis;
    round->replacements = panel->replacements;
    round->seats = json_new_array(run->arena);
    LIST_EACH (const Seat, seat, panel->seats) {
        json_append(run->arena, round->seats, seat_to_document(run, seat));
    }
    const Round *earlier = step->earlier_round ? run_round(run, step->earlier_round) : NULL;
    if (earlier) {
        round->added = strings_without(run->arena, round->snapshot, earlier->snapshot);
        round->removed = strings_without(run->arena, earlier->snapshot, round->snapshot);
    }
    return round;
}

void round_record_start(Run *run, Execution *step, const Visit *start) {
    if (json_get(run->instance->root->round_counts, step->node->id)) {
        return;
    }
    Round *round = round_add(run, step, start->number);
    round->snapshot = list_of_one(run->arena, run->instance->initiator);
    round->basis = "initiator";
    round->opened_in = 1;
    round->started_at_ms = start->started_at_ms;
    round_end(run, round->number, DECISION_APPROVED);
    ((RoundEnd *)list_last(run->changes->round_ends))->ended_at_ms = start->ended_at_ms;
}

void replacement_note(Run *run, Json **replacements, const char *user, const char *by,
                      const char *why) {
    Arena *arena = run->arena;
    *replacements = *replacements ? *replacements : json_new_array(arena);
    Json *note = json_append(arena, *replacements, json_new_object(arena));
    json_put_string(arena, note, "user", user);
    json_put_string(arena, note, "by", by);
    json_put_string(arena, note, "why", why);
}

static void change_seats(Run *run, Round *round, int seat_number, bool is_new, const char *user) {
    Json *seats = json_new_array(run->arena);
    int number = 0;
    JSON_EACH (stored, round->seats) {
        if (++number == seat_number && !is_new) {
            Seat *seat = round_seat(run, stored);
            Seat changed = {.user = user, .element = seat->element};
            json_append(run->arena, seats, user ? seat_to_document(run, &changed) : NULL);
        } else {
            json_append(run->arena, seats, json_copy(run->arena, stored));
        }
        if (is_new && number == seat_number - 1) {
            json_append(run->arena, seats, json_new_string(run->arena, user));
        }
    }
    round->seats = seats;
}

static bool has_seat(Run *run, const Round *round, const char *user) {
    JSON_EACH (stored, round->seats) {
        if (string_equals(round_seat(run, stored)->user, user)) {
            return true;
        }
    }
    return false;
}

/* Keeps `added` and `removed` true against the round before. */
static void note_difference(Run *run, const char *user, List *cancels_out, List *difference) {
    if (strings_contain(*cancels_out, user)) {
        *cancels_out = strings_without(run->arena, *cancels_out, list_of_one(run->arena, user));
    } else {
        list_append(run->arena, difference, user);
    }
}

void round_replace(Run *run, Round *round, int seat, const char *leaving, const char *joining,
                   const char *why) {
    change_seats(run, round, MAX(seat, 1), string_equals(why, "added"), joining);
    replacement_note(run, &round->replacements, leaving, joining, why);
    if (leaving && strings_contain(round->snapshot, leaving) && !has_seat(run, round, leaving)) {
        round->snapshot =
            strings_without(run->arena, round->snapshot, list_of_one(run->arena, leaving));
        if (round->round_no > 1) {
            note_difference(run, leaving, &round->added, &round->removed);
        }
    }
    if (joining && !strings_contain(round->snapshot, joining)) {
        list_append(run->arena, &round->snapshot, joining);
        if (round->round_no > 1) {
            note_difference(run, joining, &round->removed, &round->added);
        }
    }
    run_save_round(run, round);
}
