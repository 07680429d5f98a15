/* Why a message or an event became a dead letter, kept in both languages. */
#pragma once

#include "engine/base/base.h"

/* JSON text, whose `code` is the error's. */
const char *failure_to_stored(Arena *arena, const Error *error);
/* {code, message, hint}. NULL gives NULL. */
Json *failure_from_stored(Arena *arena, const char *stored, Language language);
/* It says nothing about the work itself, which should simply be tried again. */
bool failure_is_passing(const Error *error);
/* Says what was just raised in more telling words, which may name its parameters. Returns false. */
bool failure_reword(Error *error, Text message, Text hint);
/* For work that had an arena of its own, in `scratch`: passes on its failure, and frees it. */
bool scratch_end(bool is_done, Error *scratch, Error *error);
