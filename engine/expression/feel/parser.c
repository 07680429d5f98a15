/* Recursive descent over FEEL's text. After a fault nothing more is taken, and each function still
 * returns a node, so only the end checks for one. */
#include "engine/expression/feel/parser.h"

#include <string.h>

#include "engine/expression/evaluation.h"

static const Text VALUE_EXPECTED = {"a value is expected", "此处应为一个值"};
static const Text NAME_EXPECTED = {"a name is expected", "此处应为名称"};
static const Text END_EXPECTED = {"an operator or the end is expected", "此处应为运算符或结尾"};
static const Text KEY_REPEATED = {"“{detail}” is given twice", "“{detail}”重复出现"};
static const Text NAMES_MIXED = {"either all arguments have names, or none",
                                 "参数要么都带名称，要么都不带"};
static const Text EXTERNAL = {"an external function needs Java", "外部函数需要 Java 才能运行"};
static const Text OTHER_SPELLING = {"FEEL writes this as {detail}", "在 FEEL 中应写作 {detail}"};
static const Text TOO_DEEP = {"it is nested more than 200 deep", "嵌套超过 200 层"};
static const Text TOO_LONG = {"it is longer than 16 KiB", "长度超过 16 KiB"};

/* From the loosest to the tightest. */
typedef enum Level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
    LEVEL_OPERAND,
} Level;

typedef struct Infix {
    const char *token;
    Level level;
    FeelKind kind;
    Relation relation;
} Infix;

/* A sign stands before any that begins it. */
static const Infix INFIXES[] = {
    {"<=", LEVEL_COMPARISON, FEEL_COMPARE, RELATION_LESS_OR_EQUAL},
    {">=", LEVEL_COMPARISON, FEEL_COMPARE, RELATION_GREATER_OR_EQUAL},
    {"!=", LEVEL_COMPARISON, FEEL_COMPARE, RELATION_NOT_EQUAL},
    {"<", LEVEL_COMPARISON, FEEL_COMPARE, RELATION_LESS},
    {">", LEVEL_COMPARISON, FEEL_COMPARE, RELATION_GREATER},
    {"=", LEVEL_COMPARISON, FEEL_COMPARE, RELATION_EQUAL},
    {"between", LEVEL_COMPARISON, .kind = FEEL_BETWEEN},
    {"in", LEVEL_COMPARISON, .kind = FEEL_IN},
    {"instance of", LEVEL_COMPARISON, .kind = FEEL_INSTANCE_OF},
    {"or", LEVEL_OR, .kind = FEEL_OR},
    {"and", LEVEL_AND, .kind = FEEL_AND},
    {"+", LEVEL_SUM, .kind = FEEL_ADD},
    {"-", LEVEL_SUM, .kind = FEEL_SUBTRACT},
    {"**", LEVEL_POWER, .kind = FEEL_POWER},
    {"*", LEVEL_PRODUCT, .kind = FEEL_MULTIPLY},
    {"/", LEVEL_PRODUCT, .kind = FEEL_DIVIDE},
    {0},
};

/* What people bring from other languages, and FEEL's own word for it. */
static const char *const HABITS[][2] = {
    {"==", "="},  {"&&", "and"},     {"||", "or"},
    {"<>", "!="}, {"'", "\"text\""}, {"%", "modulo(a, b)"},
};

static FeelNode *parse_level(Parser *parser, Level level);

static FeelNode *parse_expression(Parser *parser) {
    return parse_level(parser, LEVEL_OR);
}

bool parser_descend(Parser *parser) {
    if (parser->depth >= FEEL_DEPTH_MAX) {
        scanner_fail(&parser->scanner, TOO_DEEP, NULL);
    }
    parser->depth += !parser->scanner.fault;
    return !parser->scanner.fault;
}

const char *parser_take_name(Parser *parser) {
    Scanner other = parser->scanner;
    const char *known = words_take_name(&parser->scanner, parser->known_names);
    const char *own =
        parser->own_names.count > 0 ? words_take_name(&other, parser->own_names) : NULL;
    if (own && other.at > parser->scanner.at) {
        parser->scanner.at = other.at;
        return own;
    }
    return known;
}

