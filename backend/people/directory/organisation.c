#include "backend/people/directory/organisation.h"

#include <string.h>

#include "backend/people/directory/snapshot.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/shape/list_field.h"

enum {
    /* Each change makes the servers read them all again. */
    NOTED_MAX = 250
};

static const ErrorType ID_INVALID = {
    "id_invalid",
    ERROR_MALFORMED,
    {"“{id}” cannot be an id.", "“{id}”不能用作标识。"},
    {"Use 1 to 128 characters, with no comma, and no space at either end.",
     "请使用 1 到 128 个字符，不含逗号，首尾不能有空格。"}};

static const ErrorType ID_MISLEADING = {
    "id_misleading",
    ERROR_MALFORMED,
    {"“{id}” has the character {character}, which is invisible or another form of a letter.",
     "“{id}”含有字符 {character}，它不可见，或是某个字符的另一种写法。"},
    {"Type the id anew, in half-width letters and digits, and do not paste it.",
     "请用半角字母和数字重新输入，不要粘贴。"}};

const ErrorType USER_UNKNOWN = {
    "user_unknown",
    ERROR_REFUSED,
    {"There is no user “{id}”.", "用户“{id}”不存在。"},
    {"Check the id, or add that user first.", "请检查账号，或先添加该用户。"}};

const ErrorType DEPARTMENT_UNKNOWN = {
    "department_unknown",
    ERROR_REFUSED,
    {"There is no department “{id}”.", "部门“{id}”不存在。"},
    {"Check the id, or add that department first.", "请检查部门编号，或先添加该部门。"}};

static const ErrorType MANAGER_CYCLE = {
    "manager_cycle",
    ERROR_REFUSED,
    {"These managers would form a circle: {path}.", "上级关系形成了循环：{path}。"},
    {"Give one of them another manager, or none.", "请修改或清空其中一人的上级。"}};

static const ErrorType DEPARTMENT_CYCLE = {
    "department_cycle",
    ERROR_REFUSED,
    {"These departments would lie inside each other: {path}.", "部门层级形成了循环：{path}。"},
    {"Give one of them another parent, or none.", "请修改或清空其中一个部门的上级部门。"}};

static const struct {
    const char *select;
    const ErrorType *unknown;
    const ErrorType *cycle;
} HIERARCHIES[] = {
    [HIERARCHY_MANAGERS] = {"SELECT manager AS above FROM id_user", &USER_UNKNOWN, &MANAGER_CYCLE},
    [HIERARCHY_DEPARTMENTS] = {"SELECT parent AS above FROM id_department", &DEPARTMENT_UNKNOWN,
                               &DEPARTMENT_CYCLE},
};

bool organisation_lock_lightly(Work *work, Error *error) {
    work_announce(work, SUBJECT_PEOPLE);
    Sql *sql = sql_of(work->arena, "UPDATE id_tenant SET revision = revision + 1 WHERE id = %s",
                      work->caller.tenant);
    return work_write(work, sql, error);
}

bool organisation_lock(Work *work, Error *error) {
    work_announce(work, SUBJECT_DIRECTORY);
    Sql *sql = sql_of(work->arena, "DELETE FROM id_change WHERE tenant = %s", work->caller.tenant);
    return organisation_lock_lightly(work, error) && work_write(work, sql, error);
}

static bool note(Work *work, const char *kind, List ids, Error *error) {
    if (ids.count > NOTED_MAX) {
        return organisation_lock(work, error);
    }
    const char *tenant = work->caller.tenant;
    SqlRows rows = {.head = "INSERT IGNORE INTO id_change (tenant, kind, id) VALUES"};
    LIST_EACH (const char, id, ids) {
        sql_add(sql_row(work->arena, &rows), "(%s, %s, %s)", tenant, kind, id);
    }
    Sql *sql = sql_new(work->arena);
    sql_append_rows(sql, &rows);
    size_t noted =
        sql_statement(sql, "SELECT COUNT(*) AS count FROM id_change WHERE tenant = %s", tenant);
    const Result *results = work_write(work, sql, error);
    return results && (row_integer(result_row(&results[noted]), "count") <= NOTED_MAX ||
                       organisation_lock(work, error));
}

