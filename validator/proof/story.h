/* A run that breaks a control, in words, and the plain ways to prevent it. */
#pragma once

#include "validator/finding.h"
#include "validator/proof/proof.h"

/* Of Sentence: one for each deed, and one for the end. */
List story_of(Arena *arena, const Control *control, const Proof *proof);
/* In one line, without the steps at which nothing of note happens. */
Text story_in_brief(Arena *arena, List story);

/* Of Cure. Each stops this run; another may then come to light. */
List cures_of(Arena *arena, const Control *control, const Proof *proof);
Cure *cure_read_only(Arena *arena, const Node *step, const char *path);
