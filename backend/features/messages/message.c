#include "backend/features/messages/message.h"

#include <string.h>

#include "backend/delivery/outbox/failure.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/log.h"
#include "backend/store/repository/catalog.h"
#include "engine/base/duration.h"

static const int64_t LIFE_MAX_MS = (int64_t)366 * DAY_MS;

Message *message_new(Arena *arena, TriggerKind kind, const Caller *sender) {
    Message *message = ARENA_NEW(arena, Message);
    message->id = id_new();
    message->kind = kind;
    message->sender = (Caller){.tenant = sender->tenant, .user = sender->user, .via = sender->via};
    message->correlation_id = id_format(arena, message->id);
    message->sent_at_ms = clock_now_ms();
    message->expires_at_ms =
        kind == TRIGGER_MESSAGE ? message->sent_at_ms + MESSAGE_LIFE_DEFAULT_MS : 0;
    return message;
}

static bool read_id(const Json *body, const char *name, const char **value, Error *error) {
    const char *text = json_get_string(body, name);
    const char *digits = json_number_text(json_get(body, name));
    if (digits || !string_is_empty(text)) {
        *value = digits ? digits : text;
    }
    return !digits || strlen(digits) <= MESSAGE_TEXT_MAX ||
           field_refuse(name, (Text){"at most 255 characters long", "不超过 255 个字符的文本"},
                        error);
}

static bool read_life(Message *message, const Json *body, Error *error) {
    const char *life = json_get_string(body, "timeToLive");
    if (!life) {
        return true;
    }
    Duration duration;
    message->expires_at_ms = message->sent_at_ms;
    return (duration_parse(life, &duration) &&
            duration_add(duration, 1, NULL, &message->expires_at_ms) &&
            message->expires_at_ms - message->sent_at_ms <= LIFE_MAX_MS) ||
           field_refuse("timeToLive",
                        (Text){"a duration of at most a year, such as PT30M or P7D",
                               "不超过一年的时长，例如 PT30M 或 P7D"},
                        error);
}

static const Json *object_in(const Json *parent, const char *name) {
    return json_is_null(json_get(parent, name)) ? NULL : json_get(parent, name);
}

bool message_read_body(Message *message, const Json *body, Error *error) {
    message->name =
        json_get_string(body, message->kind == TRIGGER_SIGNAL ? "signalName" : "messageName");
    message->process_key = json_get_string(body, "processKey");
    message->instance_id = json_get_string(body, "instanceId");
    message->variables = object_in(body, "variables");
    return read_id(body, "correlationKey", &message->key, error) &&
           read_id(body, "messageId", &message->message_id, error) &&
           read_id(body, "correlationId", &message->correlation_id, error) &&
           read_life(message, body, error);
}

const char *message_kind_name(TriggerKind kind) {
    if (kind == TRIGGER_NONE) {
        return "unreadable";
    }
    return kind == TRIGGER_MESSAGE ? "message" : "signal";
}

Json *message_to_document(Arena *arena, const Message *message) {
    Json *document = params_to_json(
        arena,
        PARAMS("name", message->name, "correlationKey", message->key, "processKey",
               message->process_key, "messageId", message->message_id, "correlationId",
               message->correlation_id, "instanceId", message->instance_id, "sender",
               message->sender.user, "via", message->sender.via, "text", message->unreadable_text));
    json_put_string(arena, document, "sourceInstanceId",
                    message->source_instance_id ? id_format(arena, message->source_instance_id)
                                                : NULL);
    json_put_integer(arena, document, "hops", message->hops);
    json_put_copy(arena, document, "lineage", message->lineage);
    json_put_string(arena, document, "loopId",
                    message->loop_id ? id_format(arena, message->loop_id) : NULL);
    json_put_time(arena, document, "sentAt", message->sent_at_ms);
    json_put_time(arena, document, "expiresAt", message->expires_at_ms);
    json_put_copy(arena, document, "variables", message->variables);
    return document;
}

