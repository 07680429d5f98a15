#include "engine/runtime/reject/history.h"

#include "engine/runtime/reject/undo.h"
#include "engine/state/document.h"

/* A scope that was entered again is in the log twice. The later record wins. */
static GTree *read_visits(Run *run) {
    const Records *records = &run->world->records;
    GTree *visits = number_tree_new(run->arena);
    List entries = {0};
    if (run->changes->first_number > ROOT_EXECUTION && !run_failed(run)) {
        records->trail(records->context, &entries, run->error);
    }
    LIST_EACH (const Json, entry, entries) {
        const char *definition_id = json_get_string(entry, "definition");
        JSON_EACH (document, json_get(entry, "visits")) {
            Visit *visit = visit_from_document(run->arena, document, definition_id);
            g_tree_insert(visits, NUMBER_KEY(visit->number), visit);
        }
        JSON_EACH (number, json_get(entry, "undone")) {
            g_tree_remove(visits, NUMBER_KEY(json_integer(number)));
        }
    }
    LIST_EACH (Visit, visit, run->closed_visits) {
        g_tree_insert(visits, NUMBER_KEY(visit->number), visit);
    }
    LIST_EACH (const Visit, visit, run->undone_visits) {
        g_tree_remove(visits, NUMBER_KEY(visit->number));
    }
    return visits;
}

static const Node *find_node(Run *run, const Visit *visit) {
    const Catalog *catalog = &run->world->catalog;
    const Definition *definition = run->instance->root->definition;
    if (!string_equals(definition->id, visit->definition_id)) {
        definition = catalog->by_id(catalog->context, visit->definition_id, run->error);
    }
    return definition ? process_find_node(definition->process, visit->node_id) : NULL;
}

static int side_depth_of(const Waypoint *waypoint) {
    if (waypoint->entry) {
        return waypoint->entry->side_depth;
    }
    int least = waypoint->inputs.count ? G_MAXINT : 0;
    LIST_EACH (const Waypoint, input, waypoint->inputs) {
        least = MIN(least, input->side_depth);
    }
    return least + (waypoint->node && node_starts_side_path(waypoint->node));
}

static void add_waypoint(History *history, Visit *visit) {
    Arena *arena = history->run->arena;
    Waypoint *waypoint = ARENA_NEW(arena, Waypoint);
    *waypoint = (Waypoint){.visit = visit,
                           .index = history->waypoints.count,
                           .node = find_node(history->run, visit),
                           .scope = history_find(history, visit->scope),
                           .entry = history_find(history, visit->entry)};
    LIST_EACH (const Input, input, visit->inputs) {
        Waypoint *before = history_find(history, input->visit);
        if (before) {
            list_append(arena, &waypoint->inputs, before);
            list_append(arena, &before->successors, waypoint);
        }
    }
    waypoint->side_depth = side_depth_of(waypoint);
    if (visit->is_initiators && waypoint->node && precedes_migration(history, visit) &&
        !waypoint->scope->scope) {
        const Node *present = initiators_step_by_now(history->run, visit, waypoint->node->kind);
        waypoint->is_in_present_version = present != NULL;
        waypoint->node = present ? present : waypoint->node;
    }
    list_append(arena, &history->waypoints, waypoint);
    g_hash_table_insert(history->by_number, NUMBER_KEY(visit->number), waypoint);
}

static void mark_superseded(const History *history) {
    Arena *arena = history->run->arena;
    GHashTable *latest = arena_string_map(arena);
    LIST_EACH (Waypoint, waypoint, history->waypoints) {
        if (!waypoint_is(waypoint, NODE_USER_TASK) && !waypoint_is(waypoint, NODE_START_EVENT)) {
            continue;
        }
        const Visit *visit = waypoint->visit;
        char *key = arena_printf(arena, "%d %s", visit->process,
                                 visit->place ? visit->place : waypoint->node->id);
        Waypoint *earlier = g_hash_table_lookup(latest, key);
        if (earlier) {
            earlier->is_superseded = true;
        }
        g_hash_table_insert(latest, key, waypoint);
    }
}

History *history_load(Run *run) {
    GTree *visits = read_visits(run);
    List executions = execution_subtree(run->arena, run->instance->root);
    LIST_EACH (Execution, execution, executions) {
        if (execution->visit) {
            g_tree_insert(visits, NUMBER_KEY(execution->visit->number), execution->visit);
        }
    }
    History *history = ARENA_NEW(run->arena, History);
    *history = (History){.run = run, .by_number = arena_pointer_map(run->arena)};
    LIST_EACH (Visit, visit, number_tree_values(run->arena, visits)) {
        if (!visit->is_in_handler) {
            add_waypoint(history, visit);
        }
    }
    LIST_EACH (Execution, execution, executions) {
        if (execution->visit && !execution->visit->is_in_handler) {
            history_find(history, execution->visit->number)->execution = execution;
        }
    }
    mark_superseded(history);
    return run_failed(run) ? NULL : history;
}

Waypoint *history_find(const History *history, Number number) {
    return g_hash_table_lookup(history->by_number, NUMBER_KEY(number));
}

bool *history_flags(const History *history) {
    return ARENA_ARRAY(history->run->arena, bool, history->waypoints.count);
}

bool *history_ancestors(const History *history, const Waypoint *waypoint) {
    bool *is_ancestor = history_flags(history);
    is_ancestor[waypoint->index] = true;
    for (size_t i = waypoint->index; i > 0; i--) {
        const Waypoint *later = history->waypoints.items[i];
        LIST_EACH (const Waypoint, input, is_ancestor[i] ? later->inputs : (List){0}) {
            is_ancestor[input->index] = true;
        }
    }
    return is_ancestor;
}

/* The one visit that its token went on to, if it did not fork. */
static const Waypoint *next_on_main_path(const Waypoint *waypoint) {
    if (waypoint->visit->branches > 1) {
        return NULL;
    }
    LIST_EACH (const Waypoint, next, waypoint->successors) {
        bool is_on_path = next->visit->role == VISIT_STEP || next->visit->role == VISIT_EXIT;
        if (is_on_path && !next->side_depth && !waypoint_is(next, NODE_EVENT_SUB_PROCESS)) {
            return next;
        }
    }
    return NULL;
}

const Waypoint *history_initiators_step(const History *history) {
    const Waypoint *start = next_on_main_path(list_first(history->waypoints));
    const Waypoint *first = start;
    while (first && !waypoint_is(first, NODE_USER_TASK)) {
        first = next_on_main_path(first);
    }
    /* A newer version may no longer have that task. */
    if (!first || !first->visit->is_initiators ||
        (precedes_migration(history, first->visit) && !first->is_in_present_version)) {
        return start && start->visit->is_initiators ? start : NULL;
    }
    /* A drawn loop may have led there again. */
    for (size_t i = history->waypoints.count; first->is_superseded && i-- > first->index;) {
        const Waypoint *later = history->waypoints.items[i];
        if (later->node == first->node && later->visit->process == first->visit->process) {
            return later;
        }
    }
    return first;
}
