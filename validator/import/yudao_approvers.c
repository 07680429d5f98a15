#include "validator/import/yudao.h"

static const FindingType SAME_RULE = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"yudao's candidate strategy {code} of “{element}” became the approver rule “{rule}”.",
     "“{element}”的芋道候选人策略 {code} 已转换为审批人规则“{rule}”。"},
    NOTHING_TO_DO};

static const FindingType CHOSEN_BY_APPROVER = {
    "import-approvers",
    GRAVITY_NEEDS_PERSON,
    {"In yudao the previous approver chooses who does “{element}”. No rule here does that, so it waits for an admin.",
     "在芋道中，“{element}”的审批人由上一位审批人选择。这里没有对应的规则，因此它会等待管理员处理。"},
    {"Use the rule “field”, with a field that only the previous step may change.",
     "请改用规则“field”，并让该字段只能由上一个节点修改。"}};

static const FindingType PARAMETER_INVALID = {
    "import-approvers",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” has yudao's candidate strategy {code}, but its candidateParam is missing or does not fit.",
     "“{element}”使用芋道的候选人策略 {code}，但 candidateParam 缺失或格式不符。"},
    {"Choose its approvers in the designer.", "请在设计器中为它选择审批人。"}};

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
    const char *id_prefix; /* roles, posts and groups are numbered apart there, but not here */
} Strategy;

static const Strategy STRATEGIES[] = {
    {"10", "group", PARAMETER_IDS, "ROLE"},
    {"20", "departmentMembers", PARAMETER_IDS, ""},
    {"21", "departmentHead", PARAMETER_IDS, ""},
    {"22", "group", PARAMETER_IDS, "POST"},
    {"23", "departmentHeadChain", PARAMETER_IDS_AND_LEVEL, ""},
    {"30", "people", PARAMETER_IDS, ""},
    {"35", "initiatorChoice", PARAMETER_NONE, ""},
    {"36", "initiator", PARAMETER_NONE, ""},
    {"37", "departmentHead", PARAMETER_LEVEL, ""},
    {"38", "departmentHeadChain", PARAMETER_LEVEL, ""},
    {"40", "group", PARAMETER_IDS, "GROUP"},
    {"50", "field", PARAMETER_VALUE, ""},
    {"51", "departmentHeadChain", PARAMETER_FIELD_AND_LEVEL, ""},
    {"60", "people", PARAMETER_VALUE, ""},
};

/* A strategy's code, with its candidateParam. */
typedef struct Candidates {
    const char *code;
    const char *parameter;
} Candidates;

static const char *prefixed_ids(Arena *arena, const char *prefix, const char *text) {
    List ids = {0};
    LIST_EACH (const char, id, strings_split(arena, text, ",")) {
        list_append(arena, &ids, arena_printf(arena, "%s%s", prefix, id));
    }
    return strings_join(arena, ids, ",");
}

/* False, with nothing written, where the parameter is not what the strategy needs. */
static bool put_rule(Arena *arena, xmlNode *task, const Strategy *strategy, const char *parameter) {
    Parameter kind = strategy->parameter;
    List parts = strings_split(arena, parameter, "|");
    bool is_pair = kind == PARAMETER_IDS_AND_LEVEL || kind == PARAMETER_FIELD_AND_LEVEL;
    const char *level = is_pair || kind == PARAMETER_LEVEL ? list_last(parts) : NULL;
    bool may_be_empty = kind == PARAMETER_NONE || kind == PARAMETER_LEVEL;
    if ((!may_be_empty && parts.count < (is_pair ? 2U : 1U)) ||
        (level && !g_ascii_string_to_unsigned(level, 10, 1, APPROVER_LEVEL_MAX, NULL, NULL))) {
        return false;
    }
    const char *first = list_first(parts);
    put_setting(task, "approvers", strategy->rule);
    put_setting(task, "approverLevel", level);
    if (kind == PARAMETER_VALUE) {
        put_setting(task, "approverValue", parameter);
    } else if (kind == PARAMETER_IDS || kind == PARAMETER_IDS_AND_LEVEL) {
        put_setting(task, "approverValue", prefixed_ids(arena, strategy->id_prefix, first));
    } else if (kind == PARAMETER_FIELD_AND_LEVEL) {
        /* A field that was not sent names no department, and is no error. */
        put_setting(task, "approverValue", arena_printf(arena, "${vars:get(%s)}", first));
    }
    return true;
}

