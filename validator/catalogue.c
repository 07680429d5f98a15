#include "validator/catalogue.h"

static const Rule FILE_RULES[] = {
    {"xml-invalid", {"The file is not well-formed BPMN", "文件不是格式正确的 BPMN"}},
    {"model-too-large", {"The model is past a limit", "模型超出上限"}},
    {"process-missing", {"The file holds no process", "文件中没有流程"}},
    {"process-not-executable", {"The process is only a drawing", "流程只是示意图"}},
    {"process-key-invalid", {"The process's id is too long", "流程 id 过长"}},
    {"id-duplicate", {"Two elements have one id", "元素 id 重复"}},
    {"attribute-invalid",
     {"A setting is missing, misspelt or misplaced", "设置缺失、拼错或位置不对"}},
    {"setting-ignored", {"A setting has no effect", "设置不起作用"}},
    {"unsupported", {"Backflow cannot run it", "Backflow 无法运行"}},
    {0},
};

static const Rule CONTROL_FLOW_RULES[] = {
    {"join-deadlock", {"A join can wait for ever", "汇聚处可能永远等待"}},
    {"token-duplicate", {"A step can be done twice at once", "节点可能同时执行两次"}},
    {"no-exit", {"A request can never end", "申请永远无法结束"}},
    {"soundness-undecided", {"The search gave no verdict", "无法判定结构是否健全"}},
    {"reject-loop-drawn", {"A drawn loop leaves a parallel branch", "回路离开了并行分支"}},
    {"unreachable", {"No path leads to a step", "节点不可达"}},
    {"dead-end", {"A path stops with no end event", "路径没有结束事件"}},
    {"flow-dangling", {"A flow or link leads nowhere", "连线或链接悬空"}},
    {"flow-misplaced", {"A flow is where BPMN allows none", "连线的位置不合法"}},
    {"start-missing", {"There is no start event", "缺少开始事件"}},
    {"start-ambiguous", {"There is a second start event", "开始事件多余"}},
    {"start-invalid", {"A start event does not suit its scope", "开始事件与所在范围不符"}},
    {"implicit-fork", {"A step forks with no gateway", "节点不经网关直接分叉"}},
    {"loop-without-wait", {"Nothing waits in a loop", "回路中没有任何等待"}},
    {"loop-endless", {"Nothing says when a step stops repeating", "重复执行的节点没有停止条件"}},
    {"event-gateway-invalid",
     {"An event-based gateway cannot wait for a branch", "事件网关无法等待某条分支"}},
    {0},
};

static const Rule CONDITION_RULES[] = {
    {"expression-invalid", {"An expression cannot be read", "表达式无法解析"}},
    {"condition-gap", {"Some value takes no flow", "某些取值没有出口"}},
    {"condition-overlap", {"Some value fits two flows", "某些取值满足两个出口"}},
    {"condition-ignored", {"A condition is never read", "条件不会被判断"}},
    {"default-flow-dead", {"A default flow is never taken", "默认分支永远不会被选中"}},
    {"default-flow-missing", {"There is no default flow", "缺少默认分支"}},
    {"flow-never-taken", {"A flow is never taken", "连线永远不会被选中"}},
    {"variable-unknown", {"Nothing provides a variable", "变量没有来源"}},
    {"step-variable-invalid", {"A step sets what it may not", "节点设置了不能设置的变量"}},
    {"step-variable-feeds-formula",
     {"A formula reads a step's own variable", "公式读取了节点自己的变量"}},
    {"formula-invalid", {"A formula cannot be worked out", "公式无法计算"}},
    {"draw-invalid", {"A draw from a ledger cannot be worked out", "台账扣减无法计算"}},
    {"formula-circular", {"A formula needs its own result", "公式循环引用"}},
    {"type-mismatch", {"A formula or condition mixes types", "公式或条件的类型不匹配"}},
    {"option-unknown", {"An option does not exist", "选项不存在"}},
    {"limits-impossible", {"No value meets a field's limits", "没有值能满足字段的限制"}},
    {"route-on-optional-field",
     {"A route rests on a field that may be empty", "走向取决于可以不填的字段"}},
    {0},
};

static const Rule DECISION_RULES[] = {
    {"decision-invalid", {"A decision table cannot be evaluated", "决策表无法计算"}},
    {"decision-unknown", {"A decision table does not exist", "决策表不存在"}},
    {"decision-gap", {"Some values fit no rule", "某些取值没有适用的规则"}},
    {"decision-overlap", {"Some values fit two rules", "某些取值适用两条规则"}},
    {"decision-rule-dead", {"A rule is never applied", "规则永远不会生效"}},
    {"decision-undecided", {"A table was not fully checked", "决策表未能查完"}},
    {0},
};

