/* docs/rules.md tells the truth, and all of it. */
#include <glob.h>

#include "tests/validator/checking.h"
#include "validator/catalogue.h"
#include "validator/names.h"

TestSuite(reference, .init = begin, .fini = end);

typedef struct Entry {
    const char *group;
    const char *code;
    const char *opening; /* its first line, which begins with the severity */
    GString *wrong;
    GString *right;
} Entry;

static void add_example_line(Entry *entry, const char *line) {
    if (line[0] != '+') {
        g_string_append_printf(entry->wrong, "%s\n", line + 1);
    }
    if (line[0] != '-') {
        g_string_append_printf(entry->right, "%s\n", line + 1);
    }
}

static List read_entries(void) {
    char **lines = arena_own(arena, g_strsplit(read_source("docs/rules.md").bytes, "\n", 0),
                             (GDestroyNotify)g_strfreev);
    List entries = {0};
    const char *group = NULL;
    bool is_in_example = false;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "```")) {
            is_in_example = !is_in_example;
        } else if (is_in_example) {
            add_example_line(list_last(entries), *line);
        } else if (g_str_has_prefix(*line, "## ")) {
            group = *line + strlen("## ");
        } else if (g_str_has_prefix(*line, "### ")) {
            Entry *entry = ARENA_NEW(arena, Entry);
            *entry = (Entry){group, *line + strlen("### "), line[2], arena_string_buffer(arena),
                             arena_string_buffer(arena)};
            list_append(arena, &entries, entry);
        }
    }
    cr_assert_gt(entries.count, 0);
    return entries;
}

static bool look_up(void *context G_GNUC_UNUSED, NameKind kind G_GNUC_UNUSED, List names,
                    Error *error G_GNUC_UNUSED) {
    LIST_EACH (Name, name, names) {
        name->status = g_str_has_prefix(name->id, "unknown") ? NAME_UNKNOWN : NAME_KNOWN;
    }
    return true;
}

static const Validation *check_example(const GString *example, Profile profile) {
    Source source = source_of(example_to_xml(example->str));
    const Validation *validation = check_source(source, profile);
    if (profile == PROFILE_IMPORT && strstr(example->str, "staff.managerOf")) {
        const Json *saved = json_parse_stored(
            arena,
            "[{\"call\": \"staff.managerOf(execution)\", \"rule\": {\"approvers\": \"manager\"}}]");
        validation = validator_check(
            arena, source, (ValidationOptions){.profile = profile, .call_replacements = saved});
    }
    return validation_with_names(arena, validation, (Registry){.look_up = look_up},
                                 &(Error){.arena = arena});
}

static Profile profile_of(const Entry *entry) {
    return string_equals(entry->group, "import") ? PROFILE_IMPORT : PROFILE_STRICT;
}

Test(reference, each_wrong_example_breaks_its_rule_as_gravely_as_stated) {
    LIST_EACH (const Entry, entry, read_entries()) {
        const Validation *validation = check_example(entry->wrong, profile_of(entry));
        const Finding *finding = finding_of(validation, entry->code);
        cr_expect(finding, "%s is not in:\n%s", entry->code, text_of(validation, LANGUAGE_ENGLISH));
        const char *severity = finding ? severity_name(finding->severity) : "";
        cr_expect_eq(g_ascii_strncasecmp(entry->opening, severity, strlen(severity)), 0, "%s is %s",
                     entry->code, severity);
    }
}

Test(reference, what_an_import_only_warns_of_can_be_imported) {
    LIST_EACH (const Entry, entry, read_entries()) {
        /* That one would use up the search's budget a second time. */
        if (strstr(entry->opening, "Error, or a warning in an import") &&
            !string_equals(entry->code, "soundness-undecided")) {
            const Validation *validation = check_example(entry->wrong, PROFILE_IMPORT);
            cr_expect(validation->is_valid && finding_of(validation, entry->code), "%s:\n%s",
                      entry->code, text_of(validation, LANGUAGE_ENGLISH));
        }
    }
}

Test(reference, each_right_example_has_no_fault_at_all) {
    LIST_EACH (const Entry, entry, read_entries()) {
        const Validation *strict = check_example(entry->right, PROFILE_STRICT);
        cr_expect_eq(strict->findings.count, 0, "%s:\n%s", entry->code,
                     text_of(strict, LANGUAGE_ENGLISH));
        cr_expect_null(finding_of(check_example(entry->right, PROFILE_IMPORT), entry->code), "%s",
                       entry->code);
    }
}

Test(reference, the_page_has_the_rules_of_the_catalogue) {
    List on_page = {0};
    LIST_EACH (const Entry, entry, read_entries()) {
        list_append(arena, &on_page, TEXT("%s/%s", entry->group, entry->code));
    }
    List known = {0};
    for (const RuleGroup *group = RULE_GROUPS; group->name; group++) {
        for (const Rule *rule = group->rules; rule->code; rule++) {
            list_append(arena, &known, TEXT("%s/%s", group->name, rule->code));
        }
    }
    expect_text(strings_join(arena, strings_without(arena, known, on_page), " "), "");
    expect_text(strings_join(arena, strings_without(arena, on_page, known), " "), "");
}

Test(reference, the_catalogue_has_every_code_in_the_source) {
    glob_t sources;
    cr_assert_eq(
        glob("{validator,validator/*,engine/definition/model}/*.c", GLOB_BRACE, NULL, &sources), 0);
    g_autoptr(GRegex) type =
        g_regex_new("(?:Finding|Fault)Type \\w+ = \\{\\s*\"([^\"]+)\"", 0, 0, NULL);
    size_t count = 0;
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(type, read_source(sources.gl_pathv[i]).bytes, 0, &match);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL), count++) {
            g_autofree char *code = g_match_info_fetch(match, 1);
            cr_expect(catalogue_find(code), "%s of %s", code, sources.gl_pathv[i]);
        }
    }
    globfree(&sources);
    cr_expect_gt(count, 100);
}
