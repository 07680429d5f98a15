#include "validator/import/import.h"

#include "validator/import/stored.h"
#include "validator/import/translation.h"

static void translate_element(Translation *translation, xmlNode *element) {
    translate_events(translation, element);
    translate_yudao_steps(translation, element);
    translate_listeners(translation, element);
    translate_repeats(translation, element);
    translate_parameters(translation, element);
    translate_zeebe(translation, element);
    translate_event_registry(translation, element);
    translate_java_task(translation, element);
    if (element_is(element, "userTask")) {
        translate_ruoyi(translation, element);
        translate_yudao_task(translation, element);
        translate_rule_text(translation, element);
    }
    if (can_have_form(element)) {
        translate_form_properties(translation, element);
    }
}

static bool is_executable(Translation *translation) {
    const char *flag = get_plain(translation, translation->process, "isExecutable");
    return !flag || (g_ascii_strcasecmp(flag, "false") != 0 && !string_equals(flag, "0"));
}

static void translate_process(Translation *translation) {
    translate_listeners(translation, translation->process);
    translate_zeebe_process(translation);
    translate_decision_tasks(translation);
    const char *shared_form = translate_form_files(translation);
    LIST_EACH (xmlNode, element, translation->elements) {
        translate_element(translation, element);
    }
    LIST_EACH (xmlNode, element, translation->elements) {
        translate_yudao_timer(translation, element);
    }
    translate_yudao_settings(translation);
    assume_first_tasks(translation);
    if (shared_form) {
        share_form(translation, shared_form);
    }
    assume_defaults(translation);
    translate_expressions(translation);
}

static void replace_calls(List translations, Arena *scratch, const xmlDoc *document,
                          const Json *replacements) {
    const Model *model = json_first(replacements)
                             ? model_from_xml(scratch, document, &(Error){.arena = scratch})
                             : NULL;
    for (size_t i = 0; model && i < translations.count; i++) {
        replace_java_calls(translations.items[i], model->processes.items[i], replacements);
    }
}

/* What a process names and reads is the reader's to say, so these parts come after a reading. */
static void finish(List translations, Arena *scratch, const xmlDoc *document) {
    const Model *model = model_from_xml(scratch, document, &(Error){.arena = scratch});
    for (size_t i = 0; model && i < translations.count; i++) {
        Translation *translation = translations.items[i];
        if (is_executable(translation)) {
            report_outside_names(translation, model->processes.items[i]);
            keep_decisions(translation, model->processes.items[i]);
            allow_undeclared_variables(translation, model->processes.items[i]);
        }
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
    /* Decisions are put into another engine's file before it is imported. */
    return xml_vocabulary(element->ns) == VOCABULARY_BACKFLOW &&
           !xml_is(element, VOCABULARY_BACKFLOW, "decisions");
}

static List translate_all(Arena *arena, Arena *document_arena, xmlDoc *document,
                          bool is_published) {
    bool is_backflows = has_own_settings(xmlDocGetRootElement(document));
    List translations = {0};
    XML_EACH (child, xmlDocGetRootElement(document)) {
        if (!element_is(child, "process")) {
            continue;
        }
        Translation *translation = translation_begin(arena, document_arena, (xmlNode *)child);
        translation->has_own_settings = is_backflows;
        translation->is_published = is_published;
        list_append(arena, &translations, translation);
        if (is_executable(translation)) {
            translate_process(translation);
        }
        if (is_executable(translation) && !is_published) {
            translate_thrown_jobs(translation);
        }
    }
    return translations;
}

void import_translate_in_place(Arena *arena, xmlDoc *document) {
    finish(translate_all(arena, arena, document, true), arena, document);
    import_mark_current(document);
}

List import_translate(Arena *arena, Arena *document_arena, xmlDoc *document,
                      const Json *replacements) {
    List translations = translate_all(arena, document_arena, document, false);
    replace_calls(translations, document_arena, document, replacements);
    finish(translations, document_arena, document);
    import_mark_current(document);

    List reports = {0};
    LIST_EACH (const Translation, translation, translations) {
        ImportReport *report = ARENA_NEW(arena, ImportReport);
        *report = (ImportReport){translation->findings.items, translation->listener_variables};
        list_append(arena, &reports, report);
    }
    return reports;
}

Source import_write(Arena *arena, xmlDoc *document) {
    xmlChar *bytes = NULL;
    int length = 0;
    xmlDocDumpMemoryEnc(document, &bytes, &length, "UTF-8");
    Source source = {arena_copy_bytes(arena, bytes, length), length};
    xmlFree(bytes);
    return source;
}
