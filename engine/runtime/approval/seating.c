/* From the people whom a step names to those who are asked. Nobody whom the engine picks by itself,
 * as a manager or a stand-in, is the initiator or gets a second vote. */
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/approval/unasked.h"
#include "engine/runtime/control/controls.h"

typedef struct Seating {
    Run *run;
    const char *barred;
    const char *why;    /* they are barred */
    List kept_apart;    /* by controls, and whoever filed it for the initiator */
    GHashTable *seated; /* those who have a seat of their own */
    Json *replacements;
    bool prefers_head; /* to the manager, in the initiator's place */
    bool has_passed_over_initiator;
} Seating;

static void mark_seated(Seating *seating, const char *user) {
    if (user) {
        g_hash_table_add(seating->seated, (char *)user);
    }
}

static Seating seating_begin(Run *run, const Execution *step, List seats) {
    Seating seating = {.run = run,
                       .barred = step_barred_person(run, step),
                       .why = "self",
                       .kept_apart = controls_barred_people(run, step),
                       .seated = arena_string_map(run->arena),
                       .prefers_head = step->node->assignment.on_self == ON_SELF_DEPARTMENT_HEAD};
    if (step_bars(run, step, run->instance->filed_by)) {
        strings_add_once(run->arena, &seating.kept_apart, run->instance->filed_by);
    }
    LIST_EACH (const Seat, seat, seats) {
        mark_seated(&seating, seat->user);
    }
    LIST_EACH (const char, user, seating.kept_apart) {
        mark_seated(&seating, user);
    }
    return seating;
}

/* A seat for a line of a table stands for that line, whoever decides it. */
static bool is_personal(const Seat *seat) {
    return seat->user && !cJSON_IsObject(seat->element);
}

void panel_merge_duplicates(Run *run, const Node *node, Panel *panel) {
    GHashTable *seen = arena_string_map(run->arena);
    List seats = {0};
    LIST_EACH (Seat, seat, panel->seats) {
        if (node->assignment.on_duplicate == ON_DUPLICATE_KEEP || !is_personal(seat) ||
            g_hash_table_add(seen, (char *)seat->user)) {
            list_append(run->arena, &seats, seat);
        }
    }
    panel->seats = seats;
}

static bool is_away(const Seating *seating, const Person *person) {
    int64_t now_ms = seating->run->world->now_ms;
    return person->substitute && now_ms >= person->away_from_ms &&
           (!person->away_until_ms || now_ms < person->away_until_ms);
}

static bool is_absent(const Seating *seating, const Person *person) {
    return person && (person->has_left || is_away(seating, person));
}

/* Whoever filed it for them counts as the initiator here. */
static bool is_initiator(const Seating *seating, const char *user) {
    return instance_is_from(seating->run->instance, user);
}

static const char *why_kept_apart(const Seating *seating, const char *user) {
    return string_equals(user, seating->run->instance->filed_by) ? "filed" : "control";
}

static bool may_stand_in(const Seating *seating, const Person *person) {
    return person && !person->has_left && !is_initiator(seating, person->id) &&
           !g_hash_table_contains(seating->seated, person->id);
}

/* Follows substitutes who are away themselves. Where that leads nowhere, somebody who is only away
 * keeps the task, and a leaver's goes to nobody. */
static const char *find_stand_in(Seating *seating, const Person *absent) {
    Run *run = seating->run;
    List tried = {0};
    const char *present = absent->has_left ? NULL : absent->id;
    for (const Person *person = absent; person && !list_contains(tried, person);) {
        if (may_stand_in(seating, person) && !is_away(seating, person)) {
            return person->id;
        }
        list_append(run->arena, &tried, person);
        present = present || !may_stand_in(seating, person) ? present : person->id;
        const Person *substitute = person_find(run, person->substitute);
        bool needs_manager = person->has_left ? !may_stand_in(seating, substitute)
                                              : !present && is_initiator(seating, person->id);
        seating->has_passed_over_initiator |=
            !present && (is_initiator(seating, person->substitute) ||
                         (person != absent && is_initiator(seating, person->id)));
        person = needs_manager ? person_find(run, person->manager) : substitute;
    }
    return present;
}

static const char *stand_in_for(Seating *seating, const char *user) {
    const Person *person = person_find(seating->run, user);
    if (!is_absent(seating, person)) {
        return user;
    }
    const char *stand_in = find_stand_in(seating, person);
    if (!string_equals(stand_in, person->id)) {
        replacement_note(seating->run, &seating->replacements, user, stand_in,
                         person->has_left ? "left" : "away");
    }
    return stand_in;
}

static void find_stand_ins(Seating *seating, Seat *seat) {
    Arena *arena = seating->run->arena;
    seat->user = stand_in_for(seating, seat->user);
    mark_seated(seating, seat->user);
    List present = {0};
    LIST_EACH (const char, candidate, seat->candidate_users) {
        const char *stand_in = stand_in_for(seating, candidate);
        if (stand_in) {
            list_append(arena, &present, stand_in);
        }
    }
    seat->candidate_users = strings_without(arena, present, (List){0});
}

