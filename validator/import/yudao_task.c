#include <string.h>

#include "validator/import/yudao.h"

static const FindingType SETTINGS = {"import-policies",
                                     GRAVITY_TRANSLATED,
                                     {"yudao's settings of “{element}” became {settings}.",
                                      "“{element}”的芋道设置已转换为 {settings}。"},
                                     NOTHING_TO_DO};

static const FindingType NEAREST_SETTING = {
    "import-policies",
    GRAVITY_ASSUMED,
    {"yudao's {name} {code} of “{element}” has no exact match. It became {setting}.",
     "“{element}”的芋道设置 {name} {code} 没有完全对应的设置，已转换为 {setting}。"},
    {"Check in the designer that this is what you want.", "请在设计器中确认这是否符合预期。"}};

static const FindingType UNKNOWN_CODE = {
    "import-policies",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” has {name} {code}, which is not one of yudao's own codes, and is left out.",
     "“{element}”的 {name} {code} 不是芋道内置的取值，已被略去。"},
    {"Set what it meant in the designer.", "请在设计器中重新设置。"}};

static const FindingType SELF_PASSES = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"As in yudao, “{element}” passes with nobody asked where the initiator is its only approver. Among others, the initiator is left out.",
     "与芋道一致，发起人是“{element}”唯一的审批人时，该节点无人审批即自动通过；还有其他审批人时，则排除发起人。"},
    {"To have somebody asked, set bf:onSelf to “leaveOut”.",
     "如需有人审批，请把 bf:onSelf 设为“leaveOut”。"}};

static const FindingType NO_PASS_WITHOUT_PEOPLE = {
    "import-policies",
    GRAVITY_ASSUMED,
    {"yudao always has somebody for “{element}”. Where nobody is found or chosen here, it waits for an admin instead of passing.",
     "在芋道中“{element}”总有审批人。这里找不到或未选择审批人时，它会等待管理员处理，而不会自动通过。"},
    {"To let it pass all the same, set bf:onNobody to “pass”.",
     "如仍需自动通过，请把 bf:onNobody 设为“pass”。"}};

static const FindingType ALL_APPROVE_AGAIN = {
    "import-policies",
    GRAVITY_ASSUMED,
    {"“{element}” has returnApproveMode {code}, which is not one of yudao's own settings. After it rejects, everybody approves again.",
     "“{element}”设置了 returnApproveMode {code}，但它不是芋道内置的设置。该节点驳回后，所有人都要重新审批。"},
    {"To keep the approvals that were given, set bf:resume to “carry”.",
     "如需保留已有的审批，请把 bf:resume 设为“carry”。"}};

static const FindingType COLUMN_PERMISSIONS = {
    "import-policies",
    GRAVITY_NEEDS_PERSON,
    {"At “{element}”, a table is editable or hidden as a whole. The permissions of single columns are left out: {columns}.",
     "在“{element}”，明细表只能整体设为可编辑或隐藏，这些列的单独权限已被略去：{columns}。"},
    {"Draw a form for this step, in which those columns are read-only or absent.",
     "请为该节点绘制表单，把这些列设为只读或去掉。"}};

typedef struct Code {
    const char *name;
    const char *code;
    const char *setting; /* NULL where Backflow does the same by default */
    const char *value;
    bool is_exact;
} Code;

/* Grouped by name. */
static const Code CODES[] = {
    {"approveType", "1", NULL, NULL, true},
    {"approveType", "2", "onNobody", "pass", true},
    {"approveType", "3", "onNobody", "refuse", true},
    {"assignEmptyHandlerType", "1", "onNobody", "pass", true},
    {"assignEmptyHandlerType", "2", "onNobody", "refuse", true},
    {"assignEmptyHandlerType", "3", "onNobody", "people", true},
    {"assignEmptyHandlerType", "4", "onNobody", "admin", true},
    {"assignStartUserHandlerType", "1", "onSelf", "ask", true},
    {"assignStartUserHandlerType", "2", "onSelf", "pass", true},
    {"assignStartUserHandlerType", "3", "onSelf", "departmentHead", false},
};

/* By the id of a buttonsSetting. */
static const char *const BUTTON_ACTIONS[] = {
    [2] = "refuse", [3] = "transfer", [4] = "delegate", [5] = "addSigner", [7] = "copy"};
static const char RETURN_BUTTON[] = "6";

typedef struct Step {
    Translation *translation;
    xmlNode *task;
    List settings; /* as written, for the report */
} Step;

