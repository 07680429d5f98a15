#include "engine/definition/model/step_names.h"

#include "engine/definition/form/paths.h"

static List targets_of(Arena *arena, List mappings) {
    List names = {0};
    LIST_EACH (const Mapping, mapping, mappings) {
        strings_add_once(arena, &names, path_variable(arena, mapping->target));
    }
    return names;
}

List node_input_names(Arena *arena, const Node *node) {
    return targets_of(arena, node->locals);
}

List node_local_names(Arena *arena, const Node *node) {
    List names = node_input_names(arena, node);
    if (node->multi_instance) {
        list_append_all(arena, &names, node->multi_instance->own_variables);
    }
    return names;
}

List node_result_names(Arena *arena, const Node *node) {
    List names = targets_of(arena, node->results);
    LIST_EACH (const Gathering, gathering,
               node->multi_instance ? node->multi_instance->gatherings : (List){0}) {
        strings_add_once(arena, &names, gathering->target);
    }
    return names;
}
