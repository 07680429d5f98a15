/* Whether a control holds, and what is done when it does not. */
#include "engine/runtime/control/controls.h"

typedef enum Lack {
    LACKS_NOTHING,
    LACKS_APPROVAL,
    LACKS_SAME_VALUES,
    LACKS_OTHER_PERSON,
} Lack;

static const char *const LACK_NAMES[] = {NULL, "approval", "changed", "same-person"};

#define WAYS_OUT                                                                                                                   \
    {                                                                                                                              \
        "Return the request so that it is approved as the control asks, or ask an administrator to move it or waive the control.", \
            "请退回申请，按规则重新审批；或请管理员调整流程或豁免此规则。"                           \
    }

static const ErrorType VIOLATIONS[] = {
    {CONTROL_VIOLATED_CODE,
     {"This would break the control “{name}”: there is no approval at “{step}”.",
      "此操作违反管控规则“{name}”：缺少“{step}”的审批。"},
     WAYS_OUT},
    {CONTROL_VIOLATED_CODE,
     {"This would break the control “{name}”: “{step}” approved other values.",
      "此操作违反管控规则“{name}”：“{step}”审批的不是当前的数据。"},
     WAYS_OUT},
    {CONTROL_VIOLATED_CODE,
     {"This would break the control “{name}”: one person approved two of “{step}”.",
      "此操作违反管控规则“{name}”：同一个人审批了“{step}”中的两个节点。"},
     WAYS_OUT},
};

static const ErrorType VOIDS_APPROVAL = {
    CONTROL_VIOLATED_CODE,
    {"This would change what “{step}” approved, which the control “{name}” does not allow.",
     "此操作会改动“{step}”已审批的数据，管控规则“{name}”不允许这样做。"},
    {"Leave those values as they are, or return the request so that it is approved again.",
     "请保持这些数据不变，或退回申请重新审批。"}};

static const ErrorType CONTROL_UNKNOWN = {
    "control_unknown",
    ERROR_REFUSED,
    {"This request has no control “{control}” that is still to be waived.",
     "此申请没有可豁免的管控规则“{control}”。"},
    {"Refresh to see its controls.", "请刷新，查看其管控规则。"}};

typedef struct Judgement {
    Lack lack;
    List approvals; /* of Json: those that it rests on */
} Judgement;

typedef struct Covered {
    Execution *process;
    const Control *control;
} Covered;

static const Node *step_of(const Execution *process, const Json *approval) {
    return process_find_node(process->definition->process, json_get_string(approval, "activityId"));
}

static bool covers_the_data(const Json *approval, const Json *marks) {
    JSON_EACH (mark, marks) {
        if (!string_equals(json_get_string(json_get(approval, "marks"), mark->string),
                           json_string(mark))) {
            return false;
        }
    }
    return true;
}

static Judgement judge_approvals(Run *run, const Execution *process, const Control *control) {
    Judgement judgement = {.lack = control->approved_by.count ? LACKS_APPROVAL : LACKS_NOTHING};
    Json *marks = NULL;
    JSON_EACH (approval, controls_kept(process, "approvals")) {
        if (!json_get_bool(approval, "passed") ||
            !list_contains(control->approved_by, step_of(process, approval))) {
            continue;
        }
        if (!marks) {
            marks = json_new_object(run->arena);
            LIST_EACH (const char, path, control->covers) {
                json_put_string(run->arena, marks, path, controls_mark(run, process, path));
            }
        }
        if (covers_the_data(approval, marks)) {
            list_append(run->arena, &judgement.approvals, approval);
        }
        judgement.lack = judgement.approvals.count ? LACKS_NOTHING : LACKS_SAME_VALUES;
    }
    return judgement;
}

static Judgement judge(Run *run, const Execution *process, const Control *control) {
    Judgement judgement = judge_approvals(run, process, control);
    GHashTable *steps_by_person = arena_string_map(run->arena);
    JSON_EACH (approval, controls_kept(process, "approvals")) {
        const Node *step = step_of(process, approval);
        if (!list_contains(control->different, step)) {
            continue;
        }
        const char *user = json_get_string(approval, "user");
        const Node *other = g_hash_table_lookup(steps_by_person, user);
        if (other && other != step && !judgement.lack) {
            judgement.lack = LACKS_OTHER_PERSON;
        }
        g_hash_table_insert(steps_by_person, (char *)user, (Node *)step);
        if (!list_contains(judgement.approvals, approval)) {
            list_append(run->arena, &judgement.approvals, approval);
        }
    }
    return judgement;
}

