/* The rules, one file each. rules.c says which elements each one sees. */
#pragma once

#include "validator/check.h"

/* Of a process that is not executable, only the control flow is checked. */
void rules_run(Check *check);

void check_process_settings(Check *check);
void check_soundness(Check *check);
void check_message_waits(Check *check);
void check_field_conflicts(Check *check);
void check_variables(Check *check);
void check_decisions(Check *check);
void check_formulas(Check *check);
void check_draws(Check *check);
void check_field_limits(Check *check);
void check_optional_routes(Check *check);
void check_hidden_values(Check *check);
void check_compensation(Check *check);
void check_repeated_steps(Check *check);
void check_changes_after_approval(Check *check);
/* Last, since it needs a model with no errors. */
void check_controls(Check *check);

void check_start_events(Check *check, const Scope *scope);
void check_reachable(Check *check, const Scope *scope);
void check_loops_wait(Check *check, const Scope *scope);

void check_connections(Check *check, const Node *node);
void check_expressions(Check *check, const Node *node);
void check_flow_conditions(Check *check, const Node *node);
void check_condition_coverage(Check *check, const Node *node);
void check_fork(Check *check, const Node *node);
void check_approvers(Check *check, const Node *task);
void check_plain_task(Check *check, const Node *task);
void check_reject_targets(Check *check, const Node *task);
void check_countersign(Check *check, const Node *task);
void check_tallies(Check *check, const Node *node);
void check_step_settings(Check *check, const Node *task);
void check_field_access(Check *check, const Node *step);
void check_repeats(Check *check, const Node *node);
void check_timers(Check *check, const Node *node);
void check_errors(Check *check, const Node *node);
void check_events(Check *check, const Node *node);
void check_name_lengths(Check *check, const Node *node);
void check_event_gateway(Check *check, const Node *gateway);
void check_service(Check *check, const Node *task);
void check_call(Check *check, const Node *call);

/* For a scope that check_soundness has found faulty. */
void check_drawn_reject_loops(Check *check, const Scope *scope);
