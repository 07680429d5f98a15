#include "validator/import/yudao_list.h"

#include <string.h>

#include "validator/import/translation.h"

#define LIST_INVALID(english, chinese)                                                             \
    {                                                                                              \
        STEP_LIST_INVALID_CODE, {english, chinese}, {                                              \
            "Export it again from yudao, or import the BPMN file that yudao makes of it.",         \
                "请从芋道重新导出，或改为导入芋道生成的 BPMN 文件。"         \
        }                                                                                          \
    }
#define STEP_LIST_INVALID_CODE "step_list_invalid", ERROR_MALFORMED

static const ErrorType NO_STEPS =
    LIST_INVALID("yudao's model has no steps that can be read.", "芋道模型中没有可读取的节点。");
static const ErrorType STEP_INVALID = LIST_INVALID(
    "The “{member}” of yudao's step “{step}” is missing, or is not one of yudao's own.",
    "芋道节点“{step}”的“{member}”缺失，或不是芋道内置的取值。");
static const ErrorType TOO_LARGE =
    LIST_INVALID("yudao's model has more than the limit of 100,000 steps and settings.",
                 "芋道模型的节点和设置超过了 100,000 个的上限。");

enum {
    ELEMENTS_MAX = 100000,
    ID_BYTES_MAX = 200,
};

/* A step's `type`. */
enum {
    STEP_END = 1,
    STEP_INITIATOR = 10,
    STEP_APPROVAL = 11,
    STEP_COPY = 12,
    STEP_HANDLING = 13,
    STEP_DELAY = 14,
    STEP_TRIGGER = 15,
    STEP_CALL = 20,
    STEP_EXCLUSIVE = 51,
    STEP_PARALLEL = 52,
    STEP_INCLUSIVE = 53,
    STEP_ROUTER = 54,
};

typedef struct Builder {
    Arena *arena;
    Error *error;
    bool has_failed;
    xmlNode *process;
    size_t element_count;
    size_t flow_count;
} Builder;

static void fail(Builder *builder, const ErrorType *type, const Json *step, const char *member) {
    const char *name = json_get_string(step, json_get_string(step, "name") ? "name" : "id");
    if (!builder->has_failed) {
        error_raise(
            builder->error, type,
            PARAMS("step", text_in_brief(builder->arena, name ? name : "?"), "member", member));
    }
    builder->has_failed = true;
}

static bool has_room(Builder *builder) {
    if (++builder->element_count > ELEMENTS_MAX) {
        fail(builder, &TOO_LARGE, NULL, NULL);
    }
    return !builder->has_failed;
}

