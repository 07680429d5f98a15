/* Collects findings. Each kind of finding is a constant beside the code that reports it. */
#pragma once

#include "validator/validator.h"

/* How bad it is. With the profile, this gives the severity and the place in an import's report. */
typedef enum Gravity {
    GRAVITY_FATAL,      /* it cannot run: an error in both profiles */
    GRAVITY_UNSAFE,     /* it runs, but can go wrong: an error, or a warning in an import */
    GRAVITY_UNDECLARED, /* a policy is missing: an error, or a default in an import */
    GRAVITY_SUSPECT,    /* probably not what was meant: a warning */
    GRAVITY_NOTE,       /* worth knowing */
    GRAVITY_TRANSLATED, /* the rest say what an import did */
    GRAVITY_ASSUMED,
    GRAVITY_NEEDS_PERSON,
} Gravity;

/* In the texts, {element} is the name of the element that the finding is about. */
typedef struct FindingType {
    const char *code;
    Gravity gravity;
    Text message;
    Text hint;
} FindingType;

typedef struct Place {
    const char *id;
    const char *name;
    int line;
} Place;

typedef struct Findings {
    Arena *arena;
    Profile profile;
    List items; /* of Finding */
} Findings;

/* `params` may be NULL. The caller may add a trace or a fix to the result. */
Finding *findings_add(Findings *findings, const FindingType *type, Place place, Json *params);
/* For texts that are already filled in. */
Finding *findings_add_as_written(Findings *findings, const FindingType *type, Place place,
                                 const Json *params);

/* A user's text, cut down to one short line. */
const char *text_in_brief(Arena *arena, const char *text);
