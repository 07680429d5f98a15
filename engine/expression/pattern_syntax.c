#include "engine/expression/pattern_syntax.h"

#include <string.h>

#define LINE_ENDS "\\n\\r\\x{2028}\\x{2029}"

enum {
    CLASS_DEPTH_MAX = 8,
    /* What an escape gives in place of a character. */
    WROTE_A_SET = -1,
    NOT_VALID = -2,
};

typedef struct Span {
    gunichar first;
    gunichar last;
} Span;

static const Span SPACES[] = {
    {0x9, 0xD},       {0x20, 0x20},     {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

/* PCRE2 knows Unicode's categories and scripts, but not its blocks. */
static const struct {
    const char *name;
    Span span;
} BLOCKS[] = {{"IsBasicLatin", {0, 0x7F}},
              {"IsLatin-1Supplement", {0x80, 0xFF}},
              {"IsGreek", {0x370, 0x3FF}},
              {"IsCyrillic", {0x400, 0x4FF}},
              {"IsCJKUnifiedIdeographs", {0x4E00, 0x9FFF}}};

typedef struct Translator {
    const gunichar *at;
    PatternOptions options;
    PatternText *text;
    GString *out;
    size_t group_count;
    bool has_named_groups;
} Translator;

bool javascript_is_space(gunichar character) {
    for (size_t i = 0; i < G_N_ELEMENTS(SPACES); i++) {
        if (character >= SPACES[i].first && character <= SPACES[i].last) {
            return true;
        }
    }
    return false;
}

static bool is_one_of(gunichar character, const char *signs) {
    return character > 0 && character < 0x80 && strchr(signs, (int)character);
}

static bool take(Translator *translator, gunichar sign) {
    bool is_there = *translator->at == sign;
    translator->at += is_there;
    return is_there;
}

static void write_character(Translator *translator, gunichar character) {
    g_string_append_printf(translator->out, "\\x{%x}", character);
}

static void write_span(Translator *translator, gunichar first, gunichar last) {
    g_string_append_printf(translator->out, "\\x{%x}-\\x{%x}", first, last);
}

/* The spans, or all that they leave out, as the inside of a class. */
static int write_spans(Translator *translator, const Span *spans, size_t count, bool is_negated) {
    gunichar next = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_negated) {
            write_span(translator, spans[i].first, spans[i].last);
        } else if (next < spans[i].first) {
            write_span(translator, next, spans[i].first - 1);
        }
        next = spans[i].last + 1;
    }
    if (is_negated) {
        write_span(translator, next, translator->options.is_unicode ? 0x10FFFF : 0xFFFF);
    }
    return WROTE_A_SET;
}