static bool reaches_barred(const Seating *seating, const Seat *seat) {
    if (!seating->barred || seat->user) {
        return seating->barred && string_equals(seat->user, seating->barred);
    }
    const Person *person = person_find(seating->run, seating->barred);
    List groups = person ? person->groups : (List){0};
    LIST_EACH (const char, group, groups) {
        if (strings_contain(seat->candidate_groups, group)) {
            return true;
        }
    }
    return strings_contain(seat->candidate_users, seating->barred);
}

static bool reaches_others(const Seating *seating, Seat *seat) {
    Run *run = seating->run;
    Seat offer = {.candidate_users = seat->candidate_users,
                  .candidate_groups = seat->candidate_groups};
    bool is_held = seat->user && !string_equals(seat->user, seating->barred);
    Panel alone = {.seats = list_of_one(run->arena, is_held ? seat : &offer),
                   .barred = seating->barred};
    return panel_people(run, &alone).count > 0;
}

/* A group stays as it is, since its members change: the task itself bars the initiator. */
static void strike_out_barred(const Seating *seating, Seat *seat) {
    Arena *arena = seating->run->arena;
    seat->user = string_equals(seat->user, seating->barred) ? NULL : seat->user;
    seat->candidate_users =
        strings_without(arena, seat->candidate_users, list_of_one(arena, seating->barred));
}

/* The nearest department head who has not started the request. */
static const char *head_above(Run *run) {
    const Directory *directory = &run->world->directory;
    const char *id = request_department(run);
    for (int level = 0; id && level < APPROVER_LEVEL_MAX; level++) {
        const Department *department = directory->department(directory->context, id);
        if (department && department->head && !instance_is_from(run->instance, department->head)) {
            return department->head;
        }
        id = department ? department->parent : NULL;
    }
    return NULL;
}

/* Gives the initiator's place to their manager, if that is possible. */
static bool ask_manager(Seating *seating, Seat *seat) {
    Run *run = seating->run;
    const char *head = seating->prefers_head ? head_above(run) : NULL;
    const char *manager = head ? head : person_manager(run, seating->barred);
    if (is_initiator(seating, manager) && is_initiator(seating, seating->barred)) {
        manager = person_manager(run, manager);
    }
    if (!manager || is_initiator(seating, manager) ||
        g_hash_table_contains(seating->seated, manager)) {
        return false;
    }
    replacement_note(run, &seating->replacements, seating->barred, manager, seating->why);
    manager = stand_in_for(seating, manager);
    if (manager && reaches_others(seating, seat)) {
        strings_add_once(run->arena, &seat->candidate_users, manager);
    } else if (manager) {
        *seat = (Seat){.user = manager, .element = seat->element};
        mark_seated(seating, manager);
    }
    return true;
}

static void note_left_out(Seating *seating) {
    replacement_note(seating->run, &seating->replacements, seating->barred, NULL, seating->why);
}

static bool reaches_only_barred(const Seating *seating, const Panel *panel) {
    LIST_EACH (Seat, seat, panel->seats) {
        if (!reaches_barred(seating, seat) || reaches_others(seating, seat)) {
            return false;
        }
    }
    return panel->seats.count > 0;
}

/* The initiator's own vote lapses where others sign. Any other seat stays, if only as a stuck task.
 */
static void fill_vacated(Seating *seating, Panel *panel, Seat *seat, bool was_personal,
                         bool prefers_manager) {
    bool is_offered = reaches_others(seating, seat);
    bool may_lapse = !is_offered && was_personal && panel->seats.count > 1;
    if ((prefers_manager || !(is_offered || may_lapse)) && ask_manager(seating, seat)) {
        return;
    }
    note_left_out(seating);
    if (may_lapse) {
        list_remove(&panel->seats, seat);
    }
}

bool seat_leave_out(Run *run, Seat *seat, const char *user, const char *initiator) {
    Arena *arena = run->arena;
    Seating seating = {.run = run, .barred = user};
    Seat groups = {.candidate_groups = seat->candidate_groups};
    bool is_reached = reaches_barred(&seating, seat);
    if (reaches_barred(&seating, &groups)) {
        List members = people_of_groups(run, seat->candidate_groups);
        seat->candidate_users = list_copy(arena, seat->candidate_users);
        list_append_all(
            arena, &seat->candidate_users,
            strings_without(arena, members, initiator ? list_of_one(arena, initiator) : (List){0}));
        seat->candidate_groups = (List){0};
    }
    strike_out_barred(&seating, seat);
    return is_reached;
}

