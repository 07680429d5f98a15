#include "designer-api/decision_trial.h"

#include "engine/base/memory.h"
#include "engine/definition/decision/dmn.h"

Json *decision_trial_run(Arena *arena, const DecisionTrial *trial, Error *error) {
    const DmnFile *file = dmn_read_text(arena, trial->xml, error);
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
