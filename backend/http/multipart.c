#include "backend/http/multipart.h"

#include <string.h>

enum {
    PARTS_MAX = 1000,
    PART_HEAD_BYTES_MAX = 16 * 1024,
};

static bool begins_with(const char *text, const char *prefix) {
    return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* From the opening quote to the closing one. Other backslashes are those of a Windows path. */
static const char *read_quoted(const char *at, GString *value) {
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        g_string_append_c(value, *at);
    }
    return at;
}

/* In `type; key=value; key="value"`. `key` ends in its equals sign. NULL when absent. */
static const char *parameter_of(Arena *arena, const char *header, const char *key) {
    g_autoptr(GString) value = g_string_new(NULL);
    for (const char *at = header; (at = strchr(at, ';'));) {
        at += strspn(at, "; \t");
        bool is_wanted = begins_with(at, key);
        at += strcspn(at, "=;");
        at += *at == '=';
        g_string_truncate(value, 0);
        if (*at == '"') {
            at = read_quoted(at, value);
        } else {
            g_strstrip(g_string_append_len(value, at, (gssize)strcspn(at, ";"))->str);
        }
        if (is_wanted) {
            return arena_copy_string(arena, value->str);
        }
    }
    return NULL;
}

/* .NET gives a name outside ASCII only as filename*=utf-8''%E8%AF%B7. */
static const char *file_name_of(Arena *arena, const char *disposition) {
    const char *extended = parameter_of(arena, disposition, "filename*=");
    if (extended && begins_with(extended, "utf-8'")) {
        g_autofree char *name = g_uri_unescape_string(strrchr(extended, '\'') + 1, NULL);
        if (name && g_utf8_validate(name, -1, NULL)) {
            return arena_copy_string(arena, name);
        }
    }
    return parameter_of(arena, disposition, "filename=");
}

static const char *find(const char *start, const char *end, const char *text) {
    return memmem(start, end - start, text, strlen(text));
}

/* What lies between two delimiters: the head, an empty line and the bytes. NULL if it is not so. */
static FormPart *read_part(Arena *arena, const char *start, const char *end) {
    const char *gap = find(start, end, "\r\n\r\n");
    if (!gap || gap - start > PART_HEAD_BYTES_MAX) {
        return NULL;
    }
    FormPart *part = ARENA_NEW(arena, FormPart);
    const char *bytes = gap + strlen("\r\n\r\n");
    part->bytes = (Bytes){bytes, end - bytes};
    g_autofree char *head = g_utf8_make_valid(start, gap - start);
    LIST_EACH (const char, line, strings_split(arena, head, "\r\n")) {
        if (begins_with(line, "Content-Disposition:")) {
            part->name = parameter_of(arena, line, "name=");
            part->file_name = file_name_of(arena, line);
        }
    }
    return part;
}

static List read_parts(Arena *arena, Bytes body, const char *boundary) {
    const char *end = body.data + body.length;
    const char *opening = arena_printf(arena, "--%s", boundary);
    const char *delimiter = arena_printf(arena, "\r\n%s", opening);
    const char *first = find(body.data, end, opening);
    if (!first) {
        return (List){0};
    }
    List parts = {0};
    const char *at = first + strlen(opening);
    while (end - at < 2 || memcmp(at, "--", 2) != 0) {
        const char *next = find(at, end, delimiter);
        const FormPart *part = next ? read_part(arena, at, next) : NULL;
        if (!part || parts.count == PARTS_MAX) {
            return (List){0};
        }
        list_append(arena, &parts, part);
        at = next + strlen(delimiter);
    }
    return parts;
}

List multipart_read(Arena *arena, const char *content_type, Bytes body) {
    bool is_form = content_type && begins_with(content_type, "multipart/");
    const char *boundary = is_form ? parameter_of(arena, content_type, "boundary=") : NULL;
    return string_is_empty(boundary) ? (List){0} : read_parts(arena, body, boundary);
}