/* No variable of one command, and none of a step, may stand in for the request's own. */
static bool applies(Run *run, Execution *process, const Control *control) {
    if (!control->when) {
        return true;
    }
    const Command *command = run->command;
    Command plain = *command;
    plain.transient_variables = NULL;
    run->command = &plain;
    const Node named = {.id = control->id, .name = control->name};
    bool holds = evaluate_condition(run, (Site){process, &named, NULL}, control->when);
    run->command = command;
    return holds;
}

bool control_applies_now(Run *run, Execution *process, const Control *control) {
    Error *error = run->error;
    run->error = &(Error){.arena = run->arena};
    bool holds = applies(run, process, control);
    /* A prediction must not go on by what it may not read, nor a command if the store has failed.
     */
    if (run_failed(run) && run->error->type->kind != ERROR_REFUSED && !error->type) {
        error_copy(error, run->error);
    }
    run->error = error;
    return holds;
}

static const Json *waiver_of(const Execution *process, const Control *control) {
    return json_get(controls_kept(process, "waivers"), control->id);
}

static Json *state_of(Run *run, const Execution *process, const Control *control, const char *state,
                      List approvals) {
    Arena *arena = run->arena;
    Json *json =
        params_to_json(arena, PARAMS("id", control->id, "name", control->name, "state", state));
    Json *items = json_put(arena, json, "approvals", json_new_array(arena));
    LIST_EACH (const Json, approval, approvals) {
        const Node *step = step_of(process, approval);
        Json *item = params_to_json(arena, PARAMS("activityId", step->id, "name", node_label(step),
                                                  "user", json_get_string(approval, "user"), "at",
                                                  json_get_string(approval, "at")));
        json_put_bool(arena, item, "carried", json_get_bool(approval, "carried"));
        json_append(arena, items, item);
    }
    if (waiver_of(process, control)) {
        json_put_copy(arena, json, "waiver", waiver_of(process, control));
    }
    return json;
}

static void fail(Run *run, const ErrorType *type, const Control *control, List steps) {
    List labels = {0};
    LIST_EACH (const Node, step, steps) {
        list_append(run->arena, &labels, node_label(step));
    }
    run_fail(run, type,
             PARAMS("control", control->id, "name", control->name, "step",
                    strings_join(run->arena, labels, " / ")));
}

static void judge_at_moment(Run *run, Execution *process, const Control *control) {
    Arena *arena = run->arena;
    bool is_waived = waiver_of(process, control) != NULL;
    bool is_needed = !is_waived && applies(run, process, control);
    Judgement judgement = is_needed ? judge(run, process, control) : (Judgement){0};
    if (run_failed(run)) {
        return;
    }
    if (judgement.lack) {
        fail(run, &VIOLATIONS[judgement.lack - LACKS_APPROVAL], control,
             judgement.lack == LACKS_OTHER_PERSON ? control->different : control->approved_by);
        json_put_string(run->error->arena, run->error->params, "lacks", LACK_NAMES[judgement.lack]);
        return;
    }
    const char *outcome = is_waived ? "waived" : is_needed ? "met" : "not-applicable";
    Json *state = state_of(run, process, control, outcome, judgement.approvals);
    json_put_time(arena, state, "at", run->world->now_ms);
    controls_keep(run, process, "judged", control->id, state);
    Json *details = run_details(run);
    Json *all = json_get(details, "controls");
    json_append(arena, all ? all : json_put(arena, details, "controls", json_new_array(arena)),
                json_copy(arena, state));
}

/* A prediction plays nobody's real approvals, and an adoption only records what has happened. */
static bool enforces(const Run *run) {
    return !run->is_prediction && !run->command->adoption && !run_failed(run);
}

void controls_judge(Run *run, Execution *process, const Node *step) {
    const Control *only = run->world->only_control;
    LIST_EACH (const Control, control, process->definition->process->controls) {
        if (control->before == step && enforces(run) && (!only || only == control)) {
            judge_at_moment(run, process, control);
        }
    }
}

