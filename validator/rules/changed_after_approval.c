/* A field chooses who approves, and a later step can change it with no way back to that choice. */
#include "engine/definition/form/paths.h"
#include "engine/definition/model/decisions.h"
#include "validator/proof/story.h"
#include "validator/rules/rules.h"

enum {
    WORK_MAX = 500000 /* a model that needs more gets the warnings that were found by then */
};

static const FindingType CHANGED = {
    "changed-after-approval",
    GRAVITY_SUSPECT,
    {"“{label}” decides at “{choice}” who approves, but “{element}” can change it afterwards.",
     "“{label}”在“{choice}”决定由谁审批，但之后的“{element}”还能修改它。"},
    {"Make it read-only there, or add a control that says who must have approved it.",
     "请在该节点把它设为只读，或添加管控规则，规定必须由谁审批。"}};

static List after(Arena *arena, const Node *node, const Node *last) {
    return nodes_ahead(arena, list_of_one(arena, node), last);
}

static bool is_approval(const Node *node) {
    return node->kind == NODE_USER_TASK && !node->assignment.is_initiator;
}

/* Whether some approval lies on one of its ways to `writer`, and not on another. */
static bool chooses_approvers(Arena *arena, const Node *choice, const Node *writer) {
    if (choice->kind == NODE_USER_TASK && choice->decision) {
        return true;
    }
    size_t least = SIZE_MAX;
    GHashTable *approvals = arena_pointer_map(arena);
    LIST_EACH (const Flow, flow, choice->outgoing) {
        List ahead = after(arena, flow->target, choice);
        size_t count = 0;
        LIST_EACH (Node, node, list_contains(ahead, writer) ? ahead : (List){0}) {
            count += is_approval(node);
            g_hash_table_add(approvals, is_approval(node) ? node : NULL);
        }
        least = list_contains(ahead, writer) ? MIN(least, count) : least;
    }
    g_hash_table_remove(approvals, NULL);
    if (least < g_hash_table_size(approvals)) {
        return true;
    }
    /* Or the other way asks somebody whom this one never does. */
    LIST_EACH (const Node, node, after(arena, choice, NULL)) {
        if (is_approval(node) && node != choice && !g_hash_table_contains(approvals, node)) {
            return true;
        }
    }
    return false;
}

static bool names_for_writing(const Node *step, const char *variable) {
    return form_edits(step->fields.form, variable) ||
           strings_contain(step->fields.writes.names, variable);
}

/* A fact of the request is the initiator's, or has a place at the step that changes it. What an
 * approver picks for the gateway after their step is none. */
static bool is_a_fact(Arena *arena, const Node *choice, const Node *writer, const char *path) {
    const Process *process = choice->scope->process;
    const char *variable = path_variable(arena, path);
    LIST_EACH (const Node, node, process->all_nodes) {
        bool is_initiators = node == process->scope.start || node->assignment.is_initiator;
        if (is_initiators && names_for_writing(node, variable)) {
            return true;
        }
    }
    LIST_EACH (const Flow, flow, choice->incoming) {
        const Node *step = flow->source;
        if (step->kind == NODE_USER_TASK && !step->assignment.is_initiator &&
            step_drawn_decision(arena, step)) {
            return false;
        }
    }
    return names_for_writing(writer, variable);
}

static void add_sources(Check *check, List names, List *paths) {
    LIST_EACH (const char, name, names) {
        LIST_EACH (const char, source, field_sources(check->arena, check->process, name)) {
            strings_add_once(check->arena, paths, source);
        }
    }
}

/* What a rule task has made stands for what that task read. */
static void add_rule_inputs(Check *check, List rule_tasks, List *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        const char *variable = path_variable(check->arena, paths->items[i]);
        LIST_EACH (const Node, task, rule_tasks) {
            if (strings_contain(task->decision->writes, variable)) {
                add_sources(check, task->decision->decision->reads, paths);
            }
        }
    }
}

