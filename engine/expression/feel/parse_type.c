/* Types, as they follow `instance of` and a parameter's name. */
#include "engine/expression/feel/parser.h"

static const Text TYPE_UNKNOWN = {"“{detail}” is not a type", "“{detail}”不是类型"};
static const Text MEMBER_EXPECTED = {"a name and a colon are expected", "此处应为名称和冒号"};

/* A name stands before any that begins it. The last are XML Schema's, which DMN files also use. */
static const struct {
    const char *name;
    ValueKind kind;
} BUILT_IN_TYPES[] = {
    {"Any", VALUE_ANY},
    {"Null", VALUE_NULL},
    {"boolean", VALUE_BOOLEAN},
    {"number", VALUE_NUMBER},
    {"string", VALUE_STRING},
    {"date and time", VALUE_DATE_TIME},
    {"date", VALUE_DATE},
    {"time", VALUE_TIME},
    {"days and time duration", VALUE_DURATION},
    {"years and months duration", VALUE_MONTHS},
    {"list", VALUE_LIST},
    {"context", VALUE_CONTEXT},
    {"range", VALUE_RANGE},
    {"function", VALUE_FUNCTION},
    {"dateTime", VALUE_DATE_TIME},
    {"dayTimeDuration", VALUE_DURATION},
    {"yearMonthDuration", VALUE_MONTHS},
    {"integer", VALUE_NUMBER},
    {"long", VALUE_NUMBER},
    {"double", VALUE_NUMBER},
};

static void parse_members(Parser *parser, ValueType *context) {
    Scanner *scanner = &parser->scanner;
    do {
        const char *name = words_take_new_name(scanner, ":");
        if (!name) {
            scanner_fail(scanner, MEMBER_EXPECTED, NULL);
            return;
        }
        words_expect(scanner, ":");
        value_type_add_member(parser->arena, context, name, parse_type(parser));
    } while (words_take(scanner, ","));
}

/* What follows a `<`. Functions are not told apart by their signatures. */
static const ValueType *parse_details(Parser *parser, ValueKind kind) {
    Scanner *scanner = &parser->scanner;
    ValueType *type = ARENA_NEW(parser->arena, ValueType);
    type->kind = kind;
    if (kind == VALUE_CONTEXT) {
        parse_members(parser, type);
    } else if (kind != VALUE_FUNCTION) {
        type->item = parse_type(parser);
    } else if (!words_see(scanner, ">")) {
        do {
            parse_type(parser);
        } while (words_take(scanner, ","));
    }
    words_expect(scanner, ">");
    if (kind == VALUE_FUNCTION && words_expect(scanner, "->")) {
        parse_type(parser);
    }
    return type;
}

static const ValueType *parse_named_type(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    const char *name = parser_take_name(parser);
    const ValueType *type = name && parser->types ? g_hash_table_lookup(parser->types, name) : NULL;
    if (type) {
        return type;
    }
    scanner->at = start;
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN_TYPES); i++) {
        ValueKind kind = BUILT_IN_TYPES[i].kind;
        if (words_take(scanner, BUILT_IN_TYPES[i].name)) {
            bool may_have_details = kind >= VALUE_LIST && kind <= VALUE_FUNCTION;
            return may_have_details && words_take(scanner, "<") ? parse_details(parser, kind)
                                                                : value_type_of(kind);
        }
    }
    scanner_fail(scanner, TYPE_UNKNOWN, name ? name : "");
    return value_type_of(VALUE_ANY);
}

const ValueType *parse_type(Parser *parser) {
    if (!parser_descend(parser)) {
        return value_type_of(VALUE_ANY);
    }
    const ValueType *type = parse_named_type(parser);
    parser->depth--;
    return type;
}

const ValueType *feel_parse_type(Arena *arena, const char *text, GHashTable *types) {
    const ValueType *named = text && types ? g_hash_table_lookup(types, text) : NULL;
    if (named || !text) {
        return named;
    }
    Parser parser = {.scanner = {arena, text, text, .is_feel = true}, arena, .types = types};
    const ValueType *type = parse_type(&parser);
    return !parser.scanner.fault && words_are_over(&parser.scanner) ? type : NULL;
}
