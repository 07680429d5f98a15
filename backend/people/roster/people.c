/* What a row of a file of people means. */
#include <string.h>

#include "backend/people/directory/posts.h"
#include "backend/people/directory/privileged.h"
#include "backend/people/directory/users.h"
#include "backend/people/roster/roster.h"
#include "backend/platform/shape/fields.h"
#include "backend/platform/support/clock.h"

static const ErrorType HEAD_REPEATED = {
    "csv_head_repeated",
    ERROR_REFUSED,
    {"“{other}” is already marked as the head of this department.",
     "“{other}”已被标记为该部门的负责人。"},
    {"Mark only one.", "每个部门只能有一位负责人。"}};

static const ErrorType HEAD_OF_NOTHING = {
    "csv_head_without_department",
    ERROR_REFUSED,
    {"“{id}” is marked as a head, but is in no department.",
     "“{id}”被标记为部门负责人，但不属于任何部门。"},
    {"Name the department, or remove the mark.", "请填写部门，或取消该标记。"}};

static const ErrorType POST_OF_NOTHING = {
    "csv_post_without_department",
    ERROR_REFUSED,
    {"The post “{post}” belongs to no department.", "岗位“{post}”没有所属部门。"},
    {"Name the person's department, or write the post as Accountant@Plant.",
     "请填写此人的部门，或把岗位写成“会计@一厂”的形式。"}};

enum {
    ID,
    NAME,
    EMAIL,
    MOBILE,
    TITLE,
    GROUPS,
    ROLES,
    MANAGER,
    DEPARTMENT,
    OTHER_DEPARTMENTS,
    POSTS,
    IS_HEAD,
    STATUS,
    COLUMN_COUNT
};

static const char *const HEADINGS[COLUMN_COUNT + 1] = {
    [ID] = ("id user userid username login account employeeid employeenumber"
            " 账号 帐号 用户名 用户id 登录名 登录账号 工号 员工编号 员工userid"),
    [NAME] = "name fullname displayname 姓名 名字 员工姓名",
    [EMAIL] = "email emailaddress mail 邮箱 电子邮箱 电子邮件 邮件",
    [MOBILE] = "mobile mobilenumber mobilephone cellphone 手机 手机号 手机号码",
    [TITLE] = "title jobtitle position 职位 职务 头衔",
    [GROUPS] = "groups group 用户组 组 群组",
    [ROLES] = "roles role 角色",
    [MANAGER] =
        "manager managerid linemanager reportsto supervisor 上级 直属上级 直接上级 直属主管 主管",
    [DEPARTMENT] = "department departmentid dept 部门 所属部门 所在部门 部门编号 部门名称",
    [OTHER_DEPARTMENTS] = "otherdepartments otherdepartment 兼任部门 兼职部门 其他部门",
    [POSTS] = "posts post 岗位",
    [IS_HEAD] = "head ishead departmenthead 部门负责人 是否部门负责人 是否此部门主管",
    [STATUS] = "status 状态 在职状态 员工状态",
};

/* The fields of PUT /users/{id} that the first columns stand for. */
static const char *const FIELDS[] = {[NAME] = "name",   [EMAIL] = "email",   [MOBILE] = "mobile",
                                     [TITLE] = "title", [GROUPS] = "groups", [ROLES] = "roles"};

static const char *const ROLE_WORDS[][2] = {
    {"designer", "designer 设计者 设计员 设计师 流程设计者"},
    {"auditor", "auditor 审计 审计员"},
    {"admin", "admin administrator 管理员"},
    {"service", "service 服务 系统集成"},
};

static List split_list(Arena *arena, const char *cell) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = cell; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_chinese_separator = letter == U'，' || letter == U'；' || letter == U'、';
        g_string_append_unichar(text, is_chinese_separator ? ',' : letter);
    }
    return strings_split(arena, text->str, ",;|\r\n");
}

static const char *role_of(Arena *arena, const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROLE_WORDS); i++) {
        if (words_include(arena, ROLE_WORDS[i][1], word)) {
            return ROLE_WORDS[i][0];
        }
    }
    return word;
}

