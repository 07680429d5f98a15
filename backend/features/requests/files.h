/* Files by their ids alone: those of a form's fields, attachments, and the caller's loose uploads.
 */
#pragma once

#include "backend/platform/server/content.h"

/* Stores a loose file, and gives the StoredFile that a field then takes. */
Json *file_upload(Work *work, const char *name, Stream bytes, Error *error);

/* The StoredFile and its bytes, if the caller sees it anywhere in its request's audit trail. So a
 * field that is hidden hides its files, and one that has been replaced can still be read. */
const Json *file_fetch(Work *work, const char *id, Stream *bytes, Error *error);
/* A file belongs to one request. So each of `request`'s that `variables` names, and that the caller
 * may see, is copied as if they had uploaded it, and gets the copy's id there. */
bool files_copy_from(Work *work, const char *request, Json *variables, Error *error);
