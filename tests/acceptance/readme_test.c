#include "tests/acceptance/story.h"

/* The shell block under a heading. */
static char *script_under(const char *document, const char *heading) {
    const char *section = strstr(document, heading);
    cr_assert(section, "the README lacks “%s”", heading);
    const char *start = strstr(section, "```sh\n") + strlen("```sh\n");
    return arena_copy_bytes(test_arena(), start, strstr(start, "```") - start);
}

Test(readme, the_curl_walk_through_prints_what_it_says) {
    char *script = script_under(read_file("README.md"), "## A reject with curl");
    GString *promised = arena_string_buffer(test_arena());
    LIST_EACH (const char, line, strings_split(test_arena(), script, "\n")) {
        if (g_str_has_prefix(line, "#> ")) {
            g_string_append_printf(promised, "%s\n", line + strlen("#> "));
        }
    }
    cr_assert_gt(promised->len, 0);

    const Site *site = site_open_private(PARAMS("--demo"));
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "BACKFLOW_URL", site->url, true);
    environment = g_environ_setenv(environment, "no_proxy", "127.0.0.1", true);
    char *arguments[] = {"bash", "-euo", "pipefail", "-c", script, NULL};
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    int status = 0;
    cr_assert(g_spawn_sync(NULL, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                           &errors, &status, NULL));
    cr_expect_eq(status, 0, "%s", errors);
    expect_words(output, promised->str);
}