/* A group that does not exist is made. NULL if several have that name. */
static const char *group_of(Roster *roster, const char *name, Error *error) {
    const Entry *group = register_find(&roster->groups, name, error);
    if (!group && error->type == roster->groups.unknown && identity_check_new_id(name, error)) {
        group = register_add(&roster->groups, arena_copy_string(roster->arena, name));
    }
    return group ? group->id : NULL;
}

static Json *fields_of(Roster *roster, const SheetRow *row, Error *error) {
    Arena *arena = error->arena;
    Json *fields = json_new_object(arena);
    for (int column = NAME; column <= ROLES; column++) {
        if (row->cells[column] && column < GROUPS) {
            json_put_string(arena, fields, FIELDS[column], row->cells[column]);
        } else if (row->cells[column]) {
            Json *items = json_put(arena, fields, FIELDS[column], json_new_array(arena));
            LIST_EACH (const char, word, split_list(arena, row->cells[column])) {
                const char *id =
                    column == ROLES ? role_of(arena, word) : group_of(roster, word, error);
                if (!id) {
                    return NULL;
                }
                json_append(arena, items, json_new_string(arena, id));
            }
        }
    }
    return fields;
}

static int column_at_fault(const Error *error) {
    for (int column = NAME; column <= ROLES; column++) {
        if (string_equals(json_get_string(error->params, "name"), FIELDS[column])) {
            return column;
        }
    }
    return GROUPS;
}

/* False for an empty cell, and after a problem. */
static bool read_choice(Roster *roster, const SheetRow *row, int column, const char *yes,
                        const char *no, Text expected) {
    const char *cell = row->cells[column];
    bool is_yes = words_include(roster->arena, yes, cell);
    if (*cell && !is_yes && !words_include(roster->arena, no, cell)) {
        Error error = {.arena = roster->arena};
        field_refuse(roster->import.sheet.headings[column], expected, &error);
        import_add_problem(&roster->import, row->number, column, &error);
    }
    return is_yes;
}

static Entry *read_person(Roster *roster, const SheetRow *row) {
    Entry *entry = roster_claim(roster, &roster->people, row, ID, row->cells[ID]);
    if (!entry) {
        return NULL;
    }
    User *user = entry->after = ARENA_NEW(roster->arena, User);
    *user = entry->before ? *(const User *)entry->before
                          : (User){.person.id = entry->id, .created_at_ms = clock_now_ms()};
    Error error = {.arena = roster->arena};
    const Json *fields = fields_of(roster, row, &error);
    if (!fields) {
        import_add_problem(&roster->import, row->number, GROUPS, &error);
    } else if (!user_apply_fields(roster->arena, user, fields, &error)) {
        import_add_problem(&roster->import, row->number, column_at_fault(&error), &error);
    }
    if (!string_is_empty(row->cells[STATUS])) {
        user->person.has_left =
            read_choice(roster, row, STATUS, "left inactive former terminated 离职 已离职 停用",
                        "active employed current 在职 正常 正式 试用 启用",
                        (Text){"“active” or “left”", "“在职”或“离职”"});
    }
    register_name(&roster->people, user->person.name, entry);
    register_name(&roster->people, user->email, entry);
    return entry;
}

/* It takes its path for an id. */
static Entry *add_department(Roster *roster, const SheetRow *row, const Entry *parent,
                             const char *name, Error *error) {
    const char *id = parent ? arena_printf(roster->arena, "%s/%s", parent->id, name) : name;
    if (register_get(&roster->departments, id)) {
        return register_get(&roster->departments, id);
    }
    if (!identity_check_id(id, error) || !identity_check_new_id(name, error)) {
        return NULL;
    }
    Entry *entry = register_add(&roster->departments, id);
    Department *department = roster_edit_department(roster, entry, row->number);
    department->name = name;
    department->parent = parent ? parent->id : NULL;
    register_name(&roster->departments, roster_child_key(roster, department->parent, name), entry);
    return entry;
}

