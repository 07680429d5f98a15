/* Why a step is no target, for programs and for people. */
#include "engine/analysis/outlook/outlook.h"

static const struct {
    const char *code;
    Text text;
} OBSTACLES[] = {
    [OBSTACLE_NONE] = {"none", {"Nothing stands in the way.", "没有任何限制。"}},
    [OBSTACLE_NOT_UPSTREAM] = {"not_upstream",
                               {"That step does not come before this one on every route.",
                                "该节点并非在每条路径上都位于此节点之前。"}},
    [OBSTACLE_SIBLING_BRANCH] = {"sibling_branch",
                                 {"That step lies in another parallel branch.",
                                  "该节点位于另一条并行分支中。"}},
    [OBSTACLE_NOT_REJECTABLE] = {"not_rejectable",
                                 {"Nothing may be returned to “{node}”.",
                                  "“{node}”不允许被退回。"}},
    [OBSTACLE_BARRIER] = {"barrier",
                          {"“{node}” cannot be taken back once it has happened.",
                           "“{node}”一旦发生便不可撤销。"}},
    [OBSTACLE_LEAVES_BRANCH] = {"leaves_branch",
                                {"A reject must stay inside its own branch of “{node}”.",
                                 "驳回不能超出“{node}”的本分支。"}},
    [OBSTACLE_INSIDE_FORK] = {"inside_fork",
                              {"The branches of “{node}” are returned only as a whole.",
                               "“{node}”的各分支只能整体退回。"}},
    [OBSTACLE_SIDE_PATH] = {"side_path",
                            {"A side path cannot return to the main path.",
                             "旁路上的节点不能退回到主路径。"}},
    [OBSTACLE_CLOSED_SCOPE] = {"closed_scope",
                               {"A reject cannot leave or enter “{node}”.",
                                "驳回不能离开或进入“{node}”。"}},
    [OBSTACLE_FINISHED_SCOPE] = {"finished_scope",
                                 {"“{node}” is over, and cannot be entered in the middle.",
                                  "“{node}”已结束，不能从中间重新进入。"}},
    [OBSTACLE_INITIATORS_TASK] = {"initiators_task",
                                  {"The initiator's own first task takes the place of the start.",
                                   "发起人的首个任务代替了开始节点。"}},
    [OBSTACLE_MOVED] = {"moved",
                        {"An administrator has moved or migrated the request since then.",
                         "此后管理员调整或迁移过该申请。"}},
    [OBSTACLE_KIND_NOT_CHOSEN] =
        {"kind_not_chosen",
         {"It would be safe, but this step's reject setting does not offer it.",
          "退回到该节点是安全的，但此节点的驳回设置未包含它。"}},
    [OBSTACLE_PASSED_ITSELF] =
        {"passed_itself",
         {"Where “{node}” passes with nobody acting, nobody can get it back.",
          "“{node}”无人处理而自动通过时，没有可退回的人。"}},
    [OBSTACLE_NOT_ALWAYS_NEAREST] = {"not_always_nearest",
                                     {"On some routes another step is offered in its place.",
                                      "在某些路线上，提供的是另一个节点。"}},
};

const char *obstacle_code(Obstacle obstacle) {
    return OBSTACLES[obstacle].code;
}

Text obstacle_text(Arena *arena, Obstacle obstacle, const Node *node) {
    Json *params = json_new_object(arena);
    const char *label = node ? node_label(node) : NULL;
    json_put_text(arena, params, "node",
                  node ? (Text){label, label} : (Text){"the main path", "主流程"});
    return text_fill(arena, OBSTACLES[obstacle].text, params);
}
