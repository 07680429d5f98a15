/* Prints docs/errors.md from the ErrorTypes in the source, or fails if a code is defined twice.
 * Run it in the project's root. Codes and messages are sorted, so moving code changes nothing. */
#include <ftw.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* The macro that stands for it, if any; the code; the kind. */
#define DEFINITION "(?:^#define (\\w+)(?:\\(.*\\))?[\\s\\\\{]+)?\"(\\w+)\",\\s*(ERROR_[A-Z_]+)"
/* One string, perhaps in parts, with macros between them. */
#define LITERALS "((?:\"(?:[^\"\\\\]|\\\\.)*\"\\s*(?:[A-Z_]+ )?)+),"

static const char INTRODUCTION[] =
    "# Error codes\n\n"
    "Programs go by the code. [The API](api.md#errors) shows an error's form, and `{name}` stands for a\n"
    "member of its `params`. `field_invalid` is 400 for a member of a request, and 422 for a field of a\n"
    "form. Some codes appear only in the log or in a dead letter, without a status. The command line\n"
    "prints the message and no code. So do [Flowable's routes](flowable-api.md), which answer 400 in\n"
    "place of 422, and 404 for `task_closed` and `instance_ended`. What `backflow check` finds is in\n"
    "[Reliability](reliability.md). `scripts/list-errors` makes this page.\n\n"
    "| code | status | messages |\n|---|---|---|\n";

static GString *source;

static char *replace(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static GMatchInfo *find(const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, source->str, 0, &match);
    return match;
}

static int read_file(const char *path, const struct stat *status, int kind) {
    (void)status;
    if (kind != FTW_F || !g_regex_match_simple("\\.[ch]$", path, 0, 0)) {
        return 0;
    }
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return 1;
    }
    g_autofree char *code = replace(text, "^ *(/\\*|\\* ).*", "");
    g_string_append(source, code);
    return 0;
}

static int by_text(const void *left, const void *right) {
    return g_strcmp0(*(const char *const *)left, *(const char *const *)right);
}

static char *join_sorted(GPtrArray *texts, const char *separator) {
    g_ptr_array_sort(texts, by_text);
    g_ptr_array_add(texts, NULL);
    return g_strjoinv(separator, (char **)texts->pdata);
}

/* As error_status() gives it: by the code, or else by the kind. */
static char *status_of(const char *code, const char *kind) {
    g_autofree char *own =
        g_strdup_printf("error_is\\(error, \"%s\"\\) \\? (\\d{3}) : STATUS", code);
    g_autofree char *usual = g_strdup_printf("\\[%s\\] = (\\d{3}),", kind);
    g_autoptr(GMatchInfo) by_code = find(own);
    g_autoptr(GMatchInfo) by_kind = find(usual);
    return g_match_info_fetch(g_match_info_matches(by_code) ? by_code : by_kind, 1);
}

static char *messages_of(const char *code, const char *macro) {
    g_autofree char *pattern =
        *macro ? g_strdup_printf("\\b%s(?:,\\s*\\{|\\()\\s*" LITERALS, macro)
               : g_strdup_printf("\"%s\",\\s*ERROR_\\w+,\\s*\\{" LITERALS, code);
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = find(pattern);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *literals = g_match_info_fetch(match, 1);
        g_autofree char *plain = replace(literals, "\"\\s+[A-Z_]+\\s+\"", "…");
        g_autofree char *text = replace(plain, "\\A\"|\"\\s+\"|\"\\s*\\z", "");
        g_ptr_array_add(messages, replace(text, "[|<]", "\\\\\\0"));
    }
    return join_sorted(messages, "<br>");
}

int main(void) {
    source = g_string_new(NULL);
    const char *const folders[] = {"engine", "validator", "designer-api", "validator-cli",
                                   "backend"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        if (ftw(folders[i], read_file, 16) != 0) {
            g_printerr("Cannot read %s/. Run this in the project's root.\n", folders[i]);
            return EXIT_FAILURE;
        }
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = find(DEFINITION);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *macro = g_match_info_fetch(match, 1);
        g_autofree char *code = g_match_info_fetch(match, 2);
        g_autofree char *kind = g_match_info_fetch(match, 3);
        bool is_form_field =
            g_str_equal(code, "field_invalid") && g_str_equal(kind, "ERROR_REFUSED");
        if (!g_hash_table_add(seen, g_strconcat(code, is_form_field ? " of a form" : "", NULL))) {
            g_printerr("%s is defined twice: see engine/base/error.h.\n", code);
            return EXIT_FAILURE;
        }
        g_autofree char *status = status_of(code, kind);
        g_autofree char *messages = messages_of(code, macro);
        if (!status) {
            g_printerr("The status of %s was not found in error_status().\n", kind);
            return EXIT_FAILURE;
        }
        g_ptr_array_add(rows, g_strdup_printf("| `%s` | %s | %s |\n", code, status, messages));
    }
    g_autofree char *table = join_sorted(rows, "");
    printf("%s%s", INTRODUCTION, table);
    return EXIT_SUCCESS;
}