static const Rule REJECT_RULES[] = {
    {"fork-policy-missing", {"A fork has no reject scope", "分支网关没有驳回范围"}},
    {"branches-never-meet", {"A fork's branches never meet", "各分支不再汇聚"}},
    {"reject-target-unknown", {"A listed target does not exist", "驳回目标不存在"}},
    {"reject-target-not-task", {"A listed target is no user task", "驳回目标不是用户任务"}},
    {"reject-target-not-upstream", {"A listed target never comes first", "驳回目标不在上游"}},
    {"reject-target-cross-scope",
     {"A fork, scope or barrier forbids a listed target", "驳回目标跨越了不允许的范围"}},
    {"reject-target-not-offered", {"A listed target takes no rejects", "驳回目标不接受退回"}},
    {"reject-target-uncertain",
     {"Only some requests pass a listed target", "驳回目标只对部分申请可用"}},
    {"reject-none-available", {"A reject button never has a target", "驳回按钮永远没有目标"}},
    {"automatic-step-repeated", {"A reject repeats an automatic step", "驳回会重复执行自动节点"}},
    {"time-limit-without-target", {"A time limit has nowhere to reject to", "超时驳回没有目标"}},
    {0},
};

static const Rule PEOPLE_RULES[] = {
    {"approver-missing", {"A task reaches nobody", "任务没有处理人"}},
    {"name-unknown",
     {"A user, group, department or endpoint does not exist", "用户、用户组、部门或接口不存在"}},
    {"task-without-kind", {"A plain task asks nobody", "未指定类型的任务不会交给任何人"}},
    {"initiator-missing",
     {"A rule needs an initiator, and there is none", "规则需要发起人，但流程没有发起人"}},
    {"assignee-and-candidates", {"The assignee wins over the candidates", "办理人优先于候选人"}},
    {"starters-invalid", {"Who may start is given by an expression", "可发起人员写成了表达式"}},
    {"pass-first-time-invalid",
     {"Submitting would pass somebody else's task", "提交会自动通过他人的任务"}},
    {"form-invalid", {"A form cannot be read", "表单无法解析"}},
    {"form-unknown", {"A form does not exist", "表单不存在"}},
    {"field-conflict",
     {"Two fields disagree about one variable", "两个字段对同一变量的定义不一致"}},
    {"field-access-invalid", {"Field permissions contradict each other", "字段权限互相矛盾"}},
    {"hidden-value-shown", {"The model shows a value that it hides", "模型会显示已隐藏的值"}},
    {0},
};

static const Rule CONTROL_RULES[] = {
    {"control-violated", {"A run breaks a control", "管控规则可能被违反"}},
    {"control-undecided", {"A control could not be proved", "无法证明管控规则"}},
    {"changed-after-approval",
     {"A field changes after it chose the approvers", "字段在决定审批人之后仍可修改"}},
    {0},
};

static const Rule COUNTERSIGN_RULES[] = {
    {"countersign-policy-missing", {"A countersign has no reject policy", "会签没有驳回策略"}},
    {"countersign-participants-missing", {"A countersign has no signers", "会签没有会签人"}},
    {"countersign-condition-missing", {"A vote has no pass condition", "表决没有通过条件"}},
    {"countersign-condition-invalid",
     {"A completion or pass condition is wrong", "完成条件或通过条件有误"}},
    {"countersign-fail-target-missing",
     {"A failed vote has nowhere to go", "表决未通过时无处可退"}},
    {"multi-instance-invalid", {"The number of instances is unusable", "实例数不可用"}},
    {0},
};

static const Rule EVENT_RULES[] = {
    {"timer-invalid", {"A time cannot be read", "时间无法解析"}},
    {"timer-fires-once", {"A cycle fires only once", "周期只会触发一次"}},
    {"message-ambiguous", {"Two waits would get one message", "多处同时等待同一条消息"}},
    {"message-key-missing", {"No message can find a wait", "消息无法找到等待它的节点"}},
    {"error-uncaught", {"Nothing catches an error", "错误没有被捕获"}},
    {"error-never-thrown", {"Nothing throws an awaited error", "等待的错误不会被抛出"}},
    {"compensation-invalid", {"A handler is not where it can be", "撤销节点的位置不合法"}},
    {"cancel-invalid", {"A cancel event does not fit a transaction", "取消事件与事务不匹配"}},
    {"nothing-to-undo", {"An event never undoes anything", "事件不会撤销任何节点"}},
    {"escalation-uncaught", {"Nothing catches an escalation", "升级没有被捕获"}},
    {"escalation-never-raised", {"Nothing raises an awaited escalation", "等待的升级不会发出"}},
    {"condition-unchanging", {"An awaited condition reads no data", "等待的条件不读取数据"}},
    {"terminate-outside-repeat",
     {"An end finds no repeated step to end", "没有可结束的多实例节点"}},
    {"service-invalid", {"A service step has no single performer", "服务节点的执行方不明确"}},
    {"call-invalid", {"A called process cannot start", "被调用的流程无法启动"}},
    {"call-target-unknown", {"A called process is not known", "被调用的流程未知"}},
    {"call-recursive", {"A process calls itself", "流程调用了自身"}},
    {0},
};

