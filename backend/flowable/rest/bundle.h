/* What Flowable calls a deployment: the files of one upload, whose models are published together.
 */
#pragma once

#include "backend/flowable/rest/upload.h"

typedef struct Bundle {
    int64_t id; /* set by bundle_deploy */
    const char *name;
    const char *key;
    List files;     /* of UploadedFile */
    bool is_in_use; /* as in Submission */
    Language language;
} Bundle;

/* A model carries its tables and forms, so those that its steps name are put into it from `files`.
 */
Bytes bundle_whole_model(Arena *arena, Bytes model, List files);
/* Publishes its models under the `import` profile: all, or none. */
bool bundle_deploy(Work *work, Bundle *bundle, Error *error);
/* Withdraws its models, also those of a file that was published in Backflow's own way. With
 * `cascade` their instances are cancelled and hidden; otherwise none may be running. */
bool bundle_delete(Work *work, int64_t id, bool cascade, Error *error);
