#include "engine/sight/derivation.h"

#include <string.h>

#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"
#include "engine/definition/model/decisions.h"
#include "engine/definition/model/patterns.h"
#include "engine/expression/feel/tree.h"
#include "engine/expression/juel/callable.h"

static void add(Arena *arena, List *derivations, List sources, const char *target) {
    if (target && sources.count) {
        Derivation *derivation = ARENA_NEW(arena, Derivation);
        *derivation = (Derivation){sources, target, false};
        list_append(arena, derivations, derivation);
    }
}

/* From the variable `source`, or else from the expression. */
static void add_value(Arena *arena, List *derivations, const char *source,
                      const Expression *expression, const char *target) {
    source = source || !expression ? source : expression_lone_variable(expression);
    if (source && target) {
        add(arena, derivations, list_of_one(arena, source), target);
        ((Derivation *)list_last(*derivations))->is_copy =
            !strchr(source, '.') && !strchr(target, '.');
    } else {
        add(arena, derivations, expression_sources(arena, expression), target);
    }
}

static bool computes_a_name(const Term *term) {
    bool computes = term->callable && term->callable->variable_use == VARIABLE_USE_READ &&
                    !term_part(term, 0)->constant;
    LIST_EACH (const Term, part, term->parts) {
        computes = computes || computes_a_name(part);
    }
    return computes;
}

List expression_sources(Arena *arena, const Expression *expression) {
    if (!expression) {
        return (List){0};
    }
    List names = expression_variables(arena, expression);
    if (strstr(expression_source(expression), "BusinessKey")) {
        list_append(arena, &names, BUSINESS_KEY_NAME);
    }
    if (expression->root && computes_a_name(expression->root)) {
        list_append(arena, &names, ANY_NAME);
    }
    return names;
}

static List of_mappings(Arena *arena, List mappings) {
    List derivations = {0};
    LIST_EACH (const Mapping, mapping, mappings) {
        add_value(arena, &derivations, mapping->source, mapping->source_expression,
                  mapping->target);
    }
    return derivations;
}

/* A value that goes into a part of a variable hides the whole of it. */
static void add_step_variables(Arena *arena, List *derivations, List mappings) {
    LIST_EACH (const Mapping, mapping, mappings) {
        const char *variable = path_variable(arena, mapping->target);
        if (string_equals(variable, mapping->target) && mapping->source_expression) {
            add_value(arena, derivations, NULL, mapping->source_expression, variable);
        } else {
            add(arena, derivations, expression_sources(arena, mapping->source_expression),
                variable);
        }
    }
}

/* `names`, and all that a step's inputs or outputs make them from. */
static List traced_through(Arena *arena, List mappings, List names) {
    List derivations = {0};
    add_step_variables(arena, &derivations, mappings);
    List sources = list_copy(arena, names);
    for (bool has_grown = true; has_grown;) {
        has_grown = derivations_trace_back(arena, derivations, list_copy(arena, sources), &sources);
    }
    return sources;
}

List call_input_derivations(Arena *arena, const Node *call) {
    List derivations = of_mappings(arena, call->inputs);
    LIST_EACH (const Derivation, input, list_copy(arena, derivations)) {
        List sources = traced_through(arena, call->locals, input->sources);
        add(arena, &derivations, strings_without(arena, sources, input->sources), input->target);
    }
    if (call->call.inherits_variables) {
        add_step_variables(arena, &derivations, call->locals);
    }
    add(arena, &derivations, expression_sources(arena, call->call.business_key), BUSINESS_KEY_NAME);
    if (call->call.inherits_business_key) {
        add(arena, &derivations, list_of_one(arena, BUSINESS_KEY_NAME), BUSINESS_KEY_NAME);
    }
    return derivations;
}

