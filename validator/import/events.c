/* Event sub-processes and mapped exceptions, as Flowable's files have them. */
#include "validator/import/translation.h"

static const FindingType SUBCLASSES_UNKNOWN = {
    "import-exception",
    GRAVITY_SUSPECT,
    {"“{element}” raises an error for {exception} and its subclasses. Backflow knows an exception only by the name in the worker's report.",
     "“{element}”在遇到 {exception} 及其子类时抛出错误。Backflow 只能凭外部工作程序报告中的名称识别异常。"},
    {"Have the worker put that name in errorMessage or errorDetails, also for a subclass.",
     "请让外部工作程序在 errorMessage 或 errorDetails 中写上该名称，遇到子类时也一样。"}};

static const FindingType NOW_FIRES = {
    "import-handler-boundary",
    GRAVITY_SUSPECT,
    {"“{element}” is on the border of an event sub-process. Flowable never fires such an event, but Backflow does.",
     "“{element}”位于事件子流程的边框上。Flowable 从不触发这样的事件，但 Backflow 会触发。"},
    {"Check the route that it starts. To keep the process as it ran there, delete the event and that route.",
     "请检查它引出的路径。如需保持原有行为，请删除该事件及这条路径。"}};

static bool is_on_handler(Translation *translation, const xmlNode *element) {
    const char *id = get_plain(translation, element, "attachedToRef");
    const xmlNode *host = id ? g_hash_table_lookup(translation->elements_by_id, id) : NULL;
    return host && string_equals(get_plain(translation, host, "triggeredByEvent"), "true");
}

/* A diagram and its editor refer to each shape by an id. */
static void give_id(Translation *translation, xmlNode *sub_process) {
    const char *process_id = get_plain(translation, translation->process, "id");
    const char *id =
        free_id(translation,
                arena_printf(translation->arena, "%s_subProcess%u", process_id ? process_id : "",
                             g_hash_table_size(translation->elements_by_id)));
    put_plain(sub_process, "id", id);
    g_hash_table_insert(translation->elements_by_id, (char *)id, sub_process);
}

void translate_events(Translation *translation, xmlNode *element) {
    if (element_is(element, "subProcess") && !get_plain(translation, element, "id")) {
        give_id(translation, element);
    }
    if (!translation->has_own_settings && is_on_handler(translation, element)) {
        translation_report(translation, &NOW_FIRES, element, NULL);
    }
    XML_EACH (mapping, extensions_of(element)) {
        bool takes_subclasses =
            xml_is(mapping, VOCABULARY_VENDOR, "mapException") &&
            string_equals(get_plain(translation, mapping, "includeChildExceptions"), "true");
        const char *exception = takes_subclasses ? xml_text(translation->arena, mapping) : NULL;
        if (exception) {
            translation_report(translation, &SUBCLASSES_UNKNOWN, element,
                               PARAMS("exception", exception));
        }
    }
}
