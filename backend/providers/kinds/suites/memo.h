/* What one server remembers of the suites between calls. Any thread may use it. */
#pragma once

#include "backend/providers/provider.h"

/* NULL if there is none, or it has expired, or the settings have changed. */
const char *memo_token(const Provider *provider, Arena *arena);
void memo_keep_token(const Provider *provider, Arena *arena, const char *token, int64_t seconds);
void memo_drop_token(const Provider *provider, Arena *arena);
/* Counts one more notice for the person, and says how many that makes in this minute. */
int memo_count_notice(const Provider *provider, Arena *arena, const char *subject);