List call_output_derivations(Arena *arena, const Node *call) {
    List outputs = of_mappings(arena, call->outputs);
    List derivations = list_copy(arena, outputs);
    LIST_EACH (const Mapping, result, call->keeps_answer ? call->results : (List){0}) {
        const char *target = path_variable(arena, result->target);
        List kept = traced_through(arena, call->results, list_of_one(arena, target));
        List sources = call->call.returns_variables ? list_copy(arena, kept) : (List){0};
        derivations_trace_back(arena, outputs, kept, &sources);
        add(arena, &derivations, sources, target);
    }
    return derivations;
}

static bool reads_entry(const FeelNode *node, const char *label) {
    bool reads = node->kind == FEEL_LOCAL && string_equals(node->name, label);
    LIST_EACH (const FeelNode, part, node->parts) {
        reads = reads || reads_entry(part, label);
    }
    return reads;
}

/* One for each member at the top of a call's body. */
static List of_body(Arena *arena, const Expression *body) {
    const FeelNode *tree = body ? feel_tree(body) : NULL;
    List derivations = {0};
    LIST_EACH (const FeelNode, entry,
               tree && tree->kind == FEEL_CONTEXT ? tree->parts : (List){0}) {
        List sources = feel_paths(arena, &(Expression){.tree = entry});
        LIST_EACH (const Derivation, earlier, derivations) {
            if (reads_entry(entry, earlier->target)) {
                list_append_all(arena, &sources, earlier->sources);
            }
        }
        add(arena, &derivations, sources, entry->label);
    }
    return derivations;
}

/* A job may hand an input back under the name that it was given. */
static void add_service(Arena *arena, List *derivations, const Node *service) {
    List inputs = of_mappings(arena, service->inputs);
    if (!service->outputs.count) {
        list_append_all(arena, derivations, inputs);
    }
    LIST_EACH (Derivation, member, of_body(arena, service->service.body)) {
        list_append(arena, &inputs, member);
        /* A body has the other system's names, which must not hide the request's own data. */
        bool is_own = record_find(service->scope->process->record, member->target) ||
                      paths_overlap(member->sources, member->target);
        if (!service->outputs.count && !is_own) {
            list_append(arena, derivations, member);
        }
    }
    LIST_EACH (Derivation, output, of_mappings(arena, service->outputs)) {
        list_append(arena, derivations, output);
        LIST_EACH (const Derivation, input, inputs) {
            if (strings_contain(output->sources, input->target)) {
                add(arena, derivations, input->sources, output->target);
            }
        }
    }
}

static void add_decision(Arena *arena, List *derivations, const DecisionUse *use) {
    List sources = list_copy(arena, use->decision->reads);
    LIST_EACH (const Expression, expression, use->decision->juel) {
        list_append_all(arena, &sources, expression_sources(arena, expression));
    }
    LIST_EACH (const char, name, use->writes) {
        add(arena, derivations, sources, name);
    }
}

static void add_element(Arena *arena, List *derivations, const MultiInstance *loop) {
    const Expression *collection = loop->collection;
    bool is_name = collection && expression_is_plain_text(collection);
    add_value(arena, derivations, is_name ? expression_source(collection) : NULL, collection,
              loop->element_variable);
}

static void add_gathering(Arena *arena, List *derivations, const Gathering *gathering) {
    List sources = expression_sources(arena, gathering->value);
    LIST_EACH (const Derivation, member, of_mappings(arena, gathering->members)) {
        list_append_all(arena, &sources, member->sources);
    }
    add(arena, derivations, sources, gathering->target);
}

static void add_formulas(Arena *arena, List *derivations, const Form *form) {
    LIST_EACH (const FormRule, rule, form->expressions) {
        const FormField *field = rule->field;
        if (rule == field->rules[RULE_FORMULA] || rule == field->rules[RULE_DEFAULT]) {
            add(arena, derivations, rule->reads, field->name);
        }
    }
}

static void add_title(Arena *arena, List *derivations, const Process *process) {
    LIST_EACH (const char, field, title_fields(arena, process->title_pattern)) {
        List sources = list_of_one(arena, field);
        list_append(arena, &sources,
                    g_strstrip(arena_copy_bytes(arena, field, strcspn(field, "."))));
        add(arena, derivations, sources, TITLE_NAME);
    }
}

