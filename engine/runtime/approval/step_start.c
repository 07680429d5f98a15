/* Entering a step at which people are asked, for the first time or again. */
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/approval/missing_names.h"
#include "engine/runtime/approval/unasked.h"
#include "engine/runtime/behaviour/behaviour.h"

#define NO_SIGNERS_CODE "no_signers", ERROR_REFUSED

static const ErrorType NO_SIGNERS = {NO_SIGNERS_CODE,
                                     {"The countersign “{step}” ({activityId}) has nobody to ask.",
                                      "会签“{step}”（{activityId}）没有任何会签人。"},
                                     {"Name at least one signer.", "请至少指定一位会签人。"}};

static const ErrorType SIGNER_MISSING = {
    NO_SIGNERS_CODE,
    {"The list for the countersign “{step}” ({activityId}) has an entry that names nobody.",
     "会签“{step}”（{activityId}）的名单中有一项没有指定任何人。"},
    {"Give a user id in each entry.", "请在每一项中填写用户 id。"}};
static const ErrorType ID_TOO_LONG = {
    PERSON_UNKNOWN_CODE,
    {"“{step}” ({activityId}) would go to a user or group whose id is longer than 128 characters.",
     "“{step}”（{activityId}）的审批人或用户组 id 超过了 128 个字符。"},
    {"Check the variable that names its approvers.", "请检查指定审批人的变量。"}};

enum {
    ID_LENGTH_MAX = 128
};

static void pass_with_nobody(Run *run, Execution *step, const char *basis) {
    step->is_skipped = true;
    objections_drop(run, step, NULL);
    round_end(run, round_open(run, step, &(Panel){.basis = basis})->number, DECISION_SKIPPED);
    node_leave(run, step, VISIT_PASSED);
}

/* Applies bf:onNobody. False if that has finished the step. */
static bool find_somebody(Run *run, Execution *step, Panel *panel, bool must_ask) {
    const Node *node = step->node;
    NobodyPolicy policy = node->assignment.on_nobody;
    if (policy == ON_NOBODY_PASS && !must_ask && !step_may_pass_unasked(run, step)) {
        policy = ON_NOBODY_ADMIN;
    }
    bool is_empty_list = node_is_countersign(node) && node->assignment.rule == APPROVERS_UNSET &&
                         !panel->seats.count;
    if ((policy == ON_NOBODY_PASS || (policy == ON_NOBODY_PASS_EMPTY && is_empty_list)) &&
        !must_ask) {
        pass_with_nobody(run, step, "nobody");
        return false;
    }
    if (policy == ON_NOBODY_REFUSE && !must_ask) {
        round_open(run, step, &(Panel){.basis = "nobody"});
        instance_refuse(run, step);
        return false;
    }
    if (policy == ON_NOBODY_PEOPLE) {
        panel->seats = (List){0};
        panel->basis = "fallback";
        panel_add_people(run, panel, node, node->assignment.fallback);
        panel_merge_duplicates(run, node, panel);
        panel_settle(run, step, panel, !must_ask);
    }
    bool is_error = policy == ON_NOBODY_UNSET || policy == ON_NOBODY_PASS;
    if (!panel->seats.count && node_is_countersign(node) && is_error) {
        run_fail(run, &NO_SIGNERS, PARAMS("step", node_label(node), "activityId", node->id));
    } else if (!panel->seats.count) {
        list_append(run->arena, &panel->seats, ARENA_NEW(run->arena, Seat));
    }
    return true;
}