static void refuse_habits(Scanner *scanner) {
    for (size_t i = 0; i < G_N_ELEMENTS(HABITS); i++) {
        if (words_see(scanner, HABITS[i][0])) {
            scanner_fail(scanner, OTHER_SPELLING, HABITS[i][1]);
        }
    }
}

static size_t position(const Parser *parser) {
    return (size_t)(parser->scanner.at - parser->scanner.source);
}

static FeelNode *new_node(Parser *parser, FeelKind kind) {
    FeelNode *node = ARENA_NEW(parser->arena, FeelNode);
    *node = (FeelNode){kind, .depth = 1, .start = position(parser), .end = position(parser)};
    return node;
}

static FeelNode *add_part(Parser *parser, FeelNode *node, const FeelNode *part) {
    /* In the tests after `in`, a `?` is the value before it. */
    node->reads_input |= part->reads_input && (node->kind != FEEL_IN || node->parts.count == 0);
    list_append(parser->arena, &node->parts, part);
    node->start = MIN(node->start, part->start);
    node->end = MAX(node->end, part->end);
    node->depth = MAX(node->depth, part->depth + 1);
    if (node->depth > FEEL_DEPTH_MAX) {
        scanner_fail(&parser->scanner, TOO_DEEP, NULL);
    }
    return node;
}

static FeelNode *wrap(Parser *parser, FeelKind kind, const FeelNode *first) {
    return add_part(parser, new_node(parser, kind), first);
}

static FeelNode *close_with(Parser *parser, FeelNode *node, const char *token) {
    if (!words_take(&parser->scanner, token)) {
        refuse_habits(&parser->scanner);
        words_expect(&parser->scanner, token);
    }
    node->end = position(parser);
    return node;
}

/* Never NULL. */
static const char *require_name(Parser *parser, const char *name) {
    if (!name) {
        scanner_fail(&parser->scanner, NAME_EXPECTED, NULL);
    }
    return name ? name : "";
}

static void declare(Parser *parser, const char *name) {
    Local *local = ARENA_NEW(parser->arena, Local);
    *local = (Local){name, parser->locals};
    parser->locals = local;
    if (!feel_name_is_plain(name)) {
        list_append(parser->arena, &parser->own_names, name);
    }
}

static bool is_local(const Parser *parser, const char *name) {
    const Local *local = parser->locals;
    while (local && strcmp(local->name, name) != 0) {
        local = local->outer;
    }
    return local != NULL;
}

static const Infix *see_infix(Scanner *scanner) {
    const Infix *infix = INFIXES;
    while (infix->token && !words_see(scanner, infix->token)) {
        infix++;
    }
    return infix->token ? infix : NULL;
}

/* What follows the start of `[1..5]`. */
static FeelNode *parse_interval(Parser *parser, const FeelNode *start, bool includes_start) {
    Scanner *scanner = &parser->scanner;
    FeelNode *node = wrap(parser, FEEL_INTERVAL, start);
    words_expect(scanner, "..");
    add_part(parser, node, parse_expression(parser));
    node->includes_start = includes_start;
    node->includes_end = !words_see(scanner, ")") && !words_see(scanner, "[");
    return close_with(parser, node, node->includes_end ? "]" : *scanner->at == ')' ? ")" : "[");
}

static FeelNode *parse_more_items(Parser *parser, FeelNode *node) {
    while (words_take(&parser->scanner, ",")) {
        add_part(parser, node, parse_expression(parser));
    }
    return node;
}

static FeelNode *parse_round_brackets(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    bool may_hold_tests = scanner->at - 1 == parser->tests_at;
    FeelNode *inner = parse_expression(parser);
    if (words_see(scanner, "..")) {
        return parse_interval(parser, inner, false);
    }
    if (may_hold_tests && words_see(scanner, ",")) {
        inner = parse_more_items(parser, wrap(parser, FEEL_TESTS, inner));
    }
    return close_with(parser, inner, ")");
}

static FeelNode *parse_square_brackets(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    /* `[]1..2]]` is a list that holds an interval. */
    bool is_empty = words_see(scanner, "]") && !g_ascii_isdigit(scanner->at[1]);
    if (is_empty) {
        return close_with(parser, new_node(parser, FEEL_LIST), "]");
    }
    FeelNode *first = parse_expression(parser);
    return words_see(scanner, "..")
               ? parse_interval(parser, first, true)
               : close_with(parser, parse_more_items(parser, wrap(parser, FEEL_LIST, first)), "]");
}

