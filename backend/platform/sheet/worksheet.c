/* The cells of one sheet of a workbook. */
#include <string.h>

#include "backend/platform/sheet/workbook.h"
#include "engine/base/memory.h"
#include "engine/base/working_time.h"

enum {
    ROW_NUMBER_MAX = 1048576,
    COLUMNS_MAX = 500, /* cells to the right of these are left out */
    CSV_BYTES_MAX = 20 * 1024 * 1024,
    PLACES_MAX = 4 * 1000 * 1000,
    FORMAT_BYTES_MAX = 255,
    DAY_OF_1970_FROM_1900 = 25569,
    DAY_OF_1970_FROM_1904 = 24107,
    SERIAL_DAY_MAX = 2900000,
};

typedef struct Address {
    size_t column; /* from 1, as the row is */
    size_t row;
} Address;

typedef struct Grid {
    Workbook *workbook;
    Arena *arena;
    List rows; /* of List of text; EMPTY_ROW for one with no cells */
    size_t place_count;
    Error *error;
    /* Of the present cell. */
    Address at;
    char type[32];
    size_t style;
    bool has_formula;
    bool has_value;
    bool is_in_reading_aid;
    GString *value;
} Grid;

static const List EMPTY_ROW = {0};

static size_t number_of(const char *digits) {
    return (size_t)g_ascii_strtoull(digits, NULL, 10);
}

static Address address_of(const char *reference) {
    Address address = {0};
    for (; g_ascii_isupper(*reference) && address.column <= COLUMNS_MAX; reference++) {
        address.column = address.column * 26 + (size_t)(*reference - 'A' + 1);
    }
    address.row = number_of(reference + strspn(reference, G_CSET_A_2_Z));
    return address;
}

static const char *item_at(List texts, size_t index) {
    return index < texts.count ? texts.items[index] : "";
}

static void put_cell(Grid *grid, Address at, const char *text) {
    if (!*text || !at.row || !at.column || at.column > COLUMNS_MAX || at.row > ROW_NUMBER_MAX) {
        return;
    }
    while (grid->rows.count < at.row) {
        list_append(grid->arena, &grid->rows, &EMPTY_ROW);
    }
    if (grid->rows.items[at.row - 1] == &EMPTY_ROW) {
        grid->rows.items[at.row - 1] = ARENA_NEW(grid->arena, List);
    }
    List *row = grid->rows.items[at.row - 1];
    for (; row->count < at.column; grid->place_count++) {
        list_append(grid->arena, row, "");
    }
    row->items[at.column - 1] = (char *)text;
    if (++grid->place_count > PLACES_MAX) {
        error_raise(grid->error, &WORKBOOK_TOO_LARGE, NULL);
    }
}

/* A cell that is merged down over several rows counts for each of them. */
static void fill_merged(Grid *grid, const char *range) {
    Address first = address_of(range);
    if (!strchr(range, ':') || !first.row || first.row > grid->rows.count) {
        return;
    }
    size_t last_row = MIN(address_of(strchr(range, ':') + 1).row, grid->rows.count);
    const char *text = item_at(*(List *)grid->rows.items[first.row - 1], first.column - 1);
    for (Address at = first;
         *text && first.column <= COLUMNS_MAX && at.row < last_row && !grid->error->type;) {
        at.row++;
        put_cell(grid, at, text);
    }
}

/* A day or a year, outside quotes, brackets and escapes. */
static bool shows_date(const char *format) {
    for (const char *at = format; at && *at && at - format < FORMAT_BYTES_MAX;
         at = at ? at + 1 : NULL) {
        if (strchr("dDyY", *at)) {
            return true;
        }
        at = *at == '"'                     ? strchr(at + 1, '"')
             : *at == '['                   ? strchr(at, ']')
             : strchr("\\_*", *at) && at[1] ? at + 1
                                            : at;
    }
    return false;
}

