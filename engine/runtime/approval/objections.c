/* Whoever said no is asked again, also when the step's assignment would not lead to them.
 *
 * Instance.approvals keeps, under "objections", {place: {user: objection}} until that person has
 * answered again or the step has passed. An objection has:
 *   seatOf    the person, and those who held their seat before them
 *   addedBy   likewise for whoever added them as a signer; with `position`
 *   offeredTo the candidate users and groups of a task that was handed on with nobody holding it
 *   inherited they had the seat from an earlier round, so `seatOf` may not say whose it was
 *   straight  they chose "straight back to me"
 *   visit     the one in which they said no, or that has asked them since
 *   asks      in the present round: the person, or their stand-in
 *   task      in the present round, once their turn has come */
#include "engine/runtime/approval/holders.h"

static Json *objections_at(Run *run, const Execution *step) {
    const Json *places = json_get(run->instance->approvals, "objections");
    return json_first(places) ? json_get(places, execution_place(run->arena, step)) : NULL;
}

/* A side path may run twice at once, so that one place has several open visits. */
static List of_this_visit(Run *run, const Execution *step) {
    List objections = {0};
    JSON_EACH (objection, objections_at(run, step)) {
        if (json_get_integer(objection, "visit") == step->visit->number) {
            list_append(run->arena, &objections, objection);
        }
    }
    return objections;
}

/* With those that no open visit has taken up. */
static List for_this_visit(Run *run, const Execution *step) {
    List objections = {0};
    JSON_EACH (objection, objections_at(run, step)) {
        list_append(run->arena, &objections, objection);
    }
    LIST_EACH (const Execution, other,
               objections.count ? execution_subtree(run->arena, run->instance->root) : (List){0}) {
        bool is_twin = other != step && other->node == step->node && other->visit;
        LIST_EACH (const Json, objection, is_twin ? of_this_visit(run, other) : (List){0}) {
            if (list_contains(objections, objection)) {
                list_remove(&objections, objection);
            }
        }
    }
    return objections;
}

static Json *answered_by(Run *run, const Execution *step, const Task *task) {
    JSON_EACH (objection, objections_at(run, step)) {
        if (json_get_integer(objection, "task") == task->number) {
            return objection;
        }
    }
    return NULL;
}

/* `user`, and all from whom the seat came to them. */
static List holders_up_to(Run *run, const Json *replacements, const char *user) {
    List notes = {0};
    JSON_EACH (note, replacements) {
        list_append(run->arena, &notes, note);
    }
    List holders = user ? list_of_one(run->arena, user) : (List){0};
    for (size_t i = notes.count; user && i-- > 0;) {
        if (string_equals(json_get_string(notes.items[i], "by"), user) &&
            (user = json_get_string(notes.items[i], "user"))) {
            list_append(run->arena, &holders, user);
        }
    }
    return holders;
}

static List candidates_in(Arena *arena, List users, List groups) {
    List names = list_copy(arena, users);
    list_append_all(arena, &names, groups);
    return names;
}

static bool was_given_unclaimed(const Round *round, const char *first_holder) {
    JSON_EACH (note, round->replacements) {
        if (!json_get_string(note, "user") &&
            string_equals(json_get_string(note, "by"), first_holder)) {
            return true;
        }
    }
    return false;
}

void objection_settle(Run *run, const Execution *step, const Task *task) {
    for (const Json *objection; (objection = answered_by(run, step, task));) {
        json_remove(objections_at(run, step), objection->string);
    }
}

void objection_note(Run *run, const Execution *step, const Task *task) {
    Arena *arena = run->arena;
    const Json *earlier = answered_by(run, step, task);
    const Round *round = run_round(run, task->round);
    bool is_own_step =
        step->visit->is_initiators && instance_is_from(run->instance, task->assignee);
    if (!round || !task->assignee || is_own_step || string_equals(task->end_reason, TIME_LIMIT)) {
        return;
    }
    Json *objection = json_new_object(arena);
    json_put_integer(arena, objection, "visit", step->visit->number);
    List holders = holders_up_to(run, round->replacements, task->assignee);
    json_put_strings(arena, objection, "seatOf", holders);
    List candidates = candidates_in(arena, task->candidate_users, task->candidate_groups);
    if (candidates.count && was_given_unclaimed(round, list_last(holders))) {
        json_put_strings(arena, objection, "offeredTo", candidates);
    }
    if (string_equals(round->basis, "snapshot") || string_equals(round->basis, "chosen")) {
        json_put_bool(arena, objection, "inherited", true);
    }
    const Task *adder = task->added_to ? run_task(run, task->added_to) : NULL;
    if (adder) {
        const char *holder = adder->is_delegated ? adder->owner : adder->assignee;
        json_put_strings(arena, objection, "addedBy",
                         holders_up_to(run, round->replacements, holder));
        json_put_integer(arena, objection, "position", task->position);
    } else if (json_get(earlier, "addedBy")) {
        json_put_copy(arena, objection, "addedBy", json_get(earlier, "addedBy"));
        json_put_integer(arena, objection, "position", json_get_integer(earlier, "position"));
    }
    objection_settle(run, step, task);
    Json *objections = objections_at(run, step);
    if (!objections) {
        objections = json_put(arena, approvals_part(run, "objections"),
                              execution_place(arena, step), json_new_object(arena));
    }
    json_set(arena, objections, task->assignee, objection);
}

