/* A spreadsheet of holidays and make-up days: a row for each day, or for each run of days. */
#include "backend/people/calendar/calendar.h"
#include "backend/platform/sheet/dates.h"

#define ROW_INVALID_CODE "holiday_invalid", ERROR_REFUSED

static const ErrorType KIND_UNKNOWN = {
    ROW_INVALID_CODE,
    {"“{text}” does not say whether people work on that day.", "无法从“{text}”判断当天是否上班。"},
    {"Write “off” or “work” in a column named Type.", "请在“类型”列中填写“放假”或“上班”。"}};

static const ErrorType RUN_INVALID = {
    ROW_INVALID_CODE,
    {"Its last day is before its first, or more than a year after it.",
     "结束日期早于开始日期，或两者相隔超过一年。"},
    {"Correct the dates.", "请更正日期。"}};

static const ErrorType DAY_CONTRADICTED = {
    ROW_INVALID_CODE,
    {"{date} is listed both as a day off and as a working day.",
     "{date} 既被列为放假，又被列为上班。"},
    {"Remove one of the two.", "请删除其中一处。"}};

static const ErrorType ROW_TOO_LONG = {
    ROW_INVALID_CODE,
    {"It has more cells than the header.", "该行的单元格比表头多。"},
    {"Put a value that holds the separator in quotation marks.", "请给含有分隔符的内容加上引号。"}};

static const ErrorType TOO_MANY_DAYS = {
    ROW_INVALID_CODE,
    {"The file has more than 10,000 days.", "文件中的日期超过了 10,000 天。"},
    {"List only holidays and make-up days.", "请只列出节假日和补班日。"}};

enum {
    DATE,
    LAST_DATE,
    KIND,
    IS_OFF,
    IS_WORKED,
    NAME,
    REMARK,
    WEEKDAY,
};

enum {
    RUN_DAYS_MAX = 366
};

static const Layout LAYOUT = {
    (const char *const[]){
        [DATE] = ("date dates from start startdate firstday holidaydate 日期 开始 开始日期 起始日期"
                  " 放假日期 放假时间"),
        [LAST_DATE] = "to until end enddate lastday 结束 结束日期 截止日期",
        [KIND] = "type kind status daytype 类型 类别 状态 安排 日期类型 班休",
        [IS_OFF] = "off dayoff isoff isoffday isholiday 放假 是否放假 是否休息 是否节假日",
        [IS_WORKED] = "work workday workingday isworkday 上班 是否上班 是否工作日",
        [NAME] = "name holiday holidayname subject 名称 节日 节假日 节日名称 假期 假期名称",
        [REMARK] = "note notes remark remarks comment description 备注 说明",
        [WEEKDAY] = "day weekday dayofweek 星期 周几",
        NULL},
    {"Date,Until,Type,Name", "日期,结束日期,类型,名称"}};

/* 调休 alone is in neither: people use it for the day off and for the day that makes up for it. */
#define OFF_WORDS                                                                                            \
    "off dayoff holiday publicholiday bankholiday closed rest 休 假 放假 休息 休假 休息日 假日" \
    " 假期 节假日 法定假日 法定节假日 调休放假 放假调休"
#define WORK_WORDS                                                                                        \
    "work workday working workingday makeup makeupday makeupworkday open 班 上班 补班 调班 工作" \
    " 工作日 调休上班 调休补班 调休工作日"

/* With no column for it, a row is a holiday, unless something in the file may say otherwise. */
static bool check_is_holiday(Arena *arena, const Sheet *sheet, const SheetRow *row, Error *error) {
    const char *doubt = list_first(sheet->ignored_headings);
    for (int column = DATE; column <= WEEKDAY; column++) {
        const char *cell = row->cells[column];
        if (cell && g_regex_match_simple("班|调休|工作日|make.?up|\\bwork(ing|day)?\\b", cell,
                                         G_REGEX_CASELESS, 0)) {
            doubt = cell;
        }
    }
    return !doubt ||
           error_raise(error, &KIND_UNKNOWN, PARAMS("text", quote_shortened(arena, doubt)));
}

static bool read_kind(Arena *arena, const Sheet *sheet, const SheetRow *row, bool *is_worked,
                      Error *error) {
    static const struct {
        int column;
        const char *worked;
        const char *off;
    } WAYS[] = {{IS_WORKED, YES_WORDS, NO_WORDS},
                {IS_OFF, NO_WORDS, YES_WORDS},
                {KIND, WORK_WORDS, OFF_WORDS}};
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        const char *cell = row->cells[WAYS[i].column];
        if (cell) {
            *is_worked = words_include(arena, WAYS[i].worked, cell);
            return *is_worked || words_include(arena, WAYS[i].off, cell) ||
                   error_raise(error, &KIND_UNKNOWN, PARAMS("text", quote_shortened(arena, cell)));
        }
    }
    *is_worked = false;
    return check_is_holiday(arena, sheet, row, error);
}