static FeelNode *parse_open_interval(Parser *parser) {
    return parse_interval(parser, parse_expression(parser), false);
}

static void add_labelled(Parser *parser, FeelNode *node, FeelNode *part, const char *label) {
    LIST_EACH (const FeelNode, earlier, label ? node->parts : (List){0}) {
        if (string_equals(earlier->label, label)) {
            scanner_fail(&parser->scanner, KEY_REPEATED, label);
        }
    }
    part->label = label;
    add_part(parser, node, part);
}

static void parse_entry(Parser *parser, FeelNode *context) {
    Scanner *scanner = &parser->scanner;
    Value quoted = NULL_VALUE;
    const char *key = words_see(scanner, "\"") && words_take_constant(scanner, &quoted)
                          ? quoted.string
                          : require_name(parser, words_take_new_name(scanner, ":"));
    words_expect(scanner, ":");
    /* A function may call itself, while in `{a: a + 1}` the second `a` is an outer one. */
    bool is_function = words_see(scanner, "function");
    if (is_function) {
        declare(parser, key);
    }
    add_labelled(parser, context, parse_expression(parser), key);
    if (!is_function) {
        declare(parser, key);
    }
}

static FeelNode *parse_context(Parser *parser) {
    FeelNode *context = new_node(parser, FEEL_CONTEXT);
    if (!words_see(&parser->scanner, "}")) {
        do {
            parse_entry(parser, context);
        } while (words_take(&parser->scanner, ","));
    }
    return close_with(parser, context, "}");
}

static FeelNode *parse_if(Parser *parser) {
    FeelNode *node = wrap(parser, FEEL_IF, parse_expression(parser));
    close_with(parser, node, "then");
    add_part(parser, node, parse_expression(parser));
    close_with(parser, node, "else");
    return add_part(parser, node, parse_expression(parser));
}

static FeelNode *parse_loops(Parser *parser, FeelKind kind) {
    Scanner *scanner = &parser->scanner;
    FeelNode *node = new_node(parser, kind);
    do {
        FeelNode *loop = new_node(parser, FEEL_LOOP);
        loop->name = require_name(parser, words_take_name(scanner, (List){0}));
        words_expect(scanner, "in");
        add_part(parser, loop, parse_expression(parser));
        if (words_take(scanner, "..")) {
            add_part(parser, loop, parse_expression(parser));
        }
        declare(parser, loop->name);
        add_part(parser, node, loop);
    } while (words_take(scanner, ","));
    close_with(parser, node, kind == FEEL_FOR ? "return" : "satisfies");
    if (kind == FEEL_FOR) {
        declare(parser, "partial");
    }
    return add_part(parser, node, parse_expression(parser));
}

static FeelNode *parse_for(Parser *parser) {
    return parse_loops(parser, FEEL_FOR);
}

static FeelNode *parse_some(Parser *parser) {
    return parse_loops(parser, FEEL_SOME);
}

static FeelNode *parse_every(Parser *parser) {
    return parse_loops(parser, FEEL_EVERY);
}

static FeelNode *parse_function(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    FeelNode *node = new_node(parser, FEEL_FUNCTION);
    if (words_expect(scanner, "(") && !words_see(scanner, ")")) {
        do {
            FeelNode *parameter = new_node(parser, FEEL_PARAMETER);
            parameter->name = require_name(parser, words_take_new_name(scanner, ":,)"));
            parameter->type = words_take(scanner, ":") ? parse_type(parser) : NULL;
            declare(parser, parameter->name);
            add_part(parser, node, parameter);
        } while (words_take(scanner, ","));
    }
    words_expect(scanner, ")");
    if (words_see(scanner, "external")) {
        scanner_fail(scanner, EXTERNAL, NULL);
    }
    return add_part(parser, node, parse_expression(parser));
}

static FeelNode *parse_negation(Parser *parser) {
    return wrap(parser, FEEL_NEGATE, parse_level(parser, LEVEL_OPERAND));
}

