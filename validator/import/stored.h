/* Files that release 0.1.0 translated. Stored files are sealed, so they are corrected as they are
 * read. A translation that is up to date says so, with bf:translation on its root. */
#pragma once

#include <libxml/tree.h>

#include "validator/validator.h"

void import_mark_current(xmlDoc *document);
bool import_is_current(Source translated);

/* The present translation of an original, even where the import would now refuse it. Its nodes are
 * those of the earlier one, so running requests go on. */
Source import_again(Arena *arena, Source original);
/* For a translation whose original was not kept, as in the designer: corrects what can be told from
 * the file. Any other file is returned as it is. */
Source import_correct(Arena *arena, Source translated);
