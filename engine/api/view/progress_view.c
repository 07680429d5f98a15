#include "engine/api/view/progress_view.h"

#include "engine/definition/model/compensation.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/reject/reject.h"

Json *view_passed(Arena *arena, const World *world, Instance *instance, Number process,
                  Error *error) {
    Changes unused;
    const Command none = {.kind = COMMAND_APPROVE};
    Run run = run_begin(arena, world, instance, &none, &unused, error);
    const History *history = history_load(&run);
    if (!history) {
        return NULL;
    }
    Json *passed = json_new_array(arena);
    GHashTable *seen = arena_pointer_map(arena);
    LIST_EACH (const Waypoint, waypoint, history->waypoints) {
        const Visit *visit = waypoint->visit;
        bool is_finished = visit->end == VISIT_PASSED || visit->end == VISIT_APPROVED;
        if (is_finished && waypoint->node && visit->process == process &&
            g_hash_table_add(seen, (Node *)waypoint->node)) {
            json_append(arena, passed, json_new_string(arena, waypoint->node->id));
        }
    }
    return passed;
}

List view_without_effect(Arena *arena, const Instance *instance, const Process *model,
                         Number process) {
    GHashTable *standing = arena_string_map(arena);
    LIST_EACH (const Effect, effect, instance->effects) {
        if (effect->process == process && effect->present_id) {
            g_hash_table_add(standing, (char *)effect->present_id);
        }
    }
    List ids = {0};
    LIST_EACH (const Node, node, model->all_nodes) {
        if (node->handler && !g_hash_table_contains(standing, node->id)) {
            list_append(arena, &ids, node->id);
        }
    }
    return ids;
}

static List effects_at_stake(const History *history, const Task *approval) {
    if (history->run->command->kind == COMMAND_CANCEL) {
        return history->run->instance->effects;
    }
    const bool *is_undone = going_back_undoes(history, approval);
    return is_undone ? effects_among(history, is_undone) : (List){0};
}

Json *view_handlers(Arena *arena, const World *world, Instance *instance, CommandKind kind,
                    const Task *approval, Sight *sight, Error *error) {
    Changes unused;
    Run run = run_begin(arena, world, instance, &(Command){.kind = kind}, &unused, error);
    const History *history = instance->effects.count ? history_load(&run) : NULL;
    List names = {0};
    LIST_EACH (const Node, handler,
               history ? handlers_for(history, effects_at_stake(history, approval), sight)
                       : (List){0}) {
        strings_add_once(arena, &names, node_label(handler));
    }
    return run_failed(&run) ? NULL : json_new_strings(arena, names);
}

Json *view_activities(Arena *arena, const Process *process) {
    Json *items = json_new_array(arena);
    LIST_EACH (const Node, node, process->all_nodes) {
        Json *item = json_append(arena, items,
                                 params_to_json(arena, PARAMS("id", node->id, "name", node->name,
                                                              "type", node->element)));
        if (node->assignment.is_initiator && !node_is_countersign(node)) {
            json_put_bool(arena, item, "byInitiator", true);
        }
        bool cannot_say_no = !node->reject.kinds && (node->disabled_actions & ACTION_REFUSE);
        if (node->kind == NODE_USER_TASK && (cannot_say_no || node_lies_in_handler(node))) {
            json_put_bool(arena, item, "onlyFillsIn", true);
        }
        if (node_lies_in_handler(node)) {
            json_put_bool(arena, item, "inHandler", true);
        }
        if (node->initiator_variable) {
            json_put_string(arena, item, "initiatorVariable", node->initiator_variable);
        }
    }
    return items;
}

Json *view_choices(Arena *arena, const Process *process, const Json *chosen) {
    Json *choices = json_new_array(arena);
    LIST_EACH (const Node, node, process->all_nodes) {
        if (node->assignment.rule == APPROVERS_INITIATOR_CHOICE) {
            Json *choice =
                params_to_json(arena, PARAMS("activityId", node->id, "name", node->name));
            json_put_bool(arena, choice, "multiple", node_is_countersign(node));
            json_put_strings(arena, choice, "people",
                             json_strings(arena, json_get(chosen, node->id)));
            json_append(arena, choices, choice);
        }
    }
    return choices;
}
