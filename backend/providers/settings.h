/* Reads and shows a provider's settings, by what its kind declares. */
#pragma once

#include "backend/providers/provider.h"

/* Lays `given`, which may be NULL, over the provider's settings; null or "" clears one. `edits`
 * gets what the record of changes may say of it. */
bool settings_change(Arena *arena, Provider *provider, const Json *given, Json *edits,
                     Error *error);
/* Sets `settings`, without the secrets, and `secrets`, the names of those that it has. */
void settings_show(Arena *arena, const Provider *provider, Json *shown);
Json *settings_describe(Arena *arena, const ProviderKind *kind, Language language);
