/* Text to terms, by precedence climbing over one table of operators. */
#include <string.h>

#include "engine/expression/juel/callable.h"
#include "engine/expression/scanner.h"

static const Text TOO_LONG = {"it is longer than 4 KiB", "长度超过 4 KiB"};
static const Text TOO_DEEP = {"it is nested more than 64 deep", "嵌套超过 64 层"};
static const Text VALUE_EXPECTED = {"a value is expected", "此处应为一个值"};
static const Text NAME_EXPECTED = {"a name is expected", "此处应为一个名称"};
static const Text SINGLE_EQUALS = {"write == to compare", "比较相等请写 =="};
static const Text WRONG_ARGUMENTS = {"{detail}() takes another number of arguments",
                                     "{detail}() 的参数个数不对"};

typedef struct OperatorSpelling {
    const char *sign;
    const char *word;
    Operator operation;
    int precedence;
} OperatorSpelling;

/* A sign stands before any that begins it. */
static const OperatorSpelling BINARY_OPERATORS[] = {
    {"||", "or", OPERATOR_OR, 1},
    {"&&", "and", OPERATOR_AND, 2},
    {"==", "eq", OPERATOR_EQUAL, 3},
    {"!=", "ne", OPERATOR_NOT_EQUAL, 3},
    {"<=", "le", OPERATOR_LESS_OR_EQUAL, 4},
    {">=", "ge", OPERATOR_GREATER_OR_EQUAL, 4},
    {"<", "lt", OPERATOR_LESS, 4},
    {">", "gt", OPERATOR_GREATER, 4},
    {"+", NULL, OPERATOR_ADD, 5},
    {"-", NULL, OPERATOR_SUBTRACT, 5},
    {"*", NULL, OPERATOR_MULTIPLY, 6},
    {"/", "div", OPERATOR_DIVIDE, 6},
    {"%", "mod", OPERATOR_REMAINDER, 6},
    {0},
};

static const OperatorSpelling UNARY_OPERATORS[] = {
    {"!", "not", OPERATOR_NOT, 7},
    {"-", NULL, OPERATOR_NEGATE, 7},
    {"empty", NULL, OPERATOR_EMPTY, 7},
    {0},
};

/* After a fault the functions below may return NULL or half a term. Each loop then stops. */
typedef struct Parser {
    Scanner scanner;
    int depth;
} Parser;

static const Term *parse_choice(Parser *parser);

static Term *new_term(Parser *parser, Term term) {
    Term *copy = ARENA_NEW(parser->scanner.arena, Term);
    *copy = term;
    return copy;
}

static Term *new_text(Parser *parser, const char *text) {
    const Json *constant = json_new_string(parser->scanner.arena, text);
    return new_term(parser, (Term){.kind = TERM_CONSTANT, .constant = constant});
}

static Term *with_part(Parser *parser, Term *term, const Term *part) {
    if (part) {
        list_append(parser->scanner.arena, &term->parts, part);
    }
    return term;
}

static const Term *parse_nested(Parser *parser, const Term *(*parse)(Parser *)) {
    if (parser->scanner.fault || parser->depth == EXPRESSION_DEPTH_MAX) {
        return scanner_fail(&parser->scanner, TOO_DEEP, NULL);
    }
    parser->depth++;
    const Term *term = parse(parser);
    parser->depth--;
    return term;
}

static const OperatorSpelling *take_operator(Scanner *scanner, const OperatorSpelling *table,
                                             int precedence_min) {
    for (const OperatorSpelling *row = table; row->sign && !scanner->fault; row++) {
        if (row->precedence >= precedence_min &&
            (scanner_take(scanner, row->sign) || (row->word && scanner_take(scanner, row->word)))) {
            return row;
        }
    }
    return NULL;
}

/* What follows the opening bracket of a call. */
static Term *parse_call(Parser *parser, TermKind kind, const Callable *callable, const char *name) {
    Scanner *scanner = &parser->scanner;
    if (!callable) {
        return scanner_fail_unsupported(scanner, arena_printf(scanner->arena, "%s()", name));
    }
    Term *call = new_term(parser, (Term){.kind = kind, .callable = callable, .name = name});
    if (!scanner_sees(scanner, ")")) {
        do {
            with_part(parser, call, parse_nested(parser, parse_choice));
        } while (!scanner->fault && scanner_take(scanner, ","));
    }
    size_t count = call->parts.count;
    if (scanner_expect(scanner, ")") &&
        (count < callable->arguments_min || count > callable->arguments_max)) {
        return scanner_fail(scanner, WRONG_ARGUMENTS, name);
    }
    return call;
}

