#include "backend/platform/sheet/sheet.h"

#include <string.h>

#include "backend/platform/sheet/csv.h"
#include "backend/platform/sheet/workbook.h"
#include "engine/base/memory.h"

static const ErrorType ENCODING_WRONG = {
    "csv_encoding_wrong",
    ERROR_REFUSED,
    {"The file is not CSV text in {encoding}.", "该文件不是 {encoding} 编码的 CSV 文本。"},
    {"Save it as .xlsx or “CSV UTF-8”, or name its encoding: GB18030 for plain CSV from Chinese Excel, "
     "windows-1252 from English Excel, or UTF-16 for “Unicode Text”.",
     "请另存为 .xlsx 或“CSV UTF-8”，或指定其编码：中文版 Excel 的普通 CSV 为 GB18030，英文版为 "
     "windows-1252，“Unicode 文本”为 UTF-16。"}};

static const ErrorType HEADER_MISSING = {
    "csv_header_missing",
    ERROR_REFUSED,
    {"No row near the top names the columns.", "在文件开头没有找到表头。"},
    {"Add a row such as: {example}", "请添加一行表头，例如：{example}"}};

static const ErrorType COLUMN_REPEATED = {
    "csv_column_repeated",
    ERROR_REFUSED,
    {"The columns “{first}” and “{second}” stand for the same thing.",
     "“{first}”和“{second}”两列含义相同。"},
    {"Remove or rename one of them.", "请删除或重命名其中一列。"}};

static const ErrorType TOO_MANY_ROWS = {
    "csv_too_many_rows",
    ERROR_TOO_LARGE,
    {"The file has more than 50,000 rows.", "文件超过了 50,000 行的上限。"},
    {"Split it.", "请拆分后分别导入。"}};

enum {
    TITLE_ROWS_MAX = 50,
    IMPORTED_ROW_BYTES = 1024, /* about what the import then needs for each row */
    HEADER_CELLS_MAX = 500,
    WORD_LENGTH_MAX = 100, /* in characters; far above any word that is looked for */
    UNKNOWN = -1,
};

typedef struct Header {
    CsvReader reader; /* just past it */
    List cells;
    int *columns; /* for each cell, or UNKNOWN */
    int known_count;
} Header;

static const char *letters_of(Arena *arena, const char *text, bool keeps_remark) {
    /* Normalising takes quadratic time, so only the beginning is read. */
    glong length = MIN(g_utf8_strlen(text, -1), WORD_LENGTH_MAX);
    g_autofree char *beginning = g_utf8_substring(text, 0, length);
    g_autofree char *plain = g_utf8_normalize(beginning, -1, G_NORMALIZE_NFKC);
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = plain; *at && (keeps_remark || *at != '('); at = g_utf8_next_char(at)) {
        if (*at == '(' || g_unichar_isalnum(g_utf8_get_char(at))) {
            g_string_append_unichar(word, g_unichar_tolower(g_utf8_get_char(at)));
        }
    }
    return arena_copy_string(arena, word->str);
}

const char *word_of(Arena *arena, const char *text) {
    return letters_of(arena, text, false);
}

const char *word_with_remark(Arena *arena, const char *text) {
    return letters_of(arena, text, true);
}

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' ')) {
            return true;
        }
    }
    return false;
}

bool words_include(Arena *arena, const char *words, const char *text) {
    return has_word(words, word_of(arena, text));
}

static int column_of(const Layout *layout, const char *word) {
    for (int column = 0; layout->headings[column]; column++) {
        if (has_word(layout->headings[column], word)) {
            return column;
        }
    }
    return UNKNOWN;
}

/* Its `known_count` is 0 without the required column. */
static Header as_header(const CsvReader *reader, const Layout *layout, const GPtrArray *cells) {
    Arena *arena = reader->arena;
    size_t count = MIN(cells->len, HEADER_CELLS_MAX);
    Header header = {*reader, .columns = ARENA_ARRAY(arena, int, count)};
    bool has_required = false;
    for (size_t i = 0; i < count; i++) {
        list_append(arena, &header.cells, cells->pdata[i]);
        int exact = column_of(layout, word_with_remark(arena, cells->pdata[i]));
        header.columns[i] =
            exact != UNKNOWN ? exact : column_of(layout, word_of(arena, cells->pdata[i]));
        header.known_count += header.columns[i] != UNKNOWN;
        has_required |= header.columns[i] == 0;
    }
    header.known_count *= has_required;
    return header;
}

/* The row and the separator that give the most known columns. */
static Header find_header(Arena *arena, const char *text, const char *separators,
                          const Layout *layout) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    Header best = {0};
    for (const char *separator = separators; *separator; separator++) {
        CsvReader reader = {arena, text, *separator, 0};
        while (*reader.at && reader.row_number < TITLE_ROWS_MAX &&
               csv_read_row(&reader, cells, &(Error){.arena = arena})) {
            Header header = as_header(&reader, layout, cells);
            best = header.known_count > best.known_count ? header : best;
        }
    }
    return best;
}

