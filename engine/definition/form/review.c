/* Walks a form from the top, finds the state of each component, and checks what it holds. */
#include <string.h>

#include "engine/definition/form/compute.h"
#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/gaps.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/form/sources.h"
#include "engine/definition/form/template.h"
#include "engine/definition/form/unique.h"
#include "engine/definition/form/value_key.h"
#include "engine/definition/form/write.h"

enum {
    REFUSALS_MAX = 500
};

static const ErrorType CHECK_FAILED = {
    "check_failed",
    ERROR_REFUSED,
    {"{message}", "{message}"},
    {"Correct the form, and send it again.", "请修改表单后重新提交。"}};

static const ErrorType LOCKED = {VARIABLE_NOT_WRITABLE_CODE,
                                 {"“{label}” is read-only while the other fields are as they are.",
                                  "按其他字段目前的取值，“{label}”是只读的。"},
                                 {"Leave it as it was.", "请保持其原值。"}};

static const ErrorType REPEATED = {VALUE_IN_USE_CODE,
                                   {"Another line already has “{value}” as its “{label}”.",
                                    "“{label}”为“{value}”的明细行重复了。"},
                                   {"Change or remove one of the two.", "请修改或删除其中一行。"}};

static const char *const STATE_NAMES[RULE_KIND_COUNT] = {
    [RULE_REQUIRED] = "required",
    [RULE_OPTIONS] = "options",
    [RULE_MIN] = "min",
    [RULE_MAX] = "max",
    [RULE_MIN_LENGTH] = "minLength",
    [RULE_MAX_LENGTH] = "maxLength",
    [RULE_MIN_ITEMS] = "minItems",
    [RULE_MAX_ITEMS] = "maxItems",
};

/* One component, in one line. */
typedef struct Spot {
    Review *review;
    const FormField *field;
    const Line *line;
    bool is_locked; /* by a condition, its own or that of what it lies in */
    Json *state;
} Spot;

static const char *state_key(Arena *arena, const FormField *field, const Line *line) {
    return line ? arena_printf(arena, "%s/%zu", state_key(arena, field, line->outer), line->place)
                : field->id;
}

static void put_state(Spot *spot, const char *name, const Json *value) {
    Arena *arena = spot->review->sheet->arena;
    if (!spot->review->states || !value) {
        return;
    }
    if (!spot->state) {
        spot->state = json_put(arena, spot->review->states,
                               state_key(arena, spot->field, spot->line), json_new_object(arena));
    }
    json_put_copy(arena, spot->state, name, value);
}

Error *review_refusal(Review *review, const FormField *field, const Line *line) {
    Arena *arena = review->sheet->arena;
    Refusal *refusal = ARENA_NEW(arena, Refusal);
    *refusal = (Refusal){{.arena = arena}, field ? state_key(arena, field, line) : NULL};
    if (review->refusals.count < REFUSALS_MAX) {
        list_append(arena, &review->refusals, refusal);
    }
    return &refusal->error;
}

static bool is_over(const Review *review) {
    return review->sheet->error->type || (!review->states && review->refusals.count);
}

static bool is_touched(const Review *review, const FormField *field) {
    return sheet_has_changed(review->sheet, field->name) ||
           (review->write->checks_stored && field->is_editable);
}

static bool has_new_rules(const Review *review, const FormField *field) {
    for (RuleKind kind = RULE_OPTIONS; kind < RULE_KIND_COUNT; kind++) {
        if (field->rules[kind] && sheet_has_changed_any(review->sheet, field->rules[kind]->reads)) {
            return true;
        }
    }
    return false;
}

/* A step with neither a form nor bf:writes takes any variable, and asks for none. */
static bool is_asked_for(const Review *review, const FormField *field) {
    const Write *write = review->write;
    return write->is_complete && field->is_editable &&
           (!write->step || write->step->fields.form || write->step->fields.writes.is_set);
}

/* Lines move, so a stored value is spared wherever in its column it turns up, as often as it was
 * there. */
static bool is_spared(Review *review, const FormField *field, const Json *value) {
    Arena *arena = review->sheet->arena;
    if (review->write->checks_stored) {
        return false;
    }
    review->spared = review->spared ? review->spared : arena_pointer_map(arena);
    GHashTable *tally = g_hash_table_lookup(review->spared, field);
    if (!tally) {
        tally = arena_string_map(arena);
        g_hash_table_insert(review->spared, (FormField *)field, tally);
        const char *variable = path_variable(arena, field->name);
        LIST_EACH (const Json, stored,
                   values_at(arena, field->name, variable, sheet_stored(review->sheet, variable))) {
            tally_add(tally, value_key(arena, stored));
            JSON_EACH (item, cJSON_IsArray(stored) ? stored : NULL) {
                tally_add(tally, value_key(arena, item));
            }
        }
    }
    return tally_take(tally, value_key(arena, value));
}