/* The texts of its first and last day, which may share a cell. */
static List ends_of(Arena *arena, const SheetRow *row) {
    g_auto(GStrv) parts =
        g_regex_split_simple("[~～至到—–]+| - | to |(?<=日)-", row->cells[DATE], 0, 0);
    bool is_run = g_strv_length(parts) == 2;
    List ends = list_of_one(arena, is_run ? arena_copy_string(arena, parts[0]) : row->cells[DATE]);
    if (is_run || !string_is_empty(row->cells[LAST_DATE])) {
        list_append(arena, &ends,
                    is_run ? arena_copy_string(arena, parts[1]) : row->cells[LAST_DATE]);
    }
    return ends;
}

static unsigned orders_proven(const Sheet *sheet) {
    unsigned proven = 0;
    LIST_EACH (const SheetRow, row, sheet->rows) {
        Arena *scratch = arena_new();
        LIST_EACH (const char, text, ends_of(scratch, row)) {
            proven |= sheet_date_order(scratch, text);
        }
        arena_free(scratch);
    }
    return proven;
}

typedef struct Holidays {
    Arena *arena;
    const Sheet *sheet;
    DateHabits habits;
    Json *days;
    GHashTable *kinds; /* by date */
    int day_count;     /* also those that are listed again */
} Holidays;

static bool add_row(Holidays *holidays, const SheetRow *row, Error *error) {
    Arena *arena = holidays->arena;
    List ends = ends_of(arena, row);
    int first = 0;
    int last = 0;
    bool is_worked = false;
    if ((row->is_too_long && !error_raise(error, &ROW_TOO_LONG, NULL)) ||
        !sheet_date_read(arena, list_first(ends), holidays->habits, &first, error)) {
        return false;
    }
    /* The last day may leave out the year of the first and, as in 10月1日至7日, its month. */
    const char *first_date = day_format(arena, first);
    const char *end = list_last(ends);
    if (g_regex_match_simple("^ *\\d{1,2}[日号]", end, 0, 0)) {
        end = arena_printf(arena, "%.8s%s", first_date, end);
    }
    DateHabits of_last = {holidays->habits.order,
                          .year = (int)g_ascii_strtoll(first_date, NULL, 10)};
    if (!sheet_date_read(arena, end, of_last, &last, error) ||
        !read_kind(arena, holidays->sheet, row, &is_worked, error)) {
        return false;
    }
    if (last < first || last - first >= RUN_DAYS_MAX) {
        return error_raise(error, &RUN_INVALID, NULL);
    }
    const char *kind = is_worked ? "work" : "off";
    for (int day = first; day <= last; day++) {
        char *date = day_format(arena, day);
        const char *earlier = g_hash_table_lookup(holidays->kinds, date);
        if (earlier && !string_equals(earlier, kind)) {
            return error_raise(error, &DAY_CONTRADICTED, PARAMS("date", date));
        }
        if (!earlier) {
            g_hash_table_insert(holidays->kinds, date, (char *)kind);
            json_put_string(arena, holidays->days, date, kind);
        }
        holidays->day_count++;
    }
    return holidays->day_count <= CALENDAR_DAYS_MAX || error_raise(error, &TOO_MANY_DAYS, NULL);
}

static Json *read_days(Import *import) {
    Arena *arena = import->arena;
    const Sheet *sheet = &import->sheet;
    Holidays holidays = {arena,
                         sheet,
                         {sheet_date_order_chosen(import->options, orders_proven(sheet)),
                          .year = (int)json_get_integer(import->options, "year")},
                         .days = json_new_object(arena),
                         .kinds = arena_string_map(arena)};
    LIST_EACH (const SheetRow, row, sheet->rows) {
        Error error = {.arena = arena};
        if (holidays.day_count <= CALENDAR_DAYS_MAX && !add_row(&holidays, row, &error)) {
            import_add_problem(import, row->number, DATE, &error);
        }
    }
    return holidays.days;
}

bool calendar_import(Work *work, Bytes file, const Json *options, const Json **report,
                     Error *error) {
    Import import;
    if (!import_open(&import, work, file, options, &LAYOUT, error)) {
        return false;
    }
    if (import.sheet.rows.count > CALENDAR_DAYS_MAX) {
        return error_raise(error, &TOO_MANY_DAYS, NULL);
    }
    Json *days = read_days(&import);
    Json *whole = import_report(&import);
    json_put(work->arena, whole, "days", days);
    *report = whole;
    if (import.problem_count) {
        error_copy(error, &import.first_error);
        error_add_context(
            error, (Text){"Row {row}: ", "第 {row} 行："},
            PARAMS("row", json_number_text(json_get(list_first(import.problems), "row"))));
        return false;
    }
    return import.is_dry_run || calendar_change(work, whole, error);
}