/* By its id, its name, or the names from the top down: Head office/Finance. */
static Entry *find_department(Roster *roster, const SheetRow *row, const char *cell, Error *error) {
    Entry *entry = register_find(&roster->departments, cell, error);
    if (entry || error->type != &DEPARTMENT_UNKNOWN) {
        return entry;
    }
    LIST_EACH (const char, name, strings_split(roster->arena, cell, "/>\\")) {
        const Entry *parent = entry;
        Error step = {.arena = roster->arena};
        entry = register_find(&roster->departments,
                              parent ? roster_child_key(roster, parent->id, name) : name, &step);
        if (!entry && step.type != &DEPARTMENT_UNKNOWN) {
            *error = step;
        } else if (!entry && roster->creates_departments) {
            entry = add_department(roster, row, parent, name, error);
        }
        if (!entry) {
            break;
        }
    }
    return entry;
}

static void make_head(Roster *roster, const SheetRow *row, const char *person, Entry *department,
                      GHashTable *heads) {
    const char *other = g_hash_table_lookup(heads, department);
    if (!department || other) {
        Error error = {.arena = roster->arena};
        error_raise(&error, other ? &HEAD_REPEATED : &HEAD_OF_NOTHING,
                    other ? PARAMS("other", other) : PARAMS("id", person));
        import_add_problem(&roster->import, row->number, IS_HEAD, &error);
        return;
    }
    g_hash_table_insert(heads, department, (char *)person);
    roster_edit_department(roster, department, row->number)->head = person;
}

/* `entry` may be NULL. */
static void end_headship(Roster *roster, const SheetRow *row, const char *person, Entry *entry) {
    const Department *department = !entry ? NULL : entry->after ? entry->after : entry->before;
    if (department && string_equals(department->head, person)) {
        roster_edit_department(roster, entry, row->number)->head = NULL;
    }
}

/* `department` is the person's own, and may be NULL. */
static void read_headship(Roster *roster, const SheetRow *row, const char *person,
                          Entry *department, GHashTable *heads) {
    if (read_choice(roster, row, IS_HEAD, YES_WORDS " x", NO_WORDS,
                    (Text){"“yes” or “no”", "“是”或“否”"})) {
        make_head(roster, row, person, department, heads);
    } else {
        end_headship(roster, row, person, department);
    }
}

static void read_other_departments(Roster *roster, const SheetRow *row, Person *person) {
    if (row->cells[OTHER_DEPARTMENTS]) {
        person->other_departments = (List){0};
        LIST_EACH (const char, name, split_list(roster->arena, row->cells[OTHER_DEPARTMENTS])) {
            Error error = {.arena = roster->arena};
            const Entry *department = find_department(roster, row, name, &error);
            if (department) {
                list_append(roster->arena, &person->other_departments, department->id);
            } else {
                import_add_problem(&roster->import, row->number, OTHER_DEPARTMENTS, &error);
            }
        }
    }
    person_settle_departments(roster->arena, person);
}

/* A column of posts has all the posts of the people in the file, so their former ones end first. */
static void vacate_posts(Roster *roster) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, roster->departments.by_id);
    for (Entry *entry; g_hash_table_iter_next(&iterator, NULL, (void **)&entry);) {
        const Department *before = entry->before;
        JSON_EACH (post, before ? before->posts : NULL) {
            List staying = {0};
            int row = 0;
            LIST_EACH (const char, id, json_strings(roster->arena, post)) {
                const Entry *holder = register_get(&roster->people, id);
                if (holder && holder->row) {
                    row = holder->row;
                } else {
                    list_append(roster->arena, &staying, id);
                }
            }
            if (row) {
                Department *after = roster_edit_department(roster, entry, row);
                after->posts = posts_with(roster->arena, after->posts, post->string, staying);
            }
        }
    }
}

/* "Accountant" is in the person's main department, and "Accountant@Plant 2" in that one. */
static bool take_post(Roster *roster, const SheetRow *row, const Person *person,
                      const char *written, GHashTable *gathered, Error *error) {
    Arena *arena = roster->arena;
    List parts = strings_split(arena, written, "@");
    const char *post = parts.count ? list_first(parts) : written;
    Entry *entry = parts.count > 1 ? find_department(roster, row, strchr(written, '@') + 1, error)
                                   : register_get(&roster->departments, person->department);
    if (!entry) {
        return parts.count <= 1 && error_raise(error, &POST_OF_NOTHING, PARAMS("post", post));
    }
    Department *department = roster_edit_department(roster, entry, row->number);
    Json *posts = g_hash_table_lookup(gathered, department);
    if (!posts) {
        posts = department->posts ? json_copy(arena, department->posts) : json_new_object(arena);
        g_hash_table_insert(gathered, department, posts);
    }
    Json *holders = json_get(posts, post);
    if (!holders && json_count(posts) >= POSTS_MAX) {
        return posts_refuse_count(error);
    }
    holders = holders ? holders : json_put(arena, posts, post, json_new_array(arena));
    json_append(arena, holders, json_new_string(arena, person->id));
    return identity_check_id(post, error);
}

