/* A random reject, which must do what its preview said. */
#include "engine/state/document.h"
#include "tests/property/walk.h"

static bool is_open(const Walk *walk, const char *task_id) {
    LIST_EACH (const Task, task, walk->open_tasks) {
        if (string_equals(instance_id_of(walk->arena, walk->sandbox->instance, task->number),
                          task_id)) {
            return true;
        }
    }
    return false;
}

static void check_target_is_asked(Walk *walk, const Json *target) {
    const char *id = json_get_string(target, "activityId");
    LIST_EACH (const Task, task, walk->sandbox->changes.tasks) {
        if (string_equals(task->activity_id, id) && task->round_no > 1 &&
            task->number >= walk->sandbox->changes.first_number &&
            task->decision == DECISION_OPEN) {
            return;
        }
    }
    trial_fail(walk->trial, "the target %s has no new task", id);
}

static void check_against_preview(Walk *walk, const Task *source, List before, List targets) {
    List announced = {0};
    LIST_EACH (const Json, target, targets) {
        check_target_is_asked(walk, target);
        JSON_EACH (task, json_get(json_get(target, "effect"), "cancels")) {
            list_append(walk->arena, &announced, json_get_string(task, "id"));
        }
    }
    LIST_EACH (const Task, task, before) {
        const char *id = instance_id_of(walk->arena, walk->sandbox->instance, task->number);
        bool must_close = task->number == source->number || strings_contain(announced, id);
        if (must_close == is_open(walk, id)) {
            trial_fail(walk->trial, "the preview was wrong about %s", task->activity_id);
        }
    }
}

static void count_cases(Walk *walk, const Task *source, List targets) {
    const Node *from = walk_node(walk, source->activity_id);
    const Node *to = walk_node(walk, json_get_string(list_first(targets), "activityId"));
    if (targets.count > 1) {
        trial_count(walk->trial, "reject to several targets");
    }
    if (from->scope != to->scope) {
        trial_count(walk->trial, from->scope->process == to->scope->process
                                     ? "reject across a sub-process"
                                     : "reject across a call");
    }
    if (walk->has_migrated) {
        trial_count(walk->trial, "reject after a migration");
    }
    if (walk->has_moved) {
        trial_count(walk->trial, "reject after a move");
    }
}

static bool redoes(const Walk *walk, const Json *target, const Json *other) {
    const Json *steps = json_get(json_get(target, "effect"), "redoes");
    return strings_contain(json_strings(walk->arena, steps), json_get_string(other, "activityId"));
}

/* Often two, where one lies beside the other; now and then any two. */
static List draw_targets(const Walk *walk, const Json *view) {
    List offered = {0};
    JSON_EACH (target, json_get(view, "items")) {
        list_append(walk->arena, &offered, target);
    }
    if (!offered.count) {
        return offered;
    }
    const Json *first =
        random_chance(walk->random, 35) ? list_first(offered) : random_item(walk->random, offered);
    List targets = list_of_one(walk->arena, first);
    LIST_EACH (const Json, other, offered) {
        bool is_beside = !redoes(walk, first, other) && !redoes(walk, other, first);
        if (other != first && random_chance(walk->random, is_beside ? 50 : 2)) {
            list_append(walk->arena, &targets, other);
        }
    }
    return targets;
}

void walk_reject(Walk *walk, const Task *task) {
    const Json *view = walk_reject_targets(walk, task);
    Command command = {
        .kind = COMMAND_REJECT, .actor = walk_holder(walk, task), .task = task->number};
    if (string_equals(json_get_string(view, "resume"), "choose")) {
        command.reject.resume = random_chance(walk->random, 65) ? "carry" : "replay";
    }
    if (!string_equals(json_get_string(view, "mode"), "return")) {
        walk_give(walk, command, walk_vote_refusals(walk, task->process));
        return;
    }
    List targets = draw_targets(walk, view);
    LIST_EACH (const Json, target, targets) {
        list_append(walk->arena, &command.reject.targets, json_get_string(target, "id"));
    }
    const Json *first = list_first(targets);
    if (string_equals(json_get_string(first, "participantPolicy"), "choose")) {
        const char *picked =
            random_item(walk->random, json_strings(walk->arena, json_get(first, "participants")));
        command.people = picked ? list_of_one(walk->arena, picked) : (List){0};
    }
    List before = walk->open_tasks;
    const char *refusals = targets.count > 1 ? "target_not_allowed" : "";
    if (!walk_give(walk, command, first ? refusals : "no_target")) {
        return;
    }
    if (!first) {
        trial_fail(walk->trial, "it was rejected, though no target was offered");
        return;
    }
    check_against_preview(walk, task, before, targets);
    count_cases(walk, task, targets);
}

static const char *kind_of_visit(const Walk *walk, const Visit *visit) {
    const Node *node = walk_node(walk, visit->node_id);
    if (visit->role == VISIT_MOVE) {
        return "a move";
    }
    if (visit->role == VISIT_ELEMENT) {
        return "a multi-instance scope";
    }
    if (visit->role == VISIT_EXIT) {
        return "a finished scope";
    }
    if (node->incoming.count > 1 && node->kind == NODE_INCLUSIVE_GATEWAY) {
        return "an inclusive join";
    }
    if (node->incoming.count > 1 && node->kind == NODE_PARALLEL_GATEWAY) {
        return "a parallel join";
    }
    if (node->trigger.kind == TRIGGER_ESCALATION || node->trigger.condition) {
        return node->trigger.condition ? "a conditional event" : "an escalation";
    }
    if (node->kind == NODE_BOUNDARY_EVENT) {
        return node->trigger.is_interrupting ? "an interrupting event" : "a non-interrupting event";
    }
    if (node->loop) {
        return "a pass of a loop";
    }
    return node_is_countersign(node) ? "a countersign" : NULL;
}

void check_undone_visits(Walk *walk) {
    const Json *entry = walk->sandbox->changes.trail;
    const char *running = walk->sandbox->instance->root->definition->id;
    JSON_EACH (document, json_get(entry, "visits")) {
        Visit *visit = visit_from_document(walk->arena, document, running);
        g_hash_table_insert(walk->visits, NUMBER_KEY(visit->number), visit);
    }
    List kinds = {0};
    JSON_EACH (number, json_get(entry, "undone")) {
        const Visit *visit = g_hash_table_lookup(walk->visits, NUMBER_KEY(json_integer(number)));
        if (!visit || visit->is_barrier) {
            trial_fail(walk->trial, "an undone visit is a barrier, or is still open");
        } else if (visit->process == ROOT_EXECUTION &&
                   !string_equals(visit->definition_id, running)) {
            strings_add_once(walk->arena, &kinds, "a step of an earlier version");
        } else if (kind_of_visit(walk, visit)) {
            strings_add_once(walk->arena, &kinds, kind_of_visit(walk, visit));
        }
    }
    LIST_EACH (const char, kind, kinds) {
        trial_count(walk->trial, arena_printf(walk->arena, "undo of %s", kind));
    }
}
