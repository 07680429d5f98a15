/* Times that are written out in the model are read now, not when a request first reaches them. */
#include "validator/rules/rules.h"

static const FindingType TIME_INVALID = {
    "timer-invalid",
    GRAVITY_FATAL,
    {"A time of “{element}” cannot be used. {reason}", "“{element}”的时间设置无法使用。{reason}"},
    {"{advice}", "{advice}"}};

static const FindingType START_READS_VARIABLES = {
    "timer-invalid",
    GRAVITY_FATAL,
    {"The timer “{element}” reads a variable, but it starts the request, so there are no variables yet.",
     "定时器“{element}”读取了变量，但它负责发起申请，此时还没有任何变量。"},
    {"Write the time out.", "请直接写出时间。"}};

static const FindingType CYCLE_FIRES_ONCE = {
    "timer-fires-once",
    GRAVITY_SUSPECT,
    {"“{element}” has a cycle, but fires only once, because the request moves on.",
     "“{element}”设置了周期，但申请随即离开，因此只会触发一次。"},
    {"For a repeated reminder, use a non-interrupting boundary event.",
     "如需重复提醒，请使用非中断的边界事件。"}};

static const FindingType NEVER_DUE = {
    "timer-invalid",
    GRAVITY_FATAL,
    {"The cycle of “{element}”, “{cycle}”, names no moment, so it never fires.",
     "“{element}”的周期“{cycle}”不对应任何时刻，因此永远不会触发。"},
    {"Check its day, month and number of repeats.", "请检查其中的日期、月份和重复次数。"}};

/* Only the form is judged, so any moment will do for "now". */
static void check_time(Check *check, const Node *node, TimerKind kind, const Expression *time) {
    const int64_t some_instant_ms = 1;
    Error error = {.arena = check->arena};
    int64_t due_at_ms = 0;
    if (!time || expression_fault(time) || !expression_is_plain_text(time)) {
        return;
    }
    const char *text = expression_source(time);
    if (timer_next_due(kind, text, NULL, some_instant_ms, 0, &due_at_ms, &error)) {
        if (!due_at_ms) {
            report_node(check, &NEVER_DUE, node, PARAMS("cycle", text));
        }
        return;
    }
    Json *params = json_new_object(check->arena);
    json_put_text(check->arena, params, "reason", error.message);
    json_put_text(check->arena, params, "advice", error.hint);
    report_at(check, &TIME_INVALID, place_of_node(node), params);
}

static void check_timer_event(Check *check, const Node *node) {
    const Trigger *trigger = &node->trigger;
    check_time(check, node, trigger->timer_kind, trigger->timer);
    check_time(check, node, TIMER_DATE, trigger->timer_end);

    bool starts_request = node->kind == NODE_START_EVENT && !node->scope->owner;
    if (starts_request && expression_variables(check->arena, trigger->timer).count > 0) {
        report_node(check, &START_READS_VARIABLES, node, NULL);
    }
    bool moves_on = node->kind == NODE_CATCH_EVENT || (!starts_request && trigger->is_interrupting);
    if (trigger->timer_kind == TIMER_CYCLE && moves_on) {
        report_node(check, &CYCLE_FIRES_ONCE, node, NULL);
    }
}

void check_timers(Check *check, const Node *node) {
    check_time(check, node, TIMER_DATE, node->due_date);
    check_time(check, node, TIMER_DURATION, node->time_limit);
    if (node->trigger.kind == TRIGGER_TIMER && node->trigger.timer) {
        check_timer_event(check, node);
    }
}
