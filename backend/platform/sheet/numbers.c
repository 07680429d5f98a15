#include "backend/platform/sheet/numbers.h"

#include <string.h>

#include "engine/expression/numeric.h"

#define NUMBER_INVALID_CODE "sheet_number_invalid", ERROR_REFUSED

static const ErrorType NO_NUMBER = {NUMBER_INVALID_CODE,
                                    {"“{text}” is not a number.", "“{text}”不是有效的数字。"},
                                    {"Write it like 1234.50.", "请写成 1234.50 的形式。"}};

static const ErrorType MARK_OPEN = {
    NUMBER_INVALID_CODE,
    {"In “{text}” the mark may stand before decimals or between thousands.",
     "无法确定“{text}”中的符号是小数点还是千位分隔符。"},
    {"Say which mark decimals have (`decimalMark`).", "请指定小数点的写法（`decimalMark`）。"}};

enum {
    NUMBER_BYTES_MAX = 60,
    DIGITS_MAX = 34,
};

/* Without its currency, and with an apostrophe for each space between digits. */
static GString *bare_number(const char *text) {
    g_autofree char *plain = strlen(text) <= NUMBER_BYTES_MAX
                                 ? g_utf8_normalize(text, -1, G_NORMALIZE_NFKC)
                                 : g_strdup("");
    GString *bare = g_string_new(plain);
    for (const char *const *sign = PARAMS("¥", "$", "€", "£", "元", "CNY", "RMB", "USD", "EUR");
         *sign; sign++) {
        g_string_replace(bare, *sign, "", 1);
    }
    g_string_replace(bare, "−", "-", 1);
    g_string_replace(bare, "’", "'", 0);
    for (size_t i = bare->len; i-- > 0;) {
        bool is_between_digits =
            i > 0 && g_ascii_isdigit(bare->str[i - 1]) && g_ascii_isdigit(bare->str[i + 1]);
        if (bare->str[i] == ' ' && is_between_digits) {
            bare->str[i] = '\'';
        } else if (bare->str[i] == ' ' || (i == 0 && bare->str[i] == '\'')) {
            g_string_erase(bare, (gssize)i, 1);
        }
    }
    if (bare->len > 2 && bare->str[0] == '(' && bare->str[bare->len - 1] == ')') {
        g_string_truncate(bare, bare->len - 1)->str[0] = '-';
    }
    return bare;
}

/* Thousands come in threes, after one to three digits that do not begin with 0. */
static bool read_with(const char *at, DecimalMark mark, Numeric *number) {
    char point = mark == MARK_COMMA ? ',' : '.';
    const char *between = mark == MARK_COMMA ? ".'" : ",'";
    g_autoptr(GString) plain = g_string_new(*at == '-' ? "-0" : "0");
    at += *at == '-' || *at == '+';
    size_t run = strspn(at, G_CSET_DIGITS);
    size_t digit_count = run;
    bool may_group = run >= 1 && run <= 3 && *at != '0';
    g_string_append_len(plain, at, (gssize)run);
    for (at += run; may_group && *at && strchr(between, *at) && strspn(at + 1, G_CSET_DIGITS) == 3;
         at += 4) {
        g_string_append_len(plain, at + 1, 3);
        digit_count += 3;
    }
    if (*at == point) {
        run = strspn(++at, G_CSET_DIGITS);
        g_string_append_printf(plain, "%s%.*s", run ? "." : "", (int)run, at);
        digit_count += run;
        at += run;
    }
    bool is_percent = string_equals(at, "%");
    g_string_append(plain, is_percent ? "E-2" : at);
    return digit_count && digit_count <= DIGITS_MAX && (!*at || is_percent || strchr("eE", *at)) &&
           numeric_parse(plain->str, number) && numeric_is_finite(*number);
}

/* A file whose cells are apart by commas or tabs has the point, unless a cell shows otherwise. */
DecimalMark sheet_decimal_mark(const Import *import, int column) {
    const char *wish = json_get_string(import->options, "decimalMark");
    if (import->sheet.is_workbook || wish) {
        return import->sheet.is_workbook || string_equals(wish, "point") ? MARK_POINT : MARK_COMMA;
    }
    unsigned proven = 0;
    LIST_EACH (const SheetRow, row, import->sheet.rows) {
        g_autoptr(GString) bare = bare_number(row->cells[column] ? row->cells[column] : "");
        Numeric unused;
        unsigned fitting = (read_with(bare->str, MARK_POINT, &unused) ? MARK_POINT : 0) |
                           (read_with(bare->str, MARK_COMMA, &unused) ? MARK_COMMA : 0);
        proven |= fitting == (MARK_POINT | MARK_COMMA) ? 0 : fitting;
    }
    if (!proven) {
        return import->sheet.separator == ';' ? MARK_UNKNOWN : MARK_POINT;
    }
    return proven == (MARK_POINT | MARK_COMMA) ? MARK_UNKNOWN : (DecimalMark)proven;
}

Json *sheet_number_read(Arena *arena, const char *text, DecimalMark mark, Error *error) {
    g_autoptr(GString) bare = bare_number(text);
    Numeric by_point = {0};
    Numeric by_comma = {0};
    bool fits_point = mark != MARK_COMMA && read_with(bare->str, MARK_POINT, &by_point);
    bool fits_comma = mark != MARK_POINT && read_with(bare->str, MARK_COMMA, &by_comma);
    int order = 0;
    if (fits_point && fits_comma) {
        numeric_compare(by_point, by_comma, &order);
    }
    if (order || (!fits_point && !fits_comma)) {
        error_raise(error, order ? &MARK_OPEN : &NO_NUMBER,
                    PARAMS("text", quote_shortened(error->arena, text)));
        return NULL;
    }
    return json_new_number(arena, numeric_print(arena, fits_point ? by_point : by_comma));
}
