#include "tests/property/property.h"

#include <criterion/criterion.h>
#include <stdio.h>

void trial_fail(Trial *trial, const char *format, ...) {
    if (trial->has_failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append(trial->story, "FAILED: ");
    g_string_append_vprintf(trial->story, format, arguments);
    g_string_append_c(trial->story, '\n');
    va_end(arguments);
    trial->has_failed = true;
}

void trial_count(Trial *trial, const char *name) {
    int *tally = g_hash_table_lookup(trial->tallies, name);
    if (!tally) {
        tally = g_new0(int, 1);
        g_hash_table_insert(trial->tallies, g_strdup(name), tally);
    }
    ++*tally;
}

guint32 property_setting(const char *name, guint32 usual) {
    const char *text = g_getenv(name);
    return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : usual;
}

static void print_tallies(GHashTable *tallies) {
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(tallies), (GCompareFunc)g_strcmp0);
    fprintf(stderr, "%s:", criterion_current_test->name);
    for (const GList *name = names; name; name = name->next) {
        fprintf(stderr, " %s %d;", (char *)name->data,
                *(int *)g_hash_table_lookup(tallies, name->data));
    }
    fprintf(stderr, "\n");
}

static bool lacks_a_case(GHashTable *tallies, const char *const *expected) {
    while (*expected && g_hash_table_contains(tallies, *expected)) {
        expected++;
    }
    return *expected != NULL;
}

void property_check(void (*property)(Trial *), int usual_count, const char *const *expected) {
    guint32 first = property_setting("PROPERTY_SEED", 1);
    guint32 count = property_setting("PROPERTY_COUNT", (guint32)usual_count);
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) shortest = g_string_new(NULL);
    int failures = 0;
    /* Any change to the random models moves a rare case to other seeds, so it is looked for longer.
     */
    bool needs_all = first == 1 && count >= (guint32)usual_count;
    guint32 last = needs_all ? MAX(count, 4 * (guint32)usual_count) : 0;
    for (guint32 seed = first;
         seed < first + count || (seed <= last && lacks_a_case(tallies, expected)); seed++) {
        Arena *arena = arena_new();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Trial trial = {arena, random, arena_string_buffer(arena), false, tallies};
        g_string_printf(trial.story, "PROPERTY_SEED=%u PROPERTY_COUNT=1\n", seed);
        property(&trial);
        if (trial.has_failed) {
            fprintf(stderr, "seed %u %s", seed, g_strrstr(trial.story->str, "FAILED"));
        }
        if (trial.has_failed && (!failures++ || trial.story->len < shortest->len)) {
            g_string_assign(shortest, trial.story->str);
        }
        arena_free(arena);
    }
    print_tallies(tallies);
    fputs(shortest->str, stderr);
    cr_expect_eq(failures, 0, "%d of %u seeds failed", failures, count);
    for (; *expected && needs_all; expected++) {
        cr_expect(g_hash_table_contains(tallies, *expected), "no seed had a case of %s", *expected);
    }
}
