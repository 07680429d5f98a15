/* A BPMN file in; the model to run and what is wrong with it out. No I/O and no global state.
 * Every result lives in the arena that is passed in. */
#pragma once

#include "engine/analysis/soundness/soundness.h"
#include "validator/finding.h"

typedef enum Profile {
    PROFILE_STRICT,
    PROFILE_IMPORT, /* for files that ran on another engine */
} Profile;

/* "strict" or "import". */
const char *profile_name(Profile profile);

typedef struct Source {
    const char *bytes;
    size_t length;
} Source;

typedef struct ValidationOptions {
    Profile profile;
    /* Published processes, for call activities whose process is not in the file. May be NULL. */
    const CalledProcesses *called;
    bool is_offline; /* `called` looks in other files, and cannot know what is published */
    /* A drawing with no executable process is then an error, not just something to check. */
    bool is_for_publishing;
    const Json *call_replacements; /* for an import; may be NULL. See import/call_replacements.h */
} ValidationOptions;

typedef struct ProcessVerdict {
    const Process *process;
    Verdict verdict; /* the first fault among its scopes */
    bool is_sound;   /* where it is not, the process must offer no reject target */
    List controls;   /* "holds", "violated" or "undecided" for each; none for a drawing */
} ProcessVerdict;

typedef struct Validation {
    Profile profile;
    bool is_valid;      /* no finding is an error */
    const Model *model; /* NULL when the file cannot be read */
    List verdicts;      /* of ProcessVerdict: one for each process, executable or not */
    List findings;      /* of Finding: the gravest first, then by line */
    /* With `is_for_publishing`, the file from which model_read gives `model` again: the source
     * itself, or what the import made of it. */
    Source translated;
} Validation;

/* Never fails: a file that cannot be read gets the finding `xml-invalid`. */
const Validation *validator_check(Arena *arena, Source source, ValidationOptions options);

/* The same model as validator_check gives, without running any rule. */
const Model *validator_load_model(Arena *arena, Source source, Profile profile, Error *error);

/* "sound", or the code of the finding, such as "join-deadlock". */
const char *verdict_name(Verdict verdict);

/* {valid, findings, processes: [{key, name, executable, verdict}]}, and under the import profile
 * also `report`: {translated, assumed, needsPerson}, each an array of indexes into `findings`. */
Json *validation_to_json(Arena *arena, const Validation *validation, Language language);

/* The source with the fixes of these findings (all of a Validation's, or a few) written into it.
 * No other byte changes, whatever the file's encoding. `applied` gets the findings that were
 * fixed; with none, the result is the source itself. */
Source validator_fix(Arena *arena, Source source, List findings, List *applied);
