#include "engine/sight/derivation.h"

#include <string.h>

#include "engine/definition/form/form.h"
#include "engine/definition/model/patterns.h"
#include "engine/expression/juel/callable.h"

static void add(Arena *arena, List *derivations, List sources, const char *target) {
    if (target && sources.count) {
        Derivation *derivation = ARENA_NEW(arena, Derivation);
        *derivation = (Derivation){sources, target};
        list_append(arena, derivations, derivation);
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
        add(arena, &derivations,
            mapping->source ? list_of_one(arena, mapping->source)
                            : expression_sources(arena, mapping->source_expression),
            mapping->target);
    }
    return derivations;
}

List call_input_derivations(Arena *arena, const Node *call) {
    List derivations = of_mappings(arena, call->inputs);
    add(arena, &derivations, expression_sources(arena, call->call.business_key), BUSINESS_KEY_NAME);
    if (call->call.inherits_business_key) {
        add(arena, &derivations, list_of_one(arena, BUSINESS_KEY_NAME), BUSINESS_KEY_NAME);
    }
    return derivations;
}

List call_output_derivations(Arena *arena, const Node *call) {
    return of_mappings(arena, call->outputs);
}

/* A job may hand an input back under the name that it was given. */
static void add_service(Arena *arena, List *derivations, const Node *service) {
    List inputs = of_mappings(arena, service->inputs);
    if (!service->outputs.count) {
        list_append_all(arena, derivations, inputs);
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

static void add_element(Arena *arena, List *derivations, const MultiInstance *loop) {
    const Expression *collection = loop->collection;
    add(arena, derivations,
        collection && expression_is_plain_text(collection)
            ? list_of_one(arena, expression_source(collection))
            : expression_sources(arena, collection),
        loop->element_variable);
}

/* Each word of a formula may be a variable. */
static void add_formulas(Arena *arena, List *derivations, const Json *group, const char *path) {
    JSON_EACH (component, json_get(group, "components")) {
        const char *key = json_get_string(component, "key");
        key = key ? key : json_get_string(component, "path");
        const char *variable = path || !key ? path : list_first(strings_split(arena, key, "."));
        const char *formula = json_get_string(component, "expression");
        if (formula) {
            add(arena, derivations, strings_split(arena, formula, " \t\r\n=!<>+-*/()[]{}.,:"),
                variable);
        }
        add_formulas(arena, derivations, component, variable);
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
        }
        if (node->kind == NODE_SERVICE_TASK) {
            add_service(arena, &derivations, node);
        }
    }
    LIST_EACH (const Form, form, process->forms) {
        add_formulas(arena, &derivations, form->schema, NULL);
    }
    return derivations;
}

bool source_is_among(const char *source, List names) {
    return string_equals(source, ANY_NAME) ? names.count > 0 : strings_contain(names, source);
}

bool derivations_follow(Arena *arena, List derivations, const List *sources, List *targets) {
    size_t before = targets->count;
    LIST_EACH (const Derivation, derivation, derivations) {
        LIST_EACH (const char, source, derivation->sources) {
            if (source_is_among(source, *sources)) {
                strings_add_once(arena, targets, derivation->target);
            }
        }
    }
    return targets->count > before;
}
