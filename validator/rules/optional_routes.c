/* No comparison holds for an empty field, so whoever leaves one empty picks the route. */
#include "validator/analysis/formula_uses.h"
#include "validator/rules/rules.h"

static const FindingType ON_OPTIONAL = {
    "route-on-optional-field",
    GRAVITY_SUSPECT,
    {"The route out of “{step}” rests on “{field}”, which may be left empty.",
     "“{step}”的走向取决于“{field}”，但该字段可以不填。"},
    {"Make the field required, or say in a condition where an empty one goes.",
     "请把该字段设为必填，或在条件中写明未填写时的走向。"}};

typedef struct Routes {
    Check *check;
    GHashTable *formulas; /* FormulaUse, by FormRule */
    GHashTable *reported; /* each field once, since one fix mends all its routes */
} Routes;

static bool is_filled_by_people(const Process *process, const RecordField *field) {
    bool is_filled = false;
    LIST_EACH (const Node, node, process->all_nodes) {
        if (string_equals(node->fields.decides, field->name)) {
            return false;
        }
        is_filled = is_filled || (node->fields.form && step_may_write(node, field->variable));
    }
    return is_filled;
}

static void report(Check *check, const FormulaUse *route, const RecordField *field) {
    Arena *arena = check->arena;
    size_t editable = 0;
    LIST_EACH (const FormField, definition, field->definitions) {
        editable += definition->is_editable;
    }
    Finding *finding =
        report_at(check, &ON_OPTIONAL, route->place,
                  params_to_json(arena, PARAMS("step", route->owner, "name", field->name, "field",
                                               field->definition->label)));
    if (editable == 1) {
        finding->fix = form_fix(check, field->definition, "validate.required",
                                json_new_bool(arena, true), (Text){"Make it required", "设为必填"});
    }
}

static void add_unguarded(Arena *arena, List *fields, List read, List guarded, GHashTable *seen) {
    LIST_EACH (const RecordField, field, read) {
        if (!list_contains(guarded, field) && g_hash_table_add(seen, (void *)field)) {
            list_append(arena, fields, field);
        }
    }
}

/* A formula is empty when what it reads is. */
static void follow(Routes *routes, const FormulaUse *route, List guarded) {
    Check *check = routes->check;
    List fields = {0};
    add_unguarded(check->arena, &fields, route->reading.fields, guarded, routes->reported);
    for (size_t i = 0; i < fields.count; i++) {
        const RecordField *field = fields.items[i];
        const FormulaUse *formula =
            g_hash_table_lookup(routes->formulas, field->definition->rules[RULE_FORMULA]);
        if (formula) {
            add_unguarded(check->arena, &fields, formula->reading.fields, formula->reading.guarded,
                          routes->reported);
        } else if (field_is_optional(field) && is_filled_by_people(check->process, field)) {
            report(check, route, field);
        }
    }
}

void check_optional_routes(Check *check) {
    Arena *arena = check->arena;
    Routes routes = {check, arena_pointer_map(arena), arena_pointer_map(arena)};
    GHashTable *guards = arena_pointer_map(arena); /* what any condition of a node tests */
    List conditions = {0};
    LIST_EACH (FormulaUse, use, check_formula_uses(check)) {
        if (use->rule) {
            g_hash_table_insert(routes.formulas, (void *)use->rule, use);
        } else if (use->flow && use->flow != use->node->default_flow) {
            List *guarded = g_hash_table_lookup(guards, use->node);
            guarded = guarded ? guarded : ARENA_NEW(arena, List);
            list_append_all(arena, guarded, use->reading.guarded);
            g_hash_table_insert(guards, (void *)use->node, guarded);
            list_append(arena, &conditions, use);
        }
    }
    LIST_EACH (const FormulaUse, route, conditions) {
        follow(&routes, route, *(const List *)g_hash_table_lookup(guards, route->node));
    }
}
