#include "designer-api/publish.h"

#include "designer-api/versions.h"
#include "validator/names.h"

static const ErrorType MODEL_INVALID = {
    MODEL_INVALID_CODE,
    {"The model was not published. {cause}", "模型未发布。{cause}"},
    {"Fix each finding that is an error, and publish again.", "请修正所有错误后重新发布。"}};

static const Validation *check(Arena *arena, const ModelStore *store, const Submission *submission,
                               bool is_for_publishing, Error *error) {
    const Json *replacements =
        submission->is_import ? store->call_replacements(store->context, error) : NULL;
    if (submission->is_import && !replacements) {
        return NULL;
    }
    const ValidationOptions options = {.profile =
                                           submission->is_import ? PROFILE_IMPORT : PROFILE_STRICT,
                                       .called = store->called.find ? &store->called : NULL,
                                       .is_for_publishing = is_for_publishing,
                                       .call_replacements = replacements};
    const Validation *validation = validator_check(arena, submission->file, options);
    return submission->is_in_use ? validation
                                 : validation_with_names(arena, validation, store->registry, error);
}

Json *designer_validate(Arena *arena, const ModelStore *store, const Submission *submission,
                        Error *error) {
    const Validation *validation = check(arena, store, submission, false, error);
    return validation ? validation_to_json(arena, validation, submission->language) : NULL;
}

static List versions_of(Arena *arena, const Validation *validation) {
    List versions = {0};
    LIST_EACH (const ProcessVerdict, verdict, validation->verdicts) {
        const Process *process = verdict->process;
        if (process->is_executable) {
            ModelVersion *version = ARENA_NEW(arena, ModelVersion);
            *version = (ModelVersion){.key = process->key,
                                      .name = process->name,
                                      .description = process->documentation,
                                      .category = process->category,
                                      .icon = process->icon,
                                      .is_sound = verdict->is_sound};
            list_append(arena, &versions, version);
        }
    }
    return versions;
}

bool designer_publish(Arena *arena, const ModelStore *store, const Submission *submission,
                      Json **answer, Error *error) {
    const Validation *validation = check(arena, store, submission, true, error);
    if (!validation) {
        *answer = NULL;
        return false;
    }
    *answer = validation_to_json(arena, validation, submission->language);
    json_remove(*answer, "valid");
    if (!validation->is_valid) {
        const Finding *first = list_first(validation->findings);
        Json *params = json_new_object(error->arena);
        json_put_text(error->arena, params, "cause", first->message);
        return error_raise_with(error, &MODEL_INVALID, params);
    }
    Publication publication = {.source = submission->file,
                               .translated = validation->translated,
                               .model = validation->model,
                               .file_name = submission->file_name,
                               .profile = profile_name(validation->profile),
                               .comment = submission->comment,
                               .versions = versions_of(arena, validation)};
    if (!store->publish(store->context, &publication, error)) {
        *answer = NULL;
        return false;
    }
    Json *definitions = json_put(arena, *answer, "definitions", json_new_array(arena));
    LIST_EACH (const ModelVersion, version, publication.versions) {
        json_append(arena, definitions, model_version_to_json(arena, version));
    }
    return true;
}
