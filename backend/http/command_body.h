/* Reads the JSON body of a command's route into a Command. */
#pragma once

#include "backend/http/request.h"
#include "engine/state/command.h"

enum {
    /* In characters. */
    COMMENT_LENGTH_MAX = 10000,
    REQUEST_NAME_MAX = 255,
    RECORD_ID_MAX = 255,
};

/* The kind whose route ends in the same word as the request's. */
CommandKind command_of_route(const Request *request);

/* Fills the fields of `command->kind`, and refuses any other member. A trial needs no comment. */
bool command_read_body(Request *request, bool is_trial, Command *command, Error *error);
/* `variables`, and `approvers`: the initiator's choices as {activity id: [user]}. */
bool command_read_form(const Json *body, Command *command, Error *error);
