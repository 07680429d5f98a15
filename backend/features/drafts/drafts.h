/* The caller's tenant's drafts. Each input has the members that its route declares. */
#pragma once

#include "backend/platform/query/listing.h"
#include "designer-api/model_store.h"

#define DRAFT_COMMENT_MAX 2000

extern const Listing DRAFTS;

/* From {xml}, or from the published {key, version?}. */
Json *drafts_create(Work *work, const Json *input, Error *error);
Json *drafts_import(Work *work, ModelFile file, Error *error);
/* From {files}: a model and its forms. */
Json *drafts_import_several(Work *work, const Json *input, Error *error);
Json *drafts_fetch(Work *work, const Json *input, Error *error);
Json *drafts_save(Work *work, const Json *input, Error *error);
bool drafts_delete(Work *work, const Json *input, Error *error);
Json *drafts_list_unseen(Work *work, const Json *input, Error *error);
/* When the model is refused, `answer` still gets its findings. */
bool drafts_publish(Work *work, const Json *input, Json **answer, Error *error);
