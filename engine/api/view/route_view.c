/* The predicted route. The real engine runs ahead in one long command that is never stored, with
 * everybody approving and every wait ending at once. */
#include "engine/api/command/handlers.h"
#include "engine/api/view/progress_view.h"
#include "engine/api/view/view.h"
#include "engine/definition/form/form.h"
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/sight/quoting.h"

enum {
    PREDICTED_STEPS_MAX = 2000,
    SMALL_TREE_MAX = 64,
};

static const Text STOPPED_AT_LOOP = {"The route goes round a loop here.", "流程在此处进入循环。"};
static const Text STOPPED_AT_DECISION = {"What follows depends on the decision at “{step}”.",
                                         "后续路径取决于“{step}”的决定。"};

static const Text STOPPED_AT_CALLER = {"The request goes on in the process that called this one.",
                                       "申请将在调用本流程的上级流程中继续。"};

typedef struct Lookout {
    GHashTable *undecided;
    List found; /* of Execution */
    size_t taken_count;
} Lookout;

static bool can_go_on(const Run *run, const Lookout *lookout, const Execution *execution) {
    bool waits =
        (execution->kind == EXECUTION_TOKEN || execution->effect) && execution->waits.count;
    return !execution->is_removed && (execution_asks_people(execution) || waits) &&
           !g_hash_table_contains(lookout->undecided, execution) &&
           sight_shows(run->sight, sight_known_process(run->sight, execution));
}

static bool has_found_more(const Run *run, Lookout *lookout) {
    while (lookout->taken_count < lookout->found.count &&
           !can_go_on(run, lookout, lookout->found.items[lookout->taken_count])) {
        lookout->taken_count++;
    }
    return lookout->taken_count < lookout->found.count;
}

/* The first step or wait on which the request can go on. A large tree is not searched again for
 * each: all that one search finds have their turn first. */
static Execution *next_to_act(Run *run, Lookout *lookout) {
    if (has_found_more(run, lookout)) {
        return lookout->found.items[lookout->taken_count++];
    }
    Arena *scratch = arena_new();
    List tree = execution_subtree(scratch, run->instance->root);
    Execution *next = NULL;
    LIST_EACH (Execution, execution, tree) {
        if ((next && tree.count <= SMALL_TREE_MAX) || !can_go_on(run, lookout, execution)) {
            continue;
        }
        if (next) {
            list_append(run->arena, &lookout->found, execution);
        } else {
            next = execution;
        }
    }
    arena_free(scratch);
    return next;
}

static void approve_all(Run *run, Execution *step) {
    for (List open = run_tasks_of(run, step); open.count && !step->is_removed && !run_failed(run);
         open = run_tasks_of(run, step)) {
        LIST_EACH (Task, task, open) {
            if (task->decision == DECISION_OPEN) {
                vote_cast(run, step, task, DECISION_APPROVED, NULL);
            }
        }
    }
}

/* Returns why it has stopped short, or an empty text. */
static Text run_ahead(Run *run) {
    GHashTable *places = arena_string_map(run->arena);
    Lookout lookout = {.undecided = arena_pointer_map(run->arena)};
    Text stopped = {0};
    Execution *step = NULL;
    while (!run_failed(run) && (step = next_to_act(run, &lookout))) {
        const char *place =
            arena_printf(run->arena, "%s/%d", execution_place(run->arena, step), step->seat);
        if (!g_hash_table_add(places, (char *)place) ||
            g_hash_table_size(places) > PREDICTED_STEPS_MAX) {
            return STOPPED_AT_LOOP;
        }
        const DrawnDecision *decision = step_drawn_decision(run->arena, step->node);
        if (!execution_asks_people(step)) {
            trigger_fire(run, step, list_first(step->waits), NULL);
        } else if (decision && step_may_write(step->node, decision->variable) &&
                   (!variable_get(run, step, decision->variable) || step->round_no > 1)) {
            g_hash_table_add(lookout.undecided, step);
            stopped = text_fill(run->arena, STOPPED_AT_DECISION,
                                params_to_json(run->arena, PARAMS("step", node_label(step->node))));
        } else {
            approve_all(run, step);
        }
        if (!has_found_more(run, &lookout)) {
            agenda_drain(run); /* which walks the whole tree too */
        }
    }
    if (!stopped.english && !sight_shows(run->sight, ROOT_EXECUTION) &&
        !next_to_act(run, &lookout)) {
        return STOPPED_AT_CALLER;
    }
    if (run_failed(run) && sight_hides_anything(run->sight)) {
        error_withhold_data(run->error, run->instance);
    }
    return run_failed(run) ? run->error->message : stopped;
}

static Json *item_new(const Run *run, const Task *task, const char *outcome) {
    Arena *arena = run->arena;
    Json *item = json_new_object(arena);
    json_put_string(arena, item, "activityId", task->activity_id);
    json_put_string(arena, item, "name",
                    task_name_as_seen(run->sight, task->process, task->activity_id, task->name));
    json_put_integer(arena, item, "roundNo", task->round_no);
    json_put(arena, item, "people", json_new_array(arena));
    json_put_strings(arena, item, "groups", task->candidate_groups);
    json_put(arena, item, "replacements", json_new_array(arena));
    json_put_string(arena, item, "outcome", outcome);
    json_put_strings(
        arena, item, "changed",
        strings_without(arena, task->changed_variables, sight_hidden(run->sight, task->process)));
    return item;
}

