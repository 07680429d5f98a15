#include "backend/platform/database/sql.h"

#include <mysql.h>
#include <stdarg.h>
#include <string.h>

#include "engine/base/digits.h"

enum {
    COUNTED_UNIT_BYTES = 16 * 1024,
    LONG_TEXT_BYTES = 128,
};

Sql *sql_new(Arena *arena) {
    Sql *sql = ARENA_NEW(arena, Sql);
    *sql = (Sql){.arena = arena, .text = arena_string_buffer(arena)};
    return sql;
}

/* Values are what makes a statement long, so the memory budget hears of them. */
static char *extend(Sql *sql, size_t byte_count) {
    size_t start = sql->text->len;
    g_string_set_size(sql->text, start + byte_count);
    /* In whole units, since counting is shared between threads. A text that is too long to send is
     * about to be refused for that, which is the more useful cause. */
    size_t units = sql->text->len / COUNTED_UNIT_BYTES - start / COUNTED_UNIT_BYTES;
    if (units && sql->text->len <= SQL_BYTES_MAX) {
        arena_count(sql->arena, units * COUNTED_UNIT_BYTES);
    }
    return sql->text->str + start;
}

static void add_bytes(Sql *sql, const char *bytes, size_t length) {
    memcpy(extend(sql, length), bytes, length);
}

/* Escaping needs no connection, since every one uses UTF-8 and takes backslash escapes. */
static void add_quoted(Sql *sql, const char *bytes, size_t length) {
    g_string_append_c(sql->text, '\'');
    size_t start = sql->text->len;
    g_string_truncate(sql->text,
                      start + mysql_escape_string(extend(sql, 2 * length), bytes, length));
    g_string_append_c(sql->text, '\'');
}

static void add_string(Sql *sql, const char *text) {
    if (!text) {
        g_string_append(sql->text, "NULL");
        return;
    }
    size_t length = strlen(text);
    /* MariaDB then skips counting and converting its characters. The column still checks them. */
    if (sql->is_rows && length >= LONG_TEXT_BYTES) {
        g_string_append(sql->text, "_binary");
    }
    if (strpbrk(text, "'\\\r\n\x1a")) {
        add_quoted(sql, text, length);
    } else {
        /* The library would also escape each " of a document, for MariaDB to undo. */
        g_string_append_c(sql->text, '\'');
        add_bytes(sql, text, length);
        g_string_append_c(sql->text, '\'');
    }
}

static void add_integer(Sql *sql, long long value) {
    g_string_append(sql->text, digits_of(&(Digits){0}, value));
}

/* `conversion` follows a percent sign. Returns its length. */
static size_t add_argument(Sql *sql, const char *conversion, va_list *arguments) {
    size_t length = strspn(conversion, "lz") + 1;
    if (*conversion == 's') {
        add_string(sql, va_arg(*arguments, const char *));
    } else if (*conversion == '%') {
        g_string_append(sql->text, "%");
    } else if (*conversion == 'd' || *conversion == 'u') {
        int value = va_arg(*arguments, int);
        add_integer(sql, *conversion == 'u' ? (long long)(unsigned)value : value);
    } else if (length > 1 && strchr("du", conversion[length - 1])) {
        add_integer(sql, va_arg(*arguments, int64_t));
    } else {
        g_error("An SQL format has an unknown conversion: %%%s", conversion);
    }
    return length;
}

static void add_formatted(Sql *sql, const char *format, va_list *arguments) {
    for (const char *mark; (mark = strchr(format, '%'));) {
        g_string_append_len(sql->text, format, mark - format);
        format = mark + 1 + add_argument(sql, mark + 1, arguments);
    }
    g_string_append(sql->text, format);
}

/* A line break inside a value is escaped, so connection.c can find the statements again. */
static size_t begin_statements(Sql *sql, size_t count) {
    if (sql->statement_count) {
        g_string_append(sql->text, "\n;");
    }
    sql->statement_count += count;
    return sql->statement_count - count;
}

Sql *sql_of(Arena *arena, const char *format, ...) {
    Sql *sql = sql_new(arena);
    begin_statements(sql, 1);
    va_list arguments;
    va_start(arguments, format);
    add_formatted(sql, format, &arguments);
    va_end(arguments);
    return sql;
}

size_t sql_statement(Sql *sql, const char *format, ...) {
    size_t index = begin_statements(sql, 1);
    va_list arguments;
    va_start(arguments, format);
    add_formatted(sql, format, &arguments);
    va_end(arguments);
    return index;
}

void sql_add(Sql *sql, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(sql, format, &arguments);
    va_end(arguments);
}

void sql_append_batch(Sql *sql, const Sql *more) {
    if (more->statement_count) {
        begin_statements(sql, more->statement_count);
        sql_add_part(sql, more);
    }
}

void sql_add_text(Sql *sql, SqlText text) {
    g_string_append(sql->text, text.text);
}

void sql_add_part(Sql *sql, const Sql *part) {
    if (part) {
        add_bytes(sql, part->text->str, part->text->len);
    }
}

void sql_add_name(Sql *sql, const char *name) {
    g_autoptr(GString) escaped = g_string_new(name);
    g_string_replace(escaped, "`", "``", 0);
    g_string_append_printf(sql->text, "`%s`", escaped->str);
}

void sql_add_bytes(Sql *sql, const void *bytes, size_t length) {
    g_string_append(sql->text, "_binary");
    add_quoted(sql, length ? bytes : "", length);
}

void sql_add_optional(Sql *sql, int64_t value) {
    if (value) {
        add_integer(sql, value);
    } else {
        g_string_append(sql->text, "NULL");
    }
}

void sql_add_strings(Sql *sql, List strings) {
    g_string_append(sql->text, "(");
    add_string(sql, list_first(strings));
    for (size_t i = 1; i < strings.count; i++) {
        g_string_append(sql->text, ",");
        add_string(sql, strings.items[i]);
    }
    g_string_append(sql->text, ")");
}

const char *sql_containing(Arena *arena, const char *text) {
    GString *pattern = g_string_append_c(arena_string_buffer(arena), '%');
    for (; *text; text++) {
        /* A Chinese keyboard types a full-width space where the stored text may have either. */
        if (g_str_has_prefix(text, "\u3000")) {
            g_string_append_c(pattern, '_');
            text += strlen("\u3000") - 1;
            continue;
        }
        if (strchr("%_\\", *text)) {
            g_string_append_c(pattern, '\\');
        }
        g_string_append_c(pattern, *text);
    }
    return g_string_append_c(pattern, '%')->str;
}

Sql *sql_row(Arena *arena, SqlRows *rows) {
    if (rows->values) {
        /* Once they are too many to send, only that matters. */
        g_string_truncate(rows->values->text, SQL_BYTES_MAX);
        g_string_append(rows->values->text, ",");
    } else {
        rows->values = sql_new(arena);
        rows->values->is_rows = true;
    }
    return rows->values;
}

void sql_append_rows(Sql *sql, const SqlRows *rows) {
    if (!rows->values) {
        return;
    }
    begin_statements(sql, 1);
    g_string_append_c(g_string_append(sql->text, rows->head), ' ');
    sql_add_part(sql, rows->values);
    if (rows->tail) {
        g_string_append(g_string_append_c(sql->text, ' '), rows->tail);
    }
}