/* A member as XML can hold it, and a list with commas between its items. NULL if it is empty. */
static const char *text_of(const Builder *builder, const Json *object, const char *member) {
    const Json *value = json_get(object, member);
    GString *text = g_string_new(json_string(value));
    if (json_is_number(value) || cJSON_IsBool(value)) {
        g_string_append(text, json_print(builder->arena, value));
    }
    JSON_EACH (item, cJSON_IsArray(value) ? value : NULL) {
        const char *word = json_string(item) ? json_string(item) : json_number_text(item);
        g_string_append_printf(text, "%s%s", text->len ? "," : "", word ? word : "");
    }
    for (char *at = text->str; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    const char *kept = text->len ? arena_copy_string(builder->arena, text->str) : NULL;
    g_string_free(text, true);
    return kept;
}

/* `attributes` are PARAMS. Those whose value is NULL are left out. */
static xmlNode *with(xmlNode *element, const char *const *attributes) {
    for (; *attributes; attributes += 2) {
        if (attributes[1]) {
            put_plain(element, attributes[0], attributes[1]);
        }
    }
    return element;
}

static xmlNode *add(xmlNode *parent, const char *name, const char *text) {
    return xmlNewTextChild(parent, parent->ns, BAD_CAST name, BAD_CAST text);
}

static xmlNode *add_node(const Builder *builder, const char *kind, const char *id,
                         const char *name) {
    return with(add(builder->process, kind, NULL), PARAMS("id", id, "name", name));
}

static const char *id_of(Builder *builder, const Json *step) {
    const char *id = text_of(builder, step, "id");
    if (!id || strlen(id) > ID_BYTES_MAX) {
        fail(builder, &STEP_INVALID, step, "id");
        return "";
    }
    return id;
}

static xmlNode *add_step(Builder *builder, const char *kind, const Json *step) {
    return add_node(builder, kind, id_of(builder, step), text_of(builder, step, "name"));
}

static xmlNode *add_flow(Builder *builder, const char *from, const char *to) {
    const char *id = arena_printf(builder->arena, "ListFlow_%zu", ++builder->flow_count);
    return with(add_node(builder, "sequenceFlow", id, NULL),
                PARAMS("sourceRef", from, "targetRef", to));
}

static void add_code(xmlNode *element, const char *name, const char *code) {
    if (code) {
        put_vendor_extension(element, name, code);
    }
}

static void copy_codes(const Builder *builder, xmlNode *element, const Json *step,
                       const char *const *names) {
    for (; *names; names++) {
        add_code(element, *names, text_of(builder, step, *names));
    }
}

/* An extension for each item of `list`, with these two of its members. */
static void copy_pairs(Builder *builder, xmlNode *element, const char *name, const Json *list,
                       const char *first, const char *second) {
    JSON_EACH (item, list) {
        if (has_room(builder)) {
            with(put_vendor_extension(element, name, NULL),
                 PARAMS(first, text_of(builder, item, first), second,
                        text_of(builder, item, second)));
        }
    }
}

static void copy_permissions(Builder *builder, xmlNode *task, const Json *step) {
    copy_pairs(builder, task, "fieldsPermission", json_get(step, "fieldsPermission"), "field",
               "permission");
    copy_pairs(builder, task, "buttonsSetting", json_get(step, "buttonsSetting"), "id", "enable");
}

static const char *comparison_of(Builder *builder, const Json *branch, const Json *rule) {
    Arena *arena = builder->arena;
    const char *field = text_of(builder, rule, "leftSide");
    const char *relation = text_of(builder, rule, "opCode");
    const char *value = text_of(builder, rule, "rightSide");
    if (!value || !g_regex_match_simple("^-?(0|[1-9]\\d*)(\\.\\d+)?\\z", value, 0, 0)) {
        value = json_print(arena, json_new_string(arena, value ? value : ""));
    }
    if (field && relation && g_strv_contains(PARAMS("contain", "!contain"), relation)) {
        return arena_printf(arena, "%svar:contains(%s, %s)", *relation == '!' ? "!" : "", field,
                            value);
    }
    if (field && relation && g_strv_contains(PARAMS("==", "!=", ">", ">=", "<", "<="), relation)) {
        return arena_printf(arena, "var:getOrDefault(%s, null) %s %s", field, relation, value);
    }
    fail(builder, &STEP_INVALID, branch, field ? "opCode" : "leftSide");
    return "";
}

static const char *joined(const Builder *builder, const Json *group, List parts) {
    return strings_join(builder->arena, parts, json_get_bool(group, "and") ? " && " : " || ");
}

/* A condition is an expression, or groups of comparisons. */
static void add_condition(Builder *builder, xmlNode *flow, const Json *branch,
                          const Json *setting) {
    Arena *arena = builder->arena;
    const Json *groups = json_get(setting, "conditionGroups");
    const Json *all = json_get(groups, "conditions");
    bool has_rules = string_equals(text_of(builder, setting, "conditionType"), "2");
    List parts = {0};
    JSON_EACH (group, has_rules ? all : NULL) {
        List tests = {0};
        JSON_EACH (rule, json_get(group, "rules")) {
            list_append(arena, &tests,
                        has_room(builder) ? comparison_of(builder, branch, rule) : "");
        }
        bool needs_brackets = tests.count > 1 && json_first(all)->next;
        list_append(
            arena, &parts,
            arena_printf(arena, needs_brackets ? "(%s)" : "%s", joined(builder, group, tests)));
    }
    const char *text = !has_rules    ? text_of(builder, setting, "conditionExpression")
                       : parts.count ? arena_printf(arena, "${%s}", joined(builder, groups, parts))
                                     : NULL;
    if (text) {
        add(flow, "conditionExpression", text);
    }
}

static xmlNode *add_loop(const Builder *builder, xmlNode *activity, bool is_in_turn,
                         const char *count, const Json *percent) {
    xmlNode *loop = with(add(activity, "multiInstanceLoopCharacteristics", NULL),
                         PARAMS("isSequential", is_in_turn ? "true" : "false"));
    int64_t share = json_integer(percent);
    if (count) {
        add(loop, "loopCardinality", count);
    }
    if (share > 0 && share < 100) {
        add(loop, "completionCondition",
            arena_printf(builder->arena, "${nrOfCompletedInstances / nrOfInstances >= 0.%02d}",
                         (int)share));
    }
    return loop;
}

/* 1 is one person, 2 a share of them, 3 any one, and 4 each in turn. */
static void add_method(Builder *builder, xmlNode *task, const Json *step) {
    int64_t method = json_get_integer(step, "approveMethod");
    if (method < 1 || method > 4) {
        fail(builder, &STEP_INVALID, step, "approveMethod");
    } else if (method > 1) {
        xmlNode *loop = add_loop(builder, task, method == 4, NULL,
                                 method == 2 ? json_get(step, "approveRatio") : NULL);
        if (method == 3) {
            add(loop, "completionCondition", "${nrOfCompletedInstances > 0}");
        }
    }
}

static void add_time_limit(Builder *builder, const Json *step) {
    const Json *limit = json_get(step, "timeoutHandler");
    if (json_get_bool(limit, "enable")) {
        const char *id = id_of(builder, step);
        xmlNode *event = with(add_node(builder, "boundaryEvent",
                                       arena_printf(builder->arena, "%s_timeout", id), NULL),
                              PARAMS("attachedToRef", id, "cancelActivity", "false"));
        add_code(event, "boundaryEventType", "1");
        add_code(event, "timeoutHandlerType", text_of(builder, limit, "type"));
        add(add(event, "timerEventDefinition", NULL), "timeDuration",
            text_of(builder, limit, "timeDuration"));
    }
}

static void add_listener(xmlNode *task, const Json *setting, const char *event) {
    if (json_get_bool(setting, "enable")) {
        with(put_vendor_extension(task, "taskListener", NULL),
             PARAMS("event", event, "delegateExpression", "${bpmUserTaskListener}"));
    }
}

static void add_approval(Builder *builder, const Json *step) {
    xmlNode *task = add_step(builder, "userTask", step);
    const char *type = text_of(builder, step, "approveType");
    add_code(task, "approveType", type ? type : "1");
    if (type && !string_equals(type, "1")) {
        return;
    }
    const Json *on_reject = json_get(step, "rejectHandler");
    const Json *on_nobody = json_get(step, "assignEmptyHandler");
    copy_codes(builder, task, step,
               PARAMS("candidateStrategy", "candidateParam", "approveMethod",
                      "assignStartUserHandlerType"));
    copy_permissions(builder, task, step);
    add_code(task, "rejectHandlerType", text_of(builder, on_reject, "type"));
    add_code(task, "rejectReturnTaskId", text_of(builder, on_reject, "returnNodeId"));
    add_code(task, "assignEmptyHandlerType", text_of(builder, on_nobody, "type"));
    add_code(task, "assignEmptyUserIds", text_of(builder, on_nobody, "userIds"));
    add_code(task, "signEnable", json_get_bool(step, "signEnable") ? "true" : NULL);
    add_code(task, "reasonRequire", json_get_bool(step, "reasonRequire") ? "true" : NULL);
    add_listener(task, json_get(step, "taskCreateListener"), "create");
    add_listener(task, json_get(step, "taskAssignListener"), "assignment");
    add_listener(task, json_get(step, "taskCompleteListener"), "complete");
    if (text_of(builder, step, "skipExpression")) {
        put_vendor(task, "skipExpression", text_of(builder, step, "skipExpression"));
    }
    add_method(builder, task, step);
    add_time_limit(builder, step);
}

static void add_initiator(Builder *builder, const Json *step) {
    xmlNode *task = add_step(builder, "userTask", step);
    add_code(task, "approveType", "1");
    add_code(task, "candidateStrategy", "36");
    add_code(task, "assignStartUserHandlerType", "2");
    copy_permissions(builder, task, step);
}

static void add_copy(Builder *builder, const Json *step) {
    xmlNode *task = add_step(builder, "manualTask", step);
    put_vendor(task, "delegateExpression", "${bpmCopyTaskDelegate}");
    copy_codes(builder, task, step, PARAMS("candidateStrategy", "candidateParam"));
    copy_pairs(builder, task, "fieldsPermission", json_get(step, "fieldsPermission"), "field",
               "permission");
}

static void add_delay(Builder *builder, const Json *step) {
    const Json *delay = json_get(step, "delaySetting");
    add(add(add_step(builder, "intermediateCatchEvent", step), "timerEventDefinition", NULL),
        json_get_integer(delay, "delayType") == 2 ? "timeDate" : "timeDuration",
        text_of(builder, delay, "delayTime"));
}

/* Returns the id of the node that the path goes on from: one kind then waits to be called back. */
static const char *add_trigger(Builder *builder, const Json *step) {
    const Json *setting = json_get(step, "triggerSetting");
    const char *id = id_of(builder, step);
    xmlNode *task = add_step(builder, "serviceTask", step);
    put_vendor(task, "delegateExpression", "${bpmTriggerTaskDelegate}");
    add_code(task, "triggerSetting", text_of(builder, setting, "type"));
    if (json_get_integer(setting, "type") != 2) {
        return id;
    }
    const char *wait = arena_printf(builder->arena, "%s_callback", id);
    add_node(builder, "receiveTask", wait, text_of(builder, step, "name"));
    add_flow(builder, id, wait);
    return wait;
}

static void add_call(Builder *builder, const Json *step) {
    const Json *setting = json_get(step, "childProcessSetting");
    const Json *initiator = json_get(setting, "startUserSetting");
    const Json *each = json_get(setting, "multiInstanceSetting");
    xmlNode *call =
        with(add_step(builder, "callActivity", step),
             PARAMS("calledElement", text_of(builder, setting, "calledProcessDefinitionKey")));
    copy_pairs(builder, call, "in", json_get(setting, "inVariables"), "source", "target");
    if (!json_get_bool(setting, "async")) {
        copy_pairs(builder, call, "out", json_get(setting, "outVariables"), "source", "target");
    }
    if (!json_get_bool(setting, "skipStartUserNode")) {
        with(put_vendor_extension(call, "in", NULL),
             PARAMS("sourceExpression", "false", "target", "PROCESS_SKIP_START_USER_NODE"));
    }
    if (json_get_integer(initiator, "type") == 2) {
        with(
            add(with(put_vendor_extension(call, "executionListener", NULL),
                     PARAMS("event", "start", "delegateExpression", "${bpmCallActivityListener}")),
                "field", NULL),
            PARAMS("name", "listenerConfig", "stringValue", json_print(builder->arena, initiator)));
    }
    if (json_get_bool(json_get(setting, "timeoutSetting"), "enable")) {
        add_code(call, "timeoutSetting", "true");
    }
    if (json_get_bool(each, "enable")) {
        const char *source = text_of(builder, each, "source");
        bool is_fixed = json_get_integer(each, "sourceType") == 1;
        xmlNode *loop = add_loop(builder, call, json_get_bool(each, "sequential"),
                                 is_fixed ? source : NULL, json_get(each, "approveRatio"));
        if (source && !is_fixed) {
            put_vendor(loop, "collection", source);
        }
        add_code(call, "childProcessMultiInstanceSourceType", text_of(builder, each, "sourceType"));
    }
}

static const char *add_steps(Builder *builder, const Json *step, const char *after);

static void add_branches(Builder *builder, const Json *step, const char *next) {
    int64_t type = json_get_integer(step, "type");
    const char *id = id_of(builder, step);
    const char *kind = type == STEP_PARALLEL    ? "parallelGateway"
                       : type == STEP_INCLUSIVE ? "inclusiveGateway"
                                                : "exclusiveGateway";
    xmlNode *fork = add_step(builder, kind, step);
    const char *join = arena_printf(builder->arena, "%s_join", id);
    if (!json_first(json_get(step, "conditionNodes"))) {
        fail(builder, &STEP_INVALID, step, "conditionNodes");
    }
    JSON_EACH (branch, json_get(step, "conditionNodes")) {
        if (!has_room(builder)) {
            return;
        }
        const Json *setting = json_get(branch, "conditionSetting");
        setting = setting ? setting : branch; /* where older lists have it */
        const char *first = add_steps(builder, json_get(branch, "childNode"), join);
        xmlNode *flow = with(add_step(builder, "sequenceFlow", branch),
                             PARAMS("sourceRef", id, "targetRef", first));
        if (type != STEP_PARALLEL && json_get_bool(setting, "defaultFlow")) {
            put_plain(fork, "default", id_of(builder, branch));
        } else if (type != STEP_PARALLEL) {
            add_condition(builder, flow, branch, setting);
        }
    }
    add_node(builder, kind, join, NULL);
    add_flow(builder, join, next);
}

static void add_router(Builder *builder, const Json *step, const char *next) {
    const char *id = id_of(builder, step);
    const char *otherwise = arena_printf(builder->arena, "%s_default", id);
    put_plain(add_step(builder, "exclusiveGateway", step), "default", otherwise);
    JSON_EACH (route, json_get(step, "routerGroups")) {
        if (has_room(builder)) {
            add_condition(builder, add_flow(builder, id, text_of(builder, route, "nodeId")), step,
                          route);
        }
    }
    put_plain(add_flow(builder, id, next), "id", otherwise);
}

static void add_one(Builder *builder, const Json *step, const char *next) {
    const char *last = id_of(builder, step);
    switch (json_get_integer(step, "type")) {
    case STEP_END:
        add_step(builder, "endEvent", step);
        return;
    case STEP_EXCLUSIVE:
    case STEP_PARALLEL:
    case STEP_INCLUSIVE:
        add_branches(builder, step, next);
        return;
    case STEP_ROUTER:
        add_router(builder, step, next);
        return;
    case STEP_INITIATOR:
        add_initiator(builder, step);
        break;
    case STEP_APPROVAL:
    case STEP_HANDLING:
        add_approval(builder, step);
        break;
    case STEP_COPY:
        add_copy(builder, step);
        break;
    case STEP_DELAY:
        add_delay(builder, step);
        break;
    case STEP_TRIGGER:
        last = add_trigger(builder, step);
        break;
    case STEP_CALL:
        add_call(builder, step);
        break;
    default:
        fail(builder, &STEP_INVALID, step, "type");
    }
    add_flow(builder, last, next);
}

/* The designer leaves an empty object where a step was removed. */
static bool is_step(const Json *step) {
    return !json_is_null(json_get(step, "id")) || !json_is_null(json_get(step, "type"));
}

/* Adds a step and those that follow it, and returns the id at which they begin. Each lies inside
 * the one before, so the depth is bounded by that of JSON. */
static const char *add_steps(Builder *builder, const Json *step, const char *after) {
    const char *first = is_step(step) ? id_of(builder, step) : after;
    for (; is_step(step) && has_room(builder); step = json_get(step, "childNode")) {
        const Json *next = json_get(step, "childNode");
        add_one(builder, step, is_step(next) ? id_of(builder, next) : after);
    }
    return first;
}

static const Json *last_of(const Json *step) {
    while (is_step(json_get(step, "childNode"))) {
        step = json_get(step, "childNode");
    }
    return step;
}

/* A bare list has no key. One that is made from the list cannot meet another process's. */
static const char *key_of(const Builder *builder, const Json *model) {
    const char *key = text_of(builder, model, "key");
    return key ? key
               : arena_printf(builder->arena, "yudao_%08x",
                              g_str_hash(json_print(builder->arena, model)));
}

static xmlDoc *build(Builder *builder, const Json *model, const Json *steps, const char *name) {
    xmlDoc *document =
        arena_own(builder->arena, xmlNewDoc(BAD_CAST "1.0"), (GDestroyNotify)xmlFreeDoc);
    xmlNode *root = xmlNewDocNode(document, NULL, BAD_CAST "definitions", NULL);
    xmlDocSetRootElement(document, root);
    xmlSetNs(root, xmlNewNs(root, BAD_CAST BPMN_NAMESPACE, NULL));
    with(root,
         PARAMS("id", "Definitions", "targetNamespace", "http://www.flowable.org/processdef"));
    const char *own_name = model == steps ? NULL : text_of(builder, model, "name");
    builder->process = with(add(root, "process", NULL),
                            PARAMS("id", key_of(builder, model), "name", own_name ? own_name : name,
                                   "isExecutable", "true"));
    if (text_of(builder, model, "description")) {
        add(builder->process, "documentation", text_of(builder, model, "description"));
    }
    add_node(builder, "startEvent", "StartEvent", NULL);
    add_flow(builder, "StartEvent", add_steps(builder, steps, "EndEvent"));
    if (json_get_integer(last_of(steps), "type") != STEP_END) {
        add_node(builder, "endEvent", "EndEvent", NULL);
    }
    return document;
}

/* What yudao keeps beside the BPMN. The import translates each, or reports it by its name. */
static void copy_settings(Builder *builder, const Json *model) {
    xmlNode *process = builder->process;
    copy_codes(builder, process, model, PARAMS("startUserIds", "startDeptIds"));
    if (json_get_integer(model, "autoApprovalType")) {
        copy_codes(builder, process, model, PARAMS("autoApprovalType"));
    }
    for (const char *const *name = PARAMS("allowCancelRunningProcess", "allowWithdrawTask"); *name;
         name++) {
        add_code(process, *name, cJSON_IsFalse(json_get(model, *name)) ? "false" : NULL);
    }
    copy_codes(builder, process, model, PARAMS("formCustomCreatePath"));
    JSON_EACH (setting, model) {
        if ((json_get_bool(setting, "enable") ||
             !string_is_empty(json_get_string(setting, "url"))) &&
            has_room(builder) &&
            g_regex_match_simple("^[a-zA-Z]+(Setting|Rule)\\z", setting->string, 0, 0)) {
            const char *title = text_of(builder, setting, "title");
            add_code(process, setting->string, title ? title : "true");
        }
    }
}

xmlDoc *yudao_model_to_bpmn(Arena *arena, const Json *model, const char *name, Error *error) {
    Builder builder = {.arena = arena, .error = error};
    const Json *steps = json_get(model, "childNode") ? model : json_get(model, "simpleModel");
    const char *xml = json_get_string(model, "bpmnXml");
    const char *packed = json_string(steps);
    if (!string_is_empty(packed) && !(steps = json_parse(arena, packed, strlen(packed), error))) {
        return NULL;
    }
    xmlDoc *document = NULL;
    if (is_step(steps)) {
        document = build(&builder, model, steps, name);
    } else if (xml) {
        document = model_parse_xml(arena, xml, strlen(xml), error);
        builder.process =
            (xmlNode *)xml_child(xmlDocGetRootElement(document), VOCABULARY_BPMN, "process");
    } else {
        fail(&builder, &NO_STEPS, NULL, NULL);
    }
    if (builder.process && model != steps) {
        copy_settings(&builder, model);
    }
    return builder.has_failed ? NULL : document;
}