static void open_step(Run *run, Execution *step, Panel panel, const Reentry *reentry) {
    const Node *node = step->node;
    step->visit->is_initiators = step_is_initiators_own(run, step);
    if (step->visit->is_initiators) {
        panel_prefer_filer(run, step, &panel);
    }
    /* Nobody stands in for an applicant who is only away: the request is theirs to amend. */
    const Person *initiator = person_find(run, run->instance->initiator);
    bool is_absent = !step->visit->is_initiators || (initiator && initiator->has_left);
    bool is_awaited = objections_insist(run, step);
    bool is_from_rule = !reentry || node->reject.participants == PARTICIPANTS_RECOMPUTE;
    bool lacks_name = is_from_rule && panel_note_missing_names(run, step, &panel);
    bool has_found_initiator =
        is_absent && panel_settle(run, step, &panel, !reentry && !is_awaited && !lacks_name);
    NobodyPolicy on_nobody = node->assignment.on_nobody;
    if (is_awaited && on_nobody != ON_NOBODY_PEOPLE && on_nobody != ON_NOBODY_REFUSE) {
        objections_seat(run, step, &panel);
    }
    bool has_found_nobody = !has_found_initiator && !panel_people(run, &panel).count;
    bool must_ask = reentry || lacks_name || panel_has_lost_leaver(&panel);
    if (run_failed(run) || (has_found_nobody && !find_somebody(run, step, &panel, must_ask))) {
        return;
    }
    objections_seat(run, step, &panel);
    if (!group_size_is_allowed(run, node, panel.seats.count)) {
        return;
    }
    Round *round = round_open(run, step, &panel);
    round->source_task = reentry ? reentry->source_task : 0;
    step->tally = (Tally){.instances = (int)panel.seats.count, .snapshot = (int)panel.seats.count};
    readers_add(run, step, people_in(run, evaluate(run, site_of(step), node->copy_to)));
    seats_fill(run, step, reentry);
}

static bool ids_fit(List ids) {
    LIST_EACH (const char, id, ids) {
        if (g_utf8_strlen(id, -1) > ID_LENGTH_MAX) {
            return false;
        }
    }
    return true;
}

/* An assignment may read its people from the request's data, which can hold anything. */
static Panel checked_assignment(Run *run, Execution *step) {
    const Node *node = step->node;
    const char *const *params = PARAMS("step", node_label(node), "activityId", node->id);
    bool needs_signers = node_is_countersign(node) && node->multi_instance->collection &&
                         node->assignment.on_nobody == ON_NOBODY_UNSET;
    Panel panel = panel_from_assignment(run, step);
    LIST_EACH (const Seat, seat, panel.seats) {
        List ids = seat->user ? list_of_one(run->arena, seat->user) : (List){0};
        list_append_all(run->arena, &ids, seat->candidate_users);
        list_append_all(run->arena, &ids, seat->candidate_groups);
        if (!ids_fit(ids)) {
            run_fail(run, &ID_TOO_LONG, params);
        } else if (needs_signers && !ids.count) {
            run_fail(run, &SIGNER_MISSING, params);
        }
    }
    panel_merge_duplicates(run, node, &panel);
    return panel;
}

void user_task_start(Run *run, Execution *step) {
    step->carried_round = carry_take(run, execution_place(run->arena, step));
    if (!objections_insist(run, step) && !skips_by_signer(run, step->node) &&
        step_is_skipped(run, site_of(step))) {
        pass_with_nobody(run, step, "skipExpression");
    } else {
        open_step(run, step, checked_assignment(run, step), NULL);
    }
}

static void keep_chosen(Run *run, Panel *panel, List chosen) {
    GHashTable *is_chosen = arena_string_map(run->arena);
    LIST_EACH (char, user, chosen) {
        g_hash_table_add(is_chosen, user);
    }
    List seats = {0};
    LIST_EACH (Seat, seat, panel->seats) {
        if (seat->user && g_hash_table_contains(is_chosen, seat->user)) {
            list_append(run->arena, &seats, seat);
        }
    }
    if (seats.count) {
        panel->seats = seats;
        panel->basis = "chosen";
    }
}

void user_task_reenter(Run *run, Execution *step, const Reentry *reentry) {
    const Node *node = step->node;
    bool is_start = node->kind == NODE_START_EVENT;
    ParticipantPolicy policy = is_start ? PARTICIPANTS_SNAPSHOT : node->reject.participants;
    if (is_start) {
        round_record_start(run, step, reentry->undone);
    }
    Panel panel = policy == PARTICIPANTS_RECOMPUTE ? checked_assignment(run, step)
                                                   : panel_of_visit(run, node, reentry->undone);
    if (policy == PARTICIPANTS_CHOOSE) {
        keep_chosen(run, &panel, reentry->chosen);
    }
    step->is_returned = true;
    open_step(run, step, panel, reentry);
}
