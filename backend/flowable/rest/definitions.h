/* The published versions of processes, as Flowable's clients read and change them. */
#pragma once

#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/upload.h"
#include "engine/state/command.h"

extern const RestListing DEFINITIONS;

/* Gives the file's name. */
const char *definition_open_file(Work *work, const char *id, Stream *file, Error *error);
/* Sets its `category`, or else takes the `action`. A suspension commits before it returns. */
bool definition_update(Work *work, const Json *input, Error *error);
/* Fills in what is to be started: by processDefinitionId, processDefinitionKey or message. */
bool definition_choose(Work *work, const Json *body, Command *start, Error *error);
