/* Join completeness: no run may get stuck or do a step twice. The engine searches; this explains.
 */
#include "validator/rules/rules.h"

static const FindingType JOIN_DEADLOCK = {
    "join-deadlock",
    GRAVITY_UNSAFE,
    {"A request can wait for ever at “{element}”: the branch from “{from}” may never arrive.",
     "申请可能永远停在“{element}”：来自“{from}”的分支可能永远不会到达。"},
    {"Lead every branch to the join, and merge alternatives with an exclusive gateway. To leave a branch early, use the reject button or a terminate end event.",
     "请让每条分支都到达汇聚网关，互斥的路径用排他网关合并。如需中途退出分支，请使用驳回按钮或终止结束事件。"}};

static const FindingType TOKEN_DUPLICATE = {
    "token-duplicate",
    GRAVITY_UNSAFE,
    {"One request can reach “{element}” twice at the same time, so what follows is done twice.",
     "同一个申请可能同时两次到达“{element}”，导致后续节点重复执行。"},
    {"Gather parallel branches with a parallel or inclusive gateway. To send a request back from a branch, use the reject button instead of a drawn loop.",
     "请用并行网关或包容网关汇聚并行分支。如需从分支内退回，请使用驳回按钮，而不是画回路。"}};

static const FindingType NO_EXIT = {
    "no-exit",
    GRAVITY_UNSAFE,
    {"A request that reaches “{element}” can never end.",
     "申请一旦到达“{element}”，就永远无法结束。"},
    {"Give the loop a flow that leads to an end event.", "请为回路添加一条通向结束事件的连线。"}};

static const FindingType UNDECIDED = {
    "soundness-undecided",
    GRAVITY_UNSAFE,
    {"“{element}” has too many interleaved branches to prove that it cannot get stuck.",
     "“{element}”中交错的分支太多，无法证明它不会卡住。"},
    {"Move a group of branches into a sub-process, which is checked on its own.",
     "请把一组分支移入子流程，子流程会被单独检查。"}};

static const FindingType NO_REJECT = {
    "reject-disabled",
    GRAVITY_ASSUMED,
    {"“{element}” is not known to be sound, so it runs forward but offers no reject target.",
     "无法确认“{element}”的流程结构是健全的，因此它只能向前运行，不提供驳回目标。"},
    {"Mend the control flow and publish again to get the reject button.",
     "修正流程结构后重新发布，即可使用驳回按钮。"}};

static const FindingType *const TYPES[] = {
    [VERDICT_JOIN_DEADLOCK] = &JOIN_DEADLOCK,
    [VERDICT_TOKEN_DUPLICATE] = &TOKEN_DUPLICATE,
    [VERDICT_NO_EXIT] = &NO_EXIT,
    [VERDICT_UNDECIDED] = &UNDECIDED,
};

static void report_fault(Check *check, const Scope *scope, const Soundness *fault) {
    const FindingType *type = TYPES[fault->verdict];
    const Node *node = fault->node ? fault->node : scope->owner;
    const char *const *params = PARAMS("from", fault->flow ? node_label(fault->flow->source) : "?");
    Finding *finding =
        node ? report_node(check, type, node, params) : report_process(check, type, params);
    finding->trace = fault->trace;
}

/* Where a drawing has no start event, BPMN starts every step that no flow enters. */
static Soundness soundness_without_start(Check *check, const Scope *scope) {
    Marking marking = {0};
    LIST_EACH (const Node, node, scope->nodes) {
        if (node->incoming.count == 0 && !node->host) {
            list_append(check->arena, &marking.nodes, node);
        }
    }
    return soundness_of_marking(check->arena, scope, marking);
}

void check_soundness(Check *check) {
    LIST_EACH (const Scope, scope, check->scopes) {
        Soundness soundness = scope->start_events.count > 0
                                  ? soundness_of_scope(check->arena, scope, &check->called)
                                  : soundness_without_start(check, scope);
        if (soundness.verdict == VERDICT_SOUND) {
            continue;
        }
        report_fault(check, scope, &soundness);
        check_drawn_reject_loops(check, scope);
        if (check->verdict == VERDICT_SOUND) {
            check->verdict = soundness.verdict;
        }
    }
    if (check->verdict != VERDICT_SOUND && check->process->is_executable &&
        check->findings->profile == PROFILE_IMPORT) {
        report_process(check, &NO_REJECT, NULL);
    }
}