/* Takes `:name(` if it follows. Only with a known prefix may there be spaces, since otherwise the
 * colon may be that of `a ? b : c()`. */
static const char *take_function_name(Scanner *scanner, const char *prefix) {
    const char *start = scanner->at;
    bool is_tight = *start == ':' && g_ascii_isalpha(start[1]);
    if ((is_tight || prefix_is_variables(prefix)) && scanner_take(scanner, ":")) {
        const char *name = scanner_take_name(scanner);
        if (name && scanner_take(scanner, "(")) {
            return name;
        }
    }
    scanner->at = start;
    return NULL;
}

static const Term *parse_prefixed_call(Parser *parser, const char *prefix, const char *name) {
    const Callable *callable = prefix_is_variables(prefix) ? variable_function_find(name) : NULL;
    Term *call = parse_call(parser, TERM_FUNCTION, callable,
                            arena_printf(parser->scanner.arena, "%s:%s", prefix, name));
    Term *first = call ? list_first(call->parts) : NULL;
    if (first && first->kind == TERM_VARIABLE) {
        *first = *new_text(parser, first->name);
    }
    return call;
}

static const Term *parse_primary(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    const Json *constant = scanner_take_constant(scanner);
    if (constant || scanner->fault) {
        return new_term(parser, (Term){.kind = TERM_CONSTANT, .constant = constant});
    }
    if (scanner_take(scanner, "(")) {
        const Term *inner = parse_nested(parser, parse_choice);
        scanner_expect(scanner, ")");
        return inner;
    }
    const char *start = scanner->at;
    const char *name =
        take_operator(scanner, BINARY_OPERATORS, 0) ? NULL : scanner_take_name(scanner);
    if (!name) {
        scanner->at = start;
        return scanner_fail(scanner, VALUE_EXPECTED, NULL);
    }
    const char *function = take_function_name(scanner, name);
    if (function) {
        return parse_prefixed_call(parser, name, function);
    }
    if (scanner_take(scanner, "(")) {
        return parse_call(parser, TERM_FUNCTION, global_function_find(name), name);
    }
    return new_term(parser, (Term){.kind = TERM_VARIABLE, .name = name});
}

/* `getProcessInstanceId` reads `processInstanceId`. NULL for any other name. */
static const char *property_of_getter(Arena *arena, const char *name) {
    if (!g_str_has_prefix(name, "get") || !g_ascii_isupper(name[3]) || strstr(name, "Variable")) {
        return NULL;
    }
    return arena_printf(arena, "%c%s", g_ascii_tolower(name[3]), name + 4);
}

/* What follows a dot. A getter is a member only of a scope: on another name it calls a bean. */
static const Term *parse_dotted_step(Parser *parser, bool is_on_scope) {
    Scanner *scanner = &parser->scanner;
    const char *name = scanner_take_name(scanner);
    if (!name) {
        return scanner_fail(scanner, NAME_EXPECTED, NULL);
    }
    if (scanner_take(scanner, "(")) {
        const char *property = is_on_scope ? property_of_getter(scanner->arena, name) : NULL;
        if (!property || !scanner_take(scanner, ")")) {
            const Callable *method = is_on_scope ? scope_method_find(name) : NULL;
            return parse_call(parser, TERM_STEP_METHOD, method ? method : value_method_find(name),
                              name);
        }
        name = property;
    }
    Term *step = new_term(parser, (Term){.kind = TERM_STEP_MEMBER});
    return with_part(parser, step, new_text(parser, name));
}

