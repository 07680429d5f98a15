/* The ways in which a step that must approve can pass with no fresh approval. */
#include "engine/definition/form/paths.h"
#include "engine/sight/derivation.h"
#include "validator/proof/ground.h"

enum {
    SIGNERS_TRIED = 12
};

static bool is_drawn_choice(Arena *arena, const Process *process, const char *variable) {
    LIST_EACH (const Node, node, process->all_nodes) {
        const DrawnDecision *decision =
            node->kind == NODE_USER_TASK ? step_drawn_decision(arena, node) : NULL;
        if (decision && string_equals(decision->variable, variable)) {
            return true;
        }
    }
    return false;
}

bool step_watches(Arena *arena, const Node *step, const Cut *cut) {
    const NameList *recheck = &step->reject.recheck;
    return recheck->is_set ? strings_contain(recheck->names, cut->variable)
                           : !paths_overlap(step_withheld(arena, step), cut->name) &&
                                 !is_drawn_choice(arena, step->scope->process, cut->variable);
}

static List spots_before(const Ground *ground, const Node *step) {
    bool *is_listed = ARENA_ARRAY(ground->scratch, bool, ground->spots.count);
    List spots = {0};
    for (size_t done = 0; done <= spots.count; done++) {
        const Spot *later = done ? spots.items[done - 1] : spot_of(ground, step);
        LIST_EACH (const Spot, spot, later->previous) {
            if (!is_listed[spot->index]) {
                is_listed[spot->index] = true;
                list_append(ground->scratch, &spots, spot);
            }
        }
    }
    return spots;
}

/* A called process may reject into its caller, by policies that are out of sight. */
static bool may_carry_over(Ground *ground, const Node *source, const Node *step, List targets,
                           Fields unwatched) {
    if (source->kind == NODE_CALL_ACTIVITY) {
        return source->reject_scope == REJECT_SCOPE_OPEN;
    }
    if (source->kind != NODE_USER_TASK || source->reject.resume == RESUME_REPLAY ||
        (source == step && !step->multi_instance)) {
        return false;
    }
    bool is_written_aside = false;
    LIST_EACH (const Spot, spot, ground->has_forks ? ground->spots : (List){0}) {
        is_written_aside |=
            spot->node != ground->process->scope.start && (spot->writes & unwatched);
    }
    LIST_EACH (const Spot, target, targets) {
        bool may_change =
            target->node != step && (is_written_aside || (target->writes_ahead & unwatched));
        if (may_change && spot_asks_people(target) &&
            ground_may_return(ground, source, target->node)) {
            return true;
        }
    }
    return false;
}

static bool may_be_carried_stale(Ground *ground, const Control *control, const Node *step) {
    const Process *process = ground->process;
    bool has_calls = false;
    LIST_EACH (const Node, node, process->all_nodes) {
        has_calls |= node->kind == NODE_CALL_ACTIVITY;
    }
    Fields unwatched = 0;
    LIST_EACH (const char, name, process->can_carry || has_calls ? control->covers : (List){0}) {
        EACH_BIT(field, field_named(ground, name)) {
            unwatched |=
                step_watches(ground->scratch, step, cut_at(ground, field)) ? 0 : BIT(field);
        }
    }
    if (!unwatched) {
        return false;
    }
    List targets = spots_before(ground, step);
    List ahead = nodes_ahead(ground->scratch, list_of_one(ground->scratch, step), NULL);
    LIST_EACH (const Node, source, ground->has_forks ? process->all_nodes : ahead) {
        /* In a sound model, one that only leads to the step is not open once that has passed. */
        if (!ground->has_side_paths && list_contains(targets, spot_of(ground, source)) &&
            !list_contains(ahead, source)) {
            continue;
        }
        if (may_carry_over(ground, source, step, targets, unwatched)) {
            return true;
        }
    }
    return false;
}

