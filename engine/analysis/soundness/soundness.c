#include "engine/analysis/soundness/soundness.h"

#include "engine/analysis/soundness/collapse.h"
#include "engine/analysis/soundness/search.h"
#include "engine/analysis/soundness/side_paths.h"

const Text VERDICT_REASONS[] = {
    [VERDICT_JOIN_DEADLOCK] = {"“{step}” could wait for ever.", "“{step}”可能会永远等待。"},
    [VERDICT_TOKEN_DUPLICATE] = {"“{step}” could run twice.", "“{step}”可能会执行两次。"},
    [VERDICT_NO_EXIT] = {"the request might never end.", "申请可能永远无法结束。"},
    [VERDICT_UNDECIDED] = {"the model is too intricate to tell.", "模型过于复杂，无法判断。"},
};

typedef struct Question {
    const Scope *scope;
    const CalledProcesses *called;
    const Marking *marking; /* NULL to begin at the scope's entries */
} Question;

static Soundness search(Arena *arena, Question question, bool is_thorough, bool *can_end_scope) {
    Arena *scratch = arena_new();
    Net *net = net_build(scratch, question.scope, question.called, question.marking);
    net_collapse(net, is_thorough);
    Soundness result = net_search(arena, net, is_thorough);
    *can_end_scope = net->can_end_scope;
    arena_free(scratch);
    return result;
}

/* The quick search is exact unless it finds a loop that only the end of the whole scope stops. */
static Soundness answer(Arena *arena, Question question) {
    bool is_cut_short = question.marking && question.marking->is_cut_short;
    bool can_be_interrupted = !is_cut_short && scope_can_be_interrupted(question.scope);
    bool can_end_scope = false;
    Soundness result = search(arena, question, false, &can_end_scope);
    if (result.verdict == VERDICT_NO_EXIT && (can_end_scope || can_be_interrupted)) {
        result = search(arena, question, true, &can_end_scope);
    }
    bool is_excused = result.verdict == VERDICT_NO_EXIT && can_be_interrupted;
    return is_excused ? (Soundness){.verdict = VERDICT_SOUND} : result;
}

/* The search begins at an event sub-process as if it ran alone. That is enough for one that runs
 * beside the main flow only if the paths from its boundary events stay apart from that flow. */
static Soundness check_handlers_stay_apart(Arena *arena, const Scope *scope) {
    List aside = {0};
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        if (handler->boundary_events.count && node_starts_side_path(handler)) {
            list_append(arena, &aside, handler);
        }
    }
    if (!aside.count) {
        return (Soundness){.verdict = VERDICT_SOUND};
    }
    const bool *is_aside = nodes_reached(arena, scope, aside, true);
    const bool *stays_apart = side_paths_find(arena, scope).stays_apart;
    LIST_EACH (const Node, node, scope->nodes) {
        if (is_aside[node->index] && !stays_apart[node->index] && node->incoming.count > 1) {
            return (Soundness){VERDICT_TOKEN_DUPLICATE, node, NULL, list_of_one(arena, node->id)};
        }
    }
    return (Soundness){.verdict = VERDICT_SOUND};
}

Soundness soundness_of_scope(Arena *arena, const Scope *scope, const CalledProcesses *called) {
    Soundness result = answer(arena, (Question){scope, called, NULL});
    return result.verdict == VERDICT_SOUND ? check_handlers_stay_apart(arena, scope) : result;
}

/* By index, the nodes on side paths that stay apart, where several tokens do no harm. */
static const bool *find_nodes_apart(Arena *arena, const Scope *scope) {
    SidePaths side_paths = side_paths_find(arena, scope);
    List events = {0};
    LIST_EACH (const Node, node, scope->nodes) {
        if (node_starts_side_path(node) && side_paths.stays_apart[node->index]) {
            list_append(arena, &events, node);
        }
    }
    return nodes_reached(arena, scope, events, true);
}

static bool has_parallel_join_ahead(Arena *arena, const Scope *scope, Marking marking) {
    List from = list_copy(arena, marking.nodes);
    LIST_EACH (const Flow, flow, marking.flows) {
        list_append(arena, &from, flow->target);
    }
    const bool *is_ahead = nodes_reached(arena, scope, from, true);
    LIST_EACH (const Node, node, scope->nodes) {
        if (is_ahead[node->index] && node->kind == NODE_PARALLEL_GATEWAY &&
            node->incoming.count > 1) {
            return true;
        }
    }
    return false;
}

Soundness soundness_of_marking(Arena *arena, const Scope *scope, Marking marking) {
    const bool *is_apart = find_nodes_apart(arena, scope);
    Marking main = {.is_cut_short = marking.is_cut_short};
    Marking apart = main;
    LIST_EACH (const Node, node, marking.nodes) {
        bool is_aside = is_apart[node->index] && node->kind != NODE_END_EVENT;
        if (node->kind != NODE_EVENT_SUB_PROCESS) {
            list_append(arena, is_aside ? &apart.nodes : &main.nodes, node);
        }
    }
    LIST_EACH (const Flow, flow, marking.flows) {
        list_append(arena, is_apart[flow->source->index] ? &apart.flows : &main.flows, flow);
    }
    Soundness result = answer(arena, (Question){scope, NULL, &main});
    if (result.verdict != VERDICT_SOUND || apart.nodes.count + apart.flows.count == 0) {
        return result;
    }
    result = answer(arena, (Question){scope, NULL, &apart});
    /* The search stops at a second token, so it cannot tell whether a join would get all of its. */
    bool is_harmless =
        result.verdict == VERDICT_TOKEN_DUPLICATE && !has_parallel_join_ahead(arena, scope, apart);
    return is_harmless ? (Soundness){.verdict = VERDICT_SOUND} : result;
}
