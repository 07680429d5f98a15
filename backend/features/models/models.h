/* Published models, as designers and admins see them. Each input has the members that its route
 * declares. Without a `version`, a `key` means its latest. */
#pragma once

#include "backend/platform/server/work.h"
#include "designer-api/trial.h"

enum {
    /* Room for a model's file as a string in JSON, with its escapes and the other members. */
    MODEL_BODY_BYTES_MAX = MODEL_BYTES_MAX + MODEL_BYTES_MAX / 2
};

/* The member `xml`, which a shape has required. */
ModelFile model_file_of(const Json *input);

Json *models_validate(Work *work, const Json *input, ModelFile file, Error *error);
/* When the model is refused, `answer` still gets its findings. */
bool models_publish(Work *work, const Json *input, ModelFile file, Json **answer, Error *error);

/* The versions of `key`, or else the latest of each process. */
Json *models_list(Work *work, const Json *input, Error *error);
Json *models_fetch(Work *work, const Json *input, Error *error);
bool models_read_file(Work *work, const Json *input, ModelFile *file, Error *error);
Json *models_list_activities(Work *work, const Json *input, Error *error);
Json *models_list_targets(Work *work, const Json *input, Error *error);
Json *models_list_targets_of_file(Work *work, const Json *input, ModelFile file, Error *error);
Json *models_suspend(Work *work, const Json *input, Error *error);
Json *models_resume(Work *work, const Json *input, Error *error);
/* What an admin needs to know before moving requests to a newer version. */
Json *models_count_running(Work *work, const Json *input, Error *error);

/* trial.c */
/* All of a trial but its steps. */
bool models_prepare_trial(Work *work, const Json *input, Trial *trial, Error *error);
Json *models_try(Work *work, const Json *input, Error *error);

/* cases.c */
Json *models_list_cases(Work *work, const Json *input, Error *error);
Json *models_compare(Work *work, ModelFile before, ModelFile after, Error *error);

/* replay.c */
Json *models_replay(Work *work, const Json *input, Error *error);
