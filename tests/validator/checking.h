/* What the validator's tests share. Each runs in a process of its own, so the arena is global. */
#pragma once

#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/model_sketch.h"
#include "validator/validator.h"

#define CORPUS_FOLDER "../shared/corpus"
#define TEXT(...) arena_printf(arena, __VA_ARGS__)
#define expect_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        cr_expect(whole &&strstr(whole, part), "“%s” is not in:\n%s", part, whole);                \
    } while (0)
#define expect_text(actual, expected)                                                              \
    do {                                                                                           \
        const char *found = (actual);                                                              \
        cr_expect(string_equals(found, expected), "expected “%s” but found “%s”", expected,        \
                  found);                                                                          \
    } while (0)

extern Arena *arena;

/* A suite's `.init` and `.fini`. */
void begin(void);
void end(void);

Source source_of(const char *text);
Source read_source(const char *path);
/* Also checks that each finding is whole: a known code, and both languages, filled in. */
const Validation *check_source(Source source, Profile profile);
const Validation *check_sketch(const char *sketch, Profile profile);
/* The first with that code, or NULL. */
const Finding *finding_of(const Validation *validation, const char *code);
/* Warnings and errors as code:element, in alphabetical order. */
const char *faults_of(const Validation *validation);
/* As the command line prints it for a file named m.bpmn. */
const char *text_of(const Validation *validation, Language language);
/* The paths of the BPMN files in a folder of the corpus. Skips the test where that is absent. */
List corpus_files(const char *folder);

/* The BPMN file for an example in the short form of docs/rules.md. */
const char *example_to_xml(const char *text);
