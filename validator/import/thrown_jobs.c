/* Camunda runs code or a job at a message throw or end event. Here an event never waits, so that
 * work goes to a new task before it, and the event becomes a plain one. */
#include "validator/import/translation.h"

static const FindingType OWN_TASK = {
    "import-worker-job",
    GRAVITY_TRANSLATED,
    {"The job of the event “{element}” is now a task of its own, just before it.",
     "事件“{element}”的作业现在是它之前的一个独立任务。"},
    NOTHING_TO_DO};

static bool has_job(Translation *translation, const xmlNode *holder) {
    return get_setting(translation, holder, "topic") || get_vendor(translation, holder, "topic") ||
           get_setting(translation, holder, "endpoint");
}

static void move_job(Translation *translation, xmlNode *holder, xmlNode *task) {
    for (const char *const *name = PARAMS("topic", "attempts", "endpoint", "body", "success");
         *name; name++) {
        put_setting(task, *name, take_setting(translation, holder, *name));
    }
    put_setting(task, "topic", take_vendor(translation, holder, "topic"));
    take_vendor(translation, holder, "type");
    List moved = {0};
    XML_EACH (mapping, extensions_of(holder)) {
        const char *name = (const char *)mapping->name;
        bool is_own = xml_vocabulary(mapping->ns) == VOCABULARY_BACKFLOW;
        if (g_strv_contains(is_own ? PARAMS("input", "output") : PARAMS("in", "out"), name)) {
            xmlNode *copy = (is_own ? put_extension : put_vendor_extension)(task, name, NULL);
            copy->properties = xmlCopyPropList(copy, mapping->properties);
            list_append(translation->arena, &moved, mapping);
        }
    }
    LIST_EACH (const xmlNode, mapping, moved) {
        take_element(translation, mapping);
    }
}

/* Past the limit an event keeps its job, and the validator refuses that. */
void translate_thrown_jobs(Translation *translation) {
    int count = 0;
    LIST_EACH (xmlNode, event, translation->elements) {
        bool throws = element_is(event, "intermediateThrowEvent") || element_is(event, "endEvent");
        xmlNode *message =
            throws ? (xmlNode *)xml_child(event, VOCABULARY_BPMN, "messageEventDefinition") : NULL;
        const char *id = message ? get_plain(translation, event, "id") : NULL;
        if (!id || !(has_job(translation, event) || has_job(translation, message)) ||
            ++count > WORKER_STEPS_MAX) {
            continue;
        }
        const char *name = get_plain(translation, event, "name");
        xmlNode *task =
            add_worker_step(translation, &(WorkerStep){event, .name = name ? name : id});
        move_job(translation, message, task);
        move_job(translation, event, task);
        take_element(translation, message);
        translation_report(translation, &OWN_TASK, event, NULL);
    }
}
