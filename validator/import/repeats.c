/* Standard loops, collected lists, and conditions whose language is said to be FEEL. */
#include <string.h>

#include "validator/import/parameters.h"

static const FindingType RUNS_ONCE = {
    "import-loop",
    GRAVITY_ASSUMED,
    {"“{element}” is marked as a loop, with no condition and no maximum. It runs once.",
     "“{element}”带有循环标记，但既没有条件也没有最大次数，因此只执行一次。"},
    {"If it should repeat, say for how long under Repeating.",
     "如需重复，请在“重复执行”中设置何时停止。"}};

static const FindingType REPEATS = {
    "import-loop",
    GRAVITY_ASSUMED,
    {"“{element}” repeats as its loop says. Flowable, Activiti and Camunda ignore such a loop, and run the step once.",
     "“{element}”会按其循环设置重复执行。Flowable、Activiti 和 Camunda 会忽略这种循环，只执行一次。"},
    {"If it should still run once, choose that under Repeating.",
     "如仍需只执行一次，请在“重复执行”中选择。"}};

static void translate_loop(Translation *translation, const xmlNode *step) {
    xmlNode *loop = (xmlNode *)xml_child(step, VOCABULARY_BPMN, "standardLoopCharacteristics");
    if (!loop) {
        return;
    }
    /* Some editors write 0 for none. */
    if (string_equals(get_plain(translation, loop, "loopMaximum"), "0")) {
        xmlUnsetProp(loop, BAD_CAST "loopMaximum");
    }
    if (!get_plain(translation, loop, "loopMaximum") &&
        !xml_text(translation->arena, xml_child(loop, VOCABULARY_BPMN, "loopCondition"))) {
        take_element(translation, loop);
        translation_report(translation, &RUNS_ONCE, step, NULL);
    } else if (!translation->has_own_settings) {
        translation_report(translation, &REPEATS, step, NULL);
    }
}

/* Flowable finds a signer's task by the id that it has put in a variable. */
static void name_own_task(Translation *translation, const xmlNode *step, xmlNode *member) {
    const char *variable = get_vendor(translation, step, "taskIdVariableName");
    const char *source = get_plain(translation, member, "sourceExpression");
    if (variable && source) {
        GString *text = g_string_append(arena_string_buffer(translation->arena), source);
        g_string_replace(text, arena_printf(translation->arena, "task:get(%s).assignee", variable),
                         "task.assignee", 0);
        put_plain(member, "sourceExpression", text->str);
    }
}

/* The designer keeps neither a reference to no element nor an unknown element of BPMN's. */
static void translate_gatherings(Translation *translation, const xmlNode *step) {
    xmlNode *loop = multi_instance_of(step);
    XML_EACH (extension, extensions_of(loop)) {
        XML_EACH (member,
                  xml_is(extension, VOCABULARY_VENDOR, "variableAggregation") ? extension : NULL) {
            make_vendors((xmlNode *)member);
            name_own_task(translation, step, (xmlNode *)member);
        }
    }
    const xmlNode *output = xml_child(loop, VOCABULARY_BPMN, "loopDataOutputRef");
    const xmlNode *item = xml_child(loop, VOCABULARY_BPMN, "outputDataItem");
    const char *target = xml_text(translation->arena, output);
    const char *name = get_plain(translation, item, "name");
    if (target && name) {
        put_gathering(loop, target, arena_printf(translation->arena, "${vars:get('%s')}", name));
        take_element(translation, output);
        take_element(translation, item);
    }
}

static void mark_feel(Translation *translation, const xmlNode *parent, const char *name) {
    xmlNode *condition = (xmlNode *)xml_child(parent, VOCABULARY_BPMN, name);
    const char *text = xml_text(translation->arena, condition);
    const char *language = get_plain(translation, condition, "language");
    if (text && !language) {
        language = get_plain(translation, translation->process->parent, "expressionLanguage");
    }
    if (text && language && strcasestr(language, "feel") && !strchr("=$#", *text)) {
        put_content(condition, arena_printf(translation->arena, "= %s", text));
    }
}

void translate_repeats(Translation *translation, xmlNode *element) {
    translate_loop(translation, element);
    translate_gatherings(translation, element);
    mark_feel(translation, element, "conditionExpression");
    mark_feel(translation, multi_instance_of(element), "completionCondition");
    mark_feel(translation, xml_child(element, VOCABULARY_BPMN, "standardLoopCharacteristics"),
              "loopCondition");
    mark_feel(translation, xml_child(element, VOCABULARY_BPMN, "conditionalEventDefinition"),
              "condition");
}
