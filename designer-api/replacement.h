/* A draft replaces a version of any of its processes only if its designer has seen that version:
 * the draft began from it or from its file, or they were asked. */
#pragma once

#include "designer-api/drafts.h"

/* The latest versions of these keys that the draft did not begin from, as an array. NULL when the
 * store fails. */
Json *draft_unseen_versions(Arena *arena, const ModelStore *models, const Draft *draft, List keys,
                            Error *error);

/* `definitions` are the versions that the publication has just made, since their processes are
 * locked only from then on. Fails with `draft_outdated`. */
bool draft_check_replacements(const ModelStore *models, const Draft *draft,
                              const DraftPublication *publication, const Json *definitions,
                              Error *error);
