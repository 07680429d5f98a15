/* Walks FEEL's tree, and finds names as engine/definition/form/bindings.c does. */
#include <string.h>

#include "engine/definition/form/bindings.h"
#include "engine/expression/evaluation.h"
#include "validator/analysis/typing.h"

/* Either member may be NULL, for what is not known. */
typedef struct Typed {
    const ValueType *type;
    const char *path; /* in the record, of the values that it passes on as they are */
} Typed;

/* A name that the expression binds, or with no name a filter's item. */
typedef struct Local {
    const char *name;
    Typed typed;
    const struct Local *outer;
} Local;

typedef struct Reader {
    Typing *typing;
    Arena *arena;
    const char *source;
    const FormRule *rule;
    Reading reading;
} Reader;

static Typed read_node(Reader *reader, const FeelNode *node, const Local *locals);

static ValueKind kind_of(Typed typed) {
    return typed.type && typed.type->kind != VALUE_NULL ? typed.type->kind : VALUE_ANY;
}

static Typed of_kind(ValueKind kind) {
    return (Typed){value_type_of(kind), NULL};
}

static Typed item_of(Typed list) {
    return kind_of(list) == VALUE_LIST ? (Typed){list.type->item, list.path} : (Typed){0};
}

static const RecordField *field_of(const Reader *reader, Typed typed) {
    return typed.path ? record_find(reader->typing->record, typed.path) : NULL;
}

static bool is_full(const Reader *reader) {
    return reader->reading.doubts.count == DOUBTS_MAX;
}

static const char *text_of(const Reader *reader, const FeelNode *node) {
    size_t length = is_full(reader) ? 0 : node->end - node->start;
    return arena_copy_bytes(reader->arena, reader->source + node->start, length);
}

static Doubt *doubt(Reader *reader, Doubt raised) {
    return reading_doubt(reader->arena, &reader->reading, raised);
}

static void propose(const Reader *reader, Doubt *raised, const FeelNode *node, const char *meant) {
    if (is_full(reader)) {
        return;
    }
    raised->meant = meant;
    raised->corrected = arena_printf(reader->arena, "%.*s%s%s", (int)node->start, reader->source,
                                     meant, reader->source + node->end);
}

static void add_context(Arena *arena, List *contexts, const ValueType *context) {
    if (context) {
        list_append(arena, contexts, context);
    }
}

static void doubt_name(Reader *reader, DoubtKind kind, const char *name, List contexts) {
    const char *meant = is_full(reader) ? NULL : typing_suggest(reader->typing, name, contexts);
    doubt(reader, (Doubt){kind, name, .meant = meant,
                          .corrected = meant ? with_name_replaced(reader->arena, reader->source,
                                                                  name, meant, kind == DOUBT_MEMBER)
                                             : NULL});
}

/* `holder` is a context that has that member. Its path is "" for the record's top. */
static Typed enter(Reader *reader, Typed holder, const char *name) {
    Typed typed = {value_type_member(holder.type, name), NULL};
    if (holder.path) {
        typed.path = *holder.path ? arena_printf(reader->arena, "%s.%s", holder.path, name) : name;
    }
    const RecordField *field = field_of(reader, typed);
    if (field) {
        typed.type = typing_of_field(reader->typing, field);
        list_append(reader->arena, &reader->reading.fields, field);
    }
    return typed;
}

static bool has_member(Typed holder, const char *name) {
    return kind_of(holder) == VALUE_CONTEXT && value_type_member(holder.type, name);
}

/* A line of `list`, or for NULL the record's top. */
static Typed holder_of(const Reader *reader, const FormField *list) {
    const Record *record = reader->typing->record;
    if (!list) {
        return (Typed){record ? record->type : NULL, ""};
    }
    return item_of((Typed){record_find(record, list->name)->type, list->name});
}

static Typed read_variable(Reader *reader, const char *name, List near) {
    const FormRule *rule = reader->rule;
    const FormField *list = !rule ? NULL : rule->is_in_line ? rule->field : rule->field->list;
    Typed top = holder_of(reader, NULL);
    if (has_member(top, name)) {
        return enter(reader, top, name);
    }
    for (const FormField *outer = list; outer; outer = outer->list) {
        Typed line = holder_of(reader, outer);
        if (has_member(line, name)) {
            return enter(reader, line, name);
        }
        add_context(reader->arena, &near, line.type);
    }
    if (rule && string_equals(name, "this")) {
        return list ? holder_of(reader, list) : (Typed){0};
    }
    if (!is_full(reader) && !name_is_built_in(name) &&
        (!list || !g_strv_contains(PARAMS("parent", "i"), name))) {
        add_context(reader->arena, &near, top.type);
        doubt_name(reader, DOUBT_VARIABLE, name, near);
    }
    return (Typed){0};
}

