#include "designer-api/decision_trial.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/definition/decision/dmn.h"

/* Text out of JSON is UTF-8, whatever encoding it still declares. */
static const char *without_declaration(const char *xml) {
    xml += g_str_has_prefix(xml, "\uFEFF") ? strlen("\uFEFF") : 0;
    const char *end = g_str_has_prefix(xml, "<?xml ") ? strstr(xml, "?>") : NULL;
    return end ? end + strlen("?>") : xml;
}

Json *decision_trial_run(Arena *arena, const DecisionTrial *trial, Error *error) {
    const char *xml = without_declaration(trial->xml);
    const DmnFile *file = dmn_read(arena, xml, strlen(xml), error);
    if (!file) {
        return NULL;
    }
    Json *reply = json_new_object(arena);
    Json *results = json_put(arena, reply, "results", json_new_object(arena));
    Json *messages = json_put(arena, reply, "messages", json_new_array(arena));
    LIST_EACH (const DmnResult, result,
               dmn_evaluate(arena, file, trial->inputs, trial->now_ms, trial->zone)) {
        json_put_copy(arena, results, result->element->name, value_to_json(arena, result->value));
        if (result->problem) {
            Json *message = json_append(arena, messages,
                                        error_to_json(arena, result->problem, trial->language));
            json_put_string(arena, message, "decision", result->element->name);
        }
    }
    return memory_check(error) ? reply : NULL;
}