Message *message_from_row(Arena *arena, const Row *row) {
    const Json *document = row_json(arena, row, "document");
    Message *message = ARENA_NEW(arena, Message);
    *message = (Message){
        .id = row_integer(row, "id"),
        .sender = {.tenant = row_text(row, "tenant"),
                   .user = json_get_string(document, "sender"),
                   .via = json_get_string(document, "via")},
        .name = json_get_string(document, "name"),
        .variables = object_in(document, "variables"),
        .correlation_id = json_get_string(document, "correlationId"),
        .sent_at_ms = json_get_time(arena, document, "sentAt"),
        .hops = (int)json_get_integer(document, "hops"),
        .lineage = object_in(document, "lineage"),
        .loop_id = id_parse(json_get_string(document, "loopId")),
        .is_stored = true,
        .is_dead = row_bool(row, "is_dead"),
        .key = json_get_string(document, "correlationKey"),
        .process_key = json_get_string(document, "processKey"),
        .message_id = json_get_string(document, "messageId"),
        .expires_at_ms = json_get_time(arena, document, "expiresAt"),
        .instance_id = json_get_string(document, "instanceId"),
        .source_instance_id = id_parse(json_get_string(document, "sourceInstanceId")),
        .unreadable_text = json_get_string(document, "text"),
    };
    if (!string_equals(row_text(row, "kind"), message_kind_name(TRIGGER_NONE))) {
        bool is_signal = string_equals(row_text(row, "kind"), message_kind_name(TRIGGER_SIGNAL));
        message->kind = is_signal ? TRIGGER_SIGNAL : TRIGGER_MESSAGE;
    }
    return message;
}

static Operation *operation_for(Arena *arena, const Message *message, int64_t instance_id,
                                CommandKind kind) {
    Operation *operation = operation_new(arena, &message->sender, instance_id, kind);
    operation->cause = message;
    operation->command.actor = access_actor_on_behalf(&message->sender);
    operation->command.variables = json_copy(operation->arena, message->variables);
    operation->command.variable_types = json_copy(operation->arena, message->variable_types);
    Json *details =
        params_to_json(operation->arena, PARAMS(message_kind_name(message->kind), message->name,
                                                "correlationId", message->correlation_id));
    if (message->message_id) {
        json_put_string(operation->arena, details, "messageId", message->message_id);
    }
    if (message->hops) {
        json_put_integer(operation->arena, details, "hops", message->hops);
    }
    operation->command.details = details;
    return operation;
}

static bool refuse_as_gone(Error *error) {
    error_raise(error, &WAIT_GONE, NULL);
    return failure_reword(
        error, (Text){"The request no longer waits for this.", "该申请已不再等待此事件。"},
        (Text){"Look at its present state.", "请查看其当前状态。"});
}

bool message_check_wait(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                        Error *error) {
    const Instance *instance = operation->stored->instance;
    return (!instance->is_suspended && instance_find_wait(instance, operation->command.wait)) ||
           refuse_as_gone(error);
}

Operation *message_firing(Arena *arena, const Message *message, RecordId wait) {
    Operation *operation = operation_for(arena, message, wait.instance_id, COMMAND_FIRE);
    operation->command.wait = wait.number;
    operation->prepare = message_check_wait;
    return operation;
}

Operation *message_start(Server *server, const Message *message, const char *process_key,
                         Error *error) {
    Arena *arena = error->arena;
    Caller server_itself = {.tenant = message->sender.tenant};
    Catalog catalog = catalog_open(server, arena, server_itself.tenant);
    const Definition *definition = catalog.latest(catalog.context, process_key, error);
    if (!definition || !catalog_check_start(server, arena, &server_itself, definition, error)) {
        return NULL;
    }
    LIST_EACH (const Node, start, definition->process->scope.start_events) {
        if (start->trigger.kind == message->kind &&
            string_equals(start->trigger.name, message->name)) {
            Operation *operation = operation_for(arena, message, 0, COMMAND_START);
            operation->command.start.definition = definition;
            operation->command.start.event = start;
            operation->command.start.business_key = message->key;
            return operation;
        }
    }
    refuse_as_gone(error); /* a new version was published just now */
    return NULL;
}

void message_log(const Message *message, const char *outcome, const Error *failure) {
    const char *const *fields =
        PARAMS("outcome", outcome, "tenant", message->sender.tenant, "name", message->name,
               "correlationKey", message->key, "messageId", message->message_id, "correlationId",
               message->correlation_id, "via", message->sender.via);
    const char *event = message->kind == TRIGGER_SIGNAL ? "signal" : "message";
    if (failure) {
        log_failure(LOG_WARNING, event, failure, fields);
    } else {
        log_event(LOG_INFO, event, fields);
    }
}