/* What follows `\p`. */
static int write_property(Translator *translator, bool is_negated) {
    g_autoptr(GString) name = g_string_new(NULL);
    bool is_open = take(translator, '{');
    while (is_one_of(*translator->at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_=-")) {
        g_string_append_c(name, (char)*translator->at++);
    }
    if (!is_open || !take(translator, '}')) {
        return NOT_VALID;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(BLOCKS); i++) {
        if (string_equals(name->str, BLOCKS[i].name)) {
            return write_spans(translator, &BLOCKS[i].span, 1, is_negated);
        }
    }
    g_string_append_printf(translator->out, "\\%c{%s}", is_negated ? 'P' : 'p', name->str);
    return WROTE_A_SET;
}

/* Exactly so many digits, or else nothing is taken and the result is NOT_VALID. */
static int take_hex(Translator *translator, int count) {
    int number = 0;
    for (int i = 0; i < count; i++) {
        if (!is_one_of(translator->at[i], G_CSET_DIGITS "abcdefABCDEF")) {
            return NOT_VALID;
        }
        number = number * 16 + g_ascii_xdigit_value((char)translator->at[i]);
    }
    translator->at += count;
    return number;
}

static int take_octal(Translator *translator, int number) {
    for (int i = 0; i < 2 && number < 040 && is_one_of(*translator->at, "01234567"); i++) {
        number = number * 8 + (int)(*translator->at++ - '0');
    }
    return number;
}

/* What follows a backslash: a character, or a set, which is written as the inside of a class. */
static int take_escape(Translator *translator) {
    static const char CONTROL_LETTERS[] = "btnvfr";
    bool is_unicode = translator->options.is_unicode;
    gunichar letter = *translator->at;
    if (!letter) {
        return NOT_VALID;
    }
    translator->at++;
    if (is_one_of(letter, "dDwW")) {
        g_string_append_printf(translator->out, "\\%c", (char)letter);
        return WROTE_A_SET;
    }
    if (is_one_of(letter, "sS")) {
        return write_spans(translator, SPACES, G_N_ELEMENTS(SPACES), letter == 'S');
    }
    if (is_one_of(letter, "pP") && is_unicode) {
        return write_property(translator, letter == 'P');
    }
    if (is_one_of(letter, CONTROL_LETTERS)) {
        return '\b' + (int)(strchr(CONTROL_LETTERS, (int)letter) - CONTROL_LETTERS);
    }
    if (is_one_of(letter, G_CSET_DIGITS) && is_unicode) {
        return NOT_VALID;
    }
    if (is_one_of(letter, "01234567")) {
        return take_octal(translator, (int)(letter - '0'));
    }
    if (letter == 'c' && is_one_of(*translator->at, G_CSET_A_2_Z G_CSET_a_2_z)) {
        return (int)(*translator->at++ % 32);
    }
    if (letter == 'c') {
        translator->at--;
        return '\\';
    }
    int code = is_one_of(letter, "xu") ? take_hex(translator, letter == 'x' ? 2 : 4) : NOT_VALID;
    return code == NOT_VALID ? (int)letter : code;
}

static int take_class_member(Translator *translator) {
    if (take(translator, '\\')) {
        return take_escape(translator);
    }
    return *translator->at ? (int)*translator->at++ : NOT_VALID;
}

static bool sees_subtraction(const Translator *translator) {
    return translator->options.is_unicode && translator->at[0] == '-' && translator->at[1] == '[';
}

/* A member or a range. Beside a set, as in `[\w-.]`, a dash is only a dash. */
static bool write_class_part(Translator *translator) {
    int first = take_class_member(translator);
    int last = first;
    if (first != NOT_VALID && !sees_subtraction(translator) && translator->at[0] == '-' &&
        translator->at[1] != ']') {
        translator->at++;
        last = take_class_member(translator);
        if (first >= 0 && last >= 0) {
            write_span(translator, (gunichar)first, (gunichar)last);
            return true;
        }
        write_character(translator, '-');
    }
    if (MAX(first, last) >= 0) {
        write_character(translator, (gunichar)MAX(first, last));
    }
    return MIN(first, last) != NOT_VALID;
}

/* What follows a `[`. */
static bool write_class(Translator *translator, int depth) {
    GString *out = translator->out;
    const gunichar *start = translator->at;
    gssize begin = (gssize)out->len;
    bool is_negated = take(translator, '^');
    if (take(translator, ']')) {
        g_string_append(out, is_negated ? "[\\d\\D]" : "[^\\d\\D]");
        return true;
    }
    g_string_append(out, is_negated ? "[^" : "[");
    do {
        if (!write_class_part(translator)) {
            return false;
        }
    } while (*translator->at != ']' && !sees_subtraction(translator));
    g_string_append_c(out, ']');
    if (sees_subtraction(translator)) {
        translator->at += 2;
        g_string_insert(out, begin, "(?:");
        g_string_append(out, "(?<!");
        if (depth == CLASS_DEPTH_MAX || !write_class(translator, depth + 1)) {
            return false;
        }
        g_string_append(out, "))");
    }
    translator->text->longest_class =
        MAX(translator->text->longest_class, (size_t)(translator->at - start));
    return take(translator, ']');
}

static size_t read_number(const gunichar **at) {
    size_t number = 0;
    for (; is_one_of(**at, G_CSET_DIGITS); (*at)++) {
        number = MIN(number * 10 + (**at - '0'), G_MAXINT32);
    }
    return number;
}

/* What follows a backslash outside a class. */
static bool write_escape(Translator *translator) {
    GString *out = translator->out;
    const gunichar *after = translator->at;
    size_t group = *after == '0' ? 0 : read_number(&after);
    if (group > 0 && group <= translator->group_count) {
        g_string_append_printf(out, "\\g{%zu}", group);
        translator->at = after;
        return true;
    }
    if (is_one_of(*translator->at, translator->has_named_groups ? "bBk" : "bB")) {
        g_string_append_printf(out, "\\%c", (char)*translator->at++);
        return true;
    }
    gssize begin = (gssize)out->len;
    int character = take_escape(translator);
    if (character >= 0) {
        write_character(translator, (gunichar)character);
    } else {
        g_string_append_c(g_string_insert_c(out, begin, '['), ']');
    }
    return character != NOT_VALID;
}

static bool write_item(Translator *translator) {
    PatternOptions options = translator->options;
    GString *out = translator->out;
    gunichar character = *translator->at++;
    if (options.is_literal) {
        write_character(translator, character);
        return true;
    }
    switch (character) {
    case '\\':
        return write_escape(translator);
    case '[':
        return write_class(translator, 0);
    case '.':
        g_string_append(out, options.dot_matches_all ? "[\\d\\D]" : "[^" LINE_ENDS "]");
        return true;
    case '^':
        g_string_append(out, options.is_multiline ? "(?<![^" LINE_ENDS "])" : "^");
        return true;
    case '$':
        g_string_append(out, options.is_multiline ? "(?![^" LINE_ENDS "])" : "\\z");
        return true;
    case '{': {
        size_t count = read_number(&(const gunichar *){translator->at});
        translator->text->largest_count = MAX(translator->text->largest_count, count);
        g_string_append(out, is_one_of(*translator->at, G_CSET_DIGITS) ? "{" : "\\{");
        return true;
    }
    default:
        /* Groups, counts and alternatives are written alike in both. */
        if (character > ' ' && character < 0x7F) {
            g_string_append_c(out, (char)character);
        } else {
            write_character(translator, character);
        }
        return true;
    }
}

gunichar *pattern_units(const char *text, bool is_unicode, size_t *count) {
    gunichar *units = g_new0(gunichar, strlen(text) + 1);
    for (*count = 0; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character > 0xFFFF && !is_unicode) {
            units[(*count)++] = 0xD800 + ((character - 0x10000) >> 10);
            character = 0xDC00 + (character & 0x3FF);
        }
        units[(*count)++] = character;
    }
    return units;
}

