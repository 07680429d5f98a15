#include "backend/platform/sheet/dates.h"

#include <string.h>

#include "engine/base/working_time.h"

#define DATE_INVALID_CODE "sheet_date_invalid", ERROR_REFUSED

static const ErrorType NO_DATE = {DATE_INVALID_CODE,
                                  {"“{text}” is not a date.", "“{text}”不是有效的日期。"},
                                  {"Write it like 2026-10-01.", "请写成 2026-10-01 的形式。"}};

static const ErrorType ORDER_OPEN = {
    DATE_INVALID_CODE,
    {"“{text}” may have its day or its month first.", "无法确定“{text}”是日在前还是月在前。"},
    {"Say which comes first (`dateOrder`), or write it like 2026-10-01.",
     "请指定日月顺序（`dateOrder`），或写成 2026-10-01 的形式。"}};

static const ErrorType YEAR_OPEN = {DATE_INVALID_CODE,
                                    {"“{text}” has no year.", "“{text}”没有年份。"},
                                    {"Name the year (`year`), or write it like 2026-10-01.",
                                     "请指定年份（`year`），或写成 2026-10-01 的形式。"}};

enum {
    DATE_BYTES_MAX = 100,
    YEAR_MIN = 1970,
    YEAR_MAX = 2199,
    EXCEL_DAY_OF_1970 = 25569,
};

/* A remark in brackets, a weekday, a time of day, the end of "1st", and Excel's mark of a text. */
#define NOISE                                                                                      \
    "\\(.*\\)|\\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|周)[一二三四五六日天]"       \
    "|[t ] *(上午)?\\d{1,2}:\\d\\d.*|(?<=\\d)(st|nd|rd|th)\\b|\\bof\\b|^'"

typedef struct DateParts {
    const char *numbers[3];
    size_t count;
    int named_month;
    bool is_chinese; /* its month comes before its day */
} DateParts;

static int month_named(const char *word) {
    static const char *const MONTHS[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (int month = 1; strlen(word) >= 3 && month <= 12; month++) {
        if (g_str_has_prefix(MONTHS[month - 1], word)) {
            return month;
        }
    }
    return 0;
}

static char *replaced(Arena *arena, const char *text, const char *pattern, const char *by) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return arena_own(arena, g_regex_replace(regex, text, -1, 0, by, 0, NULL), g_free);
}

static bool split_date(Arena *arena, const char *text, DateParts *parts) {
    *parts = (DateParts){.is_chinese = strstr(text, "月") != NULL};
    if (strlen(text) > DATE_BYTES_MAX) {
        return false;
    }
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *lower = g_ascii_strdown(plain, -1);
    const char *spaced = replaced(arena, lower, NOISE "|[年月日号]", " ");
    spaced = replaced(arena, spaced, "^ *(\\d{4})(\\d\\d)(\\d\\d) *$", "\\1 \\2 \\3");
    spaced = replaced(arena, spaced, "[a-z]+", " \\0 ");
    LIST_EACH (const char, word, strings_split(arena, spaced, " -/.,")) {
        if (!word[strspn(word, G_CSET_DIGITS)] && strlen(word) <= 5 && parts->count < 3) {
            parts->numbers[parts->count++] = word;
        } else if (!parts->named_month && month_named(word)) {
            parts->named_month = month_named(word);
        } else {
            return false;
        }
    }
    return parts->count > 0 && parts->count + (parts->named_month != 0) <= 3;
}

static int number_at(const DateParts *parts, size_t index) {
    return index < parts->count ? (int)g_ascii_strtoll(parts->numbers[index], NULL, 10) : 0;
}

static bool begins_with_year(const DateParts *parts) {
    return strlen(parts->numbers[0]) == 4 || (parts->is_chinese && parts->count == 3);
}

static DateOrder proven_order(const DateParts *parts) {
    if (parts->named_month || parts->is_chinese || parts->count < 2 || begins_with_year(parts)) {
        return ORDER_UNKNOWN;
    }
    if (number_at(parts, 0) > 12) {
        return ORDER_DAY_FIRST;
    }
    return number_at(parts, 1) > 12 ? ORDER_MONTH_FIRST : ORDER_UNKNOWN;
}

DateOrder sheet_date_order(Arena *arena, const char *text) {
    DateParts parts;
    /* 26/10/01 may also begin with its year. */
    return split_date(arena, text, &parts) && (parts.count < 3 || strlen(parts.numbers[2]) == 4)
               ? proven_order(&parts)
               : ORDER_UNKNOWN;
}

DateOrder sheet_date_order_chosen(const Json *options, unsigned proven) {
    const char *order = json_get_string(options, "dateOrder");
    if (order) {
        return string_equals(order, "dayFirst") ? ORDER_DAY_FIRST : ORDER_MONTH_FIRST;
    }
    return proven == (ORDER_DAY_FIRST | ORDER_MONTH_FIRST) ? ORDER_UNKNOWN : (DateOrder)proven;
}

typedef struct Date {
    int year;
    int month;
    int day;
} Date;

/* False where the order matters and is not known. */
static bool arrange(const DateParts *parts, DateOrder order, Date *date) {
    int first = number_at(parts, 0);
    int second = number_at(parts, 1);
    int third = number_at(parts, 2);
    if (parts->named_month) {
        *date = begins_with_year(parts) ? (Date){first, parts->named_month, second}
                                        : (Date){second, parts->named_month, first};
    } else if (begins_with_year(parts)) {
        *date = (Date){first, second, third};
    } else if (parts->is_chinese || order == ORDER_MONTH_FIRST) {
        *date = (Date){third, first, second};
    } else {
        *date = (Date){third, second, first};
        return order == ORDER_DAY_FIRST || first == second || !second;
    }
    return true;
}

bool sheet_date_read(Arena *arena, const char *text, DateHabits habits, int *day, Error *error) {
    const char *const *params = PARAMS("text", quote_shortened(error->arena, text));
    DateParts parts;
    Date date;
    if (!split_date(arena, text, &parts)) {
        return error_raise(error, &NO_DATE, params);
    }
    if (parts.count == 1 && !parts.named_month && number_at(&parts, 0) > EXCEL_DAY_OF_1970) {
        *day = number_at(&parts, 0) - EXCEL_DAY_OF_1970;
        return true;
    }
    if (!arrange(&parts, habits.order, &date)) {
        return error_raise(error, &ORDER_OPEN, params);
    }
    if (!date.year && !habits.year && date.month && date.day) {
        return error_raise(error, &YEAR_OPEN, params);
    }
    int century = date.year >= 100 ? 0 : date.year >= YEAR_MIN % 100 ? 1900 : 2000;
    int year = date.year ? century + date.year : habits.year;
    if (year < (habits.takes_any_year ? 1000 : YEAR_MIN) ||
        year > (habits.takes_any_year ? 9999 : YEAR_MAX) || date.day > 31 || date.month > 12 ||
        !g_date_valid_dmy((GDateDay)date.day, (GDateMonth)date.month, (GDateYear)year)) {
        return error_raise(error, &NO_DATE, params);
    }
    *day = day_of(year, date.month, date.day);
    return true;
}