bool organisation_note_people(Work *work, List ids, Error *error) {
    return note(work, "user", ids, error);
}

bool organisation_note_groups(Work *work, List ids, Error *error) {
    return !ids.count || note(work, "group", ids, error);
}

bool organisation_note_department(Work *work, const char *id, Error *error) {
    return note(work, "department", list_of_one(work->arena, id), error);
}

bool identity_check_id(const char *id, Error *error) {
    bool is_valid = *id && g_utf8_strlen(id, -1) <= IDENTITY_ID_MAX && !string_equals(id, ".") &&
                    !string_equals(id, "..");
    for (const char *at = id; is_valid && *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_at_an_end = at == id || !*g_utf8_next_char(at);
        is_valid = letter != ',' && !g_unichar_iscntrl(letter) &&
                   !(is_at_an_end && g_unichar_isspace(letter));
    }
    return is_valid || error_raise(error, &ID_INVALID, PARAMS("id", id));
}

static bool is_invisible(gunichar letter) {
    /* Hangul's fillers, the grapheme joiner, the blank of Braille, and the variation selectors. */
    static const gunichar BLANKS[][2] = {{0x034F, 0x034F}, {0x115F, 0x1160}, {0x17B4, 0x17B5},
                                         {0x180B, 0x180F}, {0x2800, 0x2800}, {0x3164, 0x3164},
                                         {0xFFA0, 0xFFA0}, {0xFE00, 0xFE0F}, {0xE0100, 0xE01EF}};
    const gunichar wide_space = 0x3000;
    for (size_t i = 0; i < G_N_ELEMENTS(BLANKS); i++) {
        if (letter >= BLANKS[i][0] && letter <= BLANKS[i][1]) {
            return true;
        }
    }
    return g_unichar_type(letter) == G_UNICODE_FORMAT ||
           (g_unichar_isspace(letter) && letter != ' ' && letter != wide_space);
}

/* Such as a full-width letter, or a Kangxi radical from a PDF. Chinese punctuation is none. */
static bool is_variant(gunichar letter) {
    gunichar plain = 0;
    gunichar canonical = 0;
    size_t length = g_unichar_fully_decompose(letter, TRUE, &plain, 1);
    bool differs =
        g_unichar_fully_decompose(letter, FALSE, &canonical, 1) != length || plain != canonical;
    /* Of those that stand for several, only ligatures: № and ㈱ look like nothing else. */
    return differs && g_unichar_isalnum(plain) && (length == 1 || g_unichar_islower(letter));
}