/* Counts the groups, and takes out the spaces that are to be ignored. */
static void prepare(Translator *translator, gunichar *units) {
    bool drops_spaces = translator->options.ignores_spaces && !translator->options.is_literal;
    bool is_escaped = false;
    bool is_in_class = false;
    for (const gunichar *at = units; *at; at++) {
        if (drops_spaces && !is_in_class && is_one_of(*at, " \t\n\r")) {
            continue;
        }
        if (!is_escaped && !is_in_class && *at == '(') {
            bool is_named = at[1] == '?' && at[2] == '<' && !is_one_of(at[3], "=!");
            translator->group_count += is_named || at[1] != '?';
            translator->has_named_groups |= is_named;
        }
        is_in_class = is_escaped ? is_in_class : *at == '[' || (is_in_class && *at != ']');
        is_escaped = !is_escaped && *at == '\\';
        *units++ = *at;
    }
    *units = 0;
}

bool pattern_translate(const char *source, PatternOptions options, PatternText *text) {
    Translator translator = {.options = options, .text = text, .out = text->ascii};
    gunichar *units = pattern_units(source, options.is_unicode, &(size_t){0});
    prepare(&translator, units);
    bool is_valid = true;
    for (translator.at = units; is_valid && *translator.at;) {
        is_valid = write_item(&translator);
    }
    g_free(units);
    return is_valid;
}
