#include "designer-api/replay.h"

static bool have_same_members(Arena *arena, List left, List right) {
    if (left.count == 1 && right.count == 1) {
        return string_equals(list_first(left), list_first(right));
    }
    return (!left.count || !strings_without(arena, left, right).count) &&
           (!right.count || !strings_without(arena, right, left).count);
}

static bool is_for_nobody(const Asked *asked) {
    return !asked->people.count && !asked->groups.count;
}

/* Takes out of both lists the pairs that ask the same people. */
static void cancel_out(Arena *arena, List *lost, List *gained, bool needs_same_step) {
    LIST_EACH (const Asked, before, list_copy(arena, *lost)) {
        LIST_EACH (const Asked, after, *gained) {
            if ((!needs_same_step || string_equals(before->step->id, after->step->id)) &&
                have_same_members(arena, before->people, after->people) &&
                have_same_members(arena, before->groups, after->groups)) {
                list_remove(lost, before);
                list_remove(gained, after);
                break;
            }
        }
    }
}

/* Of a run that stopped short, nothing is known beyond the steps that it reached. */
static List known_to(Arena *arena, const Rehearsal *other, List differing) {
    List known = {0};
    LIST_EACH (const Asked, asked, differing) {
        bool is_known = other->is_whole;
        LIST_EACH (const Asked, reached, other->asked) {
            is_known |= string_equals(reached->step->id, asked->step->id);
        }
        if (is_known) {
            list_append(arena, &known, asked);
        }
    }
    return known;
}

static bool fail_alike(const Error *left, const Error *right) {
    return left->type == right->type &&
           string_equals(json_get_string(left->params, "activityId"),
                         json_get_string(right->params, "activityId")) &&
           string_equals(json_get_string(left->params, "control"),
                         json_get_string(right->params, "control"));
}

static Json *view_asked(Arena *arena, List steps) {
    Json *items = json_new_array(arena);
    LIST_EACH (const Asked, asked, steps) {
        Json *item = params_to_json(
            arena, PARAMS("activityId", asked->step->id, "name", node_label(asked->step)));
        json_put_strings(arena, item, "people", strings_without(arena, asked->people, (List){0}));
        json_put_strings(arena, item, "groups", strings_without(arena, asked->groups, (List){0}));
        json_append(arena, items, item);
    }
    return items;
}

static const char *outcome_of(const Error *failure, List gained) {
    bool is_stuck = failure;
    LIST_EACH (const Asked, asked, gained) {
        is_stuck |= is_for_nobody(asked);
    }
    if (failure && error_is(failure, "control_violated")) {
        return "control";
    }
    return is_stuck ? "stuck" : "rerouted";
}

static Json *compare(Arena *arena, const Rehearsal *before, const Rehearsal *after,
                     Language language) {
    List lost = list_copy(arena, before->asked);
    List gained = list_copy(arena, after->asked);
    cancel_out(arena, &lost, &gained, true);
    cancel_out(arena, &lost, &gained, false);
    bool fails_anew = after->error.type && !fail_alike(&before->error, &after->error);
    /* Two that stop short stop where the request's data ends, and so can be compared. */
    if (before->is_whole != after->is_whole || fails_anew) {
        lost = known_to(arena, after, lost);
        gained = known_to(arena, before, gained);
    }
    bool is_refused_anew = after->is_refused && before->is_whole && !before->is_refused;
    if (!lost.count && !gained.count && !fails_anew && !is_refused_anew) {
        return NULL;
    }
    const Error *failure = fails_anew ? &after->error : NULL;
    Json *json = params_to_json(arena, PARAMS("outcome", outcome_of(failure, gained)));
    json_put(arena, json, "gained", view_asked(arena, gained));
    json_put(arena, json, "lost", view_asked(arena, lost));
    json_put_bool(arena, json, "refused", is_refused_anew);
    json_put(arena, json, "error", failure ? error_to_json(arena, failure, language) : NULL);
    return json;
}

static bool is_servers_fault(const Rehearsal *rehearsal, Error *error) {
    const ErrorType *type = rehearsal->error.type;
    if (type && type->kind >= ERROR_INTERNAL) {
        error_copy(error, &rehearsal->error);
    }
    return type && type->kind >= ERROR_INTERNAL;
}

bool replay_request(Arena *arena, const Replay *replay, const PastRequest *past, Json **difference,
                    Error *error) {
    const Execution *root = past->instance->root;
    World world = replay->draft_world;
    world.now_ms = root->process_state->started_at_ms;
    Rehearsal after = rehearse_request(arena, &world, replay->draft, past);
    world.catalog = replay->published;
    Rehearsal before = rehearse_request(arena, &world, root->definition, past);
    if (is_servers_fault(&after, error) || is_servers_fault(&before, error)) {
        return false;
    }
    *difference = compare(arena, &before, &after, replay->language);
    return true;
}