static List deciding_paths(Check *check, List rule_tasks, const Node *choice) {
    List paths = {0};
    LIST_EACH (const Flow, flow, choice->outgoing.count > 1 ? choice->outgoing : (List){0}) {
        if (flow->condition && !expression_fault(flow->condition)) {
            add_sources(check, expression_variables(check->arena, flow->condition), &paths);
        }
    }
    if (choice->kind == NODE_USER_TASK && choice->decision && choice->decision->decision) {
        add_sources(check, choice->decision->decision->reads, &paths);
    }
    add_rule_inputs(check, rule_tasks, &paths);
    return paths;
}

/* A control on the field says more exactly what may happen to it, and has a finding of its own. */
static bool is_controlled(Check *check, const char *path) {
    LIST_EACH (const Control, control, check->process->controls) {
        LIST_EACH (const char, covered, control->approved_by.count ? control->covers : (List){0}) {
            if (paths_overlap(field_sources(check->arena, check->process, covered), path)) {
                return true;
            }
        }
    }
    return false;
}

static void report(Check *check, const Node *choice, const Node *writer, const char *path) {
    const RecordField *field = record_find(check->process->record, path);
    const char *label = field && field->definition->label ? field->definition->label : path;
    Finding *finding =
        report_node(check, &CHANGED, writer,
                    PARAMS("variable", path, "label", label, "choice", node_label(choice)));
    finding->cures = list_of_one(check->arena, cure_read_only(check->arena, writer, path));
}

typedef struct Survey {
    Check *check;
    GHashTable *named;   /* the variables in some bf:writes */
    GHashTable *writers; /* by path: a List of the user tasks that can change it, until reported */
    int64_t work_left;   /* in nodes walked */
} Survey;

static List *writers_of(Survey *survey, const char *path) {
    Check *check = survey->check;
    List *writers = g_hash_table_lookup(survey->writers, path);
    if (writers) {
        return writers;
    }
    writers = ARENA_NEW(check->arena, List);
    g_hash_table_insert(survey->writers, (char *)path, writers);
    const char *variable = path_variable(check->arena, path);
    bool has_a_place = record_type_of(check->process->record, variable) ||
                       g_hash_table_contains(survey->named, variable);
    LIST_EACH (const Node, node,
               has_a_place && !is_controlled(check, path) ? check->process->all_nodes : (List){0}) {
        if (node->kind == NODE_USER_TASK && step_may_change(check->arena, node, path)) {
            list_append(check->arena, writers, node);
        }
    }
    return writers;
}

static void check_choice(Survey *survey, const Node *choice, const char *path) {
    List *writers = writers_of(survey, path);
    int64_t size = (int64_t)survey->check->process->all_nodes.count;
    if (!writers->count || survey->work_left < 0) {
        return;
    }
    survey->work_left -= size;
    Arena *scratch = arena_new();
    LIST_EACH (const Node, writer, after(scratch, choice, NULL)) {
        if (writer == choice || survey->work_left < 0 || !list_contains(*writers, writer)) {
            continue;
        }
        survey->work_left -= size * (int64_t)(2 + choice->outgoing.count);
        if (is_a_fact(scratch, choice, writer, path) &&
            !list_contains(after(scratch, writer, NULL), choice) &&
            chooses_approvers(scratch, choice, writer)) {
            list_remove(writers, writer);
            report(survey->check, choice, writer, path);
        }
    }
    arena_free(scratch);
}

void check_changes_after_approval(Check *check) {
    Survey survey = {check, arena_string_map(check->arena), arena_string_map(check->arena),
                     WORK_MAX};
    List rule_tasks = {0};
    LIST_EACH (const Node, node, check->process->all_nodes) {
        if (node->kind == NODE_MANUAL_TASK && node->decision && node->decision->decision) {
            list_append(check->arena, &rule_tasks, node);
        }
        LIST_EACH (char, name, node->fields.writes.names) {
            g_hash_table_add(survey.named, name);
        }
    }
    LIST_EACH (const Node, choice, check->process->all_nodes) {
        LIST_EACH (const char, path, deciding_paths(check, rule_tasks, choice)) {
            check_choice(&survey, choice, path);
        }
    }
}
