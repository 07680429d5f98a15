#include "backend/http/command_body.h"

#include <string.h>

#include "backend/http/route.h"
#include "backend/store/data_version.h"

typedef bool (*BodyReader)(const Json *body, Command *command, Error *error);

static bool read_variables(const Json *body, Command *command, Error *error) {
    return field_object(body, "variables", OPTIONAL, &command->variables, error);
}

bool command_read_form(const Json *body, Command *command, Error *error) {
    const Json **chosen = command->kind == COMMAND_START ? &command->start.chosen_people
                                                         : &command->approve.chosen_people;
    if (!read_variables(body, command, error) ||
        !field_object(body, "approvers", OPTIONAL, chosen, error)) {
        return false;
    }
    JSON_EACH (step, *chosen) {
        List people = {0};
        Presence presence = json_is_null(step) ? REQUIRED : OPTIONAL;
        if (!field_texts(*chosen, step->string, presence, IDENTITY_ID_MAX, &people, error)) {
            return false;
        }
    }
    return true;
}

static bool read_approval(const Json *body, Command *command, Error *error) {
    return command_read_form(body, command, error) && data_version_read(body, command, error);
}

static bool read_resolution(const Json *body, Command *command, Error *error) {
    return read_variables(body, command, error) && data_version_read(body, command, error);
}

static bool read_start(const Json *body, Command *command, Error *error) {
    if (!field_text(body, "businessKey", OPTIONAL, BUSINESS_KEY_MAX, &command->start.business_key,
                    error) ||
        !field_text(body, "name", OPTIONAL, REQUEST_NAME_MAX, &command->start.name, error)) {
        return false;
    }
    command->start.business_key =
        string_is_empty(command->start.business_key) ? NULL : command->start.business_key;
    command->start.name = string_is_empty(command->start.name) ? NULL : command->start.name;
    return command_read_form(body, command, error);
}

static bool read_reject(const Json *body, Command *command, Error *error) {
    static const char *const ways[] = {"replay", "carry", NULL};
    int way = -1;
    if (!field_texts(body, "targets", OPTIONAL, RECORD_ID_MAX, &command->reject.targets, error) ||
        !field_texts(body, "participants", OPTIONAL, IDENTITY_ID_MAX, &command->people, error) ||
        !field_choice(body, "resume", OPTIONAL, ways, &way, error)) {
        return false;
    }
    command->reject.resume = way < 0 ? NULL : ways[way];
    return true;
}

static bool read_move(const Json *body, Command *command, Error *error) {
    return field_texts(body, "from", OPTIONAL, RECORD_ID_MAX, &command->move.from, error) &&
           field_texts(body, "executions", OPTIONAL, RECORD_ID_MAX, &command->move.executions,
                       error) &&
           field_texts(body, "to", REQUIRED, RECORD_ID_MAX, &command->move.to, error) &&
           field_bool(body, "force", OPTIONAL, &command->move.is_forced, error);
}

static bool read_user(const Json *body, Command *command, Error *error) {
    const char *user = NULL;
    if (!field_text(body, "user", REQUIRED, IDENTITY_ID_MAX, &user, error)) {
        return false;
    }
    command->people = list_of_one(error->arena, user);
    return true;
}

static bool read_new_holder(const Json *body, Command *command, Error *error) {
    return read_user(body, command, error) &&
           field_bool(body, "secondSeat", OPTIONAL, &command->hand_over.accepts_second_seat, error);
}

static bool read_users(const Json *body, Command *command, Error *error) {
    if (!field_texts(body, "users", REQUIRED, IDENTITY_ID_MAX, &command->people, error)) {
        return false;
    }
    if (!command->people.count || command->people.count > SIGNERS_MAX) {
        return field_refuse("users", (Text){"a list of 1 to 1,000 users", "1 至 1000 个用户的列表"},
                            error);
    }
    return true;
}

static bool read_signers(const Json *body, Command *command, Error *error) {
    static const char *const positions[] = {
        [SIGNER_BESIDE] = "beside", [SIGNER_BEFORE] = "before", [SIGNER_AFTER] = "after", NULL};
    int position = SIGNER_BESIDE;
    bool is_read = read_users(body, command, error) &&
                   field_choice(body, "position", OPTIONAL, positions, &position, error);
    command->position = (SignerPosition)position;
    return is_read;
}

