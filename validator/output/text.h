/* Findings for a terminal, in the manner of a compiler. */
#pragma once

#include "validator/validator.h"

typedef struct TextOutput {
    Arena *arena;
    GString *text;
    Language language;
    bool has_colour;
    GHashTable *hints_shown; /* made when it is first needed */
} TextOutput;

typedef struct FindingCounts {
    size_t files;
    size_t invalid_files;
    size_t errors;
    size_t warnings;
} FindingCounts;

/* The findings, under the import profile grouped as its report, and each process's verdict. */
void text_write_validation(TextOutput *output, const char *file_name, const Validation *validation);
void text_write_fixes(TextOutput *output, const char *file_name, List applied);
/* For each user task, the steps that its reject button offers always, sometimes or never. */
void text_write_targets(TextOutput *output, const Process *process);
void text_write_summary(TextOutput *output, FindingCounts counts);

void finding_counts_add(FindingCounts *counts, const Validation *validation);

#define STYLE_BOLD "1"
#define STYLE_RED "1;31"
#define STYLE_GREEN "1;32"
#define STYLE_YELLOW "1;33"
#define STYLE_CYAN "36"
#define STYLE_FAINT "2"

/* Control characters become spaces, so a name cannot steer the terminal. `style` may be NULL. */
void text_write(TextOutput *output, const char *style, const char *text);
void text_write_words(TextOutput *output, const char *style, Text words);
void text_end_line(TextOutput *output);