/* What follows the `(` of a call. */
static FeelNode *parse_arguments(Parser *parser, FeelNode *call) {
    Scanner *scanner = &parser->scanner;
    size_t first = call->parts.count;
    if (!words_see(scanner, ")")) {
        do {
            const char *label = words_take_new_name(scanner, ":");
            if (label) {
                words_take(scanner, ":");
            }
            if (call->parts.count > first && !label != !feel_part(call, first)->label) {
                scanner_fail(scanner, NAMES_MIXED, NULL);
            }
            add_labelled(parser, call, parse_expression(parser), label);
        } while (words_take(scanner, ","));
    }
    return close_with(parser, call, ")");
}

/* The built-in functions whose names hold a keyword. Without brackets, `date and time` is two. */
static const char *take_joined_function(Scanner *scanner) {
    const char *start = scanner->at;
    for (const char *const *name =
             PARAMS("date and time", "years and months duration", "get or else");
         *name; name++) {
        if (words_take(scanner, *name) && words_see(scanner, "(")) {
            return *name;
        }
        scanner->at = start;
    }
    return NULL;
}

static FeelNode *parse_name(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    FeelNode *node = new_node(parser, parser->filter_depth > 0 ? FEEL_FIELD : FEEL_VARIABLE);
    node->name = take_joined_function(scanner);
    if (!node->name && !words_see_joining_word(scanner)) {
        node->name = parser_take_name(parser);
    }
    node->end = position(parser);
    if (!node->name) {
        refuse_habits(scanner);
        scanner_fail(scanner, VALUE_EXPECTED, NULL);
        return node;
    }
    node->reads_input = strcmp(node->name, "?") == 0;
    if (node->reads_input || is_local(parser, node->name)) {
        node->kind = FEEL_LOCAL;
    } else if (words_take(scanner, "(")) {
        node->kind = FEEL_CALL;
        node->built_in = feel_built_in(node->name);
        parse_arguments(parser, node);
    }
    return node;
}

static const struct {
    const char *token;
    FeelNode *(*parse_rest)(Parser *parser);
} OPENINGS[] = {
    {"(", parse_round_brackets},  {"[", parse_square_brackets}, {"]", parse_open_interval},
    {"{", parse_context},         {"-", parse_negation},        {"if", parse_if},
    {"for", parse_for},           {"some", parse_some},         {"every", parse_every},
    {"function", parse_function},
};

static FeelNode *parse_primary(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    const Infix *infix = see_infix(scanner);
    size_t start = position(parser);
    const Local *outer_locals = parser->locals;
    FeelNode *node = NULL;
    Value constant;
    if (words_take_constant(scanner, &constant)) {
        node = new_node(parser, FEEL_CONSTANT);
        node->value = constant;
    } else if (infix && infix->kind == FEEL_COMPARE) {
        refuse_habits(scanner);
        words_take(scanner, infix->token);
        node = wrap(parser, FEEL_BOUND, parse_level(parser, LEVEL_SUM));
        node->relation = infix->relation;
    }
    for (size_t i = 0; !node && i < G_N_ELEMENTS(OPENINGS); i++) {
        node = words_take(scanner, OPENINGS[i].token) ? OPENINGS[i].parse_rest(parser) : NULL;
    }
    node = node ? node : parse_name(parser);
    node->start = start;
    parser->locals = outer_locals;
    return node;
}

/* Not the `[` that ends `[1..5[`, after which no value can follow. */
static bool take_filter_start(Scanner *scanner) {
    const char *start = scanner->at;
    if (words_take(scanner, "[") && !words_see_joining_word(scanner) &&
        !strchr(",)]}=!.", *scanner->at)) {
        return true;
    }
    scanner->at = start;
    return false;
}

static FeelNode *parse_filter(Parser *parser, const FeelNode *list) {
    const Local *outer_locals = parser->locals;
    declare(parser, "item");
    parser->filter_depth++;
    FeelNode *node = add_part(parser, wrap(parser, FEEL_FILTER, list), parse_expression(parser));
    parser->filter_depth--;
    parser->locals = outer_locals;
    return close_with(parser, node, "]");
}

static FeelNode *parse_operand(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    FeelNode *node = parse_primary(parser);
    for (;;) {
        if (!words_see(scanner, "..") && words_take(scanner, ".")) {
            const char *name = require_name(parser, parser_take_name(parser));
            node = wrap(parser, FEEL_MEMBER, node);
            node->name = name;
        } else if (take_filter_start(scanner)) {
            node = parse_filter(parser, node);
        } else if (words_take(scanner, "(")) {
            node = parse_arguments(parser, wrap(parser, FEEL_APPLY, node));
        } else {
            return node;
        }
    }
}

