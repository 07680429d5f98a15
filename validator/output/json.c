#include "engine/definition/model/control.h"
#include "validator/validator.h"

const char *verdict_name(Verdict verdict) {
    static const char *const NAMES[] = {
        [VERDICT_SOUND] = "sound",
        [VERDICT_JOIN_DEADLOCK] = "join-deadlock",
        [VERDICT_TOKEN_DUPLICATE] = "token-duplicate",
        [VERDICT_NO_EXIT] = "no-exit",
        [VERDICT_UNDECIDED] = "soundness-undecided",
    };
    return NAMES[verdict];
}

static Json *processes_to_json(Arena *arena, List verdicts) {
    Json *processes = json_new_array(arena);
    LIST_EACH (const ProcessVerdict, verdict, verdicts) {
        Json *process = json_append(arena, processes, json_new_object(arena));
        json_put_string(arena, process, "key", verdict->process->key);
        json_put_string(arena, process, "name", verdict->process->name);
        json_put_bool(arena, process, "executable", verdict->process->is_executable);
        json_put_string(arena, process, "verdict", verdict_name(verdict->verdict));
        Json *controls = json_put(arena, process, "controls", json_new_array(arena));
        for (size_t i = 0; i < verdict->controls.count; i++) {
            const Control *control = verdict->process->controls.items[i];
            json_append(arena, controls,
                        params_to_json(arena, PARAMS("id", control->id, "verdict",
                                                     verdict->controls.items[i])));
        }
    }
    return processes;
}

static Json *import_report_to_json(Arena *arena, List findings) {
    Json *report = json_new_object(arena);
    for (ImportOutcome outcome = IMPORT_TRANSLATED; outcome <= IMPORT_NEEDS_PERSON; outcome++) {
        Json *indexes =
            json_put(arena, report, import_outcome_name(outcome), json_new_array(arena));
        for (size_t i = 0; i < findings.count; i++) {
            if (((const Finding *)findings.items[i])->import_outcome == outcome) {
                json_append(arena, indexes, json_new_integer(arena, (int64_t)i));
            }
        }
    }
    return report;
}

Json *validation_to_json(Arena *arena, const Validation *validation, Language language) {
    Json *json = json_new_object(arena);
    json_put_bool(arena, json, "valid", validation->is_valid);
    json_put(arena, json, "findings", findings_to_json(arena, validation->findings, language));
    json_put(arena, json, "processes", processes_to_json(arena, validation->verdicts));
    if (validation->profile == PROFILE_IMPORT) {
        json_put(arena, json, "report", import_report_to_json(arena, validation->findings));
    }
    return json;
}