static Typed read_name(Reader *reader, const FeelNode *node, const Local *locals) {
    List items = {0};
    for (; locals && node->kind != FEEL_VARIABLE; locals = locals->outer) {
        if (string_equals(locals->name ? locals->name : "item", node->name)) {
            return locals->typed;
        }
        if (locals->name || node->kind == FEEL_LOCAL) {
            continue;
        }
        if (has_member(locals->typed, node->name)) {
            return enter(reader, locals->typed, node->name);
        }
        if (kind_of(locals->typed) == VALUE_ANY) {
            return (Typed){0};
        }
        add_context(reader->arena, &items, locals->typed.type);
    }
    return node->kind == FEEL_LOCAL ? (Typed){0} : read_variable(reader, node->name, items);
}

static Typed read_member(Reader *reader, const FeelNode *node, const Local *locals) {
    Typed base = read_node(reader, feel_part(node, 0), locals);
    bool is_list = kind_of(base) == VALUE_LIST;
    Typed holder = is_list ? item_of(base) : base;
    if (has_member(holder, node->name)) {
        Typed member = enter(reader, holder, node->name);
        return is_list ? (Typed){value_type_list(reader->arena, member.type), member.path} : member;
    }
    if (kind_of(holder) == VALUE_CONTEXT && holder.type->members.count) {
        doubt_name(reader, DOUBT_MEMBER, node->name, list_of_one(reader->arena, holder.type));
    }
    return (Typed){0};
}

static void expect_kind(Reader *reader, const FeelNode *node, Typed typed, ValueKind wanted) {
    if (kind_of(typed) != VALUE_ANY && kind_of(typed) != wanted) {
        doubt(reader, (Doubt){DOUBT_VALUE, text_of(reader, node), .found = kind_of(typed),
                              .wanted = wanted});
    }
}

/* False if `node` is a constant that the other side, a choice, does not offer. */
static bool check_option(Reader *reader, Typed choice, const FeelNode *node) {
    const RecordField *field = field_of(reader, choice);
    const Json *meant = NULL;
    if (node->kind == FEEL_LIST) {
        LIST_EACH (const FeelNode, item, node->parts) {
            check_option(reader, choice, item);
        }
    }
    if (node->kind != FEEL_CONSTANT ||
        field_offers(reader->arena, field, value_to_json(reader->arena, node->value), false,
                     &meant)) {
        return true;
    }
    Doubt *raised = doubt(reader, (Doubt){DOUBT_OPTION, text_of(reader, node), .field = field});
    if (meant) {
        propose(reader, raised, node, json_print(reader->arena, meant));
    }
    return false;
}

/* A number or a date that stands in quotes. */
static void propose_unquoted(const Reader *reader, Doubt *raised, const FeelNode *node,
                             ValueKind wanted) {
    if (node->kind != FEEL_CONSTANT || node->value.kind != VALUE_STRING) {
        return;
    }
    const char *text = node->value.string;
    if (wanted == VALUE_NUMBER &&
        g_regex_match_simple("^-?\\d+(\\.\\d+)?\\z", text, G_REGEX_RAW, 0)) {
        propose(reader, raised, node, text);
    } else if (wanted == VALUE_DATE && day_parse(text, &(int){0})) {
        propose(reader, raised, node, arena_printf(reader->arena, "date(\"%s\")", text));
    }
}

typedef struct Operand {
    const FeelNode *node;
    Typed typed;
} Operand;

static Operand operand_at(Reader *reader, const FeelNode *node, size_t index, const Local *locals) {
    return (Operand){feel_part(node, index), read_node(reader, feel_part(node, index), locals)};
}

static Typed combine(Reader *reader, const FeelNode *whole, const char *sign, Operand left,
                     Operand right) {
    ValueKind first = kind_of(left.typed);
    ValueKind second = kind_of(right.typed);
    ValueKind result = VALUE_ANY;
    if (!typing_operation(reader->typing, sign, first, second, &result)) {
        Doubt *raised = doubt(reader, (Doubt){DOUBT_OPERANDS, text_of(reader, whole),
                                              .found = first, .wanted = second});
        if (strchr("=<", *sign)) {
            propose_unquoted(reader, raised, left.node, second);
            propose_unquoted(reader, raised, right.node, first);
        }
    }
    return of_kind(result);
}

static void note_guard(Reader *reader, Typed typed) {
    const RecordField *field = field_of(reader, typed);
    if (field) {
        list_append(reader->arena, &reader->reading.guarded, field);
    }
}