/* Whoever has approved a step that must be somebody else's is treated as the initiator is. */
static bool leave_out_earlier_approvers(Seating *seating, Panel *panel) {
    bool has_left_out = false;
    seating->prefers_head = false;
    LIST_EACH (const char, user, seating->kept_apart) {
        seating->barred = user;
        seating->why = why_kept_apart(seating, user);
        LIST_EACH (Seat, seat, list_copy(seating->run->arena, panel->seats)) {
            bool was_personal = is_personal(seat);
            if (seat_leave_out(seating->run, seat, user, panel->barred)) {
                fill_vacated(seating, panel, seat, was_personal, false);
                has_left_out = true;
            }
        }
    }
    return has_left_out;
}

bool panel_settle(Run *run, const Execution *step, Panel *panel, bool may_pass) {
    SelfPolicy policy = step->node->assignment.on_self;
    Seating seating = seating_begin(run, step, panel->seats);
    seating.replacements = panel->replacements;
    if (policy == ON_SELF_PASS && may_pass && reaches_only_barred(&seating, panel) &&
        step_may_pass_unasked(run, step)) {
        /* Their tasks pass unasked, and are the record of that. */
        LIST_EACH (Seat, seat, panel->seats) {
            *seat = (Seat){.user = seating.barred, .element = seat->element};
        }
        return true;
    }
    List vacated = {0};
    List personal = {0};
    LIST_EACH (Seat, seat, panel->seats) {
        if (reaches_barred(&seating, seat)) {
            list_append(run->arena, &vacated, seat);
        }
        if (reaches_barred(&seating, seat) && is_personal(seat)) {
            list_append(run->arena, &personal, seat);
        }
        if (seating.barred) {
            strike_out_barred(&seating, seat);
        }
        find_stand_ins(&seating, seat);
    }
    LIST_EACH (Seat, seat, vacated) {
        fill_vacated(&seating, panel, seat, list_contains(personal, seat),
                     policy == ON_SELF_MANAGER || seating.prefers_head);
    }
    panel->barred = seating.barred;
    bool has_left_out = leave_out_earlier_approvers(&seating, panel);
    panel->replacements = seating.replacements;
    return vacated.count || has_left_out || seating.has_passed_over_initiator;
}

/* A seat does not say which candidate took it. */
static void mark_holders(Seating *seating, const Round *round, List tasks) {
    LIST_EACH (const Task, task, tasks) {
        if (task->round == round->number && task->decision != DECISION_CANCELLED) {
            mark_seated(seating, task_holder(task));
        }
    }
}

/* Its person may have gone since the round began, or the request have moved to a version that bars
 * them. */
const char *seat_settle_later(Run *run, const Execution *step, Round *round, const char *user,
                              int seat_number) {
    const Person *person = person_find(run, user);
    Seating seating = seating_begin(run, step, (List){0});
    bool is_barred = step_bars(run, step, user);
    if (user && strings_contain(seating.kept_apart, user)) {
        seating.barred = user;
        seating.why = why_kept_apart(&seating, user);
        seating.prefers_head = false;
        is_barred = true;
    }
    if (!is_barred && !is_absent(&seating, person)) {
        return user;
    }
    JSON_EACH (stored, round->seats) {
        mark_seated(&seating, round_seat(run, stored)->user);
    }
    mark_holders(&seating, round, run_round_tasks(run, round->number));
    mark_holders(&seating, round, run->changes->tasks);
    Seat seat = {.user = is_barred ? NULL : stand_in_for(&seating, user)};
    if (is_barred && !(ask_manager(&seating, &seat) && seat.user)) {
        replacement_note(run, &round->replacements, user, NULL, seating.why);
        run_save_round(run, round);
        return NULL;
    }
    if (!seat.user || string_equals(seat.user, user)) {
        return user;
    }
    round_replace(run, round, seat_number, user, seat.user,
                  json_get_string(json_first(seating.replacements), "why"));
    return seat.user;
}

const char *rejecter_by_now(Run *run, const Execution *step, const char *user,
                            Json **replacements) {
    Seating seating = seating_begin(run, step, (List){0});
    bool is_barred = step_bars(run, step, user) || strings_contain(seating.kept_apart, user);
    const char *present = is_barred ? NULL : stand_in_for(&seating, user);
    *replacements = seating.replacements;
    return present;
}

const char *escalation_target(Run *run, const Execution *step, const Task *task) {
    Seating seating = seating_begin(run, step, (List){0});
    const char *manager = person_manager(run, task_holder(task));
    if (is_initiator(&seating, manager)) {
        manager = person_manager(run, manager);
    }
    manager = stand_in_for(&seating, manager);
    bool may_take_over = manager && !string_equals(manager, task_holder(task)) &&
                         !step_bars(run, step, manager) &&
                         !strings_contain(seating.kept_apart, manager) &&
                         !holds_other_seat(run, step, task, manager);
    return may_take_over ? manager : NULL;
}
