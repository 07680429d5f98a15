#include "backend/platform/support/workbook_writer.h"

#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "backend/platform/support/spool.h"

static const ErrorType TOO_MANY_ROWS = {
    "export_too_large",
    ERROR_TOO_LARGE,
    {"A sheet would have more than the 1,048,576 rows that a spreadsheet opens.",
     "工作表的行数将超过电子表格的上限 1,048,576。"},
    {"Export a shorter period.", "请缩小导出的时间范围。"}};

static const ErrorType NOT_WRITTEN = {
    "export_failed",
    ERROR_UNAVAILABLE,
    {"The workbook could not be written in {folder}.", "无法在 {folder} 中写入工作簿。"},
    {"Ask whoever runs the server to make room there.", "请联系运维人员清理该目录的空间。"}};

enum {
    SHEET_NAME_CHARACTERS_MAX = 26, /* of 31, which leaves room for a number */
    CELL_CHARACTERS_MAX = 32767,
    EXACT_DIGITS_MAX = 15,
    COLUMN_WIDTH = 20,
    FIRST_YEAR = 1900,
};

struct WorkbookWriter {
    Arena *arena;
    const char *folder;
    char *path;
    int descriptor;
    lxw_workbook *book; /* NULL once it is closed */
    lxw_format *heading;
    lxw_format *date;
    lxw_format *instant;
    bool has_too_many_rows;
};

struct SheetWriter {
    WorkbookWriter *workbook;
    lxw_worksheet *sheet;
    lxw_row_t row;
    lxw_col_t column;
};

/* The library closes its sheets' files only by writing the workbook. */
static void discard(void *context) {
    WorkbookWriter *workbook = context;
    if (workbook->book) {
        workbook_close(workbook->book);
    }
    close(workbook->descriptor);
}

WorkbookWriter *workbook_begin(Arena *arena, Error *error) {
    WorkbookWriter *workbook = ARENA_NEW(arena, WorkbookWriter);
    workbook->arena = arena;
    workbook->folder = spool_folder();
    char *name = arena_printf(arena, "%s/backflow-XXXXXX", workbook->folder);
    workbook->descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (workbook->descriptor < 0) {
        error_raise(error, &NOT_WRITTEN, PARAMS("folder", workbook->folder));
        return NULL;
    }
    /* With no name, it cannot be left behind by a crash. */
    unlink(name);
    workbook->path = arena_printf(arena, "/proc/self/fd/%d", workbook->descriptor);
    lxw_workbook_options options = {.constant_memory = LXW_TRUE,
                                    .tmpdir = (char *)workbook->folder};
    workbook->book = workbook_new_opt(workbook->path, &options);
    arena_own(arena, workbook, discard);
    workbook->heading = workbook_add_format(workbook->book);
    format_set_bold(workbook->heading);
    workbook->date = workbook_add_format(workbook->book);
    format_set_num_format(workbook->date, "yyyy-mm-dd");
    workbook->instant = workbook_add_format(workbook->book);
    format_set_num_format(workbook->instant, "yyyy-mm-dd hh:mm:ss");
    return workbook;
}

static char *cut(Arena *arena, const char *text, long characters) {
    const char *end = g_utf8_offset_to_pointer(text, MIN(g_utf8_strlen(text, -1), characters));
    return arena_copy_bytes(arena, text, end - text);
}

SheetWriter *workbook_add_sheet(WorkbookWriter *workbook, const char *name, Error *error) {
    Arena *arena = workbook->arena;
    char *plain = g_strdelimit(cut(arena, name, SHEET_NAME_CHARACTERS_MAX), "[]:*?/\\'\n\r\t", ' ');
    const char *unique = *g_strstrip(plain) ? plain : "1";
    for (int number = 2; workbook_validate_sheet_name(workbook->book, unique); number++) {
        unique = arena_printf(arena, "%s %d", plain, number);
    }
    SheetWriter *sheet = ARENA_NEW(arena, SheetWriter);
    *sheet = (SheetWriter){workbook, .sheet = workbook_add_worksheet(workbook->book, unique)};
    if (!sheet->sheet) {
        error_raise(error, &NOT_WRITTEN, PARAMS("folder", workbook->folder));
        return NULL;
    }
    return sheet;
}

