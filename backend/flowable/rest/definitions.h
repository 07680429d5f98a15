/* The published versions of processes, as Flowable's clients read and change them. */
#pragma once

#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/upload.h"

extern const RestListing DEFINITIONS;

bool definition_read_file(Work *work, const char *id, UploadedFile *file, Error *error);
/* Sets its `category`, or else takes the `action`. A suspension commits before it returns. */
bool definition_update(Work *work, const Json *input, Error *error);
