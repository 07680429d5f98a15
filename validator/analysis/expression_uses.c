#include "validator/analysis/expression_uses.h"

static void add_present(Arena *arena, List *uses, const ExpressionUse *candidates, size_t count,
                        Place place) {
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].expression) {
            ExpressionUse *use = ARENA_NEW(arena, ExpressionUse);
            *use = candidates[i];
            use->place = place;
            list_append(arena, uses, use);
        }
    }
}

static ExpressionUse use_as(ExpressionRole role, const Expression *expression, const char *english,
                            const char *chinese) {
    return (ExpressionUse){.expression = expression, .role = role, .what = {english, chinese}};
}

static void add_settings(Arena *arena, List *uses, const Node *node) {
    const MultiInstance group = node->multi_instance ? *node->multi_instance : (MultiInstance){0};
    const ExpressionUse settings[] = {
        use_as(ROLE_VALUE, node->name_expression, "name", "名称"),
        use_as(ROLE_VALUE, node->assignment.assignee, "assignee", "审批人"),
        use_as(ROLE_VALUE, node->assignment.candidate_users, "candidate list", "候选人"),
        use_as(ROLE_VALUE, node->assignment.candidate_groups, "candidate group list", "候选组"),
        use_as(ROLE_VALUE, node->assignment.rule_value, "approver rule", "审批人规则"),
        use_as(ROLE_VALUE, node->due_date, "due date", "到期时间"),
        use_as(ROLE_VALUE, node->priority, "priority", "优先级"),
        use_as(ROLE_VALUE, node->category, "category", "分类"),
        use_as(ROLE_VALUE, node->time_limit, "time limit", "处理时限"),
        use_as(ROLE_VALUE, node->copy_to, "reader list", "抄送人"),
        use_as(ROLE_VALUE, node->trigger.timer, "timer", "定时器"),
        use_as(ROLE_VALUE, node->trigger.timer_end, "timer's end", "定时器结束时间"),
        use_as(ROLE_VALUE, node->trigger.name_expression, "event name", "事件名称"),
        use_as(ROLE_CONDITION, node->trigger.condition, "awaited condition", "等待的条件"),
        use_as(ROLE_VALUE, node->call.process_key, "called process", "被调用流程"),
        use_as(ROLE_VALUE, node->call.business_key, "business key", "业务键"),
        use_as(ROLE_VALUE, node->service.topic, "topic", "主题"),
        use_as(ROLE_VALUE, node->service.body, "body", "请求体"),
        use_as(ROLE_RESULT, node->service.success, "test of success", "成功条件"),
        use_as(ROLE_VALUE, group.cardinality, "number of instances", "实例数"),
        use_as(ROLE_COLLECTION, group.collection, "collection", "集合"),
        use_as(ROLE_CONDITION, node->skip_condition, "skip condition", "跳过条件"),
        use_as(ROLE_CONDITION, node->loop ? node->loop->condition : NULL, "condition for repeating",
               "重复条件"),
        use_as(ROLE_TALLY, group.completion_condition, "completion condition", "完成条件"),
        use_as(ROLE_TALLY, node->reject.pass_condition, "pass condition", "通过条件"),
    };
    add_present(arena, uses, settings, G_N_ELEMENTS(settings), place_of_node(node));
}

static void add_mappings(Arena *arena, List *uses, const Node *node, List mappings,
                         ExpressionUse use) {
    LIST_EACH (const Mapping, mapping, mappings) {
        use.expression = mapping->source_expression;
        add_present(arena, uses, &use, 1, place_of_node(node));
    }
}

List expression_uses(Arena *arena, const Node *node) {
    List uses = {0};
    add_settings(arena, &uses, node);
    const ExpressionUse input = use_as(ROLE_VALUE, NULL, "input", "输入映射");
    add_mappings(arena, &uses, node, node->inputs, input);
    add_mappings(arena, &uses, node, node->locals, input);
    add_mappings(arena, &uses, node, node->outputs,
                 use_as(ROLE_RESULT, NULL, "output", "输出映射"));
    add_mappings(arena, &uses, node, node->results,
                 use_as(node->keeps_answer ? ROLE_RESULT : ROLE_VALUE, NULL, "output", "输出映射"));
    LIST_EACH (const Gathering, gathering,
               node->multi_instance ? node->multi_instance->gatherings : (List){0}) {
        ExpressionUse use = use_as(node->keeps_answer ? ROLE_RESULT : ROLE_VALUE, gathering->value,
                                   "collected value", "收集的值");
        add_present(arena, &uses, &use, 1, place_of_node(node));
        add_mappings(arena, &uses, node, gathering->members, use);
    }
    LIST_EACH (const Flow, flow, node->outgoing) {
        ExpressionUse use = use_as(ROLE_CONDITION, flow->condition, "exit condition", "出口条件");
        use.flow = flow;
        add_present(arena, &uses, &use, 1, place_of_flow(flow));
    }
    return uses;
}

Json *expression_use_params(Arena *arena, const ExpressionUse *use, const Node *node) {
    Json *params = params_to_json(
        arena, PARAMS("expression", expression_source(use->expression), "step", node_label(node)));
    json_put_text(arena, params, "what", use->what);
    return params;
}

List expression_use_variables(Arena *arena, const ExpressionUse *use) {
    if (use->role == ROLE_RESULT || expression_fault(use->expression)) {
        return (List){0};
    }
    if (use->role == ROLE_COLLECTION && expression_is_plain_text(use->expression)) {
        return list_of_one(arena, expression_source(use->expression));
    }
    return expression_required_variables(arena, use->expression);
}
