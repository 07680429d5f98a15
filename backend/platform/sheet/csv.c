#include "backend/platform/sheet/csv.h"

#include <string.h>

static const ErrorType QUOTE_UNCLOSED = {
    "csv_invalid",
    ERROR_REFUSED,
    {"Row {row} opens a quotation mark that is not closed at the end of its cell.",
     "第 {row} 行有一个引号没有在单元格末尾闭合。"},
    {"Close it, or save the file again from the spreadsheet.",
     "请补上引号，或在表格软件中重新另存。"}};

static bool is_padding(const char *at) {
    gunichar letter = g_utf8_get_char(at);
    return g_unichar_isspace(letter) || g_unichar_type(letter) == G_UNICODE_FORMAT;
}

static const char *trimmed_copy(Arena *arena, const GString *cell) {
    const char *start = cell->str;
    const char *end = start + cell->len;
    while (start < end && is_padding(start)) {
        start = g_utf8_next_char(start);
    }
    while (start < end && is_padding(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    /* ="007" is how a spreadsheet is told to keep leading zeros. */
    if (end - start >= 3 && g_str_has_prefix(start, "=\"") && end[-1] == '"') {
        start += 2;
        end--;
    }
    return start == end ? "" : arena_copy_bytes(arena, start, end - start);
}

/* From the opening quote to just past the closing one. */
static bool read_quoted(CsvReader *reader, GString *cell) {
    for (const char *close; (close = strchr(reader->at + 1, '"'));) {
        g_string_append_len(cell, reader->at + 1, close - reader->at - 1);
        reader->at = close + 1;
        if (*reader->at != '"') {
            return true;
        }
        g_string_append_c(cell, '"');
    }
    return false;
}

static bool read_cell(CsvReader *reader, GString *cell) {
    reader->at += strspn(reader->at, " ");
    bool is_quoted = *reader->at == '"';
    if (is_quoted && !read_quoted(reader, cell)) {
        return false;
    }
    size_t length = strcspn(reader->at, (const char[]){reader->separator, '\r', '\n', '\0'});
    g_string_append_len(cell, reader->at, (gssize)length);
    reader->at += length;
    /* Text after a quote that spans lines means that it has swallowed rows by mistake. */
    return !is_quoted || !length || !strpbrk(cell->str, "\r\n");
}

bool csv_read_row(CsvReader *reader, GPtrArray *cells, Error *error) {
    g_autoptr(GString) cell = g_string_new(NULL);
    g_ptr_array_set_size(cells, 0);
    reader->row_number++;
    for (bool has_more = true; has_more; reader->at += has_more) {
        if (!read_cell(reader, g_string_truncate(cell, 0))) {
            return error_raise(error, &QUOTE_UNCLOSED,
                               PARAMS("row", arena_printf(error->arena, "%d", reader->row_number)));
        }
        g_ptr_array_add(cells, (char *)trimmed_copy(reader->arena, cell));
        has_more = *reader->at == reader->separator;
    }
    reader->at += *reader->at == '\r';
    reader->at += *reader->at == '\n';
    return true;
}