void objections_come_straight_back(Run *run, const Execution *step) {
    LIST_EACH (Json, objection, of_this_visit(run, step)) {
        if (!json_get(objection, "asks")) {
            json_set(run->arena, objection, "straight", json_new_bool(run->arena, true));
        }
    }
}

void objections_drop(Run *run, const Execution *step, const char *user) {
    Json *objections = objections_at(run, step);
    LIST_EACH (const Json, objection,
               step->visit->round ? of_this_visit(run, step) : for_this_visit(run, step)) {
        if (!user || string_equals(json_get_string(objection, "asks"), user)) {
            json_remove(objections, objection->string);
        }
    }
    if (objections && !json_first(objections)) {
        json_remove(json_get(run->instance->approvals, "objections"), objections->string);
    }
}

bool objections_insist(Run *run, const Execution *step) {
    LIST_EACH (const Json, objection, for_this_visit(run, step)) {
        if (json_get_bool(objection, "straight")) {
            return true;
        }
    }
    return false;
}

static bool share_somebody(List people, List others) {
    LIST_EACH (const char, user, people) {
        if (strings_contain(others, user)) {
            return true;
        }
    }
    return false;
}

static List people_of_seat(Run *run, const Panel *panel, Seat *seat) {
    return panel_people(run,
                        &(Panel){.seats = list_of_one(run->arena, seat), .barred = panel->barred});
}

/* The seat that one of `holders` has in the panel, or that somebody has in their stead. */
static Seat *seat_of_any(Run *run, const Panel *panel, List holders, List taken) {
    LIST_EACH (Seat, seat, holders.count ? panel->seats : (List){0}) {
        LIST_EACH (const char, user,
                   list_contains(taken, seat) ? (List){0} : people_of_seat(run, panel, seat)) {
            if (share_somebody(holders_up_to(run, panel->replacements, user), holders)) {
                return seat;
            }
        }
    }
    return NULL;
}

static Seat *seat_offered_to(Run *run, const Panel *panel, List names) {
    LIST_EACH (Seat, seat, names.count ? panel->seats : (List){0}) {
        if (!seat->user &&
            share_somebody(candidates_in(run->arena, seat->candidate_users, seat->candidate_groups),
                           names)) {
            return seat;
        }
    }
    return NULL;
}

static Seat *seat_held_by(const Panel *panel, const char *user) {
    LIST_EACH (Seat, seat, panel->seats) {
        if (string_equals(seat->user, user)) {
            return seat;
        }
    }
    return NULL;
}

static Seat *seat_with_candidate(Run *run, const Panel *panel, const char *user) {
    LIST_EACH (Seat, seat, panel->seats) {
        if (!seat->user && strings_contain(people_of_seat(run, panel, seat), user)) {
            return seat;
        }
    }
    return NULL;
}

static Seat *empty_seat(Run *run, const Panel *panel) {
    LIST_EACH (Seat, seat, panel->seats) {
        if (!people_of_seat(run, panel, seat).count) {
            return seat;
        }
    }
    return NULL;
}

/* In a sequence the seat's place gives the order. Elsewhere objection_join_adder does. */
static Seat *add_seat(Run *run, const Node *node, Panel *panel, Json *objection) {
    Arena *arena = run->arena;
    if (!json_get(objection, "addedBy")) {
        json_put(arena, objection, "addedBy", json_new_array(arena));
    }
    bool is_sequence = node->multi_instance && node->multi_instance->is_sequential;
    List adders = json_strings(arena, json_get(objection, "addedBy"));
    const Seat *adder = is_sequence ? seat_of_any(run, panel, adders, (List){0}) : NULL;
    bool goes_first = json_get_integer(objection, "position") == SIGNER_BEFORE;
    Seat *added = ARENA_NEW(arena, Seat);
    List seats = {0};
    LIST_EACH (const Seat, seat, panel->seats) {
        list_append(arena, &seats, seat == adder && goes_first ? added : seat);
        if (seat == adder) {
            list_append(arena, &seats, goes_first ? seat : added);
        }
    }
    if (!adder) {
        list_append(arena, &seats, added);
    }
    panel->seats = seats;
    return added;
}

/* NULL where everybody approves again and the model has its own answer: the person is one of the
 * candidates, or the seat that they had is gone. */