static const char *number_as_shown(const Grid *grid, const char *stored) {
    const char *format = item_at(grid->workbook->formats, grid->style);
    char *end = NULL;
    double number = g_ascii_strtod(stored, &end);
    if (*end || end == stored) {
        return arena_copy_string(grid->arena, stored);
    }
    if (number >= 1 && number < SERIAL_DAY_MAX && shows_date(format)) {
        return day_format(grid->arena,
                          (int)number - (grid->workbook->counts_from_1904 ? DAY_OF_1970_FROM_1904
                                                                          : DAY_OF_1970_FROM_1900));
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15G", number);
    /* The format 00000 is how a code keeps its leading zeros. */
    size_t width = strspn(format, "0");
    bool is_code = !format[width] && !digits[strspn(digits, G_CSET_DIGITS)];
    int padding = is_code && width > strlen(digits) ? (int)MIN(width - strlen(digits), 30) : 0;
    return arena_printf(grid->arena, "%.*s%s", padding, format, digits);
}

static const char *cell_as_shown(const Grid *grid) {
    const char *value = grid->value->str;
    bool is_text = g_strv_contains(PARAMS("str", "inlineStr"), grid->type);
    if (!*value) {
        return grid->has_formula && !(is_text && grid->has_value) ? NO_RESULT : "";
    }
    if (string_equals(grid->type, "s")) {
        return item_at(grid->workbook->strings, number_of(value));
    }
    if (string_equals(grid->type, "b")) {
        return string_equals(value, "0") ? "FALSE" : "TRUE";
    }
    return is_text ? arena_copy_string(grid->arena, value) : number_as_shown(grid, value);
}

static void begin_element(void *context, const Element *element) {
    Grid *grid = context;
    char word[32];
    if (string_equals(element->name, "c")) {
        size_t column = address_of(element_word(element, "r", word)).column;
        grid->at.column = column ? column : grid->at.column + 1;
        grid->style = number_of(element_word(element, "s", word));
        element_word(element, "t", grid->type);
        grid->has_formula = grid->has_value = false;
        g_string_truncate(grid->value, 0);
    } else if (string_equals(element->name, "row")) {
        size_t row = number_of(element_word(element, "r", word));
        grid->at = (Address){0, row ? row : grid->at.row + 1};
    } else if (string_equals(element->name, "mergeCell")) {
        fill_merged(grid, element_word(element, "ref", word));
    }
    grid->has_formula |= string_equals(element->name, "f");
    grid->is_in_reading_aid |= string_equals(element->name, "rPh");
}

static void end_element(void *context, const char *name, const char *text) {
    Grid *grid = context;
    grid->is_in_reading_aid &= !string_equals(name, "rPh");
    if (string_equals(name, "v") || (string_equals(name, "t") && !grid->is_in_reading_aid)) {
        grid->has_value = true;
        append_unescaped(grid->value, text);
        if (grid->value->len > CSV_BYTES_MAX) {
            error_raise(grid->error, &WORKBOOK_TOO_LARGE, NULL);
        }
    } else if (string_equals(name, "c")) {
        put_cell(grid, grid->at, cell_as_shown(grid));
    }
}

static void append_cell(GString *csv, const char *text) {
    g_string_append(csv, *text ? "\"" : "");
    for (const char *at = text; *at; at++) {
        g_string_append_len(csv, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    g_string_append(csv, *text ? "\"" : "");
}

static bool write_csv(const Grid *grid, GString *csv, Error *error) {
    LIST_EACH (const List, row, grid->rows) {
        for (size_t i = 0; i < row->count && csv->len <= CSV_BYTES_MAX; i++) {
            g_string_append(csv, i ? "," : "");
            append_cell(csv, row->items[i]);
        }
        g_string_append_c(csv, '\n');
    }
    return csv->len <= CSV_BYTES_MAX ? memory_expect(csv->len, error)
                                     : error_raise(error, &WORKBOOK_TOO_LARGE, NULL);
}

const char *worksheet_as_csv(Workbook *workbook, const Worksheet *sheet, Error *error) {
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GString) csv = g_string_new(NULL);
    Grid grid = {workbook, arena_new(), .error = error, .value = value};
    bool is_read = package_walk(&workbook->package, sheet->path,
                                (PartWalker){begin_element, end_element, &grid}, error) &&
                   write_csv(&grid, csv, error);
    arena_free(grid.arena);
    return is_read ? arena_copy_string(workbook->arena, csv->str) : NULL;
}
