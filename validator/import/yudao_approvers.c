#include "validator/import/yudao.h"

static const FindingType SAME_RULE = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"yudao's candidate strategy {code} of “{element}” became the approver rule “{rule}”.",
     "“{element}”的芋道候选人策略 {code} 已转换为审批人规则“{rule}”。"},
    {"Nothing needs to be done.", "无需处理。"}};

static const FindingType NEAREST_RULE = {
    "import-approvers",
    GRAVITY_ASSUMED,
    {"yudao's candidate strategy {code} of “{element}” has no exact match. It became the nearest approver rule, “{rule}”.",
     "“{element}”的芋道候选人策略 {code} 没有完全对应的规则，已转换为最接近的“{rule}”。"},
    {"Check that it finds the same people.", "请确认它找到的是同样的人。"}};

static const FindingType UNKNOWN_STRATEGY = {
    "import-approvers",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” has the candidate strategy {code}, which is not one of yudao's own.",
     "“{element}”的候选人策略 {code} 不是芋道内置的策略。"},
    {"Choose its approvers in the designer.", "请在设计器中为它选择审批人。"}};

static const FindingType ANY_CANDIDATE = {
    "import-approvers",
    GRAVITY_ASSUMED,
    {"yudao gives “{element}” to one of its people at random. Here all of them see it, and the first to act does it.",
     "芋道会把“{element}”随机分给其中一人；这里所有人都能看到，由最先处理的人完成。"},
    {"To have each of them approve, make it a countersign.", "如需每个人都审批，请把它改为会签。"}};

/* What candidateParam holds. */
typedef enum Parameter {
    PARAMETER_NONE,
    PARAMETER_VALUE,
    PARAMETER_IDS,
    PARAMETER_LEVEL,
    PARAMETER_IDS_AND_LEVEL,   /* 100,101|2 */
    PARAMETER_FIELD_AND_LEVEL, /* department|1 */
} Parameter;

typedef struct Strategy {
    const char *code;
    const char *rule;
    Parameter parameter;
    bool is_exact;
    const char *id_prefix; /* roles, posts and groups are numbered apart there, but not here */
} Strategy;

static const Strategy STRATEGIES[] = {
    {"10", "group", PARAMETER_IDS, true, "ROLE"},
    {"20", "departmentMembers", PARAMETER_IDS, true, ""},
    {"21", "departmentHead", PARAMETER_IDS, true, ""},
    {"22", "group", PARAMETER_IDS, true, "POST"},
    {"23", "departmentHead", PARAMETER_IDS_AND_LEVEL, false, ""},
    {"30", "people", PARAMETER_IDS, true, ""},
    {"34", "initiatorChoice", PARAMETER_NONE, false, ""},
    {"35", "initiatorChoice", PARAMETER_NONE, true, ""},
    {"36", "initiator", PARAMETER_NONE, true, ""},
    {"37", "departmentHead", PARAMETER_LEVEL, true, ""},
    {"38", "managerChain", PARAMETER_LEVEL, false, ""},
    {"40", "group", PARAMETER_IDS, true, "GROUP"},
    {"50", "field", PARAMETER_VALUE, true, ""},
    {"51", "departmentHead", PARAMETER_FIELD_AND_LEVEL, false, ""},
    {"60", "people", PARAMETER_VALUE, true, ""},
};

static const char *prefixed_ids(Arena *arena, const char *prefix, const char *text) {
    List ids = {0};
    LIST_EACH (const char, id, strings_split(arena, text, ",")) {
        list_append(arena, &ids, arena_printf(arena, "%s%s", prefix, id));
    }
    return strings_join(arena, ids, ",");
}

static void put_parameter(Arena *arena, xmlNode *task, const Strategy *strategy,
                          const char *parameter) {
    const char *first = list_first(strings_split(arena, parameter, "|"));
    if (!first) {
        return;
    }
    switch (strategy->parameter) {
    case PARAMETER_VALUE:
        put_setting(task, "approverValue", parameter);
        break;
    case PARAMETER_IDS:
    case PARAMETER_IDS_AND_LEVEL:
        put_setting(task, "approverValue", prefixed_ids(arena, strategy->id_prefix, first));
        break;
    case PARAMETER_LEVEL:
        put_setting(task, "approverLevel", first);
        break;
    case PARAMETER_FIELD_AND_LEVEL:
        put_setting(task, "approverValue", arena_printf(arena, "${%s}", first));
        break;
    case PARAMETER_NONE:
        break;
    }
}

static const Strategy *find_strategy(const char *code) {
    for (size_t i = 0; i < G_N_ELEMENTS(STRATEGIES); i++) {
        if (string_equals(STRATEGIES[i].code, code)) {
            return &STRATEGIES[i];
        }
    }
    return NULL;
}

bool yudao_translate_approvers(Translation *translation, xmlNode *task) {
    const char *code = yudao_take(translation, task, "candidateStrategy");
    if (!code) {
        return false;
    }
    const char *parameter = yudao_take(translation, task, "candidateParam");
    /* The method is also written out as the multi-instance marker and its completion condition. */
    const char *method = yudao_take(translation, task, "approveMethod");

    /* The collection and the cardinality are dummies: the strategy alone gives the people. */
    xmlNode *group = multi_instance_of(task);
    take_vendor(translation, group, "collection");
    take_element(translation, xml_child(group, VOCABULARY_BPMN, "loopCardinality"));
    take_named_people(translation, task);

    const Strategy *strategy = find_strategy(code);
    if (!strategy) {
        put_setting(task, "approvers", "people");
        translation_report(translation, &UNKNOWN_STRATEGY, task, PARAMS("code", code));
        return true;
    }
    put_setting(task, "approvers", strategy->rule);
    put_parameter(translation->arena, task, strategy, parameter ? parameter : "");
    translation_report(translation, strategy->is_exact ? &SAME_RULE : &NEAREST_RULE, task,
                       PARAMS("code", code, "rule", strategy->rule));
    if (string_equals(method, "1") && !string_equals(strategy->rule, "initiator")) {
        translation_report(translation, &ANY_CANDIDATE, task, NULL);
    }
    return true;
}
