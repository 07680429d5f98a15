/* The rule that only a server can check: whoever and whatever a model names must exist there. */
#pragma once

#include "validator/registry.h"
#include "validator/validator.h"

/* The same validation, with the findings `name-unknown` added. NULL when the registry fails. */
const Validation *validation_with_names(Arena *arena, const Validation *validation,
                                        Registry registry, Error *error);
