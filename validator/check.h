/* What a rule works with: one process, and ways to report on it. */
#pragma once

#include "engine/analysis/outlook/outlook.h"
#include "validator/findings.h"

typedef struct Check {
    Arena *arena;
    Findings *findings;
    const Process *process;
    CalledProcesses called;   /* those of the file, then the published ones */
    bool knows_all_processes; /* a process that `called` does not find is not published */
    List scopes;              /* the process's own, then all that it holds */
    List listener_variables;  /* what another engine's listeners set, before the import */
    GHashTable *unsupported;  /* use check_is_unsupported */
    GHashTable *callees;      /* check_call's notes, by key */
    Verdict verdict;          /* set by check_soundness */
    List control_verdicts;    /* set by check_controls: a word for each control */
    Outlook *outlook;         /* use check_outlook */
    List *formula_uses;       /* use check_formula_uses */
} Check;

Outlook *check_outlook(Check *check);
/* The reader has reported something in it that cannot run, so rules need not say more. */
bool check_is_unsupported(const Check *check, const Node *node);

/* `params` are PARAMS, or NULL. */
Finding *report_node(Check *check, const FindingType *type, const Node *node,
                     const char *const *params);
Finding *report_process(Check *check, const FindingType *type, const char *const *params);
/* The texts may also use {from} and {to}. */
Finding *report_flow(Check *check, const FindingType *type, const Flow *flow,
                     const char *const *params);
/* For parameters that differ by language. */
Finding *report_at(Check *check, const FindingType *type, Place place, Json *params);

Place place_of_node(const Node *node);
Place place_of_flow(const Flow *flow);
/* Its name, or else where it leads. */
const char *flow_label(Arena *arena, const Flow *flow);
