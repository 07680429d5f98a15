#include "validator/check.h"

Outlook *check_outlook(Check *check) {
    if (!check->outlook) {
        check->outlook = outlook_new(check->arena, check->process);
    }
    return check->outlook;
}

bool check_is_unsupported(const Check *check, const Node *node) {
    return g_hash_table_contains(check->unsupported, node);
}

Place place_of_node(const Node *node) {
    return (Place){node->id, node->name, node->line};
}

Place place_of_flow(const Flow *flow) {
    return (Place){flow->id, flow->name, flow->line};
}

const char *flow_label(Arena *arena, const Flow *flow) {
    return string_is_empty(flow->name) ? arena_printf(arena, "→ %s", node_label(flow->target))
                                       : flow->name;
}

Finding *report_at(Check *check, const FindingType *type, Place place, Json *params) {
    Finding *finding = findings_add(check->findings, type, place, params);
    finding->process = check->process;
    return finding;
}

Finding *report_node(Check *check, const FindingType *type, const Node *node,
                     const char *const *params) {
    return report_at(check, type, place_of_node(node), params_to_json(check->arena, params));
}

Finding *report_process(Check *check, const FindingType *type, const char *const *params) {
    const Process *process = check->process;
    Place place = {process->key, process->name, process->line};
    return report_at(check, type, place, params_to_json(check->arena, params));
}

Finding *report_flow(Check *check, const FindingType *type, const Flow *flow,
                     const char *const *params) {
    Json *all = params_to_json(check->arena, params);
    json_put_string(check->arena, all, "from", node_label(flow->source));
    json_put_string(check->arena, all, "to", node_label(flow->target));
    return report_at(check, type, place_of_flow(flow), all);
}
