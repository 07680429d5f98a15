/* The files in a form's fields. A person uploads one first, and it is then loose: theirs alone. The
 * value of a field is a list of {id, name, size, sha256}, so the seal of the command that stores it
 * covers the bytes. That command makes the file its request's, for as long as the request is kept.
 */
#pragma once

#include "backend/store/uploads.h"

/* Makes what upload_save has stored a loose file of the caller. */
bool loose_file_add(Work *work, const Json *file, Error *error);

/* From a row with the columns id, name, size and sha256. */
Json *file_from_row(Arena *arena, const Row *row);

/* For the store itself. After the engine: refuses a field's file that is neither the request's
 * already nor a loose one of the caller. */
bool field_files_check(Transaction *transaction, Operation *operation, Error *error);
void field_files_write(Transaction *transaction, List operations);