/* A stored value is not spared a rule that reads what has changed. */
static void judge(Spot *spot, const Json *value, const Breach *breach) {
    Review *review = spot->review;
    bool is_new = breach->rule && sheet_has_changed_any(review->sheet, breach->rule->reads);
    if (breach->type && (is_new || !is_spared(review, spot->field, value))) {
        breach_raise(breach, spot->field, review_refusal(review, spot->field, spot->line));
    }
}

static void check_value(Spot *spot, const Json *value, const FieldRules *rules) {
    const FormField *field = spot->field;
    Sheet *sheet = spot->review->sheet;
    const Json *head = spot->line ? json_get(spot->line->object, field->variable)
                                  : sheet_variable(sheet, field->variable);
    if (field->path.count > 1 && !json_is_null(head) && !cJSON_IsObject(head) &&
        (spot->line || !json_equals(head, sheet_stored(sheet, field->variable)))) {
        breach_raise(&NOT_IN_OBJECT, field, review_refusal(spot->review, field, spot->line));
    }
    Breach breach = field_check(sheet, field, rules, value);
    judge(spot, value, &breach);
    JSON_EACH (item, cJSON_IsArray(value) ? value : NULL) {
        breach = field_check_item(sheet, field, rules, item);
        judge(spot, item, &breach);
    }
}

/* Two components may show one cell, so each is compared with itself alone. */
static void check_unique(const Spot *spot, const Json *value) {
    Review *review = spot->review;
    Arena *arena = review->sheet->arena;
    const FormField *field = spot->field;
    const RecordField *whole = record_find(review->sheet->record, field->name);
    if (!spot->line || !whole || !field_is_unique(whole)) {
        return;
    }
    review->unique = review->unique ? review->unique : arena_string_map(arena);
    LIST_EACH (const UniqueValue, each, unique_values_in(arena, whole, value)) {
        if (!g_hash_table_add(review->unique, arena_printf(arena, "%s %s", field->id, each->key))) {
            error_raise(review_refusal(review, field, spot->line), &REPEATED,
                        PARAMS("field", field->name, "label", field->label, "value",
                               quote_shortened(arena, each->text)));
        }
    }
}

static bool is_as_stored(const Spot *spot, const Json *value) {
    const FormField *field = spot->field;
    const Review *review = spot->review;
    Sheet *sheet = review->sheet;
    const Json *head = sheet_stored(sheet, field->variable);
    if (spot->line) {
        const Json *origin =
            review->origins ? g_hash_table_lookup(review->origins, spot->line->object) : NULL;
        head = json_get(origin, field->variable);
    }
    const Json *stored = field_value(field, head);
    if (field->kind == HOLDS_LINES) {
        return json_count(stored) == json_count(value);
    }
    return g_hash_table_contains(sheet->filled, value) || json_equals(stored, value) ||
           (field_is_blank(field, stored) && field_is_blank(field, value));
}

static const Json *capitals_of(Sheet *sheet, const FormField *field, const Json *value) {
    const Json *wish = json_get(json_get(field->component, "properties"), "capitals");
    if (!cJSON_IsTrue(wish) && !string_equals(json_string(wish), "true")) {
        return NULL;
    }
    Arena *arena = sheet->arena;
    Json *given = json_new_object(arena);
    json_put_copy(arena, given, "amount",
                  value_to_json(arena, value_of_json(arena, value, value_type_of(VALUE_NUMBER))));
    const Json *words = expression_evaluate(arena, feel_parse(arena, "capitals(amount)", (List){0}),
                                            bindings_of_object(given), &(Error){.arena = arena});
    return sheet_spend(sheet, 100) && json_string(words) ? words : NULL;
}

static FieldRules rules_at(Spot *spot) {
    FieldRules rules = {0};
    Sheet *sheet = spot->review->sheet;
    for (RuleKind kind = RULE_REQUIRED; kind < RULE_KIND_COUNT; kind++) {
        const FormRule *rule = spot->field->rules[kind];
        const Json *value = sheet_rule_value(sheet, rule, spot->line);
        rules.values[kind] = value;
        bool is_sourced =
            kind == RULE_OPTIONS && choice_source(spot->field->component, NULL).source;
        if (!value || rule->fixed || !STATE_NAMES[kind] || !spot->review->states || is_sourced) {
            continue;
        }
        put_state(spot, STATE_NAMES[kind],
                  kind == RULE_OPTIONS    ? field_options(sheet, value)
                  : kind == RULE_REQUIRED ? json_new_bool(sheet->arena, cJSON_IsTrue(value))
                  : json_is_null(value)   ? NULL
                                          : value);
    }
    return rules;
}

