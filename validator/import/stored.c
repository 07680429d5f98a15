#include "validator/import/stored.h"

#include <string.h>

#include "engine/definition/model/reserved.h"
#include "validator/import/import.h"
#include "validator/import/translation.h"

#define MARK_NAME "translation"
#define MARK_VALUE "2"
/* yudao's completion conditions begin so. */
#define YUDAO_CONDITION "${ nrOfCompletedInstances"

static bool mentions(Source file, const char *text) {
    return memmem(file.bytes, file.length, text, strlen(text)) != NULL;
}

void import_mark_current(xmlDoc *document) {
    replace_setting(xmlDocGetRootElement(document), MARK_NAME, MARK_VALUE);
}

/* Translations are in UTF-8, and this spares every load of a model a second parse. */
bool import_is_current(Source translated) {
    return mentions(translated, ":" MARK_NAME "=\"" MARK_VALUE "\"");
}

static Source edited(Arena *arena, Source file, void (*edit)(Arena *, xmlDoc *)) {
    Arena *scratch = arena_new();
    xmlDoc *document =
        model_parse_xml(scratch, file.bytes, file.length, &(Error){.arena = scratch});
    if (document) {
        edit(scratch, document);
        file = import_write(arena, document);
    }
    arena_free(scratch);
    return file;
}

Source import_again(Arena *arena, Source original) {
    return edited(arena, original, import_translate_in_place);
}

/* That release wrote these two settings on each of yudao's tasks, and left yudao's other marks. */
static bool came_from_yudao(Translation *translation, const xmlNode *task) {

    const char *condition =
        xml_text(translation->arena,
                 xml_child(multi_instance_of(task), VOCABULARY_BPMN, "completionCondition"));
    return get_setting(translation, task, "onNobody") &&
           get_setting(translation, task, "rejectTo") &&
           (g_hash_table_contains(translation->elements_by_id, "StartUserNode") ||
            extension_of(task, "signEnable") || extension_of(task, "reasonRequire") ||
            (condition && g_str_has_prefix(condition, YUDAO_CONDITION)));
}

static void swap_setting(Translation *translation, xmlNode *task, const char *name,
                         const char *from, const char *to) {
    if (string_equals(get_setting(translation, task, name), from)) {
        replace_setting(task, name, to);
    }
}

/* bf:onSelf then counted at the initiator's own step too. */
static void correct_initiators_step(Translation *translation, xmlNode *task) {
    const char *on_self = get_setting(translation, task, "onSelf");
    if (string_equals(on_self, "manager")) {
        replace_setting(task, "approvers", "departmentHead");
    } else if (string_equals(on_self, "pass")) {
        put_setting(task, "passFirstTime", "true");
    }
}

static void correct_yudao_task(Translation *translation, xmlNode *task) {
    const char *rule = get_setting(translation, task, "approvers");
    const char *value = get_setting(translation, task, "approverValue");
    bool is_initiators = string_equals(rule, "initiator");
    if (is_initiators) {
        correct_initiators_step(translation, task);
    }
    swap_setting(translation, task, "approvers", "managerChain", "departmentHeadChain");
    swap_setting(translation, task, "onSelf", "manager", "departmentHead");
    swap_setting(translation, task, "resume", "carry", "replay");
    if (asks_in_turn(translation, task)) {
        swap_setting(translation, task, "onTimeLimit", "approve", "remind");
    }
    /* Either may stand for a strategy that it did not match: a chain whose level was lost, or one
     * that was not known. */
    bool may_be_near = string_equals(rule, value ? "departmentHead" : "people");
    if (may_be_near || is_initiators || string_equals(rule, "initiatorChoice")) {
        swap_setting(translation, task, "onNobody", "pass", "admin");
    }
}

/* With the "pass" that was assumed for an empty list, it would pass every time. */
static bool counts_unnamed_signers(Translation *translation, const xmlNode *task) {
    const xmlNode *group = multi_instance_of(task);
    return xml_child(group, VOCABULARY_BPMN, "loopCardinality") &&
           !get_vendor(translation, group, "collection") && !names_people(translation, task);
}

static void correct_process(Translation *translation) {
    LIST_EACH (xmlNode, task, translation->elements) {
        if (!element_is(task, "userTask")) {
            continue;
        }
        if (string_equals(get_vendor(translation, task, "assignee"), "$INITIATOR")) {
            translate_rule_text(translation, task);
        } else if (came_from_yudao(translation, task)) {
            translation->is_yudao = true;
            correct_yudao_task(translation, task);
        } else if (counts_unnamed_signers(translation, task)) {
            swap_setting(translation, task, "onNobody", "pass", "passEmpty");
        }
    }
    translate_expressions(translation);
}

static void correct(Arena *scratch, xmlDoc *document) {
    XML_EACH (child, xmlDocGetRootElement(document)) {
        if (element_is(child, "process")) {
            correct_process(translation_begin(scratch, scratch, (xmlNode *)child));
        }
    }
    import_mark_current(document);
}

static bool may_need_correcting(Source translated) {
    static const char *const TRACES[] = {
        "StartUserNode", "signEnable",       "reasonRequire", YUDAO_CONDITION,
        "convertByType", INITIATOR_BUILT_IN, "$INITIATOR",    NULL};
    for (const char *const *trace = TRACES; *trace; trace++) {
        if (mentions(translated, *trace)) {
            return true;
        }
    }
    return mentions(translated, "loopCardinality") && mentions(translated, ":onNobody=\"pass\"");
}

Source import_correct(Arena *arena, Source translated) {
    return may_need_correcting(translated) && !import_is_current(translated)
               ? edited(arena, translated, correct)
               : translated;
}
