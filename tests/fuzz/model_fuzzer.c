/* Any bytes are refused, or give a graph that keeps the promises of model.h. */
#include "engine/form/form.h"
#include "engine/model/reader.h"
#include "tests/fuzz/fuzzer.h"

static void check_node(Arena *arena, const Process *process, const Node *node) {
    g_assert(process_find_node(process, node->id) == node);
    g_assert(node->scope->nodes.items[node->index] == node);
    g_assert((node->kind == NODE_BOUNDARY_EVENT) == (node->host != NULL));
    g_assert(!node->host || (node_is_activity(node->host) && node->host->scope == node->scope));
    LIST_EACH (const Flow, flow, node->outgoing) {
        g_assert(flow->source == node && flow->target->scope == node->scope);
    }
    if (node->kind == NODE_USER_TASK || node->kind == NODE_START_EVENT) {
        const Json *input = json_parse_stored(arena, "{\"amount\":1.5}");
        Error error = {.arena = arena};
        if (!step_check_input(arena, node, input, bindings_of_object(input), true, &error)) {
            require_explained(&error);
        }
        step_drawn_decision(arena, node);
    }
}

static void check_model(Arena *arena, const Model *model) {
    LIST_EACH (const ModelFault, fault, model->faults) {
        g_assert(g_utf8_validate(fault->message.english, -1, NULL) && fault->line > 0);
    }
    LIST_EACH (const Process, process, model->processes) {
        LIST_EACH (const Node, node, process->all_nodes) {
            check_node(arena, process, node);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Error error = {.arena = arena};
    const Model *model = model_read(arena, (const char *)data, size, &error);
    if (model) {
        check_model(arena, model);
    } else {
        require_explained(&error);
    }
    arena_free(arena);
    return 0;
}
