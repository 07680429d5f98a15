#include "backend/platform/sheet/import.h"

#include <string.h>

#include "backend/platform/sheet/workbook.h"

static const ErrorType ROW_TOO_LONG = {
    "csv_row_too_long",
    ERROR_REFUSED,
    {"This row has more cells than the header.", "该行的单元格比表头多。"},
    {"Put a value that holds the separator in quotation marks.", "含有分隔符的值请加上引号。"}};

static const ErrorType ROW_REPEATED = {
    "csv_row_repeated",
    ERROR_REFUSED,
    {"“{id}” is already in row {first}.", "“{id}”已出现在第 {first} 行。"},
    {"Remove one of the rows, or give each an id of its own.",
     "请删除其中一行，或使用不同的标识。"}};

static const ErrorType ID_ROUNDED = {
    "csv_id_rounded",
    ERROR_REFUSED,
    {"The spreadsheet has rounded a long number to “{id}”.", "表格软件把一个长数字变成了“{id}”。"},
    {"Format the column as text, and enter it again.", "请将该列设为文本格式后重新输入。"}};

static const ErrorType ID_ZEROS_LOST = {
    "csv_id_zeros_lost",
    ERROR_REFUSED,
    {"“{id}” looks like “{other}” without its leading zeros.",
     "“{id}”像是丢失了开头的 0 的“{other}”。"},
    {"Format the column as text, and enter it again.", "请将该列设为文本格式后重新输入。"}};

static const ErrorType TOTAL_ROW = {"csv_total_row",
                                    ERROR_REFUSED,
                                    {"“{id}” looks like a row of totals.", "“{id}”像是合计行。"},
                                    {"Remove the row. If it is meant, add it by hand first.",
                                     "请删除该行；若确需导入，请先手动添加。"}};

static const ErrorType FORMULA_FAILED = {
    "csv_formula_failed",
    ERROR_REFUSED,
    {"The cell holds “{value}”, the error of a formula.", "该单元格是公式的错误值“{value}”。"},
    {"Mend the formula, or type the value.", "请修正公式，或直接填写内容。"}};

static const ErrorType CELL_EMPTY = {
    "csv_cell_empty",
    ERROR_REFUSED,
    {"The cell under “{column}” is empty.", "“{column}”列的单元格为空。"},
    {"Fill it in, or remove the row.", "请填写，或删除该行。"}};

static const ErrorType IMPORT_INVALID = {
    "import_invalid",
    ERROR_REFUSED,
    {"Nothing was imported. Row {row}: {cause}", "未导入任何内容。第 {row} 行：{cause}"},
    {"Correct each row in `errors`, and send the file again.", "请更正所有出错的行后重新导入。"}};

enum {
    PROBLEMS_MAX = 1000,
};

bool import_open(Import *import, Work *work, Bytes file, const Json *options, const Layout *layout,
                 Error *error) {
    *import = (Import){work, work->arena, options, json_get_bool(options, "dryRun"),
                       .first_error.arena = work->arena};
    const char *encoding = json_get_string(options, "encoding");
    return sheet_read(work->arena, file, encoding ? encoding : "UTF-8", layout, &import->sheet,
                      error);
}

bool import_refuse_empty(const Import *import, int column, Error *error) {
    return error_raise(error, &CELL_EMPTY, PARAMS("column", import->sheet.headings[column]));
}

bool import_refuse_repeated(const char *key, int first_row, Error *error) {
    return error_raise(error, &ROW_REPEATED,
                       PARAMS("id", key, "first", arena_printf(error->arena, "%d", first_row)));
}

bool import_refuse_lost_zeros(const char *key, const char *stored, Error *error) {
    return error_raise(error, &ID_ZEROS_LOST, PARAMS("id", key, "other", stored));
}

bool import_check_unrounded(const char *key, Error *error) {
    return !g_ascii_isdigit(*key) || !strstr(key, "E+") ||
           !g_regex_match_simple("^\\d([.,]\\d+)?E\\+\\d+$", key, 0, 0) ||
           error_raise(error, &ID_ROUNDED, PARAMS("id", key));
}

bool import_check_no_total(const char *key, Error *error) {
    return !words_include(error->arena, "total totals subtotal grandtotal 合计 总计 小计 共计",
                          key) ||
           error_raise(error, &TOTAL_ROW, PARAMS("id", key));
}

void import_add_problem(Import *import, int row, int column, const Error *error) {
    if (import->problem_count++ >= PROBLEMS_MAX) {
        return;
    }
    /* People know the cell by its heading, not by the API's name for the field. */
    Error empty = {.arena = import->arena};
    if (error_is(error, "field_missing") && import->sheet.headings[column]) {
        import_refuse_empty(import, column, &empty);
        error = &empty;
    }
    if (!import->first_error.type) {
        error_copy(&import->first_error, error);
    }
    Json *problem = error_to_json(import->arena, error, import->work->language);
    json_put_integer(import->arena, problem, "row", row);
    json_put_string(import->arena, problem, "column", import->sheet.headings[column]);
    list_append(import->arena, &import->problems, problem);
}

/* A look-up that found nothing would otherwise become somebody's name, or a supplier's. */
bool import_check_row(Import *import, const SheetRow *row) {
    const char *const *failures = PARAMS("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!",
                                         "#NULL!", "#SPILL!", NO_RESULT);
    Error error = {.arena = import->arena};
    int column = 0;
    while (column < import->sheet.column_count &&
           !(row->cells[column] && g_strv_contains(failures, row->cells[column]))) {
        column++;
    }
    if (column < import->sheet.column_count) {
        error_raise(&error, &FORMULA_FAILED, PARAMS("value", row->cells[column]));
        import_add_problem(import, row->number, column, &error);
    } else if (row->is_too_long) {
        error_raise(&error, &ROW_TOO_LONG, NULL);
        import_add_problem(import, row->number, 0, &error);
    }
    return !error.type;
}

bool import_check_key(Import *import, const SheetRow *row, int column) {
    Error error = {.arena = import->arena};
    const char *key = row->cells[column];
    if (string_is_empty(key) ? import_refuse_empty(import, column, &error)
                             : import_check_unrounded(key, &error)) {
        return true;
    }
    import_add_problem(import, row->number, column, &error);
    return false;
}

bool import_writes(const Import *import) {
    return !import->is_dry_run && !import->problem_count;
}

static int compare_rows(const void *left, const void *right) {
    return (int)(json_get_integer(*(Json *const *)left, "row") -
                 json_get_integer(*(Json *const *)right, "row"));
}

Json *import_report(Import *import) {
    Arena *arena = import->arena;
    Json *report = json_new_object(arena);
    json_put_bool(arena, report, "valid", !import->problem_count);
    json_put_bool(arena, report, "dryRun", import->is_dry_run);
    json_put_strings(arena, report, "ignoredColumns", import->sheet.ignored_headings);
    json_put_strings(arena, report, "ignoredSheets", import->sheet.ignored_sheets);
    json_put_integer(arena, report, "errorCount", (int64_t)import->problem_count);
    Json *errors = json_put(arena, report, "errors", json_new_array(arena));
    list_sort(&import->problems, compare_rows);
    LIST_EACH (Json, problem, import->problems) {
        json_append(arena, errors, problem);
    }
    return report;
}

bool import_conclude(const Import *import, Error *error) {
    const Json *first = list_first(import->problems);
    return import->is_dry_run || !first ||
           error_raise(error, &IMPORT_INVALID,
                       PARAMS("row", json_number_text(json_get(first, "row")), "cause",
                              json_get_string(first, "message")));
}
