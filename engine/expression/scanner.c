#include "engine/expression/scanner.h"

#include <string.h>

#include "engine/expression/numeric.h"

enum {
    QUOTED_CHARACTERS_MAX = 200
};

#define EXPRESSION_INVALID_CODE "expression_invalid", ERROR_REFUSED

static const ErrorType FEEL_INVALID = {
    EXPRESSION_INVALID_CODE,
    {"The expression “{expression}” is not valid at character {position}: {cause}.",
     "表达式“{expression}”第 {position} 个字符处有误：{cause}。"},
    {"Write it like =amount > 100 and kind = \"travel\".",
     "请参照 =amount > 100 and kind = \"travel\" 书写。"}};

static const ErrorType EXPRESSION_INVALID = {
    EXPRESSION_INVALID_CODE,
    {"The expression “{expression}” is not valid at character {position}: {cause}.",
     "表达式“{expression}”第 {position} 个字符处有误：{cause}。"},
    {"Write it like ${amount > 100 && kind == 'travel'}.",
     "请参照 ${amount > 100 && kind == 'travel'} 书写。"}};

static const ErrorType EXPRESSION_UNSUPPORTED = {
    "expression_unsupported",
    ERROR_REFUSED,
    {"The expression “{expression}” uses {feature}, which needs Java.",
     "表达式“{expression}”使用了 {feature}，需要 Java 才能运行。"},
    {"Put the value in a variable, or compute it in an external worker.",
     "请将该值放入变量，或交由外部工作者计算。"}};

static const Text TOKEN_EXPECTED = {"“{detail}” is expected", "此处应为“{detail}”"};
static const Text STRING_OPEN = {"a string is not closed", "字符串缺少结束引号"};
static const Text ESCAPE_INVALID = {"only a quote or a backslash may follow a backslash",
                                    "反斜杠之后只能是引号或反斜杠"};
static const Text NUMBER_INVALID = {"“{detail}” is not a number", "“{detail}”不是数字"};
static const Text FULL_WIDTH = {"“{detail}” is a full-width sign, so type it in its ASCII form",
                                "“{detail}”是全角符号，请改用半角"};

static Json *fault_params(const Scanner *scanner) {
    g_autofree char *quoted = g_utf8_substring(
        scanner->source, 0, MIN(g_utf8_strlen(scanner->source, -1), QUOTED_CHARACTERS_MAX));
    return params_to_json(scanner->arena, PARAMS("expression", quoted));
}

static void *record(Scanner *scanner, const ErrorType *type, Json *params) {
    if (!scanner->fault) {
        scanner->fault = ARENA_NEW(scanner->arena, Error);
        scanner->fault->arena = scanner->arena;
        error_set(scanner->fault, type, params);
    }
    return NULL;
}

/* What a Chinese keyboard types in place of quotes, brackets, operators and the space. */
static bool is_full_width(gunichar character) {
    return (character >= 0xFF01 && character <= 0xFF5E) ||
           (character >= 0x2018 && character <= 0x201D) ||
           (character >= 0x3000 && character <= 0x3011);
}

void *scanner_fail(Scanner *scanner, Text cause, const char *detail) {
    if (scanner->fault) {
        return NULL;
    }
    Arena *arena = scanner->arena;
    if (is_full_width(g_utf8_get_char(scanner->at))) {
        cause = FULL_WIDTH;
        detail = arena_copy_bytes(arena, scanner->at, g_utf8_next_char(scanner->at) - scanner->at);
    }
    Json *params = fault_params(scanner);
    json_put_integer(arena, params, "position",
                     g_utf8_pointer_to_offset(scanner->source, scanner->at) + 1);
    json_put_text(arena, params, "cause",
                  text_fill(arena, cause, params_to_json(arena, PARAMS("detail", detail))));
    return record(scanner, scanner->is_feel ? &FEEL_INVALID : &EXPRESSION_INVALID, params);
}

void *scanner_fail_unsupported(Scanner *scanner, const char *feature) {
    Json *params = fault_params(scanner);
    json_put_string(scanner->arena, params, "feature", feature);
    return record(scanner, &EXPRESSION_UNSUPPORTED, params);
}

static void skip_space(Scanner *scanner) {
    while (g_ascii_isspace(*scanner->at)) {
        scanner->at++;
    }
}

static bool continues_name(const char *at) {
    return *at == '_' || *at == '$' || g_unichar_isalnum(g_utf8_get_char(at));
}

bool scanner_sees(Scanner *scanner, const char *token) {
    skip_space(scanner);
    size_t length = strlen(token);
    return strncmp(scanner->at, token, length) == 0 &&
           !(g_ascii_isalpha(*token) && continues_name(scanner->at + length));
}

bool scanner_take(Scanner *scanner, const char *token) {
    bool found = scanner_sees(scanner, token);
    scanner->at += found ? strlen(token) : 0;
    return found;
}

bool scanner_expect(Scanner *scanner, const char *token) {
    if (!scanner->fault && !scanner_take(scanner, token)) {
        scanner_fail(scanner, TOKEN_EXPECTED, token);
    }
    return !scanner->fault;
}

const char *scanner_take_name(Scanner *scanner) {
    skip_space(scanner);
    const char *start = scanner->at;
    if (g_ascii_isdigit(*start) || !continues_name(start)) {
        return NULL;
    }
    while (continues_name(scanner->at)) {
        scanner->at = g_utf8_next_char(scanner->at);
    }
    return arena_copy_bytes(scanner->arena, start, scanner->at - start);
}

static const Json *take_string(Scanner *scanner) {
    char quote = *scanner->at++;
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *scanner->at != quote; scanner->at++) {
        if (!*scanner->at) {
            return scanner_fail(scanner, STRING_OPEN, NULL);
        }
        if (*scanner->at == '\\') {
            if (!scanner->at[1] || !strchr("\\'\"", scanner->at[1])) {
                return scanner_fail(scanner, ESCAPE_INVALID, NULL);
            }
            scanner->at++;
        }
        g_string_append_c(text, *scanner->at);
    }
    scanner->at++;
    return json_new_string(scanner->arena, text->str);
}

static const Json *take_number(Scanner *scanner) {
    const char *end = scanner->at + strspn(scanner->at, "0123456789.");
    if (g_ascii_tolower(*end) == 'e' && end[1] && strchr("0123456789+-", end[1])) {
        end += 2 + strspn(end + 2, "0123456789");
    }
    const char *text = arena_copy_bytes(scanner->arena, scanner->at, end - scanner->at);
    Numeric number;
    if (!numeric_parse(text, &number) || !numeric_is_finite(number)) {
        return scanner_fail(scanner, NUMBER_INVALID, text);
    }
    scanner->at = end;
    return json_new_number(scanner->arena, numeric_print(scanner->arena, number));
}

const Json *scanner_take_constant(Scanner *scanner) {
    skip_space(scanner);
    const char *at = scanner->at;
    if (*at == '\'' || *at == '"') {
        return take_string(scanner);
    }
    if (g_ascii_isdigit(at[*at == '.'])) {
        return take_number(scanner);
    }
    if (scanner_take(scanner, "true") || scanner_take(scanner, "false")) {
        return json_new_bool(scanner->arena, *at == 't');
    }
    return scanner_take(scanner, "null") ? json_new_null(scanner->arena) : NULL;
}
