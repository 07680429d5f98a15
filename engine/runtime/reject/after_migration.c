/* What was done under an earlier version cannot be done again under the present one, with one
 * exception: the request can go back to its initiator, and begin anew from there.
 *
 * Instance.approvals keeps, under "renamed", {earlier definition: {its id: the present id}}. */
#include "engine/analysis/soundness/token_rules.h"
#include "engine/runtime/reject/undo.h"

bool precedes_migration(const History *history, const Visit *visit) {
    return visit->process == ROOT_EXECUTION &&
           !string_equals(visit->definition_id, history->run->instance->root->definition->id);
}

static bool can_begin_at(Run *run, const Process *process, const Node *node, NodeKind kind) {
    if (!node || node->kind != kind || node->scope != &process->scope) {
        return false;
    }
    if (kind == NODE_START_EVENT) {
        return node->trigger.kind == TRIGGER_NONE;
    }
    Marking marking = {.nodes = list_of_one(run->arena, node)};
    return node->assignment.is_initiator && !node->multi_instance &&
           soundness_of_marking(run->arena, node->scope, marking).verdict == VERDICT_SOUND;
}

const Node *initiators_step_by_now(Run *run, const Visit *visit, NodeKind kind) {
    const Execution *root = run->instance->root;
    const Process *process = root->definition->process;
    const Json *renamed =
        json_get(json_get(run->instance->approvals, "renamed"), visit->definition_id);
    const char *id = json_get_string(renamed, visit->node_id);
    const Node *node = process_find_node(process, id ? id : visit->node_id);
    if (kind == NODE_START_EVENT && !can_begin_at(run, process, node, kind)) {
        node = process->scope.start;
    }
    if (!can_begin_at(run, process, node, kind)) {
        return NULL;
    }
    /* Its next round must follow on from those that it has had. */
    const Json *count = json_get(root->round_counts, node->id);
    return json_integer(cJSON_GetArrayItem(count, 1)) >= visit->round ? node : NULL;
}

bool begins_anew(const History *history, const Waypoint *target, const bool *is_undone) {
    if (!target->is_in_present_version) {
        return false;
    }
    /* An event sub-process, and a path from its boundary, may go on beside the new beginning. */
    Arena *arena = history->run->arena;
    const Execution *root = history->run->instance->root;
    const Scope *scope = &root->definition->process->scope;
    const bool *follows_start = nodes_reached(arena, scope, scope_entries(arena, scope), true);
    LIST_EACH (const Execution, token, root->children) {
        const Waypoint *at =
            history_find(history, token->visit ? token->visit->number : token->arrival.visit);
        if (at && !is_undone[at->index] && follows_start[token->node->index]) {
            return false;
        }
    }
    LIST_EACH (const Waypoint, waypoint, history->waypoints) {
        /* What an escalation has started goes with the throw, though its scope stands. */
        bool is_after =
            is_undone[waypoint->index] && waypoint != target && !waypoint->visit->raised_by;
        LIST_EACH (const Waypoint, input, is_after ? waypoint->inputs : (List){0}) {
            if (!is_undone[input->index]) {
                return false;
            }
        }
    }
    return true;
}