bool workbook_check(const WorkbookWriter *workbook, Error *error) {
    return !workbook->has_too_many_rows || error_raise(error, &TOO_MANY_ROWS, NULL);
}

bool workbook_finish(WorkbookWriter *workbook, Stream *file, Error *error) {
    bool is_written = workbook_close(workbook->book) == LXW_NO_ERROR;
    workbook->book = NULL;
    Spool *spool = spool_new(workbook->arena);
    char *piece = arena_allocate(workbook->arena, PIECE_BYTES_USUAL);
    for (ssize_t length = 1; is_written && length > 0;) {
        length = read(workbook->descriptor, piece, PIECE_BYTES_USUAL);
        is_written = length >= 0;
        spool_write(spool, piece, (size_t)MAX(length, 0));
    }
    return is_written ? spool_stream(spool, file, error)
                      : error_raise(error, &NOT_WRITTEN, PARAMS("folder", workbook->folder));
}

void cell_heading(SheetWriter *sheet, const char *text) {
    worksheet_freeze_panes(sheet->sheet, 1, 0);
    worksheet_set_column(sheet->sheet, sheet->column, sheet->column, COLUMN_WIDTH, NULL);
    worksheet_write_string(sheet->sheet, sheet->row, sheet->column++, text,
                           sheet->workbook->heading);
}

void cell_text(SheetWriter *sheet, const char *text) {
    if (!string_is_empty(text)) {
        g_autofree char *shown =
            g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), CELL_CHARACTERS_MAX));
        worksheet_write_string(sheet->sheet, sheet->row, sheet->column, shown, NULL);
    }
    sheet->column++;
}

static int significant_digits(const char *number) {
    int count = 0;
    int significant = 0;
    for (const char *at = number; *at && g_ascii_tolower(*at) != 'e'; at++) {
        count += g_ascii_isdigit(*at) && (count || *at != '0');
        significant = *at > '0' && *at <= '9' ? count : significant;
    }
    return significant;
}

void cell_number(SheetWriter *sheet, const char *number) {
    char *end = NULL;
    double value = string_is_empty(number) ? NAN : g_ascii_strtod(number, &end);
    if (!end || !isfinite(value) || *end || significant_digits(number) > EXACT_DIGITS_MAX) {
        cell_text(sheet, number);
        return;
    }
    worksheet_write_number(sheet->sheet, sheet->row, sheet->column++, value, NULL);
}

void cell_boolean(SheetWriter *sheet, bool value) {
    worksheet_write_boolean(sheet->sheet, sheet->row, sheet->column++, value, NULL);
}

static void write_moment(SheetWriter *sheet, GDateTime *moment, lxw_format *format) {
    lxw_datetime cell = {g_date_time_get_year(moment),         g_date_time_get_month(moment),
                         g_date_time_get_day_of_month(moment), g_date_time_get_hour(moment),
                         g_date_time_get_minute(moment),       g_date_time_get_second(moment)};
    worksheet_write_datetime(sheet->sheet, sheet->row, sheet->column++, &cell, format);
}

void cell_date(SheetWriter *sheet, const char *date) {
    g_autofree char *midnight = g_strconcat(date ? date : "", "T00:00:00Z", NULL);
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(midnight, NULL);
    if (moment && g_date_time_get_year(moment) >= FIRST_YEAR) {
        write_moment(sheet, moment, sheet->workbook->date);
    } else {
        cell_text(sheet, date);
    }
}

void cell_instant(SheetWriter *sheet, int64_t instant_ms, GTimeZone *zone) {
    g_autoptr(GDateTime) utc = instant_ms ? g_date_time_new_from_unix_utc(instant_ms / 1000) : NULL;
    g_autoptr(GDateTime) local = utc ? g_date_time_to_timezone(utc, zone) : NULL;
    if (local) {
        write_moment(sheet, local, sheet->workbook->instant);
    } else {
        sheet->column++;
    }
}

void sheet_end_row(SheetWriter *sheet) {
    sheet->column = 0;
    sheet->workbook->has_too_many_rows |= ++sheet->row > LXW_ROW_MAX;
}
