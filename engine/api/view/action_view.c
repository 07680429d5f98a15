/* What somebody may do now, by the very checks that the commands make. */
#include "engine/api/view/view.h"

Json *view_actions(Arena *arena, const World *world, Instance *instance, Number task,
                   const Actor *actor) {
    Json *actions = json_new_array(arena);
    for (CommandKind kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        Command command = {.kind = kind, .actor = *actor, .task = task};
        if (command_has(kind, OFFERED) && command_has(kind, NEEDS_TASK) == (task != 0) &&
            engine_allows(arena, world, instance, &command)) {
            json_append(arena, actions, json_new_string(arena, command_action(command.kind)));
        }
    }
    return actions;
}
