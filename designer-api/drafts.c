#include "designer-api/drafts.h"

#include <string.h>

#include "designer-api/model_file.h"
#include "designer-api/repair.h"
#include "designer-api/replacement.h"
#include "engine/definition/model/reader.h"
#include "validator/import/call_replacements.h"
#include "validator/import/form_files.h"
#include "validator/import/stored.h"
#include "validator/import/unresolved.h"
#include "validator/terms.h"
#include "validator/validator.h"

static const ErrorType DRAFT_NOT_FOUND = {
    "draft_not_found",
    ERROR_NOT_FOUND,
    {"There is no such draft.", "草稿不存在。"},
    {"Somebody may have published or deleted it.", "它可能已被发布或删除。"}};

static const ErrorType DRAFT_CHANGED = {
    "draft_changed",
    ERROR_CONFLICT,
    {"{name} has saved this draft since you opened it.", "在您打开之后，{name}保存过这份草稿。"},
    {"Load their revision, or keep yours as a copy.",
     "请载入对方的修订，或将您的修改另存为副本。"}};

static const char *shortened(Arena *arena, const char *text, long length_max) {
    if (!text || g_utf8_strlen(text, -1) <= length_max) {
        return text;
    }
    return arena_own(arena, g_utf8_substring(text, 0, length_max), g_free);
}

static const Process *main_process(const Model *model) {
    LIST_EACH (const Process, process, model->processes) {
        if (process->is_executable) {
            return process;
        }
    }
    return list_first(model->processes);
}

static bool set_file(Arena *arena, Draft *draft, ModelFile file, Error *error) {
    const Model *model = model_read(arena, file.bytes, file.length, error);
    if (!model) {
        return false;
    }
    const Process *process = main_process(model);
    draft->key = process && process->key ? shortened(arena, process->key, DRAFT_KEY_MAX) : "";
    draft->name = process ? shortened(arena, process->name, DRAFT_NAME_MAX) : NULL;
    draft->file = file;
    return true;
}

/* A replacement reaches the drafts that wait for it as they are read. */
static bool bring_up_to_date(Arena *arena, const DraftStore *drafts, ModelFile *file,
                             Error *error) {
    const Json *replacements = drafts->call_replacements(drafts->context, error);
    *file = call_replacements_apply(arena, import_correct(arena, *file), replacements);
    return replacements;
}

static const Draft *add(Arena *arena, const DraftStore *drafts, Draft draft, ModelFile file,
                        Error *error) {
    Draft *added = ARENA_NEW(arena, Draft);
    *added = draft;
    bool is_added = model_file_for_editing(arena, &file, error) &&
                    bring_up_to_date(arena, drafts, &file, error) &&
                    set_file(arena, added, file, error) &&
                    drafts->add(drafts->context, added, error);
    return is_added ? added : NULL;
}

const Draft *draft_create(Arena *arena, const DraftStore *drafts, ModelFile file, Error *error) {
    return add(arena, drafts, (Draft){0}, file, error);
}

const Draft *draft_create_from_version(Arena *arena, const DraftStore *drafts,
                                       const ModelStore *models, const char *key, int version,
                                       Error *error) {
    const ModelVersion *latest = models->find(models->context, key, 0, error);
    const ModelVersion *chosen = latest ? models->find(models->context, key, version, error) : NULL;
    ModelFile file;
    if (!chosen || !models->file(models->context, chosen, true, &file, error)) {
        return NULL;
    }
    Draft draft = {.base_key = latest->key, .base_version = latest->version};
    return add(arena, drafts, draft, file, error);
}

static const Json *import_report(Arena *arena, const Validation *validation) {
    List listed = {0};
    LIST_EACH (const Finding, finding, validation->findings) {
        if (finding->import_outcome != IMPORT_NOT_LISTED) {
            list_append(arena, &listed, finding);
        }
    }
    Json *report = json_new_object(arena);
    json_put(arena, report, "en", findings_to_json(arena, listed, LANGUAGE_ENGLISH));
    json_put(arena, report, "zh", findings_to_json(arena, listed, LANGUAGE_CHINESE));
    return report;
}

/* The import's defaults differ from Backflow's own, so a file that was drawn or translated here is
 * left as it is. Its namespace alone does not show that: people add it to other engines' files. */
static bool needs_translating(Arena *arena, ModelFile file, const xmlDoc *document) {
    if (!model_file_is_backflows(document) || import_carries_forms(document)) {
        return true;
    }
    Error unread = {.arena = arena};
    const Model *model = import_is_current(import_correct(arena, file))
                             ? NULL
                             : model_read(arena, file.bytes, file.length, &unread);
    LIST_EACH (const ModelFault, fault, model ? model->faults : (List){0}) {
        if (string_equals(fault->code, "unsupported")) {
            return true;
        }
    }
    return false;
}

