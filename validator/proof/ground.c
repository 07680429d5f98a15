#include "validator/proof/ground.h"

#include "engine/definition/model/compensation.h"
#include "engine/definition/model/exits.h"
#include "engine/definition/model/step_names.h"
#include "validator/proof/search.h"

enum {
    STATES_MAX = 300000, /* for all the controls of a process */
    CALLS_DEPTH_MAX = 4,
};

/* Where a scope has a variable of its own, one name stands for several values. */
static List local_names(Arena *arena, const Process *process) {
    List names = {0};
    LIST_EACH (const Node, node, process->all_nodes) {
        LIST_EACH (const InitialVariable, local,
                   node->body ? node->body->initial_variables : (List){0}) {
            list_append(arena, &names, local->name);
        }
        list_append_all(arena, &names, node_local_names(arena, node));
        if (node->loop) {
            list_append(arena, &names, "loopCounter");
        }
        const MultiInstance *loop = node->multi_instance;
        if (loop && loop->element_variable) {
            list_append(arena, &names, loop->element_variable);
        }
        if (loop && loop->index_variable) {
            list_append(arena, &names, loop->index_variable);
        }
    }
    return names;
}

Fields field_named(const Ground *ground, const char *name) {
    for (size_t field = 0; field < ground->cuts.count; field++) {
        if (string_equals(cut_at(ground, field)->name, name)) {
            return BIT(field);
        }
    }
    return 0;
}

static void add_cut(Ground *ground, const Cut *cut, List locals) {
    if (ground->cuts.count < FIELDS_MAX && !field_named(ground, cut->name) &&
        !strings_contain(locals, cut->variable)) {
        list_append(ground->scratch, &ground->cuts, cut);
    }
}

static List conditions_of(Arena *arena, const Process *process) {
    List conditions = {0};
    LIST_EACH (const Control, control, process->controls) {
        if (control->when) {
            list_append(arena, &conditions, control->when);
        }
    }
    LIST_EACH (const Node, node, process->all_nodes) {
        LIST_EACH (const Flow, flow, node->outgoing) {
            if (flow->condition) {
                list_append(arena, &conditions, flow->condition);
            }
        }
        if (node->trigger.condition) {
            list_append(arena, &conditions, node->trigger.condition);
        }
        if (node->skip_condition) {
            list_append(arena, &conditions, node->skip_condition);
        }
    }
    return conditions;
}

/* The covered fields come first, in case there are too many. */
static void choose_cuts(Ground *ground) {
    const Process *process = ground->process;
    List compared = regions_cut(ground->arena, process, conditions_of(ground->scratch, process));
    List locals = local_names(ground->scratch, process);
    LIST_EACH (const Control, control, process->controls) {
        LIST_EACH (const char, name, control->covers) {
            const Cut *found = NULL;
            LIST_EACH (const Cut, cut, compared) {
                found = string_equals(cut->name, name) ? cut : found;
            }
            add_cut(ground, found ? found : cut_of_field(ground->arena, process, name), locals);
        }
    }
    LIST_EACH (const Cut, cut, compared) {
        add_cut(ground, cut, locals);
    }
}

Test test_of(const Ground *ground, const Expression *condition) {
    Arena *scratch = ground->scratch;
    Test test = {.expression = condition};
    List read = {0};
    if (!condition || !cuts_read_by(scratch, ground->cuts, condition, &read)) {
        return test;
    }
    LIST_EACH (const Cut, cut, read) {
        test.reads |= field_named(ground, cut->name);
    }
    const Cut *only = read.count == 1 ? list_first(read) : NULL;
    for (size_t i = 0; only && i < only->regions.count; i++) {
        Json *variables = json_new_object(scratch);
        cut_put(scratch, only, ((const Region *)only->regions.items[i])->value, variables);
        Truth truth = regions_test(scratch, ground->process, condition, variables);
        if (truth != TRUTH_FAILS) {
            test.gives[truth] |= BIT(i);
        }
    }
    return test;
}

static bool is_played_inside(const Node *node) {
    return node->body && !node->is_handler && !node->multi_instance && !node_starts_side_path(node);
}

static bool node_waits(const Node *node) {
    switch (node->kind) {
    case NODE_SERVICE_TASK:
        return node->service.topic || node->service.endpoint;
    case NODE_START_EVENT:
        return !node->scope->owner;
    case NODE_USER_TASK:
    case NODE_CATCH_EVENT:
    case NODE_RECEIVE_TASK:
    case NODE_CALL_ACTIVITY:
        return true;
    default:
        return node_runs_handlers(node) || (node->body && !is_played_inside(node));
    }
}

static bool can_end_everything(const Ground *ground, const Node *node, int depth) {
    const Expression *key = node->kind == NODE_CALL_ACTIVITY ? node->call.process_key : NULL;
    const Process *called =
        key && depth < CALLS_DEPTH_MAX && expression_is_plain_text(key)
            ? ground->called->find(ground->called->context, expression_source(key))
            : NULL;
    LIST_EACH (const Node, inner, called ? called->all_nodes : (List){0}) {
        if (can_end_everything(ground, inner, depth + 1)) {
            return true;
        }
    }
    return node->trigger.terminates_all;
}

