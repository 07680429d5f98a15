#include "backend/platform/server/configuration.h"

#include <string.h>

static const char *const SECTION_KINDS[] = {"rabbitmq", "kafka", "mail", NULL};

static const ErrorType FILE_UNREADABLE = {
    "config_unreadable",
    ERROR_MALFORMED,
    {"The configuration file {file} cannot be read: {cause}", "无法读取配置文件 {file}：{cause}"},
    {"It holds [sections] of key=value lines, in UTF-8.",
     "该文件应为 UTF-8 编码，由 [小节] 和 键=值 行组成。"}};

static const ErrorType LINE_WRONG = {
    "config_line_wrong",
    ERROR_MALFORMED,
    {"Line {line} of the configuration file {file} cannot be read.",
     "无法读取配置文件 {file} 的第 {line} 行。"},
    {"A line is a [section], a key=value or a # comment, in UTF-8.",
     "每行应为 [小节]、键=值 或 # 注释，且为 UTF-8 编码。"}};

static const ErrorType SECTION_UNKNOWN = {
    "config_section_unknown",
    ERROR_MALFORMED,
    {"The configuration file has an unknown section [{section}].",
     "配置文件中有未知的小节 [{section}]。"},
    {"The sections are [mail], [rabbitmq NAME] and [kafka NAME].",
     "可用的小节有 [mail]、[rabbitmq 名称] 和 [kafka 名称]。"}};

static const ErrorType KEY_WRONG = {
    "config_invalid",
    ERROR_MALFORMED,
    {"In [{section}] of the configuration file, “{key}” {problem}.",
     "配置文件的 [{section}] 中，“{key}”{problem}。"},
    {"docs/integration.md lists the settings.", "各项设置见 docs/integration.md。"}};

bool section_refuse(const Section *section, const char *key, Text problem, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("section", section->title, "key", key));
    json_put_text(error->arena, params, "problem", problem);
    return error_raise_with(error, &KEY_WRONG, params);
}

const char *section_value(const Section *section, const char *key, const char *fallback) {
    const char *value = json_get_string(section->values, key);
    return string_is_empty(value) ? fallback : value;
}

bool section_require(const Section *section, const char *key, Error *error) {
    return section_value(section, key, NULL) ||
           section_refuse(section, key, (Text){"is missing", "未填写"}, error);
}

static bool read_values(Arena *arena, GKeyFile *file, const char *const *allowed, Section *section,
                        Error *error) {
    g_auto(GStrv) keys = g_key_file_get_keys(file, section->title, NULL, NULL);
    for (char **key = keys; *key; key++) {
        const char *const *pattern = allowed;
        while (*pattern && !g_pattern_match_simple(*pattern, *key)) {
            pattern++;
        }
        if (!*pattern) {
            return section_refuse(section, *key, (Text){"is no setting", "不是有效的设置项"},
                                  error);
        }
        /* As it stands: a backslash in a password is no escape. */
        g_autofree char *value = g_key_file_get_value(file, section->title, *key, NULL);
        json_set(arena, section->values, *key, json_new_string(arena, g_strstrip(value)));
    }
    return true;
}

/* GLib's own error would quote the line, which may hold a password. */
static bool check_lines(const char *text, const char *path, Error *error) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        g_autoptr(GKeyFile) trial = g_key_file_new();
        const char *alone = arena_printf(error->arena, "[section]\n%s\n", g_strstrip(lines[i]));
        if (*lines[i] != '#' &&
            (!g_utf8_validate(alone, -1, NULL) ||
             !g_key_file_load_from_data(trial, alone, strlen(alone), G_KEY_FILE_NONE, NULL))) {
            const char *number = arena_printf(error->arena, "%d", i + 1);
            return error_raise(error, &LINE_WRONG, PARAMS("file", path, "line", number));
        }
    }
    return true;
}

static bool load(GKeyFile *file, const char *path, Error *error) {
    g_autoptr(GError) failure = NULL;
    g_autofree char *bytes = NULL;
    if (g_file_get_contents(path, &bytes, NULL, &failure)) {
        /* Windows editors write a byte order mark. */
        const char *text = bytes + (g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? 3 : 0);
        if (!check_lines(text, path, error)) {
            return false;
        }
        g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, &failure);
    }
    return !failure ||
           error_raise(error, &FILE_UNREADABLE, PARAMS("file", path, "cause", failure->message));
}

bool configuration_read(Server *server, const char *kind, const char *const *keys, List *sections,
                        Error *error) {
    Arena *arena = server->arena;
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (server->options.config && !load(file, server->options.config, error)) {
        return false;
    }
    g_auto(GStrv) titles = g_key_file_get_groups(file, NULL);
    for (char **title = titles; *title; title++) {
        size_t kind_length = strcspn(*title, " ");
        g_autofree char *its_kind = g_ascii_strdown(*title, (gssize)kind_length);
        if (!g_strv_contains(SECTION_KINDS, its_kind)) {
            return error_raise(error, &SECTION_UNKNOWN, PARAMS("section", *title));
        }
        if (!string_equals(its_kind, kind)) {
            continue;
        }
        Section *section = ARENA_NEW(arena, Section);
        *section = (Section){arena_copy_string(arena, *title),
                             g_strstrip(arena_copy_string(arena, *title + kind_length)),
                             json_new_object(arena)};
        if (!read_values(arena, file, keys, section, error)) {
            return false;
        }
        list_append(arena, sections, section);
    }
    return true;
}
