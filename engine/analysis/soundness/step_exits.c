#include "engine/analysis/soundness/step_exits.h"

#include "engine/analysis/soundness/token_rules.h"

/* A scope that lies deeper than this, through calls, counts as unknown. */
enum {
    DEPTH_MAX = 2 * MODEL_NESTING_MAX
};

typedef struct Endings {
    bool completes;
    bool terminates_all;
    bool is_cancelled;      /* a transaction, by an end event of its own */
    bool throws_any;        /* a job inside it may answer with any error */
    GHashTable *error_ends; /* a set of Node; NULL for none */
} Endings;

static const Endings UNKNOWN = {.completes = true, .throws_any = true};

static Endings endings_of_scope(ExitFinder *finder, const Scope *scope);

static const Scope *inside_of(const ExitFinder *finder, const Node *node) {
    const Expression *key = node->call.process_key;
    if (node->kind != NODE_CALL_ACTIVITY) {
        return node->body;
    }
    if (!finder->called || !key || !expression_is_plain_text(key)) {
        return NULL;
    }
    const Process *process = finder->called->find(finder->called->context, expression_source(key));
    return process ? &process->scope : NULL;
}

static Endings endings_of_node(ExitFinder *finder, const Node *node) {
    const Scope *inside = inside_of(finder, node);
    if (inside && inside->nodes.count) {
        return endings_of_scope(finder, inside);
    }
    bool is_opaque = inside || node->kind == NODE_CALL_ACTIVITY || node->kind == NODE_SERVICE_TASK;
    return is_opaque ? UNKNOWN : (Endings){.completes = true};
}

static List error_ends_of(Arena *arena, Endings endings) {
    List ends = {0};
    if (endings.error_ends) {
        GHashTableIter iterator;
        void *end = NULL;
        g_hash_table_iter_init(&iterator, endings.error_ends);
        while (g_hash_table_iter_next(&iterator, &end, NULL)) {
            list_append(arena, &ends, end);
        }
    }
    return ends;
}

/* An event with the same code comes before one that catches any error. */
static const Node *find_catcher(List events, const Node *error_end) {
    const char *code = error_end->trigger.name;
    const Node *catches_any = NULL;
    LIST_EACH (const Node, event, events) {
        if (event->trigger.kind != TRIGGER_ERROR) {
            continue;
        }
        if (string_equals(event->trigger.name, code)) {
            return event;
        }
        if (!catches_any && (!event->trigger.name || !code)) {
            catches_any = event;
        }
    }
    return catches_any;
}

static void raise_error(Arena *arena, Endings *endings, const Node *from, const Node *error_end) {
    /* An event sub-process that has interrupted its scope has also disarmed the others. */
    if (from->kind != NODE_EVENT_SUB_PROCESS) {
        LIST_EACH (const Node, handler, from->scope->event_sub_processes) {
            if (find_catcher(handler->body->start_events, error_end)) {
                return;
            }
        }
    }
    if (!endings->error_ends) {
        endings->error_ends = arena_pointer_map(arena);
    }
    g_hash_table_add(endings->error_ends, (void *)error_end);
}

static void add_endings(ExitFinder *finder, Endings *endings, const Node *node) {
    if (node->kind == NODE_END_EVENT && node->trigger.kind == TRIGGER_ERROR) {
        raise_error(finder->arena, endings, node, node);
        return;
    }
    if (node->kind == NODE_END_EVENT && node->trigger.kind == TRIGGER_CANCEL) {
        endings->is_cancelled = true;
        return;
    }
    if (node_ends_scope(node) && node->trigger.terminates_all) {
        endings->terminates_all = true;
        return;
    }
    Endings own = endings_of_node(finder, node);
    endings->completes |= own.completes && !node->outgoing.count;
    endings->terminates_all |= own.terminates_all;
    endings->throws_any |= own.throws_any;
    LIST_EACH (const Node, error_end, error_ends_of(finder->arena, own)) {
        if (!find_catcher(node->boundary_events, error_end)) {
            raise_error(finder->arena, endings, node, error_end);
        }
    }
}

static Endings endings_of_scope(ExitFinder *finder, const Scope *scope) {
    Arena *arena = finder->arena;
    if (!finder->by_scope) {
        finder->by_scope = arena_pointer_map(arena);
    }
    Endings *known = g_hash_table_lookup(finder->by_scope, scope);
    if (known || finder->depth == DEPTH_MAX) {
        return known ? *known : UNKNOWN;
    }
    known = ARENA_NEW(arena, Endings);
    *known = UNKNOWN; /* for a process that calls itself */
    g_hash_table_insert(finder->by_scope, (void *)scope, known);

    finder->depth++;
    Endings endings = {0};
    const bool *is_reached =
        nodes_reached(arena, scope, scope_beginnings(arena, scope, true), true);
    LIST_EACH (const Node, node, scope->nodes) {
        if (is_reached[node->index] || node->kind == NODE_EVENT_SUB_PROCESS) {
            add_endings(finder, &endings, node);
        }
    }
    finder->depth--;
    *known = endings;
    return endings;
}

static bool can_fire(const Node *event, Endings endings, List error_ends) {
    if (event->trigger.kind == TRIGGER_UNSUPPORTED) {
        return event->outgoing.count > 0;
    }
    if (event->trigger.kind == TRIGGER_CANCEL) {
        return endings.is_cancelled;
    }
    bool is_on_scope = event->host->body || event->host->kind == NODE_CALL_ACTIVITY;
    if (event->trigger.kind != TRIGGER_ERROR || !is_on_scope || endings.throws_any) {
        return true;
    }
    LIST_EACH (const Node, error_end, error_ends) {
        if (find_catcher(event->host->boundary_events, error_end) == event) {
            return true;
        }
    }
    return false;
}

StepExits step_exits(ExitFinder *finder, const Node *node) {
    Endings endings = endings_of_node(finder, node);
    List error_ends = error_ends_of(finder->arena, endings);
    /* A multi-instance activity with no elements is passed, as is a loop with no pass. */
    StepExits exits = {.completes = endings.completes || node->multi_instance ||
                                    (node->loop && node->loop->tests_before),
                       .ends_scope = endings.terminates_all};
    LIST_EACH (const Node, error_end, error_ends) {
        exits.ends_scope |= !find_catcher(node->boundary_events, error_end);
    }
    bool can_be_left = exits.ends_scope;
    LIST_EACH (const Node, event, node->boundary_events) {
        if (can_fire(event, endings, error_ends)) {
            list_append(finder->arena, &exits.events, event);
            can_be_left |= !node_starts_side_path(event);
        }
    }
    /* A scope with no way out is reported by its own check, not by that of the scope around it. */
    exits.completes |= !can_be_left;
    return exits;
}
