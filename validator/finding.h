/* One thing that the validator has to say about a model. */
#pragma once

#include "engine/definition/model/model.h"
#include "validator/registry.h"

/* Only an error blocks publishing. */
typedef enum Severity {
    SEVERITY_INFO,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

/* Where a finding stands in the report of an import. */
typedef enum ImportOutcome {
    IMPORT_NOT_LISTED,
    IMPORT_TRANSLATED,   /* it means here what it meant there */
    IMPORT_ASSUMED,      /* the file did not say, so a default was taken */
    IMPORT_NEEDS_PERSON, /* it does not work as before until somebody acts */
} ImportOutcome;

/* A plain way to mend it. It sets one of three things to `value`. */
typedef struct Fix {
    Text title;
    const char *attribute; /* a `bf:` one of the finding's element, without the prefix */
    const char *value;
    const char *form;      /* or, in the form of this id, the JSON at `pointer` */
    const char *pointer;   /* such as /components/0/validate/required */
    const char *condition; /* or the condition of the finding's flow, if it still reads so */
} Fix;

/* A change to one step that would stop a run. It takes a decision, so --fix leaves it alone. */
typedef struct Cure {
    Text title;
    const char *attribute; /* a `bf:` one, without the prefix */
    const char *value;
    const char *element_id;
} Cure;

/* One thing that happens in a run. */
typedef struct Sentence {
    const char *activity_id; /* may be NULL */
    Text text;
    bool is_of_note;
} Sentence;

typedef struct Finding {
    const char *code; /* part of the API: never rename one */
    Severity severity;
    const Process *process; /* NULL for the file as a whole */
    const char *element_id; /* may be NULL, as may the name */
    const char *element_name;
    int line;
    Text message;
    Text hint;
    const Json *params; /* what the texts were filled with; may be NULL */
    List trace;         /* ids of the elements that a run passes on its way to the fault */
    const Json *run;    /* the steps of a trial that shows it; may be NULL */
    List story;         /* of Sentence: that run */
    List cures;
    const Fix *fix;   /* may be NULL */
    const Name *name; /* of `name-unknown` */
    ImportOutcome import_outcome;
} Finding;

/* "info", "warning", "error" */
const char *severity_name(Severity severity);
/* "translated", "assumed", "needsPerson"; NULL for one that is not listed. */
const char *import_outcome_name(ImportOutcome outcome);

/* Its English is the word of the API. */
Text name_kind_text(NameKind kind);

/* The gravest first, then by line. */
void findings_sort(List *findings);

/* An array of the objects that docs/validator.md describes. */
Json *findings_to_json(Arena *arena, List findings, Language language);
