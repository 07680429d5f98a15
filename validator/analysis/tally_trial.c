#include "validator/analysis/tally_trial.h"

enum {
    SMALL_GROUP_MAX = 12, /* an unknown size is tried up to here, and then as LARGE_GROUP */
    LARGE_GROUP = 1000,
    MIXED_VOTES_SIZE_MAX = 50, /* in a larger group, all vote alike */
};

typedef struct Tally {
    int size;
    int approved;
    int rejected;
} Tally;

typedef struct Trial {
    Arena *arena;
    const Node *node;
    const Expression *pass_condition; /* NULL unless it is a vote */
    Tally tally;
    Error *error;
    TallyTrial result;
} Trial;

static const Json *find_counter(void *context, const char *name) {
    const Trial *trial = context;
    const MultiInstance *group = trial->node->multi_instance;
    int completed = trial->tally.approved + trial->tally.rejected;
    int open = trial->tally.size - completed;
    const struct {
        const char *name;
        int value;
    } counters[] = {
        {"nrOfInstances", trial->tally.size},
        {"nrOfActiveInstances", group->is_sequential ? MIN(open, 1) : open},
        {"nrOfCompletedInstances", completed},
        {"nrOfApproved", trial->tally.approved},
        {"nrOfRejected", trial->tally.rejected},
        {group->index_variable, completed - 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        if (string_equals(counters[i].name, name)) {
            return json_new_integer(trial->arena, counters[i].value);
        }
    }
    return NULL;
}

static bool reads_only_counters(Trial *trial, const Expression *condition) {
    if (!condition) {
        return true;
    }
    if (expression_fault(condition) || expression_is_plain_text(condition)) {
        return false;
    }
    LIST_EACH (const char, name, expression_variables(trial->arena, condition)) {
        if (!find_counter(trial, name)) {
            return false;
        }
    }
    return true;
}

static bool holds(Trial *trial, const Expression *condition) {
    bool result = false;
    if (condition && !trial->error->type) {
        expression_test(trial->arena, condition, (Bindings){.find = find_counter, .context = trial},
                        &result, trial->error);
    }
    return result;
}

/* Returns whether the group ends on this tally. */
static bool try_tally(Trial *trial, Tally tally) {
    trial->tally = tally;
    bool completes = holds(trial, trial->node->multi_instance->completion_condition);
    trial->result.can_complete |= completes;
    if (!completes && tally.approved + tally.rejected < tally.size) {
        return false;
    }
    bool passes = holds(trial, trial->pass_condition);
    trial->result.can_pass |= passes;
    trial->result.can_fail |= !passes;
    return true;
}

static void try_votes_alike(Trial *trial, int size, bool all_approve) {
    for (int votes = 1;
         !try_tally(trial, (Tally){size, all_approve ? votes : 0, all_approve ? 0 : votes});) {
        votes++;
    }
}

/* is_open[k]: the group can still be open after the votes so far, k of them approvals. */
static void try_mixed_votes(Trial *trial, int size) {
    bool is_open[MIXED_VOTES_SIZE_MAX + 1] = {true};
    for (int votes = 1; votes <= size; votes++) {
        for (int approved = votes; approved >= 0; approved--) {
            bool is_reached = is_open[approved] || (approved > 0 && is_open[approved - 1]);
            is_open[approved] =
                is_reached && !try_tally(trial, (Tally){size, approved, votes - approved});
        }
    }
}

static void try_size(Trial *trial, int size) {
    trial->tally = (Tally){size, 0, 0};
    trial->result.completes_before_anyone_acts &=
        holds(trial, trial->node->multi_instance->completion_condition);
    try_votes_alike(trial, size, true);
    if (trial->pass_condition && size <= MIXED_VOTES_SIZE_MAX) {
        try_mixed_votes(trial, size);
    } else if (trial->pass_condition) {
        try_votes_alike(trial, size, false);
    }
}

static bool is_settled(const Trial *trial) {
    const TallyTrial *result = &trial->result;
    return trial->error->type ||
           (!result->completes_before_anyone_acts &&
            (result->can_complete || !trial->node->multi_instance->completion_condition) &&
            (!trial->pass_condition || (result->can_pass && result->can_fail)));
}

int64_t group_fixed_size(Arena *arena, const Node *node) {
    const Assignment *assignment = &node->assignment;
    if (assignment->rule != APPROVERS_UNSET) {
        bool is_listed = assignment->rule == APPROVERS_PEOPLE && assignment->rule_value &&
                         expression_is_plain_text(assignment->rule_value);
        return is_listed
                   ? (int64_t)strings_split(arena, expression_source(assignment->rule_value), ", ")
                         .count
                   : -1;
    }
    const Expression *cardinality = node->multi_instance->cardinality;
    if (!cardinality || expression_fault(cardinality)) {
        return -1;
    }
    Error error = {.arena = arena};
    const Json *value = expression_evaluate(arena, cardinality, bindings_of_object(NULL), &error);
    const char *text = json_string(value) ? json_string(value) : json_number_text(value);
    gint64 size = -1;
    return text && g_ascii_string_to_signed(text, 10, 0, G_MAXINT32, &size, NULL) ? size : -1;
}

TallyTrial tally_trial_run(Arena *arena, const Node *node) {
    Error *error = ARENA_NEW(arena, Error);
    error->arena = arena;
    bool is_vote = node->reject.on_reject == ON_REJECT_VOTE;
    Trial trial = {.arena = arena,
                   .node = node,
                   .pass_condition = is_vote ? node->reject.pass_condition : NULL,
                   .error = error};
    if (!reads_only_counters(&trial, node->multi_instance->completion_condition) ||
        !reads_only_counters(&trial, trial.pass_condition)) {
        return trial.result;
    }
    trial.result = (TallyTrial){.is_known = true, .completes_before_anyone_acts = true};
    int64_t size = group_fixed_size(arena, node);
    if (size > 0 && size <= LARGE_GROUP) {
        try_size(&trial, (int)size);
    } else {
        for (int small = 1; small <= SMALL_GROUP_MAX && !is_settled(&trial); small++) {
            try_size(&trial, small);
        }
        if (!is_settled(&trial)) {
            try_size(&trial, LARGE_GROUP);
        }
    }
    trial.result.failure = error->type ? error : NULL;
    return trial.result;
}
