/* Providers as the database holds them, and the links between their subjects and our accounts. */
#pragma once

#include "backend/providers/provider.h"

/* Announced with each change, for caches. */
#define SUBJECT_PROVIDERS "providers"

/* Of Provider: all of the caller's tenant, the oldest first. */
bool providers_read(Work *work, List *providers, Error *error);
/* Fails with `provider_not_found`. */
Provider *provider_read(Work *work, const char *id, Error *error);
/* Fails with `provider_unreadable` if its settings could not be decrypted. */
bool provider_check_readable(const Provider *provider, Error *error);
bool provider_write(Work *work, const Provider *provider, Error *error);

/* `subject` becomes NULL if the provider does not know that user. */
bool provider_subject_of(Work *work, const Provider *provider, const char *user,
                         const char **subject, Error *error);
