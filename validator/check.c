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

/* Activiti's designer gives each gateway the name of its kind. */
static bool is_nameless(const Node *node) {
    static const char *const STOCK_NAMES[] = {"Exclusive Gateway", "Parallel Gateway",
                                              "Inclusive Gateway", "Event Gateway", NULL};
    return !node->name || g_strv_contains(STOCK_NAMES, node->name);
}

static const char *with_remark(Arena *arena, const char *pattern, const char *remark) {
    static const char *const SUBJECTS[] = {"“{element}”", "“{step}”", NULL};
    GString *text = g_string_append(arena_string_buffer(arena), pattern);
    for (const char *const *subject = SUBJECTS; *subject; subject++) {
        g_string_replace(text, *subject, arena_printf(arena, "%s%s", *subject, remark), 1);
    }
    return text->str;
}

static const Node *first_named_successor(const Node *node) {
    LIST_EACH (const Flow, flow, node->outgoing) {
        if (!is_nameless(flow->target)) {
            return flow->target;
        }
    }
    return NULL;
}

/* A drawing does not show ids, so a gateway with no name is found by the step beside it. */
static Text locate_gateway(Arena *arena, Text message, const Node *gateway, Json *params) {
    const Flow *in = gateway->incoming.count == 1 ? list_first(gateway->incoming) : NULL;
    bool follows_name = in && !is_nameless(in->source);
    const Node *neighbour = follows_name ? in->source : first_named_successor(gateway);
    if (!neighbour) {
        return message;
    }
    json_put_string(arena, params, "neighbour", neighbour->name);
    Text remark = follows_name ? (Text){" (after “{neighbour}”)", "（在“{neighbour}”之后）"}
                               : (Text){" (before “{neighbour}”)", "（在“{neighbour}”之前）"};
    return (Text){with_remark(arena, message.english, remark.english),
                  with_remark(arena, message.chinese, remark.chinese)};
}

Finding *report_at(Check *check, const FindingType *type, Place place, Json *params) {
    const Flow *flow = process_find_flow(check->process, place.id);
    const Node *node = flow ? flow->source : process_find_node(check->process, place.id);
    FindingType located = *type;
    if (node && node_is_gateway(node) && is_nameless(node)) {
        located.message = locate_gateway(check->arena, type->message, node, params);
    }
    Finding *finding = findings_add(check->findings, &located, place, params);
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