static const Term *parse_path(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    const Term *base = parse_primary(parser);
    if (scanner->fault || !(scanner_sees(scanner, ".") || scanner_sees(scanner, "["))) {
        return base;
    }
    Term *chain = with_part(parser, new_term(parser, (Term){.kind = TERM_CHAIN}), base);
    bool is_on_scope = base->kind == TERM_VARIABLE && name_is_scope(base->name);
    for (; !scanner->fault; is_on_scope = false) {
        if (scanner_take(scanner, ".")) {
            with_part(parser, chain, parse_dotted_step(parser, is_on_scope));
        } else if (scanner_take(scanner, "[")) {
            Term *step = new_term(parser, (Term){.kind = TERM_STEP_MEMBER});
            with_part(parser, chain, with_part(parser, step, parse_nested(parser, parse_choice)));
            scanner_expect(scanner, "]");
        } else {
            break;
        }
    }
    return chain;
}

static const Term *parse_unary(Parser *parser) {
    const OperatorSpelling *row = take_operator(&parser->scanner, UNARY_OPERATORS, 0);
    if (!row) {
        return parse_path(parser);
    }
    Term *term = new_term(parser, (Term){.kind = TERM_UNARY, .operation = row->operation});
    return with_part(parser, term, parse_nested(parser, parse_unary));
}

static const Term *parse_binary(Parser *parser, int precedence_min) {
    Scanner *scanner = &parser->scanner;
    const Term *first = parse_unary(parser);
    if (scanner_sees(scanner, "->")) {
        return scanner_fail_unsupported(scanner, "->");
    }
    Term *chain = NULL;
    for (const OperatorSpelling *row;
         (row = take_operator(scanner, BINARY_OPERATORS, precedence_min));) {
        if (!chain) {
            chain = with_part(parser, new_term(parser, (Term){.kind = TERM_CHAIN}), first);
        }
        Term *step =
            new_term(parser, (Term){.kind = TERM_STEP_OPERATION, .operation = row->operation});
        with_part(parser, step, parse_binary(parser, row->precedence + 1));
        with_part(parser, chain, step);
    }
    return chain ? chain : first;
}

static const Term *parse_choice(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    const Term *condition = parse_binary(parser, 0);
    if (scanner_sees(scanner, "=")) {
        return scanner_fail(scanner, SINGLE_EQUALS, NULL);
    }
    if (!scanner_take(scanner, "?")) {
        return condition;
    }
    Term *choice = with_part(parser, new_term(parser, (Term){.kind = TERM_CHOICE}), condition);
    with_part(parser, choice, parse_nested(parser, parse_choice));
    scanner_expect(scanner, ":");
    return with_part(parser, choice, parse_nested(parser, parse_choice));
}

static bool opens_part(const char *at) {
    return (*at == '$' || *at == '#') && at[1] == '{';
}

/* Up to the next `${`. A backslash before one makes it plain text. */
static const Term *parse_text(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    g_autoptr(GString) text = g_string_new(NULL);
    while (*scanner->at && !opens_part(scanner->at)) {
        scanner->at += *scanner->at == '\\' && opens_part(scanner->at + 1);
        g_string_append_c(text, *scanner->at++);
    }
    return new_text(parser, text->str);
}

static const Term *parse_template(Parser *parser, bool *is_plain_text) {
    Scanner *scanner = &parser->scanner;
    Term *template = new_term(parser, (Term){.kind = TERM_TEMPLATE});
    *is_plain_text = true;
    while (*scanner->at && !scanner->fault) {
        if (!opens_part(scanner->at)) {
            with_part(parser, template, parse_text(parser));
            continue;
        }
        *is_plain_text = false;
        if (strnlen(scanner->source, EXPRESSION_BYTES_MAX + 1) > EXPRESSION_BYTES_MAX) {
            return scanner_fail(scanner, TOO_LONG, NULL);
        }
        scanner->at += 2;
        with_part(parser, template, parse_choice(parser));
        scanner_expect(scanner, "}");
    }
    return template->parts.count == 1 ? term_part(template, 0) : template;
}

const Expression *expression_parse(Arena *arena, const char *source) {
    Expression *expression = ARENA_NEW(arena, Expression);
    expression->source = arena_copy_string(arena, source ? source : "");
    Parser parser = {
        .scanner = {.arena = arena, .source = expression->source, .at = expression->source}};
    const Term *root = parse_template(&parser, &expression->is_plain_text);
    expression->fault = parser.scanner.fault;
    expression->root = expression->fault ? NULL : root;
    return expression;
}
