#include "validator/import/import.h"

#include "validator/import/translation.h"

static void collect_elements(Translation *translation, const xmlNode *scope) {
    XML_EACH (child, scope) {
        if (xml_vocabulary(child->ns) != VOCABULARY_BPMN) {
            continue;
        }
        const char *id = get_plain(translation, child, "id");
        if (id) {
            g_hash_table_insert(translation->elements_by_id, (char *)id, (xmlNode *)child);
        }
        list_append(translation->arena, &translation->elements, child);
        if (element_is(child, "subProcess")) {
            collect_elements(translation, child);
        }
    }
}

static void translate_element(Translation *translation, xmlNode *element) {
    translate_listeners(translation, element);
    translate_yudao_steps(translation, element);
    translate_java_task(translation, element);
    if (element_is(element, "userTask")) {
        translate_ruoyi(translation, element);
        translate_yudao_task(translation, element);
        translate_rule_text(translation, element);
    }
    if (element_is(element, "userTask") || element_is(element, "startEvent")) {
        translate_form_properties(translation, element);
    }
}

static bool is_executable(Translation *translation) {
    const char *flag = get_plain(translation, translation->process, "isExecutable");
    return !flag || (g_ascii_strcasecmp(flag, "false") != 0 && !string_equals(flag, "0"));
}

static void translate_process(Translation *translation) {
    translation->elements_by_id = arena_string_map(translation->document_arena);
    collect_elements(translation, translation->process);
    translate_listeners(translation, translation->process);
    LIST_EACH (xmlNode, element, translation->elements) {
        translate_element(translation, element);
    }
    assume_defaults(translation);
    report_outside_names(translation);
}

/* Which variables a process reads is the reader's to say, so this part comes after a reading. */
static void finish_forms(List translations, Arena *scratch, const xmlDoc *document) {
    const Model *model = NULL;
    for (size_t i = 0; i < translations.count; i++) {
        Translation *translation = translations.items[i];
        if (translation->steps_with_forms.count == 0) {
            continue;
        }
        Error error = {.arena = scratch};
        model = model ? model : model_from_xml(scratch, document, &error);
        if (!model) {
            return;
        }
        allow_undeclared_variables(translation, model->processes.items[i]);
    }
}

static bool has_own_settings(const xmlNode *element) {
    for (const xmlAttr *each = element->properties; each; each = each->next) {
        if (xml_vocabulary(each->ns) == VOCABULARY_BACKFLOW) {
            return true;
        }
    }
    XML_EACH (child, element) {
        if (has_own_settings(child)) {
            return true;
        }
    }
    return xml_vocabulary(element->ns) == VOCABULARY_BACKFLOW;
}

List import_translate(Arena *arena, Arena *document_arena, xmlDoc *document) {
    bool is_backflows = has_own_settings(xmlDocGetRootElement(document));
    List translations = {0};
    XML_EACH (child, xmlDocGetRootElement(document)) {
        if (!element_is(child, "process")) {
            continue;
        }
        Translation *translation = ARENA_NEW(arena, Translation);
        *translation = (Translation){.arena = arena,
                                     .document_arena = document_arena,
                                     .findings = {.arena = arena, .profile = PROFILE_IMPORT},
                                     .process = (xmlNode *)child,
                                     .has_own_settings = is_backflows};
        list_append(arena, &translations, translation);
        if (is_executable(translation)) {
            translate_process(translation);
        }
    }
    finish_forms(translations, document_arena, document);

    List reports = {0};
    LIST_EACH (const Translation, translation, translations) {
        ImportReport *report = ARENA_NEW(arena, ImportReport);
        *report = (ImportReport){translation->findings.items, translation->listener_variables};
        list_append(arena, &reports, report);
    }
    return reports;
}
