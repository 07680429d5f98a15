/* Runs one property on many seeds. PROPERTY_SEED sets the first seed, and PROPERTY_COUNT how many
 * there are. Of all the failures the shortest is shown, with its seed. */
#pragma once

#include "tests/support/random_model.h"

typedef struct Trial {
    Arena *arena;
    GRand *random;
    GString *story; /* the model and the steps so far */
    bool has_failed;
    GHashTable *tallies; /* over all seeds */
} Trial;

/* Only the first failure of a trial is noted. */
void trial_fail(Trial *trial, const char *format, ...) G_GNUC_PRINTF(2, 3);
void trial_count(Trial *trial, const char *name);

/* With the usual seeds it also fails unless each name in `expected` has been counted, so that a
 * property cannot hold just because its cases never come up. */
void property_check(void (*property)(Trial *), int usual_count, const char *const *expected);
/* A number from the environment. */
guint32 property_setting(const char *name, guint32 usual);
