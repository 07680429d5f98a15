/* When a request that voids or changes another begins or ends, that other gets a command too. Both
 * commit together. If the group has a further operation on the other request, their `seq` collides,
 * and they run one by one. */
#include "backend/platform/support/ids.h"
#include "backend/store/group.h"

static const ErrorType ORIGINAL_GONE = {
    "original_gone",
    ERROR_CONFLICT,
    {"The request that this one is to void or change has been archived or erased.",
     "要作废或变更的原申请已被归档或删除。"},
    {"Ask an administrator to put it back, or refuse this request.",
     "请联系管理员恢复原申请，或拒绝此申请。"}};

static Operation *follower_of(Operation *leader) {
    Arena *arena = leader->arena;
    const Instance *instance = leader->stored->instance;
    const char *kind = json_get_string(instance->amends, "kind");
    Operation *follower = operation_new(
        arena, &leader->caller, id_parse(json_get_string(instance->amends, "id")),
        leader->command.kind != COMMAND_START                      ? COMMAND_SETTLE
        : string_equals(kind, command_action(COMMAND_ASK_TO_VOID)) ? COMMAND_ASK_TO_VOID
                                                                   : COMMAND_ASK_TO_CHANGE);
    Json *details = json_new_object(arena);
    json_put(arena, details, "amendment",
             params_to_json(arena, PARAMS("id", instance->id, "kind", kind)));
    if (instance_has_ended(instance)) {
        json_put_string(arena, details, "outcome",
                        status_name(instance_status(instance, instance->root)));
    }
    follower->command.details = details;
    follower->command.comment =
        leader->command.kind == COMMAND_START ? leader->command.comment : NULL;
    follower->command.actor.powers = POWER_MEND; /* who may ask was checked before the start */
    follower->is_trial = leader->is_trial;
    follower->progress->is_follower = true;
    return follower;
}

bool follower_decide(Transaction *transaction, Operation *leader, Error *error) {
    const Instance *instance = leader->stored->instance;
    bool has_just_ended = instance_has_ended(instance) && !leader->stored->had_ended;
    leader->progress->follower = NULL;
    if (!instance->amends || (leader->command.kind != COMMAND_START && !has_just_ended)) {
        return true;
    }
    Operation *follower = follower_of(leader);
    if (!group_load_ended(transaction, follower, error)) {
        return false;
    }
    if (follower->error.type == &INSTANCE_NOT_FOUND) {
        return (has_just_ended && instance_status(instance, instance->root) != STATUS_COMPLETED) ||
               error_raise(error, &ORIGINAL_GONE, NULL);
    }
    if (!follower->error.type && !operation_decide(transaction, follower, error)) {
        return false;
    }
    if (follower->error.type) {
        error_copy(error, &follower->error);
        return false;
    }
    leader->progress->follower = follower;
    return true;
}
