/* Findings as a SARIF 2.1.0 log, which code-scanning services show on a pull request. */
#pragma once

#include "validator/validator.h"

typedef struct SarifLog SarifLog;

SarifLog *sarif_new(Arena *arena, Language language, const char *version);
/* Copies what it needs from the validation. */
void sarif_add(SarifLog *log, const char *path, const Validation *validation);
const Json *sarif_json(const SarifLog *log);