static Seat *seat_for(Run *run, const Execution *step, Panel *panel, Json *objection,
                      const char *user, List taken) {
    const Node *node = step->node;
    Seat *seat = seat_held_by(panel, user);
    bool is_straight = json_get_bool(objection, "straight");
    if (seat) {
        return seat;
    }
    /* With another seat, its only candidate could never take this one. */
    Seat *offered = seat_with_candidate(run, panel, user);
    if (offered && people_of_seat(run, panel, offered).count == 1) {
        return offered;
    }
    /* Nobody takes the initiator's own step from them. */
    if (json_get(objection, "addedBy") || step->visit->is_initiators) {
        seat = node->assignment.on_nobody == ON_NOBODY_PASS ? empty_seat(run, panel) : NULL;
        return seat ? seat : add_seat(run, node, panel, objection);
    }
    seat = seat_of_any(run, panel, json_strings(run->arena, json_get(objection, "seatOf")), taken);
    List offered_to = json_strings(run->arena, json_get(objection, "offeredTo"));
    seat = seat ? seat : seat_offered_to(run, panel, offered_to);
    seat = seat ? seat : offered;
    seat = seat ? seat : empty_seat(run, panel);
    if (seat) {
        return is_straight || !strings_contain(people_of_seat(run, panel, seat), user) ? seat
                                                                                       : NULL;
    }
    return is_straight || json_get_bool(objection, "inherited")
               ? add_seat(run, node, panel, objection)
               : NULL;
}

void objections_seat(Run *run, const Execution *step, Panel *panel) {
    Arena *arena = run->arena;
    Json *objections = objections_at(run, step);
    List all = for_this_visit(run, step);
    List taken = {0};
    LIST_EACH (const Json, objection, all) {
        const Seat *own = seat_held_by(panel, objection->string);
        if (own) {
            list_append(arena, &taken, own);
        }
    }
    LIST_EACH (Json, objection, all) {
        Json *notes = NULL;
        const char *present = seat_held_by(panel, objection->string)
                                  ? objection->string
                                  : rejecter_by_now(run, step, objection->string, &notes);
        Seat *seat = present ? seat_for(run, step, panel, objection, present, taken) : NULL;
        if (!seat) {
            json_remove(objections, objection->string);
            continue;
        }
        if (!string_equals(seat->user, present) &&
            !strings_contain(people_of_seat(run, panel, seat), present)) {
            replacement_note(run, &panel->replacements, seat->user, objection->string, "rejecter");
            JSON_EACH (note, notes) {
                json_append(arena, panel->replacements, json_copy(arena, note));
            }
        }
        seat->user = present;
        list_append(arena, &taken, seat);
        json_set(arena, objection, "asks", json_new_string(arena, present));
        json_set(arena, objection, "visit", json_new_integer(arena, step->visit->number));
        json_remove(objection, "task");
    }
}

static Json *asked_of(Run *run, const Execution *step, const char *user) {
    LIST_EACH (Json, objection, user ? of_this_visit(run, step) : (List){0}) {
        if (string_equals(json_get_string(objection, "asks"), user)) {
            return objection;
        }
    }
    return NULL;
}

bool objection_awaits(Run *run, const Execution *step, const Task *task) {
    /* In a plain task, an added signer needs the task of whoever added them. */
    return node_is_countersign(step->node) ? asked_of(run, step, task->assignee) != NULL
                                           : of_this_visit(run, step).count > 0;
}

void objection_follow_stand_in(Run *run, const Execution *step, const char *user, const char *by) {
    Json *objection = asked_of(run, step, user);
    if (objection) {
        json_set(run->arena, objection, "asks", json_new_string(run->arena, by));
    }
}

void objection_join_adder(Run *run, const Execution *step, Task *task, List asked) {
    const Json *objection = asked_of(run, step, task->assignee);
    const Json *added_by = json_get(objection, "addedBy");
    List adders = json_strings(run->arena, added_by);
    LIST_EACH (Task, adder, added_by ? asked : (List){0}) {
        if (adder == task) {
            return;
        }
        if (!node_is_countersign(step->node) || strings_contain(adders, adder->assignee)) {
            task->added_to = adder->number;
            task->position = (SignerPosition)json_get_integer(objection, "position");
            task->paused_for = task->position == SIGNER_AFTER;
            adder->has_added = true;
            return;
        }
    }
}

void objection_ask(Run *run, const Execution *step, const Task *task) {
    LIST_EACH (Json, objection, task->assignee ? of_this_visit(run, step) : (List){0}) {
        if (string_equals(json_get_string(objection, "asks"), task->assignee)) {
            json_set(run->arena, objection, "task", json_new_integer(run->arena, task->number));
        }
    }
}

bool objections_hold_step(Run *run, const Execution *step, const Task *latest) {
    bool is_automatic =
        latest->decision == DECISION_CARRIED || latest->decision == DECISION_SKIPPED;
    LIST_EACH (const Json, objection, of_this_visit(run, step)) {
        if (json_get(objection, "asks") && (is_automatic || json_get_bool(objection, "straight") ||
                                            !json_get(objection, "task"))) {
            return true;
        }
    }
    return false;
}