static void review_field(Spot *spot) {
    Review *review = spot->review;
    const FormField *field = spot->field;
    bool is_asked = is_asked_for(review, field) && !spot->is_locked;
    bool has_changed = is_touched(review, field);
    bool is_checked = has_changed || has_new_rules(review, field);
    if (!is_asked && !is_checked && !review->states) {
        return;
    }
    const Json *value = sheet_cell(review->sheet, field, spot->line);
    FieldRules rules = rules_at(spot);
    put_state(spot, "capitals", review->states ? capitals_of(review->sheet, field, value) : NULL);
    if (review->states && choice_source(field->component, NULL).source) {
        put_state(spot, STATE_NAMES[RULE_OPTIONS],
                  source_chosen_options(review->sheet->arena, &review->sheet->stored,
                                        field->component, value));
    }
    size_t refusals = review->refusals.count;
    if (is_checked) {
        check_value(spot, value, &rules);
        check_unique(spot, value);
    }
    if (spot->is_locked && field->is_editable && review->write->is_persons &&
        sheet_has_changed(review->sheet, field->name) && !is_as_stored(spot, value)) {
        error_raise(review_refusal(review, field, spot->line), &LOCKED,
                    PARAMS("variable", field->name, "field", field->name, "label", field->label));
    }
    Breach breach = is_asked ? field_check_is_filled(field, &rules, value) : (Breach){0};
    if (!breach.type && (is_asked || (is_checked && value && !review->write->is_half_filled))) {
        breach = field_check_count(field, &rules, value);
    }
    if (breach.type && refusals == review->refusals.count) {
        breach_raise(&breach, field, review_refusal(review, field, spot->line));
    }
}

static bool is_lacking(Sheet *sheet, const FormRule *check, const Line *line) {
    LIST_EACH (const char, path, check->reads) {
        bool is_cell = line && path_covers(check->field->name, path);
        const char *top = is_cell ? check->field->name : path_variable(sheet->arena, path);
        List values =
            values_at(sheet->arena, path, top, is_cell ? line->object : sheet_variable(sheet, top));
        bool is_empty = !values.count && !g_str_has_suffix(path, ".#");
        LIST_EACH (const Json, value, values) {
            is_empty |= json_is_null(value) || string_equals(json_string(value), "");
        }
        if (is_empty) {
            return true;
        }
    }
    return false;
}

static bool is_due(const Review *review, const FormRule *check) {
    const Write *write = review->write;
    bool is_due = write->computes_all || write->checks_stored ||
                  sheet_has_changed_any(review->sheet, check->reads);
    LIST_EACH (const char, path, write->is_complete && write->step ? check->reads : (List){0}) {
        const char *variable = path_variable(review->sheet->arena, path);
        is_due = is_due || (write->step->fields.form && step_may_write(write->step, variable));
    }
    return is_due && !write->is_half_filled;
}

static void run_checks(Review *review, const FormField *owner, const Line *line) {
    LIST_EACH (const FormRule, check, owner->checks) {
        const Json *result = is_due(review, check) && !expression_fault(check->expression)
                                 ? sheet_rule_value(review->sheet, check, line)
                                 : NULL;
        if (result && !cJSON_IsTrue(result) &&
            !(json_is_null(result) && is_lacking(review->sheet, check, line))) {
            error_raise(review_refusal(review, owner->id ? owner : NULL, line), &CHECK_FAILED,
                        PARAMS("message", check->message));
        }
    }
}

static void put_texts(Spot *spot) {
    Sheet *sheet = spot->review->sheet;
    Json *texts = spot->field->texts.count ? json_new_object(sheet->arena) : NULL;
    LIST_EACH (const Template, template, spot->field->texts) {
        const Json *text = template_render(sheet, template, spot->line);
        sheet_spend(sheet, template->whole ? strlen(json_print(sheet->arena, text)) / 8 : 0);
        json_put_copy(sheet->arena, texts, template->member, text);
    }
    put_state(spot, "texts", texts);
}

static bool holds(Spot *spot, RuleKind kind, const char *state) {
    const FormRule *rule = spot->field->rules[kind];
    Sheet *sheet = spot->review->sheet;
    bool is_true =
        rule && rule->expression && cJSON_IsTrue(sheet_rule_value(sheet, rule, spot->line));
    put_state(spot, state, is_true ? json_new_bool(sheet->arena, true) : NULL);
    return is_true;
}

