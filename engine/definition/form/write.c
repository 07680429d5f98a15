#include "engine/definition/form/write.h"

#include "engine/definition/form/locked_parts.h"
#include "engine/definition/form/paths.h"

static const ErrorType NOT_WRITABLE = {
    VARIABLE_NOT_WRITABLE_CODE,
    {"“{variable}” cannot be set at “{step}”.", "在“{step}”不能修改“{variable}”。"},
    {"Leave it out. To have it changed, reject the request to whoever filled it in.",
     "请不要提交该字段。如需修改，请将申请驳回给填写人。"}};

static const ErrorType PART_LOCKED = {
    VARIABLE_NOT_WRITABLE_CODE,
    {"This would change or drop a part of “{variable}” that cannot be set at “{step}”.",
     "此操作会修改或删除“{variable}”中不能在“{step}”修改的部分。"},
    {"Send back what the form does not let you edit as you got it. Give each stored line its place as `\"$line\"`, and a line that you add `\"$new\": true`.",
     "表单中不可编辑的部分请原样提交。原有的行请用 `\"$line\"` 注明其位置，新增的行请加上 `\"$new\": true`。"}};

static bool refuse(const ErrorType *type, const Node *step, const char *name, Error *error) {
    return error_raise(error, type, PARAMS("variable", name, "step", node_label(step)));
}

/* A hidden part is refused whatever it holds, or else guesses could be tested. */
static bool check_may_write(Arena *arena, const Write *write, Error *error) {
    const Node *step = write->step;
    JSON_EACH (sent, write->is_persons ? write->variables : NULL) {
        if (!step_may_write(step, sent->string) && !record_computes(write->record, sent->string)) {
            return refuse(&NOT_WRITABLE, step, sent->string, error);
        }
        LIST_EACH (const char, path, step->fields.hidden) {
            LIST_EACH (const Json, part, values_at(arena, path, sent->string, sent)) {
                if (!json_is_null(part) && !record_computes(write->record, path)) {
                    return refuse(&NOT_WRITABLE, step, path, error);
                }
            }
        }
    }
    return true;
}

static List fields_of(Arena *arena, const Form *form, const char *variable) {
    List fields = {0};
    LIST_EACH (const FormField, field, form->fields) {
        if (string_equals(field->variable, variable)) {
            list_append(arena, &fields, field);
        }
    }
    return fields;
}

/* bf:writes may name a variable that the step's form does not edit, which unlocks all of it. */
static bool has_locked_parts(const FieldAccess *access, const char *variable) {
    return form_edits(access->form, variable) || paths_lie_within(access->hidden, variable) ||
           paths_lie_within(access->readonly, variable) ||
           paths_lie_within(access->writes.names, variable);
}

/* Gives the value with the parts that its person could not send. The first refusal goes to
 * `locked`. */
static Json *take_persons_value(Review *review, const Json *sent, Error *locked) {
    Arena *arena = review->sheet->arena;
    const Node *step = review->write->step;
    const char *variable = sent->string;
    List fields = fields_of(arena, review->form, variable);
    const Json *kept = sheet_stored(review->sheet, variable);
    Json *holder = json_new_object(arena);
    Json *stored = json_new_object(arena);
    json_put_copy(arena, holder, variable, sent);
    json_put(arena, stored, variable, json_share(arena, kept));
    const char *part = lines_restore(review, fields, holder, stored);
    Json *value = json_get(holder, variable);
    if (!part && has_locked_parts(&step->fields, variable)) {
        part =
            review->write->is_start
                ? locked_part_filled(
                      fields, value->child ? step_columns_of_others(arena, step) : (List){0}, value)
                : locked_part_changed(arena, fields, kept, value);
    }
    if (part && !locked->type) {
        refuse(review->write->is_start ? &NOT_WRITABLE : &PART_LOCKED, step, part, locked);
    }
    lines_unmark(fields, holder);
    return cJSON_DetachItemViaPointer(holder, value);
}

static void take_input(Review *review, Error *locked) {
    const Write *write = review->write;
    Sheet *sheet = review->sheet;
    JSON_EACH (sent, write->variables) {
        if (!record_computes(write->record, sent->string)) {
            bool is_field = record_type_of(write->record, sent->string);
            sheet_put(sheet, sent->string,
                      !is_field           ? json_share(sheet->arena, sent)
                      : write->is_persons ? take_persons_value(review, sent, locked)
                                          : json_copy(sheet->arena, sent));
        }
    }
    LIST_EACH (const char, name, write->removed) {
        sheet_put(sheet, name, NULL);
    }
    LIST_EACH (const char, name, write->locals) {
        g_hash_table_add(sheet->changed, (char *)name);
    }
}

/* A field takes its default where it is filled in. One that nobody fills in takes it at the start,
 * or with its line. */
static bool takes_default(const Review *review, const FormField *field) {
    const Node *step = review->write->step;
    const Process *process = step->scope->process;
    if (field->is_editable) {
        return step->fields.form || step->fields.writes.is_set;
    }
    if (field->list) {
        return !record_find(process->record, field->name)->definition->is_editable &&
               sheet_has_changed(review->sheet, field->name);
    }
    return review->write->is_start && !field->is_borrowed &&
           !variable_is_asked_for(process, field->variable);
}

