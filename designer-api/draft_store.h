/* Where drafts are kept. The backend supplies it, for one tenant and one caller, inside one
 * transaction. What the callbacks return must stay valid for the whole call. */
#pragma once

#include "designer-api/model_store.h"

enum {
    /* In characters. A list shows no more than this of a longer one. */
    DRAFT_KEY_MAX = 200,
    DRAFT_NAME_MAX = 255,
};

typedef struct Draft {
    const char *id;
    const char *key; /* of the file's first process, as is the name */
    const char *name;
    const char *base_key; /* the published version that it began from; NULL and 0 for none */
    int base_version;
    int revision; /* from 1 */
    const char *created_by;
    const char *saved_by;
    const char *saved_by_name;
    int64_t saved_at_ms;
    ModelFile file;
    const Json *import_report; /* {en: [finding], zh: [finding]}; may be NULL */
} Draft;

typedef enum DraftEnd {
    DRAFT_DELETED,
    DRAFT_PUBLISHED,
} DraftEnd;

typedef struct DraftStore {
    /* Both fill in the id, the revision, and who saved it when. */
    bool (*add)(void *context, Draft *draft, Error *error);
    bool (*replace)(void *context, Draft *draft, Error *error);
    /* An unknown id is NULL with `true`. With `for_change`, nobody else changes the draft until
     * the transaction ends. */
    bool (*find)(void *context, const char *id, bool for_change, Draft **draft, Error *error);
    bool (*remove)(void *context, const Draft *draft, DraftEnd end, Error *error);
    const Json *(*call_replacements)(void *context, Error *error); /* as in ModelStore */
    void *context;
} DraftStore;
