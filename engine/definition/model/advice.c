#include "engine/definition/model/advice.h"

typedef struct Advice {
    const char *pattern; /* for the whole feature, with * for any text */
    Text text;
} Advice;

static const Advice ADVICE[] = {
    {"<adHocSubProcess>",
     {"Draw an ordinary sub-process. Let a form choose the steps that are needed, and lead to them from an inclusive gateway.",
      "请改画为普通子流程：在表单中选择需要的节点，再用包容网关引出它们。"}},
    {"<complexGateway>",
     {"Use an inclusive gateway. To go on once enough people have approved, use a countersign with a completion condition.",
      "请改用包容网关。如需在足够多的人同意后继续，请使用带完成条件的会签。"}},
    {"*variableListenerEventDefinition>",
     {"Wait for a condition on that variable with a conditional event, or have whoever changes it send a message.",
      "请改用条件事件等待该变量满足条件，或让修改它的一方发送消息。"}},
    {"*eventType>",
     {"Wait for a message or a signal instead. An import does that for an event with no correlation, or with one on a variable. Join several into one variable for bf:correlateBy. For a start event, have the sender pick the events that start a request.",
      "请改为等待消息或信号。没有关联参数、或只按一个变量关联的事件，导入时会自动转换；有多个关联参数时，请合并为一个变量并设为 bf:correlateBy；对于开始事件，请由发送方挑选应当发起申请的事件。"}},
    {"*:collection>",
     {"Java made this list. Choose an approver rule, or let a service task before the step put the list in a variable, and name that in flowable:collection.",
      "该列表原由 Java 生成。请改选审批人规则，或在此节点之前用服务任务把列表存入变量，再在 flowable:collection 中引用它。"}},
    {"*+ … +*",
     {"Draw one event for each trigger. To wait for the first of them, put them after an event-based gateway.",
      "请为每种触发方式各画一个事件。如需等待其中最先发生的一个，请把它们放在事件网关之后。"}},
    {"<startEvent> + <compensateEventDefinition>",
     {"Give the sub-process a compensation boundary event, and move these steps into its handler.",
      "请为该子流程添加补偿边界事件，并把这些节点移到它的补偿处理中。"}},
    {"*Event> + <*",
     {"Change the kind of event, or what triggers it: this kind cannot have that trigger.",
      "此类事件不能使用这种触发方式，请更改事件类型或触发方式。"}},
    {"<timeDuration> + *", {"Keep only one of the three.", "请只保留三者之一。"}},
    {"calledElementType=*",
     {"Name the called process by its key, and remove that attribute.",
      "请用流程标识指明被调用的流程，并删除该属性。"}},
    {"eventGatewayType=*",
     {"To wait for all the events, put them between two parallel gateways.",
      "如需等待全部事件，请把它们放在两个并行网关之间。"}},
    {"instantiate=*",
     {"Draw a start event for each message that starts a request.",
      "请为每条可发起申请的消息各画一个开始事件。"}},
};

static const Text OTHERWISE = {
    "Remove or replace it. Where a service task or a listener calls Java code, import the file: that becomes a worker's job or an event.",
    "请删除或替换它。如果是服务任务或监听器调用 Java 代码，请导入该文件，它会被转换为外部任务或事件。"};

Text advice_for_unsupported(const char *feature) {
    for (size_t row = 0; row < G_N_ELEMENTS(ADVICE); row++) {
        if (g_pattern_match_simple(ADVICE[row].pattern, feature)) {
            return ADVICE[row].text;
        }
    }
    return OTHERWISE;
}
