#include "engine/expression/feel/words.h"

#include <string.h>

#include "engine/expression/temporal.h"

static const Text TOKEN_EXPECTED = {"“{detail}” is expected", "此处应为“{detail}”"};
static const Text STRING_OPEN = {"a string is not closed", "字符串缺少结束引号"};
static const Text ESCAPE_INVALID = {"this escape names no character", "该转义序列不对应任何字符"};
static const Text NUMBER_INVALID = {"“{detail}” is not a number", "“{detail}”不是数字"};
static const Text TEMPORAL_INVALID = {"“{detail}” is not a date, a time or a duration",
                                      "“{detail}”不是日期、时间或时长"};

static const char *const JOINING_WORDS[] = {"and",  "or",     "in",        "between",     "then",
                                            "else", "return", "satisfies", "instance of", NULL};

static bool is_space(const char *at) {
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == '\v' || character == 0xFEFF ||
           character == 0x200B;
}

static const char *after_space(const char *at) {
    for (;;) {
        const char *comment_end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (comment_end) {
            at = comment_end + 2;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (is_space(at)) {
            at = g_utf8_next_char(at);
        } else {
            return at;
        }
    }
}

/* Beyond ASCII all but punctuation and signs: a full-width `＞` must not pass as part of a name. */
static bool continues_word(const char *at) {
    gunichar character = g_utf8_get_char(at);
    if (character < 0x80) {
        return g_ascii_isalnum(*at) || *at == '_' || *at == '?' || *at == '$';
    }
    GUnicodeType type = g_unichar_type(character);
    return character == 0xB7 || type == G_UNICODE_OTHER_SYMBOL ||
           (!g_unichar_ispunct(character) && !is_space(at));
}

static const char *after_word(const char *at) {
    while (continues_word(at)) {
        at = g_utf8_next_char(at);
    }
    return at;
}

/* Where the token ends, or NULL if it is not here. */
static const char *after_token(const char *at, const char *token) {
    const char *last = token;
    for (; *token; token++) {
        if (*token == ' ' ? after_space(at) == at : *at != *token) {
            return NULL;
        }
        at = *token == ' ' ? after_space(at) : at + 1;
        last = (*token & 0xC0) == 0x80 ? last : token;
    }
    return continues_word(last) && continues_word(at) ? NULL : at;
}

static const char *skip_space(Scanner *scanner) {
    scanner->at = after_space(scanner->at);
    return scanner->at;
}

bool words_see(Scanner *scanner, const char *token) {
    return !scanner->fault && after_token(skip_space(scanner), token);
}

bool words_take(Scanner *scanner, const char *token) {
    const char *end = scanner->fault ? NULL : after_token(skip_space(scanner), token);
    scanner->at = end ? end : scanner->at;
    return end != NULL;
}

bool words_expect(Scanner *scanner, const char *token) {
    return words_take(scanner, token) || scanner_fail(scanner, TOKEN_EXPECTED, token);
}

bool words_are_over(Scanner *scanner) {
    return !*skip_space(scanner);
}

static bool is_joining_word(const char *at) {
    for (const char *const *word = JOINING_WORDS; *word; word++) {
        if (after_token(at, *word)) {
            return true;
        }
    }
    return false;
}

bool words_see_joining_word(Scanner *scanner) {
    return is_joining_word(skip_space(scanner));
}

static bool begins_name(const char *at) {
    return continues_word(at) && !g_ascii_isdigit(*at);
}

static const char *after_plain_name(const char *at) {
    const char *end = begins_name(at) ? after_word(at) : at;
    while (end > at && continues_word(after_space(end)) && !is_joining_word(after_space(end))) {
        end = after_word(after_space(end));
    }
    return end;
}

bool feel_name_is_plain(const char *name) {
    return !*after_plain_name(name);
}

/* With one space for any white space in it. */
static const char *take_until(Scanner *scanner, const char *end) {
    char *name = arena_allocate(scanner->arena, (size_t)(end - scanner->at) + 1);
    char *to = name;
    while (scanner->at < end) {
        const char *next = after_space(scanner->at);
        if (next > scanner->at) {
            *to++ = ' ';
        } else {
            next = g_utf8_next_char(next);
            to = mempcpy(to, scanner->at, (size_t)(next - scanner->at));
        }
        scanner->at = next;
    }
    return *name ? name : NULL;
}

const char *words_take_name(Scanner *scanner, List known) {
    const char *start = skip_space(scanner);
    const char *quote_end = *start == '`' ? strchr(start + 1, '`') : NULL;
    if (quote_end) {
        scanner->at = quote_end + 1;
        return arena_copy_bytes(scanner->arena, start + 1, quote_end - start - 1);
    }
    const char *end = after_plain_name(start);
    const char *longest = NULL;
    LIST_EACH (const char, name, known) {
        const char *name_end = after_token(start, name);
        if (name_end && name_end > end) {
            end = name_end;
            longest = name;
        }
    }
    scanner->at = longest ? end : start;
    return longest ? longest : take_until(scanner, end);
}

const char *words_take_new_name(Scanner *scanner, const char *stops) {
    const char *at = skip_space(scanner);
    if (*at == '`') {
        return words_take_name(scanner, (List){0});
    }
    if (!begins_name(at)) {
        return NULL;
    }
    const char *end = at;
    for (; continues_word(at) || (*at && strchr("./-'+*", *at)); at = after_space(end)) {
        end = g_utf8_next_char(at);
    }
    return *at && strchr(stops, *at) ? take_until(scanner, end) : NULL;
}

static bool take_hex(const char **at, const char *prefix, size_t count, gunichar *code) {
    if (strncmp(*at, prefix, 2) != 0 || strspn(*at + 2, G_CSET_DIGITS "abcdefABCDEF") < count) {
        return false;
    }
    *at += 2;
    for (*code = 0; count > 0; count--) {
        *code = *code * 16 + (gunichar)g_ascii_xdigit_value(*(*at)++);
    }
    return true;
}

/* A backslash before anything else stays, so that a pattern can be written `"\d+"`. */
static void take_escape(Scanner *scanner, GString *text) {
    static const char LETTERS[] = "'\"\\nrt";
    const char *letter = scanner->at[1] ? strchr(LETTERS, scanner->at[1]) : NULL;
    gunichar code = 0;
    gunichar low = 0;
    if (letter) {
        g_string_append_c(text, "'\"\\\n\r\t"[letter - LETTERS]);
        scanner->at += 2;
    } else if (take_hex(&scanner->at, "\\u", 4, &code) || take_hex(&scanner->at, "\\U", 6, &code)) {
        if (code >> 10 == 0xD800 >> 10 && take_hex(&scanner->at, "\\u", 4, &low) &&
            low >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        }
        if (code == 0 || !g_unichar_validate(code)) {
            scanner_fail(scanner, ESCAPE_INVALID, NULL);
        }
        g_string_append_unichar(text, code);
    } else {
        g_string_append_c(text, *scanner->at++);
    }
}

/* "" after a fault. */
static const char *take_string(Scanner *scanner) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (scanner->at++; *scanner->at != '"' && !scanner->fault;) {
        if (!*scanner->at) {
            scanner_fail(scanner, STRING_OPEN, NULL);
        } else if (*scanner->at == '\\') {
            take_escape(scanner, text);
        } else {
            g_string_append_c(text, *scanner->at++);
        }
    }
    scanner->at += !scanner->fault;
    return scanner->fault ? "" : arena_copy_string(scanner->arena, text->str);
}