/* A plain approval need not load a list of which it changes nothing. */
static bool concerns(const Review *review, const FormField *part) {
    bool is_concerned =
        part->kind != HOLDS_NOTHING &&
        (is_asked_for(review, part) || is_touched(review, part) || has_new_rules(review, part));
    LIST_EACH (const FormRule, check, part->checks) {
        is_concerned = is_concerned || is_due(review, check);
    }
    LIST_EACH (const FormField, inner, part->parts) {
        is_concerned = is_concerned || concerns(review, inner);
    }
    return is_concerned;
}

/* A value that one component hides may live on through another, and is checked all the same. */
static void review_hidden(Review *review, const FormField *part, const Line *line) {
    Arena *arena = review->sheet->arena;
    LIST_EACH (const FormField, field, fields_among(arena, list_of_one(arena, part))) {
        const Json *value =
            is_touched(review, field) ? sheet_cell(review->sheet, field, line) : NULL;
        const RecordField *whole = record_find(review->sheet->record, field->name);
        if (value && whole->definitions.count > 1) {
            Spot spot = {review, field, line, false, NULL};
            check_value(&spot, value, &(FieldRules){0});
        }
    }
}

static void review_parts(Review *review, List parts, const Line *line, bool is_locked) {
    Sheet *sheet = review->sheet;
    LIST_EACH (const FormField, part, parts) {
        if (is_over(review) || !sheet_spend(sheet, 1)) {
            return;
        }
        bool is_unseen = part->name && paths_cover(sheet->unseen, part->name);
        if (is_unseen || (!line && !review->states && !concerns(review, part))) {
            continue;
        }
        Spot spot = {.review = review, .field = part, .line = line};
        if (holds(&spot, RULE_HIDE, "hidden")) {
            review_hidden(review, part, line);
            continue;
        }
        spot.is_locked = is_locked || holds(&spot, RULE_READONLY, "readonly");
        if (review->states) {
            put_state(&spot, "readonly", is_locked ? json_new_bool(sheet->arena, true) : NULL);
            put_texts(&spot);
        }
        if (part->kind == HOLDS_NOTHING) {
            review_parts(review, part->parts, line, spot.is_locked);
            run_checks(review, part, line);
            continue;
        }
        review_field(&spot);
        LIST_EACH (const Line, inner,
                   part->kind == HOLDS_LINES ? sheet_lines(sheet, part, line) : (List){0}) {
            review_parts(review, part->parts, inner, spot.is_locked);
            run_checks(review, part, inner);
        }
    }
}

/* What the process's routes read, and this write has a part in. */
static List routed_formulas(const Review *review) {
    Sheet *sheet = review->sheet;
    List paths = {0};
    LIST_EACH (const Node, node, review->write->step->scope->process->all_nodes) {
        LIST_EACH (const Flow, flow, node->outgoing) {
            LIST_EACH (const char, path,
                       flow->condition
                           ? condition_reads(sheet->arena, sheet->record, flow->condition)
                           : (List){0}) {
                const RecordField *field = record_find(sheet->record, path);
                if (field && (review->write->computes_all || sheet_has_changed(sheet, path) ||
                              sheet_has_changed_any(sheet, field->reads))) {
                    list_append(sheet->arena, &paths, path);
                }
            }
        }
    }
    return paths;
}

/* The route would refuse it later, when it is with somebody who cannot mend it. A blank that is not
 * this person's may yet be filled in. */
static void review_routed_formulas(Review *review) {
    Sheet *sheet = review->sheet;
    Gap gap = gap_among(sheet, routed_formulas(review));
    if (gap.label && !gap.blank) {
        gap_raise(&gap, false, review_refusal(review, NULL, NULL));
    }
    LIST_EACH (const FormField, field,
               gap.blank ? components_below(sheet->arena, review->form->root) : (List){0}) {
        if (field->kind != HOLDS_NOTHING && string_equals(field->name, gap.blank->name) &&
            is_asked_for(review, field) && !sheet_hides(sheet, gap.blank, gap.line)) {
            gap_raise(&gap, true, review_refusal(review, field, gap.line));
            return;
        }
    }
}

void review_form(Review *review) {
    review_parts(review, review->form->root->parts, NULL, false);
    if (!is_over(review)) {
        run_checks(review, review->form->root, NULL);
    }
    const Write *write = review->write;
    if (write->step && write->is_complete && write->record->order.count &&
        !review->refusals.count) {
        review_routed_formulas(review);
    }
}