static const Rule IMPORT_RULES[] = {
    {"import-approvers", {"Approvers were translated", "审批人设置已转换"}},
    {"import-buttons", {"RuoYi's buttons were translated", "若依的按钮设置已转换"}},
    {"import-policies", {"yudao's settings were translated", "芋道的设置已转换"}},
    {"import-mappings", {"Mappings became inputs and outputs", "映射已转换为输入和输出"}},
    {"import-loop", {"A loop may not run as it did", "循环的执行方式可能与原先不同"}},
    {"import-people", {"Users and groups must exist here", "需要创建用户和用户组"}},
    {"import-form", {"Form properties became a form", "表单属性已转换为表单"}},
    {"import-form-key", {"A form is not in the file", "表单不在文件中"}},
    {"import-listener", {"A listener became an outbox event", "监听器已改为发件箱事件"}},
    {"import-worker-job", {"Code became a worker's job", "代码已改为外部工作者的作业"}},
    {"import-java-call", {"A call to Java was replaced", "Java 调用已替换"}},
    {"import-event", {"An event of Flowable's registry was translated", "事件注册表的事件已转换"}},
    {"import-exception", {"A mapped exception is known by name only", "映射的异常只能按名称识别"}},
    {"import-handler-boundary",
     {"An event that Flowable ignores now fires", "Flowable 忽略的事件现在会触发"}},
    {"import-decision", {"A decision task needs its table", "决策任务需要其决策表"}},
    {"import-compensation", {"A handler runs more often than it did", "撤销节点比原先执行得更多"}},
    {"import-outcome", {"An end event seems to turn the request down", "结束事件似乎表示拒绝"}},
    {"import-unresolved", {"An import's error is not resolved", "导入时的错误尚未解决"}},
    {"listener-variable-lost", {"Only a listener set a variable", "变量原先只由监听器设置"}},
    {"countersign-empty-skipped",
     {"A countersign with no signers is skipped", "没有会签人的会签会被跳过"}},
    {"scope-policy-missing", {"A sub-process is taken to be open", "子流程按开放处理"}},
    {"reject-disabled", {"An unsound process offers no reject", "结构不健全的流程不提供驳回"}},
    {0},
};

const RuleGroup RULE_GROUPS[] = {
    {"file", FILE_RULES},
    {"control-flow", CONTROL_FLOW_RULES},
    {"conditions", CONDITION_RULES},
    {"decisions", DECISION_RULES},
    {"reject", REJECT_RULES},
    {"people", PEOPLE_RULES},
    {"controls", CONTROL_RULES},
    {"countersign", COUNTERSIGN_RULES},
    {"events", EVENT_RULES},
    {"import", IMPORT_RULES},
    {0},
};

const Rule *catalogue_find(const char *code) {
    for (const RuleGroup *group = RULE_GROUPS; group->name; group++) {
        for (const Rule *rule = group->rules; rule->code; rule++) {
            if (string_equals(rule->code, code)) {
                return rule;
            }
        }
    }
    return NULL;
}

List catalogue_codes(Arena *arena, const char *name) {
    List codes = {0};
    for (const RuleGroup *group = RULE_GROUPS; group->name; group++) {
        for (const Rule *rule = group->rules; rule->code; rule++) {
            if (string_equals(group->name, name) || string_equals(rule->code, name)) {
                list_append(arena, &codes, rule->code);
            }
        }
    }
    return codes;
}

List catalogue_names(Arena *arena) {
    List names = {0};
    for (const RuleGroup *group = RULE_GROUPS; group->name; group++) {
        list_append(arena, &names, group->name);
        list_append_all(arena, &names, catalogue_codes(arena, group->name));
    }
    return names;
}

static bool is_selected(const Selection *selection, const char *code) {
    return (selection->only.count == 0 || strings_contain(selection->only, code)) &&
           !strings_contain(selection->ignored, code);
}

const Validation *validation_select(Arena *arena, const Validation *validation,
                                    const Selection *selection) {
    if (!validation->model) {
        return validation;
    }
    Validation *selected = ARENA_NEW(arena, Validation);
    *selected = *validation;
    selected->findings = (List){0};
    selected->is_valid = true;
    LIST_EACH (const Finding, finding, validation->findings) {
        if (is_selected(selection, finding->code)) {
            list_append(arena, &selected->findings, finding);
            selected->is_valid &= finding->severity < selection->fails_at;
        }
    }
    return selected;
}