static bool is_null(const FeelNode *node) {
    return node->kind == FEEL_CONSTANT && node->value.kind == VALUE_NULL;
}

static void check_equality(Reader *reader, const FeelNode *whole, Operand left, Operand right) {
    if (is_null(left.node) || is_null(right.node)) {
        note_guard(reader, is_null(left.node) ? right.typed : left.typed);
    } else if (check_option(reader, left.typed, right.node) &&
               check_option(reader, right.typed, left.node)) {
        combine(reader, whole, "=", left, right);
    }
}

static void read_comparison(Reader *reader, const FeelNode *node, const Local *locals) {
    Operand left = operand_at(reader, node, 0, locals);
    for (size_t i = 1; i < node->parts.count; i++) {
        Operand right = operand_at(reader, node, i, locals);
        bool is_in = node->kind == FEEL_IN;
        if (is_in && kind_of(right.typed) == VALUE_LIST) {
            check_option(reader, left.typed, right.node);
            check_option(reader, right.typed, left.node);
        } else if (is_in || (node->kind == FEEL_COMPARE && node->relation <= RELATION_NOT_EQUAL)) {
            check_equality(reader, node, left, right);
        } else {
            combine(reader, node, "<", left, right);
        }
    }
}

static const ValueType *applicant_type(Arena *arena) {
    ValueType *type = ARENA_NEW(arena, ValueType);
    type->kind = VALUE_CONTEXT;
    for (const char *const *name = PARAMS("id", "name", "manager", "department"); *name; name++) {
        value_type_add_member(arena, type, *name, value_type_of(VALUE_STRING));
    }
    value_type_add_member(arena, type, "departments", value_type_of(VALUE_LIST));
    value_type_add_member(arena, type, "groups", value_type_of(VALUE_LIST));
    return type;
}

static const FeelFunction *function_named(const char *name) {
    for (const FeelFunction *function = MODEL_FUNCTIONS; function->name; function++) {
        if (string_equals(function->name, name)) {
            return function;
        }
    }
    return feel_built_in(name);
}

/* The kind that every row of the function wants at that place, if it is a plain one. */
static ValueKind parameter_kind(Arena *arena, const FeelFunction *first, size_t index) {
    ValueKind common = VALUE_NULL;
    for (const FeelFunction *row = first; string_equals(row->name, first->name); row++) {
        List parameters = strings_split(arena, row->parameters, ",");
        const char *last = list_last(parameters);
        const char *parameter = index < parameters.count      ? parameters.items[index]
                                : last && strstr(last, "...") ? last
                                                              : NULL;
        ValueKind kind = !parameter                     ? common
                         : strstr(parameter, ":number") ? VALUE_NUMBER
                         : strstr(parameter, ":string") ? VALUE_STRING
                                                        : VALUE_ANY;
        common = common == VALUE_NULL || common == kind ? kind : VALUE_ANY;
    }
    return common == VALUE_NULL ? VALUE_ANY : common;
}

static void check_argument(Reader *reader, const FeelFunction *function, size_t index,
                           Operand argument) {
    ValueKind kind = kind_of(argument.typed);
    if (g_str_has_prefix(function->name, "work") && kind != VALUE_STRING &&
        kind != VALUE_DATE_TIME) {
        expect_kind(reader, argument.node, argument.typed, VALUE_DATE);
    }
    ValueKind wanted = parameter_kind(reader->arena, function, index);
    if (wanted != VALUE_ANY && !argument.node->label) {
        expect_kind(reader, argument.node,
                    kind == VALUE_LIST ? item_of(argument.typed) : argument.typed, wanted);
    }
}

static Typed read_call(Reader *reader, const FeelNode *node, const Local *locals) {
    const FeelFunction *function = function_named(node->name);
    Operand first = {0};
    for (size_t i = 0; i < node->parts.count; i++) {
        Operand argument = operand_at(reader, node, i, locals);
        first = i ? first : argument;
        if (function) {
            check_argument(reader, function, i, argument);
        }
        if (i == 1 && string_equals(node->name, "list contains")) {
            check_option(reader, first.typed, argument.node);
        }
    }
    if (!function) {
        doubt(reader, (Doubt){.kind = DOUBT_FUNCTION, .text = node->name});
        return (Typed){0};
    }
    if (g_strv_contains(PARAMS("is defined", "get or else"), node->name)) {
        note_guard(reader, first.typed);
    }
    for (const FeelFunction *row = function; string_equals(row->name, node->name); row++) {
        if (row->result != function->result) {
            return (Typed){0};
        }
    }
    return string_equals(node->name, "applicant") ? (Typed){applicant_type(reader->arena), NULL}
                                                  : of_kind(function->result);
}

