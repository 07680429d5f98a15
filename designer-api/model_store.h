/* Where published models are kept. The backend supplies it, for one tenant and one caller. What
 * the callbacks return must stay valid for the whole call. */
#pragma once

#include "validator/validator.h"

#define MODEL_INVALID_CODE "model_invalid", ERROR_REFUSED

/* One published version of a process. */
typedef struct ModelVersion {
    const char *id; /* of the definition */
    const char *key;
    int version;
    const char *name;
    const char *description;
    const char *category;
    const char *icon;
    const char *deployment_id; /* shared by the processes of one file */
    const char *file_name;
    const char *profile;
    const char *comment;
    const char *published_by;
    int64_t published_at_ms;
    bool is_sound;
    bool is_suspended;
} ModelVersion;

typedef Source ModelFile;

/* A file that has passed the validator. */
typedef struct Publication {
    ModelFile source;     /* as it was sent */
    ModelFile translated; /* as the engine reads it; often the same */
    const Model *model;
    const char *file_name;
    const char *profile;
    const char *comment;
    List versions; /* of ModelVersion: key, name, description, category, icon, is_sound are set */
} Publication;

typedef struct VersionQuery {
    const char *key;    /* this process's versions, newest first; NULL: each one's latest, by key */
    const char *search; /* in the key or the name; may be NULL */
    const char *after;  /* the last row's version, or key; may be NULL */
    int limit;
} VersionQuery;

typedef struct ModelStore {
    /* Gives each version the next number of its key, and fills in the rest. All or nothing. */
    bool (*publish)(void *context, Publication *publication, Error *error);
    bool (*list)(void *context, const VersionQuery *query, List *versions, Error *error);
    /* Version 0 is the latest. Fails with `definition_not_found`. */
    const ModelVersion *(*find)(void *context, const char *key, int version, Error *error);
    bool (*file)(void *context, const ModelVersion *version, bool as_translated, ModelFile *file,
                 Error *error);
    void *context;
    CalledProcesses called; /* the latest versions, for call activities; `find` may be NULL */
    Registry registry;
    /* What takes the place of calls to Java: see validator/import/call_replacements.h. */
    const Json *(*call_replacements)(void *context, Error *error);
} ModelStore;