static void parse_tests_of_in(Parser *parser, FeelNode *node) {
    Scanner *scanner = &parser->scanner;
    parser->tests_at = words_see(scanner, "(") ? scanner->at : NULL;
    FeelNode *tests = parse_level(parser, LEVEL_SUM);
    LIST_EACH (const FeelNode, test,
               tests->kind == FEEL_TESTS ? tests->parts : list_of_one(parser->arena, tests)) {
        add_part(parser, node, test);
    }
    node->end = tests->end;
}

static FeelNode *parse_infix(Parser *parser, FeelNode *left, const Infix *infix) {
    bool continues = left->kind == infix->kind && infix->level <= LEVEL_AND;
    FeelNode *node = continues ? left : wrap(parser, infix->kind, left);
    node->relation = infix->relation;
    if (infix->kind == FEEL_IN) {
        parse_tests_of_in(parser, node);
    } else if (infix->kind == FEEL_INSTANCE_OF) {
        node->type = parse_type(parser);
        node->end = position(parser);
    } else {
        add_part(parser, node, parse_level(parser, infix->level + 1));
    }
    if (infix->kind == FEEL_BETWEEN && words_expect(&parser->scanner, "and")) {
        add_part(parser, node, parse_level(parser, LEVEL_SUM));
    }
    return node;
}

static FeelNode *parse_level(Parser *parser, Level level) {
    Scanner *scanner = &parser->scanner;
    if (!parser_descend(parser)) {
        return new_node(parser, FEEL_CONSTANT);
    }
    FeelNode *node = parse_operand(parser);
    for (const Infix *infix; (infix = see_infix(scanner)) && infix->level >= level;) {
        refuse_habits(scanner);
        words_take(scanner, infix->token);
        node = parse_infix(parser, node, infix);
    }
    parser->depth--;
    return node;
}

static FeelNode *parse_tests(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    Parser before = *parser;
    if (words_are_over(scanner) || (words_take(scanner, "-") && words_are_over(scanner))) {
        return new_node(parser, FEEL_TESTS);
    }
    *parser = before;
    if (words_take(scanner, "not") && words_take(scanner, "(")) {
        FeelNode *node = wrap(parser, FEEL_NOT_TESTS, parse_expression(parser));
        close_with(parser, parse_more_items(parser, node), ")");
        if (words_are_over(scanner)) {
            return node;
        }
    }
    /* Such as `not(? > 1) and ? < 5`, in which `not` is the function. */
    *parser = before;
    return parse_more_items(parser, wrap(parser, FEEL_TESTS, parse_expression(parser)));
}

const Expression *feel_parse_with(Arena *arena, const char *source, FeelSyntax syntax) {
    Expression *expression = ARENA_NEW(arena, Expression);
    source = arena_own(arena, g_utf8_make_valid(source ? source : "", -1), g_free);
    Parser parser = {.scanner = {arena, source, source, .is_feel = true},
                     .arena = arena,
                     .known_names = syntax.names,
                     .types = syntax.types};
    Scanner *scanner = &parser.scanner;
    if (strlen(source) > FEEL_BYTES_MAX) {
        scanner_fail(scanner, TOO_LONG, NULL);
    }
    scanner->at += !syntax.is_tests && *source == '=';
    const FeelNode *tree = syntax.is_tests ? parse_tests(&parser) : parse_expression(&parser);
    if (!words_are_over(scanner)) {
        refuse_habits(scanner);
        scanner_fail(scanner, END_EXPECTED, NULL);
    }
    *expression = (Expression){source, .tree = scanner->fault ? NULL : tree,
                               .fault = scanner->fault, .is_feel = true};
    return expression;
}

const Expression *feel_parse(Arena *arena, const char *source, List names) {
    return feel_parse_with(arena, source, (FeelSyntax){.names = names});
}

const Expression *feel_parse_tests(Arena *arena, const char *source, List names) {
    return feel_parse_with(arena, source, (FeelSyntax){.names = names, .is_tests = true});
}