static GHashTable *defaults_at_step(const Review *review) {
    Arena *arena = review->sheet->arena;
    GHashTable *defaults = arena_string_map(arena);
    LIST_EACH (const FormField, field, components_below(arena, review->form->root)) {
        if (field->kind != HOLDS_NOTHING && field->rules[RULE_DEFAULT] &&
            takes_default(review, field)) {
            g_hash_table_insert(defaults, (char *)field->name, (FormField *)field);
        }
    }
    return defaults;
}

/* False for a failure that is no field's. The others are in `review->refusals`. */
static bool work_out(Review *review) {
    const Write *write = review->write;
    Sheet *sheet = review->sheet;
    sheet->unseen = write->unseen;
    review->form = write->step ? step_form(sheet->arena, write->step) : write->record->form;
    Error locked = {.arena = sheet->arena};
    take_input(review, &locked);
    if (!write->only_checks) {
        sheet_compute(sheet, write->step ? defaults_at_step(review) : NULL, write->computes_all);
    }
    if (!write->is_unchecked) {
        review_form(review);
    }
    /* A value of the wrong type also drops locked parts, and is the better thing to be told. */
    if (locked.type) {
        *review_refusal(review, NULL, NULL) = locked;
    }
    return !sheet->error->type;
}

bool write_settle(Arena *arena, const Write *write, Written *written, Error *error) {
    *written = (Written){write->variables, write->removed};
    if (!check_may_write(arena, write, error)) {
        return false;
    }
    if (!write->record) {
        return true;
    }
    Sheet *sheet = sheet_new(arena, write->record, write->stored, error);
    Review review = {.write = write, .sheet = sheet};
    if (!work_out(&review)) {
        return false;
    }
    const Refusal *refusal = list_first(review.refusals);
    if (refusal) {
        error_copy(error, &refusal->error);
        return false;
    }
    List names = list_copy(arena, write->removed);
    LIST_EACH (const RecordField, field, write->record->order) {
        list_append(arena, &names, field->variable);
    }
    written->removed = (List){0};
    LIST_EACH (const char, name, strings_without(arena, names, (List){0})) {
        bool is_changed = sheet_has_changed(sheet, name) || strings_contain(write->removed, name);
        if (is_changed && !sheet_variable(sheet, name)) {
            list_append(arena, &written->removed, name);
        } else if (!is_changed && !json_get(write->variables, name)) {
            json_remove(sheet->values, name);
        }
    }
    written->variables = sheet->values;
    return true;
}

static Json *report_values(const Sheet *sheet, const Json *shown) {
    Arena *arena = sheet->arena;
    Json *values = json_new_object(arena);
    const Json *sources[] = {shown, sheet->values};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        JSON_EACH (value, sources[i]) {
            bool is_present = i > 0 || !g_hash_table_contains(sheet->owned, value->string);
            if (is_present && !strings_contain(sheet->unseen, value->string)) {
                json_put_copy(arena, values, value->string,
                              value_as_seen(arena, sheet->unseen, value->string, value));
            }
        }
    }
    return values;
}

/* Also of those that nothing has evaluated, such as in a list with no lines. */
static void note_faults(Sheet *sheet) {
    LIST_EACH (const Form, form, sheet->record->forms) {
        LIST_EACH (const FormRule, rule, form->expressions) {
            if (expression_fault(rule->expression)) {
                sheet_rule_value(sheet, rule, NULL);
            }
        }
    }
    LIST_EACH (const RecordField, field, sheet->record->order) {
        if (field->is_circular) {
            Text circular = {"This formula needs its own result.", "此公式用到了它自己的结果。"};
            json_append(sheet->arena, sheet->problems,
                        params_to_json(sheet->arena,
                                       PARAMS("at", field->definition->id, "member", "expression",
                                              "message", text_in(circular, sheet->language))));
        }
    }
}

Json *write_report(Arena *arena, const Write *write, const Json *shown, bool lists_problems,
                   Language language, Error *error) {
    if (!check_may_write(arena, write, error)) {
        return NULL;
    }
    Sheet *sheet = sheet_new(arena, write->record, write->stored, error);
    Review review = {.write = write, .sheet = sheet, .states = json_new_object(arena)};
    Json *problems = json_new_array(arena);
    sheet->language = language;
    sheet->problems = lists_problems ? problems : NULL;
    if (!write->record) {
        JSON_EACH (sent, write->variables) {
            sheet_put(sheet, sent->string, json_copy(arena, sent));
        }
    } else if (!work_out(&review)) {
        return NULL;
    } else if (lists_problems) {
        note_faults(sheet);
    }
    Json *report = json_new_object(arena);
    json_put(arena, report, "values", report_values(sheet, shown));
    json_put(arena, report, "states", review.states);
    Json *errors = json_put(arena, report, "errors", json_new_array(arena));
    LIST_EACH (const Refusal, refusal, review.refusals) {
        const Error *cause = &refusal->error;
        json_append(arena, errors,
                    params_to_json(arena, PARAMS("at", refusal->at, "field",
                                                 json_get_string(cause->params, "field"), "code",
                                                 cause->type->code, "message",
                                                 text_in(cause->message, language))));
    }
    json_put(arena, report, "problems", problems);
    return report;
}
