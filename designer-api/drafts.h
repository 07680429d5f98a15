/* Models that are being drawn. A draft is well-formed BPMN in UTF-8, and may have any finding.
 *
 * Nobody's work is overwritten unnoticed: a change names the revision that it replaces, and a draft
 * is published only over the version that its designer has seen. */
#pragma once

#include "designer-api/draft_store.h"
#include "designer-api/publish.h"

const Draft *draft_create(Arena *arena, const DraftStore *drafts, ModelFile file, Error *error);
/* Version 0 is the latest. An earlier one is a way back: it is published over the latest. */
const Draft *draft_create_from_version(Arena *arena, const DraftStore *drafts,
                                       const ModelStore *models, const char *key, int version,
                                       Error *error);
/* From a file in any encoding. Another engine's is put into Backflow's terms, with a report. */
const Draft *draft_import(Arena *arena, const DraftStore *drafts, ModelFile file, Error *error);

/* These fail with `draft_not_found`, and the changes with `draft_changed`. */
const Draft *draft_find(Arena *arena, const DraftStore *drafts, const char *id, Error *error);
const Draft *draft_save(Arena *arena, const DraftStore *drafts, const char *id, int revision,
                        ModelFile file, Error *error);
bool draft_delete(const DraftStore *drafts, const char *id, int revision, Error *error);

typedef struct DraftPublication {
    const char *id;
    int revision;
    const Json *replaces; /* by key, the latest versions that the designer has been told of */
    int replaces_version; /* the same for the draft's own key; or 0 */
    const char *comment;
    Language language;
} DraftPublication;

/* As designer_publish under `strict`, and then the draft is gone. Fails with `draft_outdated` if
 * one of its processes has a version that is newer than the draft. */
bool draft_publish(Arena *arena, const DraftStore *drafts, const ModelStore *models,
                   const DraftPublication *publication, Json **answer, Error *error);

/* A row of a list. */
Json *draft_summary_to_json(Arena *arena, const Draft *draft);
/* That, with `xml` and `importReport`. */
Json *draft_to_json(Arena *arena, const Draft *draft, Language language);