static void note_dangers(Ground *ground, const Spot *spot) {
    const Node *node = spot->node;
    TriggerKind trigger = node->trigger.kind;
    bool throws = node->kind == NODE_END_EVENT || node->kind == NODE_THROW_EVENT ||
                  node->kind == NODE_SERVICE_TASK;
    ground->has_forks |=
        (node_can_fork(node) && !spot->takes_one_flow) || node_starts_side_path(node);
    /* A signal reaches its own request at once, as if from another branch. */
    ground->has_forks |= throws && trigger == TRIGGER_SIGNAL;
    ground->has_side_paths |= node_starts_side_path(node);
    ground->has_races |= throws && trigger != TRIGGER_NONE && trigger != TRIGGER_MESSAGE;
    ground->has_races |= trigger == TRIGGER_CONDITION;
    ground->has_scope_catchers |=
        (trigger == TRIGGER_ERROR || trigger == TRIGGER_ESCALATION) && !throws;
    /* A caller's multi-instance activity may be what it ends, and with that the whole process. */
    ground->is_beyond |= node->trigger.terminates_group && node->scope->owner && !spot->is_inside;
    ground->is_beyond |= (spot->is_inside || node->kind == NODE_CALL_ACTIVITY) &&
                         can_end_everything(ground, node, 0);
}

static void add_spot(Ground *ground, const Node *node) {
    Arena *scratch = ground->scratch;
    Spot *spot = ARENA_NEW(scratch, Spot);
    *spot = (Spot){.node = node,
                   .index = (int)ground->spots.count,
                   .first_input = (int)ground->joins_by_input.count,
                   .tests = ARENA_ARRAY(scratch, Test, node->outgoing.count),
                   .skip = test_of(ground, node->skip_condition),
                   .awaited = test_of(ground, node->trigger.condition),
                   .takes_one_flow = node_takes_one_flow(node),
                   .waits = node_waits(node),
                   .is_scope = is_played_inside(node),
                   .is_join = node->incoming.count > 1 && (node->kind == NODE_PARALLEL_GATEWAY ||
                                                           node->kind == NODE_INCLUSIVE_GATEWAY)};
    for (const Node *outer = node->scope->owner; outer; outer = outer->scope->owner) {
        spot->is_inside |= !is_played_inside(outer);
    }
    for (size_t i = 0; node->kind != NODE_PARALLEL_GATEWAY && i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        spot->tests[i] = test_of(ground, flow == node->default_flow ? NULL : flow->condition);
        spot->reads |= spot->tests[i].reads;
    }
    spot->reads_ahead = spot->reads | spot->skip.reads | spot->awaited.reads;
    for (size_t i = 0; spot->is_join && i < node->incoming.count; i++) {
        list_append(scratch, &ground->joins_by_input, spot);
    }
    list_append(scratch, &ground->spots, spot);
    g_hash_table_insert(ground->spots_by_node, (Node *)node, spot);
    note_dangers(ground, spot);
}

static void link_spots(Ground *ground) {
    Arena *scratch = ground->scratch;
    List feeding = {0};
    LIST_EACH (Spot, spot, ground->spots) {
        LIST_EACH (const Node, node, nodes_next(scratch, spot->node)) {
            list_append(scratch, &spot->next, spot_of(ground, node));
            list_append(scratch, &spot_of(ground, node)->previous, spot);
        }
        if (spot->is_join && spot->node->kind == NODE_INCLUSIVE_GATEWAY) {
            list_append(scratch, &feeding, spot);
        }
    }
    for (size_t i = 0; i < feeding.count; i++) {
        LIST_EACH (Spot, earlier, ((Spot *)feeding.items[i])->previous) {
            if (!earlier->feeds_inclusive_join) {
                earlier->feeds_inclusive_join = true;
                list_append(scratch, &feeding, earlier);
            }
        }
    }
}

void ground_spread_back(const Ground *ground, size_t offset, bool (*stops)(const Spot *)) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    LIST_EACH (Spot, spot, ground->spots) {
        g_ptr_array_add(pending, spot);
    }
    while (pending->len) {
        Spot *spot = g_ptr_array_steal_index(pending, pending->len - 1);
        Fields later = G_STRUCT_MEMBER(Fields, spot, offset);
        LIST_EACH (Spot, earlier, stops && stops(spot) ? (List){0} : spot->previous) {
            if (later & ~G_STRUCT_MEMBER(Fields, earlier, offset)) {
                G_STRUCT_MEMBER(Fields, earlier, offset) |= later;
                g_ptr_array_add(pending, earlier);
            }
        }
    }
}

bool ground_may_return(Ground *ground, const Node *source, const Node *target) {
    ground->outlook =
        ground->outlook ? ground->outlook : outlook_new(ground->scratch, ground->process);
    return source->reject.on_reject == ON_REJECT_VOTE ||
           outlook_of_pair(ground->outlook, source, target).offered != OFFERED_NEVER;
}

Ground *ground_new(Arena *arena, Arena *scratch, const Process *process,
                   const CalledProcesses *called) {
    Ground *ground = ARENA_NEW(scratch, Ground);
    *ground = (Ground){.arena = arena,
                       .scratch = scratch,
                       .process = process,
                       .called = called,
                       .spots_by_node = arena_pointer_map(scratch),
                       .states_left = STATES_MAX};
    choose_cuts(ground);
    LIST_EACH (const Node, node, process->all_nodes) {
        add_spot(ground, node);
    }
    link_spots(ground);
    ground_spread_back(ground, offsetof(Spot, reads_ahead), NULL);
    writes_find(ground);
    if (ground->has_forks) {
        search_for_company(ground);
    }
    writes_find_undone(ground);
    return ground;
}
