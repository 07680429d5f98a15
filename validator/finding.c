#include "validator/finding.h"

#include "validator/terms.h"

static const char *const IMPORT_OUTCOME_NAMES[] = {
    [IMPORT_TRANSLATED] = "translated",
    [IMPORT_ASSUMED] = "assumed",
    [IMPORT_NEEDS_PERSON] = "needsPerson",
};

const char *severity_name(Severity severity) {
    static const char *const NAMES[] = {"info", "warning", "error"};
    return NAMES[severity];
}

const char *import_outcome_name(ImportOutcome outcome) {
    return IMPORT_OUTCOME_NAMES[outcome];
}

Text name_kind_text(NameKind kind) {
    static const Text KINDS[] = {[NAME_USER] = {"user", "用户"},
                                 [NAME_GROUP] = {"group", "用户组"},
                                 [NAME_DEPARTMENT] = {"department", "部门"},
                                 [NAME_POST] = {"post", "岗位"},
                                 [NAME_LIST] = {"list", "列表"},
                                 [NAME_LEDGER] = {"ledger", "台账"},
                                 [NAME_COLUMN] = {"column", "列"},
                                 [NAME_PROCESS] = {"process", "流程"},
                                 [NAME_ENDPOINT] = {"endpoint", "接口"}};
    return KINDS[kind];
}

static gint compare_findings(gconstpointer left_slot, gconstpointer right_slot) {
    const Finding *left = *(const Finding *const *)left_slot;
    const Finding *right = *(const Finding *const *)right_slot;
    return left->severity != right->severity ? (int)right->severity - (int)left->severity
                                             : left->line - right->line;
}

void findings_sort(List *findings) {
    list_sort(findings, compare_findings);
}

static Json *name_to_json(Arena *arena, const Name *name) {
    Json *json =
        params_to_json(arena, PARAMS("kind", name_kind_text(name->kind).english, "id", name->id));
    json_put_bool(arena, json, "hasLeft", name->status != NAME_UNKNOWN);
    return json;
}

static Json *fix_to_json(Arena *arena, const Fix *fix, Language language) {
    Json *json = json_new_object(arena);
    json_put_string(arena, json, "title", text_in(fix->title, language));
    for (const char *const *member = PARAMS("attribute", fix->attribute, "form", fix->form,
                                            "pointer", fix->pointer, "condition", fix->condition);
         *member; member += 2) {
        if (member[1]) {
            json_put_string(arena, json, member[0], member[1]);
        }
    }
    json_put_string(arena, json, "value", fix->value);
    return json;
}

static void put_run(Arena *arena, Json *json, const Finding *finding, Language language) {
    json_put_copy(arena, json, "run", finding->run);
    Json *story = json_put(arena, json, "story", json_new_array(arena));
    LIST_EACH (const Sentence, sentence, finding->story) {
        json_append(arena, story,
                    params_to_json(arena, PARAMS("activityId", sentence->activity_id, "text",
                                                 text_in(sentence->text, language))));
    }
}

static Json *cures_to_json(Arena *arena, List cures, Language language) {
    Json *items = json_new_array(arena);
    LIST_EACH (const Cure, cure, cures) {
        json_append(arena, items,
                    params_to_json(arena, PARAMS("title", text_in(cure->title, language),
                                                 "elementId", cure->element_id, "attribute",
                                                 cure->attribute, "value", cure->value)));
    }
    return items;
}

static Json *finding_to_json(Arena *arena, const Finding *finding, Language language) {
    Json *json = json_new_object(arena);
    json_put_string(arena, json, "code", finding->code);
    json_put_string(arena, json, "severity", severity_name(finding->severity));
    json_put_string(arena, json, "elementId", finding->element_id);
    json_put_string(arena, json, "elementName", finding->element_name);
    json_put_string(arena, json, "processKey", finding->process ? finding->process->key : NULL);
    json_put_integer(arena, json, "line", finding->line);
    json_put_string(arena, json, "message", text_in(finding->message, language));
    json_put_string(arena, json, "hint", text_in(finding->hint, language));
    json_put(arena, json, "params", params_in(arena, finding->params, language));
    finding_put_terms(arena, json, finding->process, language);
    if (finding->trace.count > 0) {
        json_put_strings(arena, json, "trace", finding->trace);
    }
    if (finding->run) {
        put_run(arena, json, finding, language);
    }
    if (finding->cures.count > 0) {
        json_put(arena, json, "cures", cures_to_json(arena, finding->cures, language));
    }
    if (finding->fix) {
        json_put(arena, json, "fix", fix_to_json(arena, finding->fix, language));
    }
    if (finding->name) {
        json_put(arena, json, "name", name_to_json(arena, finding->name));
    }
    if (finding->import_outcome != IMPORT_NOT_LISTED) {
        json_put_string(arena, json, "import", import_outcome_name(finding->import_outcome));
    }
    return json;
}

Json *findings_to_json(Arena *arena, List findings, Language language) {
    Json *array = json_new_array(arena);
    LIST_EACH (const Finding, finding, findings) {
        json_append(arena, array, finding_to_json(arena, finding, language));
    }
    return array;
}
