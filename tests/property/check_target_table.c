/* The designer's table of targets against what a running instance offers. */
#include "engine/analysis/outlook/outlook.h"
#include "tests/property/walk.h"

static const char *const AVAILABILITIES[] = {"never", "sometimes", "always"};

/* The kinds under which the target is offered; 0 if it is not. */
static unsigned kinds_offered(Arena *arena, const Json *view, const Node *target) {
    unsigned kinds = 0;
    JSON_EACH (item, json_get(view, "items")) {
        if (target && !string_equals(json_get_string(item, "activityId"), target->id)) {
            continue;
        }
        List names = json_strings(arena, json_get(item, "kinds"));
        for (unsigned kind = REJECT_PREVIOUS; kind <= REJECT_LISTED; kind <<= 1) {
            kinds |= strings_contain(names, reject_kind_name(kind)) ? kind : 0;
        }
    }
    return kinds;
}

static void check_pair(Walk *walk, const Node *source, Prospect prospect, unsigned offered) {
    const char *said = AVAILABILITIES[prospect.offered];
    const char *found = offered ? "offered" : "not offered";
    trial_count(walk->trial, arena_printf(walk->arena, "%s and %s", said, found));
    if (prospect.offered == (offered ? OFFERED_NEVER : OFFERED_ALWAYS)) {
        trial_fail(walk->trial, "from %s the table has %s as %s (%s), but it is %s", source->id,
                   prospect.target->id, said,
                   prospect.obstacle ? obstacle_code(prospect.obstacle) : "", found);
    }
    unsigned certain = prospect.certain_kinds & source->reject.kinds;
    if ((offered & ~prospect.possible_kinds) || (certain & ~offered)) {
        trial_fail(walk->trial, "from %s, %s has the kinds %#x, but the table says %#x to %#x",
                   source->id, prospect.target->id, offered, certain, prospect.possible_kinds);
    }
}

static void check_source(Walk *walk, const Node *source, const Json *view) {
    const Process *process = source->scope->process;
    if (!g_hash_table_contains(walk->outlooks, process)) {
        g_hash_table_insert(walk->outlooks, (void *)process, outlook_new(walk->arena, process));
    }
    Outlook *outlook = g_hash_table_lookup(walk->outlooks, process);
    unsigned in_sight = 0;
    LIST_EACH (const Node, target, process->all_nodes) {
        if (target->kind == NODE_USER_TASK || target->kind == NODE_START_EVENT) {
            unsigned offered = kinds_offered(walk->arena, view, target);
            check_pair(walk, source, outlook_of_pair(outlook, source, target), offered);
            in_sight |= offered;
        }
    }
    unsigned certain = outlook_certain_kinds(outlook, source) & source->reject.kinds;
    if ((certain & ~kinds_offered(walk->arena, view, NULL)) ||
        (in_sight & ~outlook_possible_kinds(outlook, source))) {
        trial_fail(walk->trial, "the table is wrong about the kinds that %s has a target for",
                   source->id);
    }
}

void check_target_table(Walk *walk) {
    LIST_EACH (const Task, task, walk->open_tasks) {
        const Node *source = walk_node(walk, task->activity_id);
        if (task->process != ROOT_EXECUTION || source->kind != NODE_USER_TASK) {
            continue;
        }
        const Execution *step = instance_find_execution(walk->sandbox->instance, task->execution);
        if (step->visit->is_barrier && !node_is_countersign(source)) {
            trial_count(walk->trial, "left out: a barrier that is shared with an added signer");
            continue;
        }
        const Json *view = walk_reject_targets(walk, task);
        if (string_equals(json_get_string(view, "mode"), "return")) {
            check_source(walk, source, view);
        }
    }
}
