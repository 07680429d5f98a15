#include "validator/import/unresolved.h"

#include <string.h>

#include "validator/import/import.h"
#include "validator/import/translation.h"

enum {
    NOTE_BYTES_MAX = 4000 /* past this, an element's further errors are only in the report */
};

static char *identity_of(Arena *arena, const Finding *finding) {
    return arena_printf(arena, "%s %s", finding->element_id ? finding->element_id : "",
                        finding->message.english);
}

static List errors_lost(Arena *arena, const Validation *import) {
    const Validation *again =
        validator_check(arena, import->translated,
                        (ValidationOptions){.profile = PROFILE_STRICT, .is_for_publishing = true});
    GHashTable *known = arena_string_map(arena);
    LIST_EACH (const Finding, finding, again->findings) {
        if (finding->severity == SEVERITY_ERROR) {
            g_hash_table_add(known, identity_of(arena, finding));
        }
    }
    List lost = {0};
    LIST_EACH (const Finding, finding, import->findings) {
        if (finding->severity == SEVERITY_ERROR && finding->process &&
            g_hash_table_add(known, identity_of(arena, finding))) {
            list_append(arena, &lost, finding);
        }
    }
    return lost;
}

static const char *told(Arena *arena, const char *before, const Finding *error, Language language) {
    const char *gap = text_in((Text){" ", ""}, language);
    const char *hint = text_in(error->hint, language);
    return arena_printf(arena, "%s%s%s%s%s", before ? before : "", before ? gap : "",
                        text_in(error->message, language), gap, hint ? hint : "");
}

static void note_error(Translation *translation, const Finding *error) {
    Arena *arena = translation->arena;
    xmlNode *element = error->element_id
                           ? g_hash_table_lookup(translation->elements_by_id, error->element_id)
                           : NULL;
    element = element ? element : translation->process;
    const char *note = get_setting(translation, element, "unresolved");
    if (note && strlen(note) > NOTE_BYTES_MAX) {
        return;
    }
    const Json *before =
        note ? json_parse(arena, note, strlen(note), &(Error){.arena = arena}) : NULL;
    const char *english = told(arena, json_get_string(before, "en"), error, LANGUAGE_ENGLISH);
    const char *chinese = told(arena, json_get_string(before, "zh"), error, LANGUAGE_CHINESE);
    replace_setting(element, "unresolved",
                    json_print(arena, params_to_json(arena, PARAMS("en", english, "zh", chinese))));
}

Source import_keep_errors(Arena *arena, const Validation *import) {
    Source file = import->translated;
    Arena *scratch = arena_new();
    List lost = import->is_valid ? (List){0} : errors_lost(scratch, import);
    xmlDoc *document =
        lost.count ? model_parse_xml(scratch, file.bytes, file.length, &(Error){.arena = scratch})
                   : NULL;
    if (document) {
        GHashTable *by_process = arena_pointer_map(scratch);
        size_t count = 0;
        XML_EACH (child, xmlDocGetRootElement(document)) {
            if (element_is(child, "process") && count < import->model->processes.count) {
                g_hash_table_insert(by_process, import->model->processes.items[count++],
                                    translation_begin(scratch, scratch, (xmlNode *)child));
            }
        }
        LIST_EACH (const Finding, error, lost) {
            note_error(g_hash_table_lookup(by_process, error->process), error);
        }
        file = import_write(arena, document);
    }
    arena_free(scratch);
    return file;
}