static Value take_number(Scanner *scanner) {
    const char *end = scanner->at + strspn(scanner->at, G_CSET_DIGITS);
    if (*end == '.' && g_ascii_isdigit(end[1])) {
        end += 1 + strspn(end + 1, G_CSET_DIGITS);
    }
    if (g_ascii_tolower(*end) == 'e') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        end = g_ascii_isdigit(*exponent) ? exponent + strspn(exponent, G_CSET_DIGITS) : end;
    }
    const char *text = arena_copy_bytes(scanner->arena, scanner->at, end - scanner->at);
    Numeric number = numeric_of_integer(0);
    if (!numeric_parse(text, &number) || !numeric_is_finite(number)) {
        scanner_fail(scanner, NUMBER_INVALID, text);
    }
    number.is_real = false;
    scanner->at = end;
    return value_of_number(number);
}

bool words_take_constant(Scanner *scanner, Value *value) {
    const char *at = skip_space(scanner);
    if (*at == '"') {
        *value = value_of_string(take_string(scanner));
    } else if (*at == '@' && at[1] == '"') {
        scanner->at++;
        const char *text = take_string(scanner);
        *value = temporal_parse(text);
        if (value->kind == VALUE_NULL) {
            scanner_fail(scanner, TEMPORAL_INVALID, text);
        }
    } else if (g_ascii_isdigit(at[*at == '.'])) {
        *value = take_number(scanner);
    } else if (words_take(scanner, "true") || words_take(scanner, "false")) {
        *value = value_of_boolean(*at == 't');
    } else {
        *value = NULL_VALUE;
        return words_take(scanner, "null");
    }
    return true;
}