/* The parts of a loop, a function or a context, each of which may bind a name for those after it.
 * Gives the type of the last. */
static Typed read_binders(Reader *reader, const FeelNode *node, const Local *locals) {
    Typed typed = {0};
    LIST_EACH (const FeelNode, part, node->parts) {
        bool is_over_list = part->kind == FEEL_LOOP && part->parts.count == 1;
        typed = is_over_list ? item_of(read_node(reader, feel_part(part, 0), locals))
                             : read_node(reader, part, locals);
        bool is_named = part->kind == FEEL_LOOP || part->kind == FEEL_PARAMETER;
        const char *name = is_named ? part->name : node->kind == FEEL_CONTEXT ? part->label : NULL;
        if (name) {
            Local *local = ARENA_NEW(reader->arena, Local);
            *local = (Local){name, typed, locals};
            locals = local;
        }
    }
    return typed;
}

static Typed read_filter(Reader *reader, const FeelNode *node, const Local *locals) {
    Typed list = read_node(reader, feel_part(node, 0), locals);
    Local item = {NULL, item_of(list), locals};
    ValueKind test = kind_of(read_node(reader, feel_part(node, 1), &item));
    if (test == VALUE_BOOLEAN && kind_of(list) == VALUE_LIST) {
        return list;
    }
    return test == VALUE_NUMBER ? item.typed : (Typed){0};
}

static Typed read_if(Reader *reader, const FeelNode *node, const Local *locals) {
    Operand condition = operand_at(reader, node, 0, locals);
    expect_kind(reader, condition.node, condition.typed, VALUE_BOOLEAN);
    ValueKind then = kind_of(read_node(reader, feel_part(node, 1), locals));
    ValueKind otherwise = kind_of(read_node(reader, feel_part(node, 2), locals));
    return of_kind(then == otherwise ? then : VALUE_ANY);
}

static Typed read_arithmetic(Reader *reader, const FeelNode *node, const Local *locals) {
    static const char *const SIGNS[] = {"+", "-", "*", "/", "**"};
    Operand left = operand_at(reader, node, 0, locals);
    return combine(reader, node, SIGNS[node->kind - FEEL_ADD], left,
                   operand_at(reader, node, 1, locals));
}

static Typed read_node(Reader *reader, const FeelNode *node, const Local *locals) {
    switch (node->kind) {
    case FEEL_CONSTANT:
        return of_kind(node->value.kind);
    case FEEL_VARIABLE:
    case FEEL_LOCAL:
    case FEEL_FIELD:
        return read_name(reader, node, locals);
    case FEEL_MEMBER:
        return read_member(reader, node, locals);
    case FEEL_FILTER:
        return read_filter(reader, node, locals);
    case FEEL_CALL:
        return read_call(reader, node, locals);
    case FEEL_NEGATE:
        return of_kind(kind_of(read_node(reader, feel_part(node, 0), locals)));
    case FEEL_ADD:
    case FEEL_SUBTRACT:
    case FEEL_MULTIPLY:
    case FEEL_DIVIDE:
    case FEEL_POWER:
        return read_arithmetic(reader, node, locals);
    case FEEL_COMPARE:
    case FEEL_BETWEEN:
    case FEEL_IN:
        read_comparison(reader, node, locals);
        return of_kind(VALUE_BOOLEAN);
    case FEEL_AND:
    case FEEL_OR:
        LIST_EACH (const FeelNode, part, node->parts) {
            expect_kind(reader, part, read_node(reader, part, locals), VALUE_BOOLEAN);
        }
        return of_kind(VALUE_BOOLEAN);
    case FEEL_IF:
        return read_if(reader, node, locals);
    case FEEL_FOR:
        return (Typed){value_type_list(reader->arena, read_binders(reader, node, locals).type),
                       NULL};
    case FEEL_SOME:
    case FEEL_EVERY:
    case FEEL_INSTANCE_OF:
        read_binders(reader, node, locals);
        return of_kind(VALUE_BOOLEAN);
    default:
        read_binders(reader, node, locals);
        return of_kind(node->kind == FEEL_LIST ? VALUE_LIST : VALUE_ANY);
    }
}

Reading typing_read_feel(Typing *typing, const Expression *expression, const FormRule *rule) {
    Reader reader = {typing, typing->arena, expression_source(expression), .rule = rule};
    ValueKind result = kind_of(read_node(&reader, feel_tree(expression), NULL));
    reader.reading.result = result;
    return reader.reading;
}