static bool may_pass_with_no_yes(Arena *arena, const Node *step) {
    const Expression *condition = step->reject.pass_condition;
    for (int64_t signers = 1; condition && signers <= SIGNERS_TRIED; signers++) {
        for (int64_t against = 1; against <= signers; against++) {
            Json *tally = json_new_object(arena);
            json_put_integer(arena, tally, "nrOfInstances", signers);
            json_put_integer(arena, tally, "nrOfActiveInstances", signers - against);
            json_put_integer(arena, tally, "nrOfCompletedInstances", against);
            json_put_integer(arena, tally, "nrOfRejected", against);
            json_put_integer(arena, tally, "nrOfApproved", 0);
            bool passes = false;
            if (!expression_test(arena, condition, bindings_of_object(tally), &passes,
                                 &(Error){.arena = arena}) ||
                passes) {
                return true;
            }
        }
    }
    return false;
}

/* The last signer may change a value, take their approval back, and then vote no or withdraw. */
static bool may_pass_by_votes(const Ground *ground, const Control *control, const Node *step) {
    SignerRejectPolicy policy = step->reject.on_reject;
    if (!node_is_countersign(step) || (policy != ON_REJECT_VOTE && policy != ON_REJECT_WITHDRAW)) {
        return false;
    }
    LIST_EACH (const char, name, control->covers) {
        if (spot_of(ground, step)->undone_writes & field_named(ground, name)) {
            return true;
        }
    }
    return policy == ON_REJECT_VOTE && may_pass_with_no_yes(ground->scratch, step);
}

static bool is_spelt_out(const Expression *people) {
    return people && expression_is_plain_text(people);
}

/* Somebody who is named, and has left, makes a stuck task. */
static bool may_find_nobody(const Node *step) {
    const Assignment *assignment = &step->assignment;
    bool names_people =
        assignment->rule == APPROVERS_UNSET
            ? !step->multi_instance &&
                  (is_spelt_out(assignment->assignee) || is_spelt_out(assignment->candidate_users))
            : assignment->rule == APPROVERS_PEOPLE && is_spelt_out(assignment->rule_value);
    return !names_people &&
           (assignment->on_nobody == ON_NOBODY_PASS ||
            (assignment->on_nobody == ON_NOBODY_PASS_EMPTY && step->multi_instance));
}

/* Its own earlier approval does not count. One in another branch needs time to come first. */
static bool may_follow_an_approval(const Ground *ground, const Node *step) {
    LIST_EACH (const Spot, earlier, spots_before(ground, step)) {
        const Node *node = earlier->node;
        bool approves = node->kind == NODE_USER_TASK && node != step &&
                        (!node->assignment.is_initiator || node->multi_instance);
        bool takes_time = node->kind != NODE_START_EVENT
                              ? earlier->waits || node->host
                              : node->scope->owner && node->trigger.kind != TRIGGER_NONE;
        if (approves || node->kind == NODE_CALL_ACTIVITY || (takes_time && ground->has_forks)) {
            return true;
        }
    }
    /* A later turn of a sequence follows the approvals of the earlier ones. */
    return step->multi_instance != NULL;
}

unsigned step_passings(Ground *ground, const Control *control, const Node *step) {
    const Assignment *assignment = &step->assignment;
    const bool can[PASSING_COUNT] = {
        [BY_PERSON] = true,
        [BY_TIME_LIMIT] = step->time_limit && step->on_time_limit == TIME_LIMIT_APPROVE,
        [BY_INITIATOR] = assignment->is_initiator || assignment->on_self == ON_SELF_ASK ||
                         step->passes_first_time,
        [BY_SELF] = assignment->on_self == ON_SELF_PASS,
        [BY_REPEAT] =
            assignment->on_repeat == ON_REPEAT_PASS && may_follow_an_approval(ground, step),
        [BY_NOBODY] = may_find_nobody(step),
        [BY_SKIP] = step->skip_condition != NULL,
        [BY_VOTES] = may_pass_by_votes(ground, control, step),
        [BY_CARRY] = may_be_carried_stale(ground, control, step),
    };
    unsigned passings = 0;
    for (Passing passing = 0; passing < PASSING_COUNT; passing++) {
        passings |= (unsigned)can[passing] << passing;
    }
    return passings;
}
