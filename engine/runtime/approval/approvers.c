/* Who a round asks: from the step's assignment, or from an earlier round. */
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/run/step_variables.h"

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
        Site site = {step, step->node, signer_variables_at(run, step, element, seat)};
        add_seat(run, panel, evaluate_seat(run, site, element));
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
    return strings_without(run->arena, people,
                           panel->barred ? list_of_one(run->arena, panel->barred) : (List){0});
}
