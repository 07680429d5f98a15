#include "backend/features/actions/input.h"

#include "backend/store/data_version.h"

static const char *text_of(const Json *body, const char *name) {
    const char *text = json_get_string(body, name);
    return string_is_empty(text) ? NULL : text;
}

static const Json *object_of(const Json *body, const char *name) {
    return json_is_null(json_get(body, name)) ? NULL : json_get(body, name);
}

void command_read_form(const Json *body, Command *command) {
    command->variables = object_of(body, "variables");
    if (command->kind == COMMAND_START) {
        command->start.chosen_people = object_of(body, "approvers");
        command->start.applicant = text_of(body, "applicant");
        command->start.department = text_of(body, "department");
    } else {
        command->approve.chosen_people = object_of(body, "approvers");
    }
}

static void read_own_members(Arena *arena, const Json *body, Command *command) {
    switch (command->kind) {
    case COMMAND_START:
        command->start.business_key = text_of(body, "businessKey");
        command->start.name = text_of(body, "name");
        command_read_form(body, command);
        break;
    case COMMAND_APPROVE:
    case COMMAND_RESOLVE:
        data_version_demand(arena, command, json_get_string(body, "dataVersion"));
        command_read_form(body, command);
        break;
    case COMMAND_REJECT:
        command->people = json_strings(arena, json_get(body, "participants"));
        command->reject.targets = json_strings(arena, json_get(body, "targets"));
        command->reject.resume = text_of(body, "resume");
        break;
    case COMMAND_REASSIGN:
    case COMMAND_TRANSFER:
        command->hand_over.accepts_second_seat = json_get_bool(body, "secondSeat");
        break;
    case COMMAND_ADD_SIGNER:
        command->position = string_equals(text_of(body, "position"), "before")  ? SIGNER_BEFORE
                            : string_equals(text_of(body, "position"), "after") ? SIGNER_AFTER
                                                                                : SIGNER_BESIDE;
        break;
    case COMMAND_MOVE:
        command->move.from = json_strings(arena, json_get(body, "from"));
        command->move.executions = json_strings(arena, json_get(body, "executions"));
        command->move.to = json_strings(arena, json_get(body, "to"));
        command->move.is_forced = json_get_bool(body, "force");
        break;
    case COMMAND_WAIVE:
        command->control = json_get_string(body, "control");
        break;
    default:
        break;
    }
}

void command_read(Arena *arena, const Json *body, Command *command) {
    if (command->kind == COMMAND_SET_VARIABLES) {
        command->variables = body;
        return;
    }
    const char *user = text_of(body, "user");
    command->people =
        user ? list_of_one(arena, user) : json_strings(arena, json_get(body, "users"));
    command->comment = text_of(body, "comment");
    read_own_members(arena, body, command);
}