enum {
    MEMBERS_MAX = 6
};

typedef struct BodyShape {
    const char *route_end;
    Presence comment;
    BodyReader read;
    const char *members[MEMBERS_MAX + 1];
} BodyShape;

static const BodyShape SHAPES[COMMAND_KIND_COUNT] = {
    [COMMAND_START] = {"instances",
                       OPTIONAL,
                       read_start,
                       {"comment", "key", "businessKey", "name", "variables", "approvers"}},
    [COMMAND_APPROVE] = {"approve",
                         OPTIONAL,
                         read_approval,
                         {"comment", "variables", "approvers", "dataVersion"}},
    [COMMAND_REJECT] = {"reject",
                        REQUIRED,
                        read_reject,
                        {"comment", "targets", "participants", "resume"}},
    [COMMAND_REFUSE] = {"refuse", REQUIRED, NULL, {"comment"}},
    [COMMAND_CLAIM] = {"claim", OPTIONAL, NULL, {"comment"}},
    [COMMAND_RELEASE] = {"release", OPTIONAL, NULL, {"comment"}},
    [COMMAND_REASSIGN] = {"reassign", OPTIONAL, read_new_holder, {"comment", "user", "secondSeat"}},
    [COMMAND_CANCEL] = {"cancel", REQUIRED, NULL, {"comment"}},
    [COMMAND_MOVE] = {"move",
                      REQUIRED,
                      read_move,
                      {"comment", "from", "executions", "to", "force"}},
    [COMMAND_SET_VARIABLES] = {.route_end = "variables"},
    [COMMAND_SUSPEND] = {"suspend", OPTIONAL, NULL, {"comment"}},
    [COMMAND_RESUME] = {"resume", OPTIONAL, NULL, {"comment"}},
    [COMMAND_RECALL] = {"recall", OPTIONAL, NULL, {"comment"}},
    [COMMAND_TAKE_BACK] = {"take-back", OPTIONAL, NULL, {"comment"}},
    [COMMAND_TRANSFER] = {"transfer", OPTIONAL, read_new_holder, {"comment", "user", "secondSeat"}},
    [COMMAND_DELEGATE] = {"delegate", OPTIONAL, read_user, {"comment", "user"}},
    [COMMAND_RESOLVE] = {"resolve",
                         OPTIONAL,
                         read_resolution,
                         {"comment", "variables", "dataVersion"}},
    [COMMAND_ADD_SIGNER] = {"add-signer", OPTIONAL, read_signers, {"comment", "users", "position"}},
    [COMMAND_REMOVE_SIGNER] = {"remove-signer", OPTIONAL, read_user, {"comment", "user"}},
    [COMMAND_COPY] = {"copy", OPTIONAL, read_users, {"comment", "users"}},
    [COMMAND_URGE] = {"urge", OPTIONAL, NULL, {"comment"}},
    [COMMAND_COMMENT] = {"comments", REQUIRED, NULL, {"comment"}},
};

CommandKind command_of_route(const Request *request) {
    const char *end = strrchr(request->route->path, '/') + 1;
    for (CommandKind kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        if (string_equals(SHAPES[kind].route_end, end)) {
            return kind;
        }
    }
    g_error("The route %s names no command.", request->route->path);
}

bool command_read_body(Request *request, bool is_trial, Command *command, Error *error) {
    const Json *body = request_json(request, error);
    if (!body || command->kind == COMMAND_SET_VARIABLES) {
        command->variables = body;
        return body;
    }
    const BodyShape *shape = &SHAPES[command->kind];
    if (!fields_only(body, shape->members, error) ||
        !field_text(body, "comment", is_trial ? OPTIONAL : shape->comment, COMMENT_LENGTH_MAX,
                    &command->comment, error)) {
        return false;
    }
    command->comment = string_is_empty(command->comment) ? NULL : command->comment;
    return !shape->read || shape->read(body, command, error);
}
