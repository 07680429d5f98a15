/* The strict reader in front of cJSON's trees.
 *
 * cJSON's own parser loses a number's text, accepts bad UTF-8 and repeated keys, cuts strings at
 * \u0000, recurses 1,000 deep and writes to a global on every call. A guard against all that must
 * walk the whole grammar, so it builds the tree as it goes. */
#include <string.h>

#include "engine/base/json.h"
#include "engine/base/json_outline.h"
#include "engine/base/memory.h"

/* Our own documents wrap users' values in a few levels more. */
enum {
    STORED_DEPTH_MAX = 2 * JSON_DEPTH_MAX,
    FOLDED_DEPTH = 3, /* an object, its list, and that list's objects lie around the value */
};

static const ErrorType JSON_INVALID = {
    "json_invalid",
    ERROR_MALFORMED,
    {"The JSON is not valid at line {line}, column {column}: {cause}.",
     "JSON 第 {line} 行第 {column} 列有误：{cause}。"},
    {"Send one JSON value, in UTF-8.", "请发送一个 UTF-8 编码的 JSON 值。"}};

static const Text NOT_UTF8 = {"it is not UTF-8", "不是 UTF-8 编码"};
static const Text TOO_DEEP = {"it is nested more than 64 deep", "嵌套超过 64 层"};
static const Text VALUE_EXPECTED = {"a value is expected", "此处应为一个值"};
static const Text KEY_EXPECTED = {"a key in quotes and a colon are expected",
                                  "此处应为带引号的键和冒号"};
static const Text KEY_REPEATED = {"a key is repeated", "键重复"};
static const Text COMMA_EXPECTED = {"a comma or a closing bracket is expected",
                                    "此处应为逗号或右括号"};
static const Text STRING_BROKEN = {"a string is not closed, or holds a raw control character",
                                   "字符串未结束，或含有未转义的控制字符"};
static const Text ESCAPE_INVALID = {"an escape is not valid, or stands for NUL",
                                    "转义无效，或表示空字符"};
static const Text NUMBER_INVALID = {"a number is not valid", "数字格式不正确"};
static const Text TEXT_AFTER_VALUE = {"more text follows the value", "值之后还有多余内容"};

typedef struct Reader {
    Arena *arena;
    const char *at; /* in text that ends in a NUL */
    int depth_left;
    bool checks_keys;
    const Text *fault;
    /* Of json_parse_folding and json_parse_outline. */
    const char *folded_key;
    bool folds_items; /* whole, and however small */
    bool is_under_folded_key;
    Error *error;
} Reader;

static void *fail(Reader *reader, const Text *fault) {
    reader->fault = fault;
    return NULL;
}

static void skip_space(Reader *reader) {
    while (*reader->at == ' ' || *reader->at == '\n' || *reader->at == '\r' ||
           *reader->at == '\t') {
        reader->at++;
    }
}

static bool take(Reader *reader, char expected) {
    bool found = *reader->at == expected;
    reader->at += found;
    return found;
}

static bool take_word(Reader *reader, const char *word) {
    size_t length = strlen(word);
    bool found = strncmp(reader->at, word, length) == 0;
    reader->at += found ? length : 0;
    return found;
}

static bool take_digits(Reader *reader) {
    const char *start = reader->at;
    while (g_ascii_isdigit(*reader->at)) {
        reader->at++;
    }
    return reader->at > start;
}

/* The four digits after \u. Returns 0 if they are not there. */
static gunichar read_code_unit(Reader *reader) {
    gunichar unit = 0;
    for (int i = 0; i < 4; i++, reader->at++) {
        if (!g_ascii_isxdigit(*reader->at)) {
            return 0;
        }
        unit = unit * 16 + (gunichar)g_ascii_xdigit_value(*reader->at);
    }
    return unit;
}

/* What follows a backslash. Returns 0 if it is not valid. */
static gunichar read_escape(Reader *reader) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (!take(reader, 'u')) {
        const char *letter = *reader->at ? strchr(letters, *reader->at++) : NULL;
        return letter ? (gunichar)meanings[letter - letters] : 0;
    }
    gunichar unit = read_code_unit(reader);
    if (unit < 0xD800 || unit > 0xDFFF) {
        return unit;
    }
    gunichar low = unit <= 0xDBFF && take_word(reader, "\\u") ? read_code_unit(reader) : 0;
    bool is_pair = low >= 0xDC00 && low <= 0xDFFF;
    return is_pair ? 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00) : 0;
}