const char *yudao_take(Translation *translation, xmlNode *element, const char *name) {
    const char *attribute = take_vendor(translation, element, name);
    const char *text = xml_text(translation->arena, take_extension(translation, element, name));
    return text ? text : attribute;
}

static const char *written(Arena *arena, const char *setting, const char *value) {
    return arena_printf(arena, "bf:%s=\"%s\"", setting, value);
}

static void put(Step *step, const char *setting, const char *value) {
    Arena *arena = step->translation->arena;
    if (!string_is_empty(value) && !get_setting(step->translation, step->task, setting)) {
        put_setting(step->task, setting, value);
        list_append(arena, &step->settings, written(arena, setting, value));
    }
}

static const char *put_code(Step *step, const char *name, const char *code) {
    Translation *translation = step->translation;
    for (const Code *row = CODES; code && row < CODES + G_N_ELEMENTS(CODES); row++) {
        if (!string_equals(row->name, name) || !string_equals(row->code, code)) {
            continue;
        }
        if (row->is_exact) {
            put(step, row->setting, row->value);
        } else {
            put_setting(step->task, row->setting, row->value);
            translation_report(translation, &NEAREST_SETTING, step->task,
                               PARAMS("name", name, "code", code, "setting",
                                      written(translation->arena, row->setting, row->value)));
        }
        return code;
    }
    if (code) {
        translation_report(translation, &UNKNOWN_CODE, step->task,
                           PARAMS("name", name, "code", code));
    }
    return NULL;
}

static const char *translate_code(Step *step, const char *name) {
    return put_code(step, name, yudao_take(step->translation, step->task, name));
}

/* A step that approves or refuses by itself becomes one that finds nobody, and then does so. */
static void translate_automatic(Step *step) {
    yudao_take(step->translation, step->task, "candidateStrategy");
    yudao_take(step->translation, step->task, "candidateParam");
    yudao_take(step->translation, step->task, "approveMethod");
    take_named_people(step->translation, step->task);
    take_element(step->translation, multi_instance_of(step->task));
    put_setting(step->task, "onSelf", "leaveOut");
}

/* yudao's 拒绝 ends the case or goes to one step; its 退回 offers any earlier step. */
static void translate_buttons(Step *step) {
    Translation *translation = step->translation;
    const char *target = yudao_take(translation, step->task, "rejectReturnTaskId");
    bool has_target =
        string_equals(yudao_take(translation, step->task, "rejectHandlerType"), "2") && target;
    bool may_return = true;
    List disabled = has_target ? list_of_one(translation->arena, "refuse") : (List){0};
    LIST_EACH (const xmlNode, button, take_extensions(translation, step->task, "buttonsSetting")) {
        const char *id = get_either(translation, button, "id");
        if (!id || !string_equals(get_either(translation, button, "enable"), "false")) {
            continue;
        }
        guint64 number = g_ascii_strtoull(id, NULL, 10);
        may_return &= !string_equals(id, RETURN_BUTTON);
        if (number < G_N_ELEMENTS(BUTTON_ACTIONS) && BUTTON_ACTIONS[number]) {
            strings_add_once(translation->arena, &disabled, BUTTON_ACTIONS[number]);
        }
    }
    if (!string_equals(get_setting(translation, step->task, "approvers"), "initiator")) {
        put(step, "rejectTo", may_return ? "previous any" : "none");
    }
    put(step, "rejectTargets", has_target ? target : NULL);
    put(step, "disable", strings_join(translation->arena, disabled, " "));
}

static void translate_permissions(Step *step) {
    Translation *translation = step->translation;
    Arena *arena = translation->arena;
    List permissions = take_extensions(translation, step->task, "fieldsPermission");
    List editable = {0};
    List hidden = {0};
    List columns = {0};
    LIST_EACH (const xmlNode, permission, permissions) {
        const char *field = get_either(translation, permission, "field");
        const char *code = get_either(translation, permission, "permission");
        if (field && strchr(field, '.')) {
            list_append(arena, &columns, field);
        } else if (field && (string_equals(code, "2") || string_equals(code, "3"))) {
            list_append(arena, string_equals(code, "2") ? &editable : &hidden, field);
        }
    }
    if (permissions.count > 0) {
        put(step, "writes", editable.count > 0 ? strings_join(arena, editable, " ") : "none");
        put(step, "hidden", strings_join(arena, hidden, " "));
    }
    if (columns.count > 0) {
        translation_report(translation, &COLUMN_PERMISSIONS, step->task,
                           PARAMS("columns", strings_join(arena, columns, ", ")));
    }
}