/* Why a person is asked: new, replay, rejecter, open, changed, attachments or person. */
static const char *reason_for(Run *run, const Task *task, GHashTable *earlier_rounds) {
    if (task->decision == DECISION_SKIPPED || task->decision == DECISION_CARRIED) {
        return task->end_reason;
    }
    Number earlier = GPOINTER_TO_INT(g_hash_table_lookup(earlier_rounds, task->activity_id));
    if (task->asked_again_for || task->round_no == 1 || !earlier) {
        return task->asked_again_for ? task->asked_again_for : "new";
    }
    const char *reason = "new";
    LIST_EACH (const Task, before, run_round_tasks(run, earlier)) {
        if (task->assignee && before->assignee &&
            !string_equals(task->assignee, before->assignee)) {
            continue;
        }
        if (before->decision == DECISION_REJECTED) {
            return "rejecter";
        }
        reason = before->decision == DECISION_CANCELLED ? "open" : "replay";
    }
    return reason;
}

static const char *outcome_of(const Task *task) {
    bool is_unasked = task->decision == DECISION_SKIPPED || task->decision == DECISION_CARRIED;
    return is_unasked ? decision_name(task->decision) : "asked";
}

static bool is_listed(const Json *array, const Json *value) {
    JSON_EACH (listed, array) {
        if (json_equals(listed, value)) {
            return true;
        }
    }
    return false;
}

/* Or else a stand-in would be named, or the initiator be missing, with no reason. */
static void add_replacements(Run *run, Json *item, const Task *task, List people) {
    const Round *round = run_round(run, task->round);
    Json *replacements = json_get(item, "replacements");
    JSON_EACH (note, round ? round->replacements : NULL) {
        const char *stand_in = json_get_string(note, "by");
        bool is_about_them = stand_in ? strings_contain(people, stand_in)
                                      : string_equals(json_get_string(note, "why"), "self");
        if (is_about_them && !is_listed(replacements, note)) {
            json_append(run->arena, replacements, json_copy(run->arena, note));
        }
    }
}

/* The signers of one round who fare alike share an item. */
static Json *view_items(Run *run, GHashTable *earlier_rounds) {
    Arena *arena = run->arena;
    Json *items = json_new_array(arena);
    GHashTable *by_key = arena_string_map(arena);
    LIST_EACH (const Task, task, number_tree_values(arena, run->tasks)) {
        if (task->number < run->changes->first_number || !sight_shows(run->sight, task->process)) {
            continue;
        }
        const char *reason = reason_for(run, task, earlier_rounds);
        char *key =
            arena_printf(arena, "%d %s %s", task->round, outcome_of(task), reason ? reason : "");
        Json *item = g_hash_table_lookup(by_key, key);
        if (!item) {
            item = json_append(arena, items, item_new(run, task, outcome_of(task)));
            json_put_string(arena, item, "reason", reason);
            g_hash_table_insert(by_key, key, item);
        }
        List people = task->assignee ? list_of_one(arena, task->assignee) : task->candidate_users;
        LIST_EACH (const char, user, people) {
            json_append(arena, json_get(item, "people"), json_new_string(arena, user));
        }
        add_replacements(run, item, task, people);
    }
    return items;
}

static GHashTable *latest_rounds(Arena *arena, const Instance *instance) {
    GHashTable *rounds = arena_string_map(arena);
    JSON_EACH (count, instance->root ? instance->root->round_counts : NULL) {
        g_hash_table_insert(rounds, count->string,
                            NUMBER_KEY(json_integer(cJSON_GetArrayItem(count, 1))));
    }
    return rounds;
}

static Json *predict(Run *run, GHashTable *earlier_rounds, Language language) {
    Arena *arena = run->arena;
    static const Command approval = {.kind = COMMAND_APPROVE};
    run->command = &approval;
    Text stopped = run_ahead(run);
    sight_add_processes(run->sight, run->changes->processes);
    /* Data that is not filled in yet ends the prediction; a fault of the store fails it. */
    if (run_failed(run) && run->error->type->kind >= ERROR_INTERNAL) {
        return NULL;
    }
    run->error->type = NULL;
    Json *view = json_new_object(arena);
    json_put(arena, view, "items", view_items(run, earlier_rounds));
    json_put_bool(arena, view, "complete",
                  instance_has_ended(run->instance) && sight_shows(run->sight, ROOT_EXECUTION));
    json_put_string(arena, view, "stoppedBy", text_in(stopped, language));
    return run_failed(run) ? NULL : view;
}

Json *view_route(Arena *arena, const World *world, Instance *instance, const Command *command,
                 Sight *sight, Language language, Error *error) {
    GHashTable *earlier_rounds = latest_rounds(arena, instance);
    Changes unused;
    Run run = run_begin(arena, world, instance, command, &unused, error);
    run.is_prediction = true;
    run.sight = sight;
    command_check(&run);
    if (run_failed(&run)) {
        return NULL;
    }
    command_carry_out(&run);
    return predict(&run, earlier_rounds, language);
}

Json *view_route_ahead(Arena *arena, const World *world, Instance *instance, Sight *sight,
                       Language language, Error *error) {
    Changes unused;
    Run run = run_begin(arena, world, instance, NULL, &unused, error);
    run.is_prediction = true;
    run.sight = sight;
    return predict(&run, latest_rounds(arena, instance), language);
}