static bool name_columns(Arena *arena, const Header *header, Sheet *sheet, Error *error) {
    for (size_t i = 0; i < header->cells.count; i++) {
        const char *heading = header->cells.items[i];
        int column = header->columns[i];
        if (column != UNKNOWN && sheet->headings[column]) {
            return error_raise(error, &COLUMN_REPEATED,
                               PARAMS("first", sheet->headings[column], "second", heading));
        }
        if (column != UNKNOWN) {
            sheet->headings[column] = heading;
        } else if (*heading) {
            list_append(arena, &sheet->ignored_headings, heading);
        }
    }
    return true;
}

/* False for a row that says nothing: an empty one, or the header once more. */
static bool fill_row(const Header *header, const GPtrArray *cells, SheetRow *row) {
    bool is_empty = true;
    bool is_header = true;
    for (size_t i = 0; i < header->cells.count; i++) {
        const char *cell = i < cells->len ? cells->pdata[i] : "";
        if (header->columns[i] != UNKNOWN) {
            row->cells[header->columns[i]] = cell;
            is_empty &= !*cell;
            is_header &= string_equals(cell, header->cells.items[i]);
        }
    }
    for (size_t i = header->cells.count; i < cells->len; i++) {
        row->is_too_long |= !string_is_empty(cells->pdata[i]);
    }
    return !is_empty && !is_header;
}

static bool read_rows(Arena *arena, Header *header, Sheet *sheet, Error *error) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    while (*header->reader.at) {
        if (!csv_read_row(&header->reader, cells, error)) {
            return false;
        }
        const char *known[SHEET_COLUMNS_MAX] = {0};
        SheetRow row = {header->reader.row_number, known, false};
        if (!fill_row(header, cells, &row)) {
            continue;
        }
        if (sheet->rows.count == SHEET_ROWS_MAX) {
            return error_raise(error, &TOO_MANY_ROWS, NULL);
        }
        if (!memory_expect(sheet->rows.count * IMPORTED_ROW_BYTES, error)) {
            return false;
        }
        /* A note beside a workbook's table has shifted no cell. */
        row.is_too_long &= !sheet->is_workbook;
        size_t size = sizeof known[0] * (size_t)sheet->column_count;
        row.cells = memcpy(arena_allocate(arena, size), (void *)known, size);
        list_append(arena, &sheet->rows, memcpy(ARENA_NEW(arena, SheetRow), &row, sizeof row));
    }
    return true;
}

static bool find_in_text(Arena *arena, Bytes file, const char *encoding, const Layout *layout,
                         Header *header, Error *error) {
    gsize length = 0;
    char *text = g_convert(file.data, (gssize)file.length, "UTF-8", encoding, NULL, &length, NULL);
    if (!arena_own(arena, text, g_free) || !g_utf8_validate_len(text, length, NULL)) {
        return error_raise(error, &ENCODING_WRONG, PARAMS("encoding", encoding));
    }
    *header = find_header(arena, text, ",;\t|", layout);
    return true;
}

/* The sheet that was open when the file was saved, or else the first that has a header. */
static bool find_in_workbook(Arena *arena, Bytes file, const Layout *layout, Header *header,
                             List *ignored, Error *error) {
    Workbook workbook;
    if (!workbook_open(arena, file, &workbook, error)) {
        return false;
    }
    LIST_EACH (const Worksheet, worksheet, workbook.sheets) {
        bool was_found = header->known_count;
        const char *text = was_found ? "" : worksheet_as_csv(&workbook, worksheet, error);
        if (!text) {
            return false;
        }
        *header = was_found ? *header : find_header(arena, text, ",", layout);
        if (was_found || !header->known_count) {
            list_append(arena, ignored, worksheet->name);
        }
    }
    return true;
}

bool sheet_require_column(const Sheet *sheet, const Layout *layout, int column, Error *error) {
    Json *params = json_new_object(error->arena);
    json_put_text(error->arena, params, "example", layout->example);
    return sheet->headings[column] || error_raise_with(error, &HEADER_MISSING, params);
}

bool sheet_read(Arena *arena, Bytes file, const char *encoding, const Layout *layout, Sheet *sheet,
                Error *error) {
    *sheet = (Sheet){.column_count = (int)g_strv_length((char **)layout->headings),
                     .is_workbook = is_workbook(file)};
    Header header = {0};
    if (sheet->is_workbook
            ? !find_in_workbook(arena, file, layout, &header, &sheet->ignored_sheets, error)
            : !find_in_text(arena, file, encoding, layout, &header, error)) {
        return false;
    }
    if (!header.known_count) {
        return sheet_require_column(sheet, layout, 0, error);
    }
    sheet->separator = header.reader.separator;
    return name_columns(arena, &header, sheet, error) && read_rows(arena, &header, sheet, error);
}