const Draft *draft_import(Arena *arena, const DraftStore *drafts, ModelFile file, Error *error) {
    const xmlDoc *document = model_parse_xml(arena, file.bytes, file.length, error);
    if (!document) {
        return NULL;
    }
    Draft draft = {0};
    if (needs_translating(arena, file, document)) {
        ValidationOptions options = {.profile = PROFILE_IMPORT,
                                     .is_for_publishing = true,
                                     .call_replacements =
                                         drafts->call_replacements(drafts->context, error)};
        if (!options.call_replacements) {
            return NULL;
        }
        const Validation *validation = validator_check(arena, file, options);
        draft.import_report = import_report(arena, validation);
        if (validation->translated.bytes) {
            file = import_keep_errors(arena, validation);
        }
        /* So that the draft has the policies which the report says were assumed. */
        if (!designer_repair(arena, &file, (RepairFilter){0}, error)) {
            return NULL;
        }
    }
    return add(arena, drafts, draft, file, error);
}

static Draft *find(const DraftStore *drafts, const char *id, bool for_change, Error *error) {
    Draft *draft = NULL;
    if (drafts->find(drafts->context, id, for_change, &draft, error) && !draft) {
        error_raise(error, &DRAFT_NOT_FOUND, PARAMS("id", id));
    }
    return draft;
}

const Draft *draft_find(Arena *arena, const DraftStore *drafts, const char *id, Error *error) {
    Draft *draft = find(drafts, id, false, error);
    return draft && bring_up_to_date(arena, drafts, &draft->file, error) ? draft : NULL;
}

static bool check_revision(const Draft *draft, int revision, Error *error) {
    if (draft->revision == revision) {
        return true;
    }
    Json *params =
        params_to_json(error->arena, PARAMS("user", draft->saved_by, "name", draft->saved_by_name));
    json_put_time(error->arena, params, "at", draft->saved_at_ms);
    json_put_integer(error->arena, params, "revision", draft->revision);
    return error_raise_with(error, &DRAFT_CHANGED, params);
}

const Draft *draft_save(Arena *arena, const DraftStore *drafts, const char *id, int revision,
                        ModelFile file, Error *error) {
    Draft *draft = find(drafts, id, true, error);
    if (!draft) {
        return NULL;
    }
    /* A save whose answer was lost comes again with the old revision, and overwrites nothing. */
    if (draft->file.length == file.length && !memcmp(draft->file.bytes, file.bytes, file.length)) {
        return draft;
    }
    bool is_saved = check_revision(draft, revision, error) && set_file(arena, draft, file, error) &&
                    drafts->replace(drafts->context, draft, error);
    return is_saved ? draft : NULL;
}

bool draft_delete(const DraftStore *drafts, const char *id, int revision, Error *error) {
    const Draft *draft = find(drafts, id, true, error);
    return draft && check_revision(draft, revision, error) &&
           drafts->remove(drafts->context, draft, DRAFT_DELETED, error);
}

bool draft_publish(Arena *arena, const DraftStore *drafts, const ModelStore *models,
                   const DraftPublication *publication, Json **answer, Error *error) {
    *answer = NULL;
    Draft *draft = find(drafts, publication->id, true, error);
    if (!draft || !check_revision(draft, publication->revision, error) ||
        !bring_up_to_date(arena, drafts, &draft->file, error)) {
        return false;
    }
    Submission submission = {.file = draft->file,
                             .language = publication->language,
                             .file_name = arena_printf(arena, "%s.bpmn", draft->key),
                             .comment = publication->comment};
    if (!designer_publish(arena, models, &submission, answer, error)) {
        return false;
    }
    if (!draft_check_replacements(models, draft, publication, json_get(*answer, "definitions"),
                                  error) ||
        !drafts->remove(drafts->context, draft, DRAFT_PUBLISHED, error)) {
        *answer = NULL;
        return false;
    }
    return true;
}

Json *draft_summary_to_json(Arena *arena, const Draft *draft) {
    Json *json =
        params_to_json(arena, PARAMS("id", draft->id, "key", draft->key, "name", draft->name,
                                     "createdBy", draft->created_by, "savedBy", draft->saved_by,
                                     "savedByName", draft->saved_by_name));
    bool has_base = string_equals(draft->key, draft->base_key);
    json_put(arena, json, "baseVersion",
             has_base ? json_new_integer(arena, draft->base_version) : NULL);
    json_put_integer(arena, json, "revision", draft->revision);
    json_put_time(arena, json, "savedAt", draft->saved_at_ms);
    return json;
}

Json *draft_to_json(Arena *arena, const Draft *draft, Language language) {
    Json *json = draft_summary_to_json(arena, draft);
    json_put_string(arena, json, "xml",
                    arena_copy_bytes(arena, draft->file.bytes, draft->file.length));
    const Json *stored = json_get(draft->import_report, text_in((Text){"en", "zh"}, language));
    Json *report = json_put(arena, json, "importReport", stored ? json_copy(arena, stored) : NULL);
    for (Json *finding = report->child; finding; finding = finding->next) {
        if (!json_get(finding, "terms")) { /* 0.1.0 stored none */
            finding_put_terms(arena, finding, NULL, language);
        }
    }
    return json;
}