/* Of Node: where the process's tokens are or, with `leaves`, where they go next. */
static List places_of_tokens(Arena *arena, Execution *process, bool leaves) {
    List nodes = {0};
    LIST_EACH (const Execution, token, execution_subtree(arena, process)) {
        if (!token->node || token->kind == EXECUTION_LISTENER || execution_undoing(token) ||
            execution_process(token) != process || (execution_body(token) && !token->is_held)) {
            continue;
        }
        bool has_entered = token->kind != EXECUTION_AT_JOIN && !token->is_held;
        list_append_all(arena, &nodes,
                        leaves && has_entered ? nodes_next(arena, token->node)
                                              : list_of_one(arena, token->node));
    }
    return nodes;
}

static bool has_moment_ahead(Arena *arena, Execution *process, const Control *control) {
    return !process->process_state->ended_at_ms &&
           (!control->before ||
            list_contains(nodes_ahead(arena, places_of_tokens(arena, process, true), NULL),
                          control->before));
}

Json *control_state(Run *run, Execution *process, const Control *control) {
    const Json *judged = json_get(controls_kept(process, "judged"), control->id);
    bool is_ahead = has_moment_ahead(run->arena, process, control);
    if (judged && !is_ahead) {
        return json_copy(run->arena, judged);
    }
    if (waiver_of(process, control)) {
        return state_of(run, process, control, "waived", (List){0});
    }
    if (!is_ahead) {
        return state_of(run, process, control, "not-applicable", (List){0});
    }
    bool is_needed = control_applies_now(run, process, control);
    Judgement judgement = is_needed ? judge(run, process, control) : (Judgement){0};
    Json *state = state_of(run, process, control, "pending", judgement.approvals);
    if (judgement.lack) {
        json_put_string(run->arena, state, "lacks", LACK_NAMES[judgement.lack]);
    }
    return state;
}

List controls_covered(Run *run) {
    List covered = {0};
    Execution *root = run->instance->root;
    if (!root || !enforces(run) || run->world->only_control ||
        run->command->kind == COMMAND_MIGRATE) {
        return covered;
    }
    LIST_EACH (Execution, process, execution_subtree(run->arena, root)) {
        bool has_approvals = process->process_state && controls_kept(process, "approvals");
        LIST_EACH (const Control, control,
                   has_approvals ? process->definition->process->controls : (List){0}) {
            if (control->covers.count && judge_approvals(run, process, control).approvals.count) {
                Covered *item = ARENA_NEW(run->arena, Covered);
                *item = (Covered){process, control};
                list_append(run->arena, &covered, item);
            }
        }
    }
    return covered;
}

static bool has_approver_ahead(Arena *arena, Execution *process, const Control *control) {
    List ahead = nodes_ahead(arena, places_of_tokens(arena, process, false), NULL);
    LIST_EACH (const Node, step, control->approved_by) {
        if (list_contains(ahead, step)) {
            return true;
        }
    }
    return false;
}

void controls_check_voided(Run *run, List covered) {
    LIST_EACH (const Covered, item, covered) {
        Execution *process = item->process;
        const Control *control = item->control;
        if (!process->is_removed && !waiver_of(process, control) &&
            judge_approvals(run, process, control).lack == LACKS_SAME_VALUES &&
            has_moment_ahead(run->arena, process, control) &&
            !has_approver_ahead(run->arena, process, control) &&
            control_applies_now(run, process, control)) {
            fail(run, &VOIDS_APPROVAL, control, control->approved_by);
        }
    }
}

void controls_check_some_to_waive(Run *run) {
    LIST_EACH (const Execution, process, execution_subtree(run->arena, run->instance->root)) {
        LIST_EACH (const Control, control,
                   process->process_state ? process->definition->process->controls : (List){0}) {
            if (!waiver_of(process, control)) {
                return;
            }
        }
    }
    run_fail(run, &CONTROL_UNKNOWN, PARAMS("control", ""));
}

void control_waive(Run *run, Execution *process, const char *id) {
    Arena *arena = run->arena;
    const Control *control = process_find_control(process->definition->process, id);
    if (!control || waiver_of(process, control)) {
        run_fail(run, &CONTROL_UNKNOWN, PARAMS("control", id));
        return;
    }
    Json *waiver = params_to_json(
        arena, PARAMS("by", run->command->actor.user, "reason", run->command->comment));
    json_put_time(arena, waiver, "at", run->world->now_ms);
    controls_keep(run, process, "waivers", id, waiver);
    json_put_string(arena, run_details(run), "control", id);
    json_put_string(arena, run_details(run), "name", control->name);
}
