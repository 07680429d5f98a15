/* What people send with a command: the pieces of its shape, and how it becomes a Command. */
#pragma once

#include "backend/platform/server/caller.h"
#include "backend/platform/shape/shape.h"
#include "engine/state/command.h"

#define COMMENT_LENGTH_MAX 10000

#define COMMENT_TEXT TEXT_UP_TO(COMMENT_LENGTH_MAX)
#define PERSON_TEXT TEXT_UP_TO(IDENTITY_ID_MAX)
/* `approvers` are the initiator's choices, by activity id. */
#define FORM_MEMBERS "variables?: object, approvers?: map([" PERSON_TEXT "])"

/* Both take a body that its shape has checked, and a command that has its kind. */
void command_read(Arena *arena, const Json *body, Command *command);
/* Only FORM_MEMBERS, for a start or an approval. */
void command_read_form(const Json *body, Command *command);
