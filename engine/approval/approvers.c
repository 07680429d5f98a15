/* Who a round asks: from the step's assignment, or from an earlier round. */
#include "engine/approval/approval.h"
#include "engine/behaviour/behaviour.h"

static void add_seat(Run *run, Panel *panel, Seat seat) {
    Seat *added = ARENA_NEW(run->arena, Seat);
    *added = seat;
    list_append(run->arena, &panel->seats, added);
}

void panel_add_people(Run *run, Panel *panel, const Node *node, List people) {
    if (!node_is_countersign(node) && people.count > 1) {
        add_seat(run, panel, (Seat){.candidate_users = people});
        return;
    }
    LIST_EACH (const char, user, people) {
        add_seat(run, panel, (Seat){.user = user});
    }
}

static Seat evaluate_seat(Run *run, Site site, const Json *element) {
    const Assignment *assignment = &site.node->assignment;
    Seat seat = {.element = element};
    seat.user = evaluate_text(run, site, assignment->assignee);
    seat.candidate_users = people_in(run, evaluate(run, site, assignment->candidate_users));
    seat.candidate_groups = people_in(run, evaluate(run, site, assignment->candidate_groups));
    if (!assignment->assignee && !assignment->candidate_users && !assignment->candidate_groups) {
        seat.user = value_as_text(element);
    }
    return seat;
}

static void add_assigned_seats(Run *run, Panel *panel, Execution *step) {
    if (!node_is_countersign(step->node)) {
        add_seat(run, panel, evaluate_seat(run, site_of(step), NULL));
        return;
    }
    JSON_EACH (element, group_elements(run, step)) {
        int seat = (int)panel->seats.count + 1;
        Site site = {step, step->node, group_element_variables(run, step->node, element, seat)};
        add_seat(run, panel, evaluate_seat(run, site, element));
    }
}

/* A group cannot leave one member out, so its present members are named in its place. */
static bool replace_candidate(Run *run, Seat *seat, const char *initiator, const char *manager) {
    List members = people_of_groups(run, seat->candidate_groups);
    bool is_member = strings_contain(members, initiator);
    if (!is_member && !strings_contain(seat->candidate_users, initiator)) {
        return false;
    }
    if (is_member) {
        list_append_all(run->arena, &seat->candidate_users, members);
        seat->candidate_groups = (List){0};
    }
    list_append(run->arena, &seat->candidate_users, manager);
    seat->candidate_users =
        strings_without(run->arena, seat->candidate_users, list_of_one(run->arena, initiator));
    return true;
}

static bool has_own_seat(const Panel *panel, const char *user) {
    LIST_EACH (const Seat, seat, panel->seats) {
        if (string_equals(seat->user, user)) {
            return true;
        }
    }
    return false;
}

/* A manager who signs anyway gets no second vote. An initiator with no manager is asked. */
static void spare_initiator(Run *run, Panel *panel) {
    const char *initiator = run->instance->initiator;
    const char *manager = person_manager(run, initiator);
    LIST_EACH (Seat, seat, manager ? list_copy(run->arena, panel->seats) : (List){0}) {
        bool is_holder = string_equals(seat->user, initiator);
        bool was_candidate = replace_candidate(run, seat, initiator, manager);
        if (is_holder && has_own_seat(panel, manager)) {
            list_remove(&panel->seats, seat);
        } else if (is_holder) {
            seat->user = manager;
        }
        if (is_holder || was_candidate) {
            replacement_note(run, &panel->replacements, initiator, manager, "self");
        }
    }
}

Panel panel_from_assignment(Run *run, Execution *step) {
    const Assignment *assignment = &step->node->assignment;
    Panel panel = {.basis = approver_rule_basis(assignment->rule)};
    if (assignment->rule == APPROVERS_UNSET) {
        add_assigned_seats(run, &panel, step);
    } else {
        panel_add_people(run, &panel, step->node, people_by_rule(run, step));
    }
    if (assignment->on_self == ON_SELF_MANAGER && !assignment->is_initiator) {
        spare_initiator(run, &panel);
    }
    return panel;
}

Panel panel_of_visit(Run *run, const Node *node, const Visit *visit) {
    Panel panel = {.basis = "snapshot"};
    const char *only = visit->is_initiators ? run->instance->initiator : visit->finished_by;
    if (!node_is_countersign(node) && only) {
        add_seat(run, &panel, (Seat){.user = only});
        return panel;
    }
    const Round *round = run_round(run, visit->round);
    if (round && !node_is_countersign(node)) {
        panel_add_people(run, &panel, node, round->snapshot);
    }
    JSON_EACH (stored, round && node_is_countersign(node) ? round->seats : NULL) {
        if (!json_is_null(stored)) {
            list_append(run->arena, &panel.seats, round_seat(run, stored));
        }
    }
    return panel;
}

static bool is_away(const Person *person, int64_t now_ms) {
    return person->substitute && now_ms >= person->away_from_ms &&
           (!person->away_until_ms || now_ms < person->away_until_ms);
}

/* Nobody stands in on their own request. */
static bool may_stand_in(const Run *run, const Person *person) {
    return person && !person->has_left && !string_equals(person->id, run->instance->initiator);
}

/* Follows substitutes who are away themselves. Where that leads nowhere, somebody who is only away
 * keeps the task, and a leaver's goes to nobody. */
static const char *find_stand_in(Run *run, const Person *absent) {
    List tried = {0};
    const char *present = absent->has_left ? NULL : absent->id;
    for (const Person *person = absent; person && !list_contains(tried, person);) {
        if (may_stand_in(run, person) && !is_away(person, run->world->now_ms)) {
            return person->id;
        }
        list_append(run->arena, &tried, person);
        present = present || !may_stand_in(run, person) ? present : person->id;
        const Person *substitute = person_find(run, person->substitute);
        bool needs_manager = person->has_left && !may_stand_in(run, substitute);
        person = needs_manager ? person_find(run, person->manager) : substitute;
    }
    return present;
}

static const char *stand_in_for(Run *run, Panel *panel, const char *user) {
    const Person *person = person_find(run, user);
    if (!person || (!person->has_left && !is_away(person, run->world->now_ms))) {
        return user;
    }
    const char *stand_in = find_stand_in(run, person);
    if (!string_equals(stand_in, person->id)) {
        replacement_note(run, &panel->replacements, user, stand_in,
                         person->has_left ? "left" : "away");
    }
    return stand_in;
}

void panel_find_stand_ins(Run *run, Panel *panel) {
    LIST_EACH (Seat, seat, panel->seats) {
        seat->user = stand_in_for(run, panel, seat->user);
        List present = {0};
        LIST_EACH (const char, candidate, seat->candidate_users) {
            const char *stand_in = stand_in_for(run, panel, candidate);
            if (stand_in) {
                list_append(run->arena, &present, stand_in);
            }
        }
        seat->candidate_users = strings_without(run->arena, present, (List){0});
    }
}

List panel_people(Run *run, const Panel *panel) {
    List people = {0};
    LIST_EACH (const Seat, seat, panel->seats) {
        if (seat->user) {
            list_append(run->arena, &people, seat->user);
        } else {
            list_append_all(run->arena, &people, seat->candidate_users);
            list_append_all(run->arena, &people, people_of_groups(run, seat->candidate_groups));
        }
    }
    return strings_without(run->arena, people, (List){0});
}