static bool is_start_user_node(const Step *step) {
    return string_equals(get_plain(step->translation, step->task, "id"), "StartUserNode");
}

/* yudao passes or refuses for want of people only at a step that says it is a person's. */
static void translate_nobody(Step *step, bool is_persons, Match match) {
    const char *code = yudao_take(step->translation, step->task, "assignEmptyHandlerType");
    if (match == MATCH_NEVER_EMPTY && string_equals(code, "1")) {
        translation_report(step->translation, &NO_PASS_WITHOUT_PEOPLE, step->task, NULL);
    } else if (is_persons || !(string_equals(code, "1") || string_equals(code, "2"))) {
        put_code(step, "assignEmptyHandlerType", code);
    }
    put(step, "fallback", yudao_take(step->translation, step->task, "assignEmptyUserIds"));
    put_setting(step->task, "onNobody", "admin");
}

/* With no setting, yudao asks the initiator like anybody else. It does not skip a step of theirs to
 * which the request was returned. */
static void translate_self(Step *step, const char *code) {
    bool is_initiators =
        string_equals(get_setting(step->translation, step->task, "approvers"), "initiator");
    if (is_initiators) {
        bool passes = is_start_user_node(step) || string_equals(code, "2");
        put(step, "passFirstTime", passes ? "true" : NULL);
        put(step, "onSelf", multi_instance_of(step->task) ? "ask" : NULL);
    } else {
        put_code(step, "assignStartUserHandlerType", code ? code : "1");
        put(step, "onSelf", "leaveOut");
    }
    const char *policy = get_setting(step->translation, step->task, "onSelf");
    if (!is_initiators && string_equals(policy, "ask")) {
        report_self_approval(step->translation, step->task);
    } else if (is_initiators ? !is_start_user_node(step) && string_equals(code, "2")
                             : string_equals(policy, "pass")) {
        translation_report(step->translation, &SELF_PASSES, step->task, NULL);
    }
}

static void translate_return_mode(Step *step) {
    const char *code = yudao_take(step->translation, step->task, "returnApproveMode");
    if (code && !string_equals(code, "1") &&
        !get_setting(step->translation, step->task, "resume")) {
        translation_report(step->translation, &ALL_APPROVE_AGAIN, step->task, PARAMS("code", code));
    }
}

/* yudao turns skipping on for every request. */
static void translate_skipping(Step *step) {
    Translation *translation = step->translation;
    if (get_vendor(translation, step->task, "skipExpression") && !translation->skips_steps) {
        translation->skips_steps = true;
        put_true_variable(translation, "_FLOWABLE_SKIP_EXPRESSION_ENABLED");
        list_append(translation->arena, &step->settings, "_FLOWABLE_SKIP_EXPRESSION_ENABLED=true");
    }
}

void translate_yudao_task(Translation *translation, xmlNode *task) {
    Step step = {translation, task, {0}};
    const char *type = translate_code(&step, "approveType");
    const char *on_self = yudao_take(translation, task, "assignStartUserHandlerType");
    Match match = MATCH_NO_STRATEGY;
    if (type && !string_equals(type, "1")) {
        translate_automatic(&step);
    } else {
        bool replaces_initiator = string_equals(on_self, "3") && !is_start_user_node(&step);
        match = yudao_translate_approvers(translation, task, replaces_initiator);
        if (match == MATCH_NO_STRATEGY && !type && !on_self) {
            return;
        }
        if (match == MATCH_EXACT || match == MATCH_NEVER_EMPTY) {
            translate_self(&step, on_self);
        } else {
            put(&step, "onNobody", "admin");
            put(&step, "onSelf", "leaveOut");
        }
    }
    translation->is_yudao = true;
    yudao_take(translation, task, "nodeType"); /* only the editor reads it */
    translate_nobody(&step, type != NULL, match);
    translate_return_mode(&step);
    translate_buttons(&step);
    translate_permissions(&step);
    if (multi_instance_of(task)) {
        put(&step, "onReject", "group");
    }
    translate_skipping(&step);
    if (step.settings.count > 0) {
        translation_report(
            translation, &SETTINGS, task,
            PARAMS("settings", strings_join(translation->arena, step.settings, " ")));
    }
}
