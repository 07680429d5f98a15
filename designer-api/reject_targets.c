#include "designer-api/reject_targets.h"

#include "engine/analysis/outlook/outlook.h"
#include "engine/definition/model/compensation.h"

enum {
    TARGETS_IN_PAGE_MAX = 10000
};

static const char *const AVAILABILITY_NAMES[] = {
    [OFFERED_NEVER] = "never", [OFFERED_SOMETIMES] = "sometimes", [OFFERED_ALWAYS] = "always"};

static void put_kinds(Arena *arena, Json *object, const char *key, unsigned kinds) {
    Json *names = json_put(arena, object, key, json_new_array(arena));
    for (RejectKind kind = REJECT_PREVIOUS; kind <= REJECT_LISTED; kind <<= 1) {
        if (kinds & kind) {
            json_append(arena, names, json_new_string(arena, reject_kind_name(kind)));
        }
    }
}

static Json *show_obstacle(Arena *arena, const Prospect *prospect, Language language) {
    if (prospect->obstacle == OBSTACLE_NONE) {
        return NULL;
    }
    const Node *node = prospect->obstacle_node;
    const char *message = text_in(obstacle_text(arena, prospect->obstacle, node), language);
    return params_to_json(arena, PARAMS("code", obstacle_code(prospect->obstacle), "message",
                                        message, "elementId", node ? node->id : NULL));
}

static Json *show_target(Arena *arena, const Prospect *prospect, Language language) {
    Json *target = params_to_json(arena, PARAMS("activityId", prospect->target->id, "name",
                                                prospect->target->name, "offered",
                                                AVAILABILITY_NAMES[prospect->offered], "candidate",
                                                AVAILABILITY_NAMES[prospect->as_candidate]));
    json_put_bool(arena, target, "isStart", prospect->target->kind == NODE_START_EVENT);
    put_kinds(arena, target, "kinds", prospect->possible_kinds);
    put_kinds(arena, target, "certainKinds", prospect->certain_kinds);
    json_put(arena, target, "obstacle", show_obstacle(arena, prospect, language));
    return target;
}

static Json *show_task(Arena *arena, const TaskOutlook *outlook, Language language) {
    const Node *node = outlook->source;
    Json *task = params_to_json(arena, PARAMS("processKey", node->scope->process->key, "activityId",
                                              node->id, "name", node->name));
    put_kinds(arena, task, "rejectTo", node->reject.kinds);
    put_kinds(arena, task, "certainKinds", outlook->certain_kinds);
    Json *targets = json_put(arena, task, "targets", json_new_array(arena));
    LIST_EACH (const Prospect, prospect, outlook->prospects) {
        json_append(arena, targets, show_target(arena, prospect, language));
    }
    return task;
}

static List tasks_asked_for(Arena *arena, List processes, const TargetQuery *query) {
    List tasks = {0};
    bool is_past_cursor = !query->after;
    LIST_EACH (const Process, process, processes) {
        LIST_EACH (const Node, node, process->all_nodes) {
            if (is_past_cursor && node->kind == NODE_USER_TASK &&
                (query->task ? string_equals(node->id, query->task)
                             : !node_lies_in_handler(node))) {
                list_append(arena, &tasks, node);
            }
            is_past_cursor |= string_equals(node->id, query->after);
        }
    }
    return tasks;
}

Json *designer_reject_targets(Arena *arena, List processes, const TargetQuery *query) {
    Json *page = json_new_object(arena);
    Json *items = json_put(arena, page, "items", json_new_array(arena));
    List tasks = tasks_asked_for(arena, processes, query);
    const Node *last = NULL;
    Outlook *outlook = NULL;
    size_t target_count = 0;
    for (size_t i = 0;
         i < MIN(tasks.count, (size_t)query->limit) && target_count < TARGETS_IN_PAGE_MAX; i++) {
        const Node *task = tasks.items[i];
        if (!last || last->scope->process != task->scope->process) {
            outlook = outlook_new(arena, task->scope->process);
        }
        const TaskOutlook *found = outlook_of_task(outlook, task);
        json_append(arena, items, show_task(arena, found, query->language));
        target_count += found->prospects.count;
        last = task;
    }
    json_put_string(arena, page, "next", last && last != list_last(tasks) ? last->id : NULL);
    return page;
}