static void read_posts(Roster *roster, Entry *const *entries) {
    Arena *arena = roster->arena;
    List rows = roster->import.sheet.rows;
    GHashTable *gathered = arena_pointer_map(arena); /* the posts of each Department, unsorted */
    vacate_posts(roster);
    for (size_t i = 0; i < rows.count; i++) {
        const SheetRow *row = rows.items[i];
        const User *user = entries[i] ? entries[i]->after : NULL;
        if (!user) {
            continue;
        }
        LIST_EACH (const char, post, split_list(arena, row->cells[POSTS])) {
            Error error = {.arena = arena};
            if (!take_post(roster, row, &user->person, post, gathered, &error)) {
                import_add_problem(&roster->import, row->number, POSTS, &error);
            }
        }
    }
    LIST_EACH (const Entry, entry, roster->departments.changed) {
        Department *department = entry->after;
        const Json *posts = g_hash_table_lookup(gathered, department);
        department->posts = posts ? posts_in_order(arena, posts) : department->posts;
    }
}

static void read_place(Roster *roster, const SheetRow *row, Entry *entry, GHashTable *heads) {
    Person *person = &((User *)entry->after)->person;
    roster_resolve(roster, &roster->people, row, MANAGER, &person->manager);
    entry->above = person->manager;

    Entry *former = register_get(&roster->departments, person->department);
    Entry *department = former;
    if (row->cells[DEPARTMENT]) {
        Error error = {.arena = roster->arena};
        department = *row->cells[DEPARTMENT]
                         ? find_department(roster, row, row->cells[DEPARTMENT], &error)
                         : NULL;
        person->department = department ? department->id : NULL;
        if (!department && error.type) {
            import_add_problem(&roster->import, row->number, DEPARTMENT, &error);
            return;
        }
    }
    read_other_departments(roster, row, person);
    if (row->cells[IS_HEAD]) {
        end_headship(roster, row, person->id, former == department ? NULL : former);
        read_headship(roster, row, person->id, department, heads);
    }
}

static bool is_admin(const User *user) {
    return user && user_is_admin(user) && !user->person.has_left;
}

static void check_admin_remains(Roster *roster) {
    const Entry *demoted = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, roster->people.by_id);
    for (Entry *entry; g_hash_table_iter_next(&iterator, NULL, (void **)&entry);) {
        if (is_admin(entry->after ? entry->after : entry->before)) {
            return;
        }
        demoted = is_admin(entry->before) ? entry : demoted;
    }
    if (demoted) {
        Error error = {.arena = roster->arena};
        error_raise(&error, &LAST_ADMIN, NULL);
        import_add_problem(&roster->import, demoted->row, ID, &error);
    }
}

/* In two passes, so that a row may name a manager who comes later. */
static void apply(Roster *roster) {
    List rows = roster->import.sheet.rows;
    Entry **entries = ARENA_ARRAY(roster->arena, Entry *, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        entries[i] = read_person(roster, rows.items[i]);
    }
    GHashTable *heads = arena_pointer_map(roster->arena);
    for (size_t i = 0; i < rows.count; i++) {
        if (entries[i]) {
            read_place(roster, rows.items[i], entries[i], heads);
        }
    }
    if (roster->import.sheet.headings[POSTS]) {
        read_posts(roster, entries);
    }
    roster_check_cycles(roster, &roster->people, HIERARCHY_MANAGERS, MANAGER);
    check_admin_remains(roster);
}

const RosterKind PEOPLE_ROSTER = {
    {HEADINGS, {"Id,Name,Email,Department,Manager", "账号,姓名,邮箱,部门,直属上级"}}, apply};