/* What follows an opening quote. */
static char *read_string(Reader *reader) {
    const char *end = reader->at;
    bool has_escape = false;
    while (*end != '"') {
        if ((unsigned char)*end < ' ') {
            reader->at = end;
            return fail(reader, &STRING_BROKEN);
        }
        if (*end++ == '\\' && *end) {
            has_escape = true;
            end++;
        }
    }
    char *text = arena_copy_bytes(reader->arena, reader->at, (size_t)(end - reader->at));
    char *out = has_escape ? strchrnul(text, '\\') : text + (end - reader->at);
    for (reader->at += out - text; reader->at < end;) {
        if (!take(reader, '\\')) {
            *out++ = *reader->at++;
            continue;
        }
        gunichar character = read_escape(reader);
        if (!character) {
            return fail(reader, &ESCAPE_INVALID);
        }
        out += g_unichar_to_utf8(character, out);
    }
    *out = '\0';
    reader->at++;
    return text;
}

static Json *with_text(Reader *reader, int type, char *text) {
    if (!text) {
        return NULL;
    }
    Json *value = ARENA_NEW(reader->arena, Json);
    value->type = type;
    value->valuestring = text;
    return value;
}

static Json *read_number(Reader *reader) {
    const char *start = reader->at;
    take(reader, '-');
    bool valid = take(reader, '0') ? !g_ascii_isdigit(*reader->at) : take_digits(reader);
    if (valid && take(reader, '.')) {
        valid = take_digits(reader);
    }
    if (valid && (take(reader, 'e') || take(reader, 'E'))) {
        reader->at += *reader->at == '+' || *reader->at == '-';
        valid = take_digits(reader);
    }
    if (!valid) {
        return fail(reader, &NUMBER_INVALID);
    }
    size_t length = (size_t)(reader->at - start);
    return with_text(reader, cJSON_Raw, arena_copy_bytes(reader->arena, start, length));
}

static char *read_key(Reader *reader, GTree *keys) {
    skip_space(reader);
    char *key = take(reader, '"') ? read_string(reader) : fail(reader, &KEY_EXPECTED);
    if (!key) {
        return NULL;
    }
    if (keys && g_tree_lookup(keys, key)) {
        return fail(reader, &KEY_REPEATED);
    }
    if (keys) {
        g_tree_insert(keys, key, key);
    }
    skip_space(reader);
    return take(reader, ':') ? key : fail(reader, &KEY_EXPECTED);
}

static Json *read_value(Reader *reader);

/* What follows an opening bracket. */
static Json *read_children(Reader *reader, Json *parent, char closing) {
    if (reader->depth_left-- == 0) {
        return fail(reader, &TOO_DEEP);
    }
    bool has_keys = closing == '}';
    /* A tree, not a hash table: the sender chooses the keys, and could make them collide. */
    g_autoptr(GTree) keys =
        has_keys && reader->checks_keys ? g_tree_new((GCompareFunc)g_strcmp0) : NULL;
    skip_space(reader);
    for (bool is_first = true; !take(reader, closing); is_first = false) {
        if (!is_first && !take(reader, ',')) {
            return fail(reader, &COMMA_EXPECTED);
        }
        char *key = has_keys ? read_key(reader, keys) : NULL;
        if (reader->folded_key && reader->depth_left == STORED_DEPTH_MAX - 1) {
            reader->is_under_folded_key = string_equals(key, reader->folded_key);
        }
        Json *child = reader->fault ? NULL : read_value(reader);
        if (!child || (reader->error && !memory_expect(0, reader->error))) {
            return NULL;
        }
        json_append(reader->arena, parent, child)->string = key;
        skip_space(reader);
    }
    reader->depth_left++;
    return parent;
}

