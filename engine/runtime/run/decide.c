#include "engine/runtime/run/decide.h"

#include "engine/definition/form/gaps.h"
#include "engine/definition/model/decisions.h"

static const ErrorType NO_RULE = {"decision_no_rule",
                                  ERROR_REFUSED,
                                  {"No rule of the table “{label}” fits this request.",
                                   "决策表“{label}”中没有适用于此申请的规则。"},
                                  {"Check what was entered, or ask the designer to add a rule.",
                                   "请检查填写的内容，或请流程设计者补充规则。"}};

static const ErrorType SEVERAL_RULES = {
    "decision_ambiguous",
    ERROR_REFUSED,
    {"Several rules of the table “{label}” fit this request, and the step takes only one.",
     "决策表“{label}”中有多条规则适用于此申请，而该节点只接受一条。"},
    {"Ask the designer to correct the table.", "请流程设计者修改该决策表。"}};

static void fail(Run *run, Site site, const ErrorType *type) {
    run_fail(run, type, PARAMS("label", site.node->decision->decision->element->name));
    run_blame(run, site.node);
}

/* As for a route: a blank cell must not take a total past the rules that test it. */
static void refuse_gaps(Run *run, Site site, const ModelDecision *decision, Error *error) {
    const Record *record = site.execution->definition->process->record;
    if (!record) {
        return;
    }
    List paths = {0};
    List inputs = {0};
    LIST_EACH (const DmnElement, element, decision->needs) {
        list_append_all(run->arena, &inputs, decision_expressions(run->arena, element, false));
    }
    LIST_EACH (const Expression, input, inputs) {
        list_append_all(run->arena, &paths, condition_reads(run->arena, record, input));
    }
    Sheet *sheet = sheet_new(run->arena, record, site_outside(run, site, true), error);
    Gap gap = gap_among(sheet, paths);
    LIST_EACH (const Expression, input, inputs) {
        List own = condition_reads(run->arena, record, input);
        Error ignored = {.arena = run->arena};
        if (!gap.label && own.count && !expression_lone_variable(input) &&
            cJSON_IsNull(
                expression_evaluate(run->arena, input, site_bindings(run, site), &ignored))) {
            gap = gap_in_columns(sheet, input, own);
        }
    }
    if (gap.label && !error->type) {
        gap_raise(&gap, false, error);
    }
}

/* The audit trail says which rules were applied. */
static void note_rules(Run *run, Site site, const DmnOutcome *outcome) {
    Arena *arena = run->arena;
    Json *notes = json_get(run_details(run), "decisions");
    notes = notes ? notes : json_put(arena, run_details(run), "decisions", json_new_array(arena));
    const DmnElement *element = site.node->decision->decision->element;
    Json *note = params_to_json(
        arena, PARAMS("activityId", site.node->id, "id", element->id, "name", element->name));
    Json *rules = json_put(arena, note, "rules", json_new_array(arena));
    for (size_t i = 0; i < outcome->rule_count; i++) {
        json_append(arena, rules, json_new_integer(arena, (int64_t)outcome->rules[i]));
    }
    if (!notes->child || !json_equals(notes->child->prev, note)) {
        json_append(arena, notes, note);
    }
}

/* A list with an object of outputs for each hit. NULL on failure. */
static Json *find_rows(Run *run, Site site, const Json **value) {
    Arena *arena = run->arena;
    const ModelDecision *decision = site.node->decision->decision;
    Error error = {.arena = arena};
    DmnOutcome outcome = {0};
    if (!run_failed(run) && dmn_decide(arena, decision->file, decision->needs,
                                       site_bindings(run, site), &outcome, &error)) {
        refuse_gaps(run, site, decision, &error);
    }
    if (error.type && !run_failed(run)) {
        error_copy(run->error, &error);
        run_blame(run, site.node);
    }
    if (run_failed(run)) {
        return NULL;
    }
    note_rules(run, site, &outcome);
    *value = value_to_json(arena, outcome.value);
    Json *hits = json_new_array(arena);
    if (outcome.has_result && decision_collects(decision->element)) {
        hits = json_copy(arena, *value);
    } else if (outcome.has_result) {
        json_append(arena, hits, json_copy(arena, *value));
    }
    List names = decision_output_names(arena, decision->element);
    if (names.count > 1) {
        return hits;
    }
    Json *rows = json_new_array(arena);
    JSON_EACH (hit, hits) {
        json_put_copy(arena, json_append(arena, rows, json_new_object(arena)), list_first(names),
                      hit);
    }
    return rows;
}

static Json *column_of(Arena *arena, const Json *rows, const char *name) {
    Json *cells = json_new_array(arena);
    JSON_EACH (row, rows) {
        json_append(arena, cells, json_copy(arena, json_get(row, name)));
    }
    return cells;
}

static const Json *in_shape(Run *run, Site site, const Json *rows, const Json *value) {
    const DecisionUse *use = site.node->decision;
    const char *name = list_first(decision_output_names(run->arena, use->decision->element));
    if ((use->shape == RESULT_ENTRY || use->shape == RESULT_ROW) && json_count(rows) > 1) {
        fail(run, site, &SEVERAL_RULES);
    }
    const Json *const shapes[] = {
        [RESULT_VALUE] = value,
        [RESULT_ENTRY] = json_get(json_first(rows), name),
        [RESULT_ROW] = json_first(rows),
        [RESULT_ENTRIES] = column_of(run->arena, rows, name),
        [RESULT_ROWS] = rows,
    };
    return shapes[use->shape];
}

const Json *decide_variables(Run *run, Site site) {
    Arena *arena = run->arena;
    const DecisionUse *use = site.node->decision;
    const DmnElement *element = use->decision->element;
    const Json *value = NULL;
    const Json *rows = find_rows(run, site, &value);
    if (!rows || (!json_first(rows) && use->on_no_rule == ON_NO_RULE_KEEP)) {
        return NULL;
    }
    bool needs_rule = use->on_no_rule
                          ? use->on_no_rule == ON_NO_RULE_FAIL
                          : element->table && element->table->hit_policy < HIT_RULE_ORDER;
    if (!json_first(rows) && needs_rule) {
        fail(run, site, &NO_RULE);
    }
    Json *variables = json_new_object(arena);
    LIST_EACH (const char, name, use->writes) {
        json_put_copy(arena, variables, name,
                      use->result                  ? in_shape(run, site, rows, value)
                      : decision_collects(element) ? column_of(arena, rows, name)
                      : use->writes.count == 1     ? value
                                                   : json_get(value, name));
    }
    return run_failed(run) ? NULL : variables;
}

const Json *decide_approvers(Run *run, Site site) {
    const DecisionUse *use = site.node->decision;
    const Json *rows = find_rows(run, site, &(const Json *){NULL});
    List names = decision_output_names(run->arena, use->decision->element);
    return column_of(run->arena, rows, names.items[use->output]);
}
