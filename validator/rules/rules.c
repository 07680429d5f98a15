#include "validator/rules/rules.h"

#define KIND(kind) (1U << (kind))
#define EVERY_KIND (KIND(NODE_KIND_COUNT) - 1)

typedef struct NodeRule {
    unsigned kinds;
    void (*check)(Check *check, const Node *node);
} NodeRule;

static const NodeRule NODE_RULES[] = {
    {EVERY_KIND, check_expressions},
    {EVERY_KIND, check_flow_conditions},
    {EVERY_KIND, check_condition_coverage},
    {EVERY_KIND, check_fork},
    {EVERY_KIND, check_tallies},
    {EVERY_KIND, check_timers},
    {EVERY_KIND, check_repeats},
    {EVERY_KIND, check_name_lengths},
    {KIND(NODE_EVENT_GATEWAY), check_event_gateway},
    {KIND(NODE_USER_TASK), check_approvers},
    {KIND(NODE_USER_TASK), check_reject_targets},
    {KIND(NODE_USER_TASK), check_countersign},
    {KIND(NODE_USER_TASK), check_step_settings},
    {KIND(NODE_USER_TASK) | KIND(NODE_START_EVENT), check_field_access},
    {KIND(NODE_MANUAL_TASK), check_plain_task},
    {EVERY_KIND, check_errors},
    {EVERY_KIND, check_events},
    {KIND(NODE_SERVICE_TASK) | KIND(NODE_THROW_EVENT) | KIND(NODE_END_EVENT), check_service},
    {KIND(NODE_CALL_ACTIVITY), check_call},
};

static void check_control_flow(Check *check) {
    LIST_EACH (const Scope, scope, check->scopes) {
        check_reachable(check, scope);
    }
    LIST_EACH (const Node, node, check->process->all_nodes) {
        check_connections(check, node);
    }
    check_soundness(check);
}

static void check_settings(Check *check) {
    check_process_settings(check);
    LIST_EACH (const Scope, scope, check->scopes) {
        check_start_events(check, scope);
        check_loops_wait(check, scope);
    }
    LIST_EACH (const Node, node, check->process->all_nodes) {
        for (size_t i = 0; i < G_N_ELEMENTS(NODE_RULES); i++) {
            if (NODE_RULES[i].kinds & KIND(node->kind)) {
                NODE_RULES[i].check(check, node);
            }
        }
    }
    check_compensation(check);
    check_message_waits(check);
    check_field_conflicts(check);
    check_variables(check);
    check_formulas(check);
    check_decisions(check);
    check_draws(check);
    check_field_limits(check);
    check_optional_routes(check);
    check_hidden_values(check);
    check_repeated_steps(check);
    check_changes_after_approval(check);
}

void rules_run(Check *check) {
    check_control_flow(check);
    if (check->process->is_executable) {
        check_settings(check);
        check_controls(check);
    }
}