/* Of the list or object that begins there. 0 if it is not closed. */
static size_t container_length(const char *start) {
    int depth = 0;
    bool is_in_string = false;
    for (const char *at = start; *at; at++) {
        if (is_in_string) {
            is_in_string = *at != '"';
            at += *at == '\\' && at[1];
        } else if (*at == '"') {
            is_in_string = true;
        } else if (*at == '[' || *at == '{') {
            depth++;
        } else if ((*at == ']' || *at == '}') && --depth == 0) {
            return (size_t)(at + 1 - start);
        }
    }
    return 0;
}

static Json *read_folded(Reader *reader) {
    bool may_fold = reader->is_under_folded_key && (*reader->at == '[' || *reader->at == '{') &&
                    reader->depth_left == STORED_DEPTH_MAX - FOLDED_DEPTH + reader->folds_items;
    size_t length = may_fold ? container_length(reader->at) : 0;
    if (length <= (reader->folds_items ? 0 : JSON_LARGE_BYTES)) {
        return NULL;
    }
    reader->at += length;
    return with_text(reader, cJSON_Raw,
                     arena_copy_bytes(reader->arena, reader->at - length, length));
}

static Json *read_value(Reader *reader) {
    skip_space(reader);
    Json *folded = read_folded(reader);
    if (folded) {
        return folded;
    }
    if (take(reader, '"')) {
        return with_text(reader, cJSON_String, read_string(reader));
    }
    if (take(reader, '{')) {
        return read_children(reader, json_new_object(reader->arena), '}');
    }
    if (take(reader, '[')) {
        return read_children(reader, json_new_array(reader->arena), ']');
    }
    if (*reader->at == '-' || g_ascii_isdigit(*reader->at)) {
        return read_number(reader);
    }
    if (take_word(reader, "true")) {
        return json_new_bool(reader->arena, true);
    }
    if (take_word(reader, "false")) {
        return json_new_bool(reader->arena, false);
    }
    return take_word(reader, "null") ? json_new_null(reader->arena) : fail(reader, &VALUE_EXPECTED);
}

static Json *read_document(Reader *reader) {
    Json *value = read_value(reader);
    if (!value) {
        return NULL;
    }
    skip_space(reader);
    return *reader->at ? fail(reader, &TEXT_AFTER_VALUE) : value;
}

static void report(const Reader *reader, const char *text, Error *error) {
    int line = 1;
    const char *line_start = text;
    for (const char *at = text; at < reader->at; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    Arena *arena = error->arena;
    Json *params = json_new_object(arena);
    json_put_integer(arena, params, "line", line);
    json_put_integer(arena, params, "column", reader->at - line_start + 1);
    json_put_text(arena, params, "cause", *reader->fault);
    error_raise_with(error, &JSON_INVALID, params);
}

Json *json_parse(Arena *arena, const char *text, size_t length, Error *error) {
    if (!memory_expect(length + json_weight(text, length), error)) {
        return NULL;
    }
    char *copy = arena_copy_bytes(arena, text, length);
    Reader reader = {.arena = arena, .depth_left = JSON_DEPTH_MAX, .checks_keys = true};
    Json *value = NULL;
    if (g_utf8_validate_len(copy, length, &reader.at)) {
        reader.at = copy;
        take_word(&reader, "\xEF\xBB\xBF"); /* Windows tools write a byte order mark */
        value = read_document(&reader);
    } else {
        reader.fault = &NOT_UTF8;
    }
    if (reader.fault) {
        report(&reader, copy, error);
    }
    return value;
}

Json *json_parse_stored(Arena *arena, const char *text) {
    Reader reader = {.arena = arena, .at = text, .depth_left = STORED_DEPTH_MAX};
    return text ? read_document(&reader) : NULL;
}

Json *json_parse_outline(Arena *arena, const char *text, const char *key) {
    Reader reader = {.arena = arena,
                     .at = text,
                     .depth_left = STORED_DEPTH_MAX,
                     .folded_key = key,
                     .folds_items = true};
    return text ? read_document(&reader) : NULL;
}

Json *json_parse_folding(Arena *arena, const char *text, const char *key, Error *error) {
    Reader reader = {.arena = arena,
                     .at = text,
                     .depth_left = STORED_DEPTH_MAX,
                     .folded_key = key,
                     .error = error};
    Json *value = read_document(&reader);
    return reader.fault ? json_new_null(arena) : value;
}