bool identity_check_new_id(const char *id, Error *error) {
    if (!identity_check_id(id, error)) {
        return false;
    }
    g_autofree char *composed = g_utf8_normalize(id, -1, G_NORMALIZE_NFC);
    const char *usual = composed;
    for (const char *at = id; *at; at = g_utf8_next_char(at), usual = g_utf8_next_char(usual)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_usual = letter == g_utf8_get_char(usual);
        if (!is_usual || is_invisible(letter) || is_variant(letter)) {
            gunichar next = g_utf8_get_char(g_utf8_next_char(at));
            const char *code = arena_printf(error->arena, "U+%04X",
                                            !is_usual && g_unichar_ismark(next) ? next : letter);
            return error_raise(error, &ID_MISLEADING, PARAMS("id", id, "character", code));
        }
    }
    return true;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

List identity_sorted(Arena *arena, List ids) {
    List sorted = strings_without(arena, ids, (List){0});
    list_sort(&sorted, compare_texts);
    return sorted;
}

bool identity_read_ids(const Json *fields, const char *name, List *ids, Error *error) {
    if (!json_get(fields, name)) {
        return true;
    }
    List given = *ids;
    if (!field_list_change(fields, name, IDENTITY_ID_MAX, &given, error)) {
        return false;
    }
    LIST_EACH (const char, id, given) {
        if (!identity_check_id(id, error)) {
            return false;
        }
    }
    *ids = identity_sorted(error->arena, given);
    return true;
}

bool identity_read_name(const Json *fields, const char **name, Error *error) {
    return (*name && !json_get(fields, "name")) ||
           field_text(fields, "name", REQUIRED, IDENTITY_NAME_MAX, name, error);
}

/* Replaces `id` by what stands above it. */
static bool step_up(Work *work, Hierarchy hierarchy, const char **id, Error *error) {
    Sql *sql = sql_new(work->arena);
    sql_statement(sql, " ");
    sql_add_text(sql, (SqlText){HIERARCHIES[hierarchy].select});
    sql_add(sql, " WHERE tenant = %s AND id = %s", work->caller.tenant, *id);
    const Result *result = work_read(work, sql, error);
    if (!result || !result_row(result)) {
        return result && error_raise(error, HIERARCHIES[hierarchy].unknown, PARAMS("id", *id));
    }
    *id = row_text(result_row(result), "above");
    return true;
}

bool hierarchy_refuse_cycle(Hierarchy hierarchy, List path, Error *error) {
    return error_raise(error, HIERARCHIES[hierarchy].cycle,
                       PARAMS("path", strings_join(error->arena, path, " → ")));
}

bool hierarchy_check(Work *work, Hierarchy hierarchy, const char *id, const char *above,
                     Error *error) {
    List path = list_of_one(work->arena, id);
    while (above) {
        list_append(work->arena, &path, above);
        if (string_equals(above, id)) {
            return hierarchy_refuse_cycle(hierarchy, path, error);
        }
        if (!step_up(work, hierarchy, &above, error)) {
            return false;
        }
    }
    return true;
}

bool organisation_require_user(Work *work, const char *id, Error *error) {
    return !id || step_up(work, HIERARCHY_MANAGERS, &id, error);
}

bool organisation_require_users(Work *work, List ids, Error *error) {
    if (!ids.count) {
        return true;
    }
    Arena *arena = work->arena;
    Sql *sql =
        sql_of(arena, "SELECT id FROM id_user WHERE tenant = %s AND id IN ", work->caller.tenant);
    sql_add_strings(sql, ids);
    const Result *known = work_read(work, sql, error);
    List unknown = known ? strings_without(arena, ids, result_column(arena, known, "id")) : ids;
    return known &&
           (!unknown.count || error_raise(error, &USER_UNKNOWN, PARAMS("id", list_first(unknown))));
}

bool organisation_require_department(Work *work, const char *id, Error *error) {
    return !id || step_up(work, HIERARCHY_DEPARTMENTS, &id, error);
}

bool field_clearable_text(const Json *fields, const char *name, size_t length_max,
                          const char **value, Error *error) {
    const char *text = NULL;
    if (!field_text(fields, name, OPTIONAL, length_max, &text, error)) {
        return false;
    }
    if (json_get(fields, name)) {
        *value = string_is_empty(text) ? NULL : text;
    }
    return true;
}

static bool is_unset(const Json *value) {
    return json_is_null(value) || cJSON_IsFalse(value) || (cJSON_IsArray(value) && !value->child);
}

Json *changes_between(Arena *arena, const Json *before, const Json *after) {
    Json *changes = json_new_object(arena);
    JSON_EACH (value, after) {
        const Json *old = json_get(before, value->string);
        if (old ? !json_equals(old, value) : !is_unset(value)) {
            Json *change = json_put(arena, changes, value->string, json_new_object(arena));
            json_put_copy(arena, change, "from", old);
            json_put_copy(arena, change, "to", value);
        }
    }
    return json_first(changes) ? changes : NULL;
}
