/* The content of an audit pack: docs/audit.md describes each member. */
#pragma once

#include "backend/features/audit/dossier.h"

/* Verifies the dossier and the models that it ran on, and returns those models. */
Json *pack_verify(const Dossier *dossier, Problems *problems, Error *error);

/* Only for a dossier in which pack_verify has found no problem. It takes `models`. */
Json *pack_content(const Dossier *dossier, Json *models, const char *exported_by, Error *error);