List process_derivations(Arena *arena, const Process *process) {
    List derivations = {0};
    add_title(arena, &derivations, process);
    LIST_EACH (const Node, node, process->all_nodes) {
        if (node->multi_instance) {
            add_element(arena, &derivations, node->multi_instance);
            LIST_EACH (const Gathering, gathering, node->multi_instance->gatherings) {
                add_gathering(arena, &derivations, gathering);
            }
        }
        add_step_variables(arena, &derivations, node->locals);
        add_step_variables(arena, &derivations, node->results);
        if (node->kind == NODE_SERVICE_TASK) {
            add_service(arena, &derivations, node);
        }
        if (node->decision) {
            add_decision(arena, &derivations, node->decision);
        }
    }
    LIST_EACH (const Form, form, process->forms) {
        add_formulas(arena, &derivations, form);
    }
    return derivations;
}

List own_sources(Arena *arena, const Process *process, List names) {
    List sources = {0};
    LIST_EACH (const Node, node, process->all_nodes) {
        if (!node->multi_instance && !node->results.count) {
            continue;
        }
        List made = list_copy(arena, names);
        List lists = {0};
        LIST_EACH (const Gathering, gathering,
                   node->multi_instance ? node->multi_instance->gatherings : (List){0}) {
            add_gathering(arena, &lists, gathering);
        }
        derivations_trace_back(arena, lists, names, &made);
        List traced = traced_through(arena, node->results, made);
        list_append_all(arena, &sources, strings_without(arena, traced, names));
    }
    return sources;
}

bool source_is_among(const char *source, List names) {
    return string_equals(source, ANY_NAME) ? names.count > 0 : paths_overlap(names, source);
}

static void copy_follow(Arena *arena, const char *from, const char *to, List names, List *found) {
    LIST_EACH (const char, name, list_copy(arena, names)) {
        if (path_covers(from, name)) {
            strings_add_once(arena, found, arena_printf(arena, "%s%s", to, name + strlen(from)));
        }
    }
}

bool derivations_follow(Arena *arena, List derivations, const List *sources, List *targets) {
    size_t before = targets->count;
    LIST_EACH (const Derivation, derivation, derivations) {
        LIST_EACH (const char, source, derivation->sources) {
            if (!source_is_among(source, *sources)) {
                continue;
            }
            if (derivation->is_copy) {
                copy_follow(arena, source, derivation->target, *sources, targets);
            } else {
                strings_add_once(arena, targets, derivation->target);
            }
        }
    }
    return targets->count > before;
}

bool derivations_trace_back(Arena *arena, List derivations, List targets, List *sources) {
    size_t before = sources->count;
    LIST_EACH (const Derivation, derivation, derivations) {
        LIST_EACH (const char, source,
                   paths_overlap(targets, derivation->target) ? derivation->sources : (List){0}) {
            if (derivation->is_copy) {
                copy_follow(arena, derivation->target, source, targets, sources);
            } else {
                strings_add_once(arena, sources, source);
            }
        }
    }
    return sources->count > before;
}

List step_without_inputs(Arena *arena, const Node *step, List names, List listed) {
    if (!step || (!step->fields.form && !step->fields.writes.is_set)) {
        return names;
    }
    List kept = {0};
    LIST_EACH (const char, name, names) {
        if (strings_contain(listed, name) || !step_may_write(step, name)) {
            list_append(arena, &kept, name);
        }
    }
    return kept;
}

List step_withheld(Arena *arena, const Node *step) {
    List listed = step->fields.hidden;
    List names = list_copy(arena, listed);
    List derivations = listed.count ? process_derivations(arena, step->scope->process) : listed;
    for (bool has_grown = listed.count; has_grown;) {
        has_grown = derivations_follow(arena, derivations, &names, &names);
    }
    return step_without_inputs(arena, step, names, listed);
}