/* The two beans that yudao offers for an expression do what two of its strategies do. */
static Candidates without_beans(Arena *arena, Candidates candidates) {
    if (!string_equals(candidates.code, "60")) {
        return candidates;
    }
    g_autoptr(GRegex) call = g_regex_new(
        "^[$#]\\{\\s*bpmTaskAssign(?:StartUserExpression\\.calculateUsers\\(\\s*execution"
        "|LeaderExpression\\.calculateUsers\\(\\s*execution\\s*,\\s*(\\d+))\\s*\\)\\s*\\}$",
        0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(call, candidates.parameter, 0, &match)) {
        return candidates;
    }
    return g_match_info_get_match_count(match) > 1
               ? (Candidates){"37", arena_own(arena, g_match_info_fetch(match, 1), g_free)}
               : (Candidates){"36", ""};
}

static const Strategy *find_strategy(const char *code) {
    for (size_t i = 0; i < G_N_ELEMENTS(STRATEGIES); i++) {
        if (string_equals(STRATEGIES[i].code, code)) {
            return &STRATEGIES[i];
        }
    }
    return NULL;
}

bool yudao_put_readers(Translation *translation, xmlNode *task, const char *code,
                       const char *parameter) {
    Candidates readers =
        without_beans(translation->arena, (Candidates){code, parameter ? parameter : ""});
    const Strategy *strategy = find_strategy(readers.code);
    if (!strategy || string_equals(strategy->rule, "initiatorChoice") ||
        !put_rule(translation->arena, task, strategy, readers.parameter)) {
        return false;
    }
    put_setting(task, "copyTo", "");
    translation_report(translation, &SAME_RULE, task, PARAMS("code", code, "rule", strategy->rule));
    return true;
}

/* For these two, yudao reads the attribute before the element. */
static const char *take_candidates(Translation *translation, xmlNode *task, const char *name) {
    const char *attribute = get_vendor(translation, task, name);
    const char *either = yudao_take(translation, task, name);
    return attribute ? attribute : either;
}

Match yudao_translate_approvers(Translation *translation, xmlNode *task, bool replaces_initiator) {
    Arena *arena = translation->arena;
    const char *code = take_candidates(translation, task, "candidateStrategy");
    if (!code) {
        return MATCH_NO_STRATEGY;
    }
    const char *parameter = take_candidates(translation, task, "candidateParam");
    /* The method is also written out as the multi-instance marker and its completion condition. */
    const char *method = yudao_take(translation, task, "approveMethod");

    /* The collection and the cardinality are dummies: the strategy alone gives the people. */
    xmlNode *group = multi_instance_of(task);
    take_vendor(translation, group, "collection");
    take_element(translation, xml_child(group, VOCABULARY_BPMN, "loopCardinality"));
    take_named_people(translation, task);

    Candidates candidates = without_beans(arena, (Candidates){code, parameter ? parameter : ""});
    bool is_initiator = string_equals(candidates.code, "36");
    bool always_finds_somebody = is_initiator || string_equals(candidates.code, "35");
    if (replaces_initiator && is_initiator) {
        candidates = (Candidates){"37", "1"};
    }
    const Strategy *strategy = find_strategy(candidates.code);
    if (!strategy || !put_rule(arena, task, strategy, candidates.parameter)) {
        const FindingType *unknown =
            string_equals(code, "34") ? &CHOSEN_BY_APPROVER : &UNKNOWN_STRATEGY;
        leave_to_admins(translation, task);
        translation_report(translation, strategy ? &PARAMETER_INVALID : unknown, task,
                           PARAMS("code", code));
        return MATCH_NONE;
    }
    translation_report(translation, &SAME_RULE, task, PARAMS("code", code, "rule", strategy->rule));
    bool finds_one = string_equals(strategy->code, "36") || string_equals(strategy->code, "37");
    if (string_equals(method, "1") && !finds_one) {
        translation_report(translation, &ANY_CANDIDATE, task, NULL);
    }
    return always_finds_somebody ? MATCH_NEVER_EMPTY : MATCH_EXACT;
}
