/* What somebody may do now, by the very checks that the commands make. */
#include "engine/api/view/view.h"

static const CommandKind ON_TASK[] = {
    COMMAND_APPROVE, COMMAND_REJECT,     COMMAND_REFUSE,        COMMAND_CLAIM,
    COMMAND_RELEASE, COMMAND_REASSIGN,   COMMAND_TRANSFER,      COMMAND_DELEGATE,
    COMMAND_RESOLVE, COMMAND_ADD_SIGNER, COMMAND_REMOVE_SIGNER, COMMAND_TAKE_BACK,
};

static const CommandKind ON_REQUEST[] = {
    COMMAND_CANCEL, COMMAND_RECALL,  COMMAND_URGE,   COMMAND_COPY, COMMAND_COMMENT,
    COMMAND_ATTACH, COMMAND_SUSPEND, COMMAND_RESUME, COMMAND_MOVE,
};

Json *view_actions(Arena *arena, const World *world, Instance *instance, Number task,
                   const Actor *actor) {
    const CommandKind *kinds = task ? ON_TASK : ON_REQUEST;
    size_t count = task ? G_N_ELEMENTS(ON_TASK) : G_N_ELEMENTS(ON_REQUEST);
    Json *actions = json_new_array(arena);
    for (size_t i = 0; i < count; i++) {
        Command command = {.kind = kinds[i], .actor = *actor, .task = task};
        if (engine_allows(arena, world, instance, &command)) {
            json_append(arena, actions, json_new_string(arena, command_action(command.kind)));
        }
    }
    return actions;
}
