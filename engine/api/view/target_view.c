/* A task's reject targets, each with a preview of what returning there would do. */
#include "engine/api/command/handlers.h"
#include "engine/api/view/view.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/reject/targets.h"

static const char *const MODE_NAMES[] = {
    [MODE_RETURN] = "return", [MODE_VOTE] = "vote", [MODE_WITHDRAW] = "withdraw"};

/* Activity ids, each once. */
typedef struct Steps {
    GHashTable *seen;
    Json *ids;
} Steps;

static Steps steps_new(Arena *arena, Json *effect, const char *key) {
    return (Steps){arena_string_map(arena), json_put(arena, effect, key, json_new_array(arena))};
}

static void steps_add(Arena *arena, Steps *steps, const Node *node, Json *names) {
    if (g_hash_table_add(steps->seen, (char *)node->id)) {
        json_append(arena, steps->ids, json_new_string(arena, node->id));
        json_set(arena, names, node->id, json_new_string(arena, node_label(node)));
    }
}

static bool does_something_outside(const Node *node) {
    bool throws = node->kind == NODE_THROW_EVENT || node->kind == NODE_END_EVENT;
    return node->kind == NODE_SERVICE_TASK || (throws && (node->trigger.kind == TRIGGER_MESSAGE ||
                                                          node->trigger.kind == TRIGGER_SIGNAL));
}

static void put_steps(const History *history, const Waypoint *target, const bool *is_undone,
                      Json *effect) {
    Arena *arena = history->run->arena;
    Steps redone = steps_new(arena, effect, "redoes");
    Steps kept = steps_new(arena, effect, "keeps");
    Steps repeated = steps_new(arena, effect, "repeats");
    Json *names = json_put(arena, effect, "names", json_new_object(arena));
    const bool *is_before = history_ancestors(history, target);
    LIST_EACH (const Waypoint, waypoint, history->waypoints) {
        const Node *node = waypoint->node;
        VisitEnd end = waypoint->visit->end;
        if (waypoint->visit->role != VISIT_STEP || end == VISIT_CANCELLED) {
            continue;
        }
        bool is_work = (node_is_activity(node) && !node->body) || does_something_outside(node);
        if (!is_undone[waypoint->index] && !is_before[waypoint->index] && is_work) {
            steps_add(arena, &kept, node, names);
        }
        if (is_undone[waypoint->index] && end != VISIT_OPEN && (is_work || waypoint == target)) {
            steps_add(arena, &redone, node, names);
        }
        if (is_undone[waypoint->index] && does_something_outside(node) && !node->handler &&
            !handler_covers(waypoint)) {
            steps_add(arena, &repeated, node, names);
        }
    }
}

static Json *view_effect(const History *history, const Task *source, const Waypoint *target) {
    Run *run = history->run;
    const bool *is_undone = future_of(history, list_of_one(run->arena, target));
    Json *effect = json_new_object(run->arena);
    Json *cancels = json_put(run->arena, effect, "cancels", json_new_array(run->arena));
    LIST_EACH (const Task, task, run_open_tasks(run)) {
        const Execution *step = instance_find_execution(run->instance, task->execution);
        if (task != source && !step->visit->is_in_handler &&
            is_undone[history_find(history, step->visit->number)->index]) {
            json_append(run->arena, cancels, view_task(run->arena, run->instance->id, task));
        }
    }
    put_steps(history, target, is_undone, effect);
    Steps handlers = steps_new(run->arena, effect, "undoes");
    LIST_EACH (const Node, handler,
               handlers_for(history, effects_among(history, is_undone), NULL)) {
        steps_add(run->arena, &handlers, handler, json_get(effect, "names"));
    }
    return effect;
}

static Json *view_target(const History *history, const Task *source, const Target *target) {
    Run *run = history->run;
    Arena *arena = run->arena;
    const Node *node = target->waypoint->node;
    const Visit *visit = target->waypoint->visit;
    Json *view = json_new_object(arena);
    json_put_string(arena, view, "id", run_id(run, visit->number));
    json_put_string(arena, view, "activityId", node->id);
    json_put_string(arena, view, "name", node->name);
    Json *kinds = json_put(arena, view, "kinds", json_new_array(arena));
    for (unsigned kind = REJECT_PREVIOUS; kind <= REJECT_LISTED; kind <<= 1) {
        if (target->kinds & kind) {
            json_append(arena, kinds, json_new_string(arena, reject_kind_name(kind)));
        }
    }
    Panel panel = panel_of_visit(run, node, visit);
    json_put_strings(arena, view, "participants", panel_people(run, &panel));
    json_put_string(arena, view, "participantPolicy",
                    participant_policy_name(node->reject.participants));
    json_put_bool(arena, view, "isStart", node->kind == NODE_START_EVENT);
    json_put_time(arena, view, "finishedAt", visit->ended_at_ms);
    json_put(arena, view, "effect", view_effect(history, source, target->waypoint));
    return view;
}

static void put_targets(Run *run, Subject subject, Language language, Json *view) {
    Arena *arena = run->arena;
    const History *history = history_load(run);
    if (!history) {
        return;
    }
    unsigned kinds = subject.step->node->reject.kinds;
    Offer offer = targets_for(history, subject.step, kinds);
    LIST_EACH (const Target, target, offer.targets) {
        json_append(arena, json_get(view, "items"), view_target(history, subject.task, target));
    }
    if (!offer.targets.count) {
        Text reason = offer_refusal(arena, subject.step, kinds, &offer);
        json_put_string(arena, view, "reason", text_in(reason, language));
        json_put_string(arena, view, "reasonCode", offer_refusal_code(subject.step, kinds, &offer));
    }
}

Json *view_reject_targets(Arena *arena, const World *world, Instance *instance, Number task,
                          const Actor *actor, Language language, Error *error) {
    Command command = {.kind = COMMAND_REJECT, .actor = *actor, .task = task};
    Changes unused;
    Run run = run_begin(arena, world, instance, &command, &unused, error);
    Subject subject = subject_find(&run);
    if (subject.task && !(subject.step && actor_has(actor, POWER_SEE_ANY_TARGETS))) {
        check_own_task(&run, subject);
    }
    if (run_failed(&run) || !subject.step) {
        return NULL;
    }
    RejectMode mode = step_reject_mode(subject.step);
    Json *view = json_new_object(arena);
    json_put_string(arena, view, "mode", MODE_NAMES[mode]);
    json_put_string(arena, view, "resume", resume_policy_name(subject.step->node->reject.resume));
    json_put(arena, view, "items", json_new_array(arena));
    if (mode == MODE_RETURN) {
        put_targets(&run, subject, language, view);
    } else {
        Text reason = mode == MODE_VOTE ? (Text){"Here a reject is a vote against.",
                                                 "在此节点，驳回表示投反对票。"}
                                        : (Text){"Here a reject takes you out of the countersign.",
                                                 "在此节点，驳回表示退出本次会签。"};
        json_put_string(arena, view, "reason", text_in(reason, language));
        json_put_string(arena, view, "reasonCode", MODE_NAMES[mode]);
    }
    return run_failed(&run) ? NULL : view;
}
