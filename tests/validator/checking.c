#include "tests/validator/checking.h"

#include <glob.h>

#include "validator/catalogue.h"
#include "validator/output/text.h"

Arena *arena;

void begin(void) {
    arena = arena_new();
}

void end(void) {
    arena_free(arena);
}

Source source_of(const char *text) {
    return (Source){text, strlen(text)};
}

Source read_source(const char *path) {
    char *bytes = NULL;
    gsize length = 0;
    cr_assert(g_file_get_contents(path, &bytes, &length, NULL), "cannot read %s", path);
    return (Source){arena_own(arena, bytes, g_free), length};
}

/* ${name} and #{name} are a model's expressions. Any other {name} was meant to be filled in. */
static void expect_whole(const Finding *finding, Text text) {
    static const char PLACEHOLDER[] = "(?<![$#])\\{[a-zA-Z]+\\}";
    cr_assert(text.english && text.chinese, "%s lacks a text", finding->code);
    cr_expect_str_neq(text.english, text.chinese);
    cr_expect_not(g_regex_match_simple(PLACEHOLDER, text.english, 0, 0), "%s", text.english);
    cr_expect_not(g_regex_match_simple(PLACEHOLDER, text.chinese, 0, 0), "%s", text.chinese);
}

const Validation *check_source(Source source, Profile profile) {
    const Validation *validation =
        validator_check(arena, source, (ValidationOptions){.profile = profile});
    LIST_EACH (const Finding, finding, validation->findings) {
        cr_expect(catalogue_find(finding->code), "%s is not in the catalogue", finding->code);
        cr_expect_gt(finding->line, 0, "%s has no line", finding->code);
        expect_whole(finding, finding->message);
        expect_whole(finding, finding->hint);
    }
    return validation;
}

const Validation *check_sketch(const char *sketch, Profile profile) {
    return check_source(source_of(sketch_to_xml(arena, sketch)), profile);
}

const Finding *finding_of(const Validation *validation, const char *code) {
    LIST_EACH (const Finding, finding, validation->findings) {
        if (string_equals(finding->code, code)) {
            return finding;
        }
    }
    return NULL;
}

static int alphabetically(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

const char *faults_of(const Validation *validation) {
    List faults = {0};
    LIST_EACH (const Finding, finding, validation->findings) {
        if (finding->severity >= SEVERITY_WARNING) {
            const char *id = finding->element_id;
            list_append(arena, &faults, TEXT("%s:%s", finding->code, id ? id : ""));
        }
    }
    list_sort(&faults, alphabetically);
    return strings_join(arena, faults, " ");
}

const char *text_of(const Validation *validation, Language language) {
    TextOutput output = {.arena = arena, .text = arena_string_buffer(arena), .language = language};
    text_write_validation(&output, "m.bpmn", validation);
    return output.text->str;
}

List corpus_files(const char *folder) {
    if (!g_file_test(CORPUS_FOLDER, G_FILE_TEST_IS_DIR)) {
        cr_skip_test("there is no " CORPUS_FOLDER);
    }
    glob_t found;
    cr_assert_eq(glob(TEXT(CORPUS_FOLDER "/%s/*.bpmn", folder), 0, NULL, &found), 0);
    List paths = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        list_append(arena, &paths, arena_copy_string(arena, found.gl_pathv[i]));
    }
    globfree(&found);
    return paths;
}
