#include "engine/definition/model/exits.h"

#include "engine/definition/model/samples.h"

static bool fits_one_at_most(Arena *arena, List conditions, const Sample *sample) {
    int fitting_count = 0;
    LIST_EACH (const Expression, condition, conditions) {
        bool holds = false;
        if (!expression_test(arena, condition, bindings_of_object(sample->variables), &holds,
                             &(Error){.arena = arena})) {
            return false;
        }
        fitting_count += holds;
    }
    return fitting_count <= 1;
}

static bool conditions_exclude_each_other(Arena *arena, const Node *node) {
    List conditions = {0};
    LIST_EACH (const Flow, flow, node->outgoing) {
        if (flow == node->default_flow) {
            continue;
        }
        if (!flow->condition) {
            return false;
        }
        list_append(arena, &conditions, flow->condition);
    }
    /* No form narrows the values, since an admin or a service may set any. */
    List samples = samples_for(arena, conditions, (List){0});
    LIST_EACH (const Sample, sample, samples) {
        if (!fits_one_at_most(arena, conditions, sample)) {
            return false;
        }
    }
    return samples.count > 0;
}

bool node_takes_one_flow(const Node *node) {
    if (!node_can_fork(node) || node_is_gateway(node)) {
        return !node_can_fork(node);
    }
    Arena *scratch = arena_new();
    bool is_choice = conditions_exclude_each_other(scratch, node);
    arena_free(scratch);
    return is_choice;
}
