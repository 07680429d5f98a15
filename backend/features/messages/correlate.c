#include "backend/features/messages/correlate.h"

#include "backend/delivery/outbox/failure.h"
#include "backend/features/messages/mailbox.h"
#include "backend/features/messages/prospect.h"
#include "backend/features/messages/usual_wait.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"

enum {
    /* After so many lost races, a message joins the mailbox's queue. */
    RACES_MAX = 4
};

static const ErrorType AMBIGUOUS = {
    "ambiguous_correlation",
    ERROR_CONFLICT,
    {"More than one step would take the message “{messageName}” with this key.",
     "有多个步骤可以接收该关联键的消息“{messageName}”。"},
    {"Name the process with processKey, or give each wait a key of its own.",
     "请用 processKey 指定流程，或为每个等待使用各自的关联键。"}};

static const ErrorType TOO_LATE = {
    "too_late",
    ERROR_GONE,
    {"The request “{correlationKey}” no longer waits for “{messageName}”.",
     "申请“{correlationKey}”已不再等待“{messageName}”。"},
    {"The message is kept as a dead letter.", "该消息已保存为死信。"}};

static const ErrorType EXPIRED = {
    "message_expired",
    ERROR_GONE,
    {"Nothing with the key “{correlationKey}” waited for “{messageName}” within its time to live.",
     "在有效期内，没有关联键为“{correlationKey}”的申请等待“{messageName}”。"},
    {"Check the name and the key, or send it with a longer timeToLive.",
     "请检查消息名称和关联键，或使用更长的 timeToLive。"}};

static const ErrorType MAYBE_REPEAT = {
    "possible_repeat",
    ERROR_CONFLICT,
    {"This message has no id, and an equal one had just been taken when the broker's delivery was "
     "interrupted. It may be the same one.",
     "该消息没有 ID，且消息队列投递中断时刚处理过一条内容相同的消息，两者可能是同一条。"},
    {"Discard it if it was sent once, and retry it if it was sent twice. Give messages ids.",
     "如果只发送过一次，请丢弃；如果发送过两次，请重试。请为消息设置 ID。"}};

static const Text KEY_MISSING = {
    "“correlationKey” is missing, and no process starts on “{messageName}”.",
    "缺少“correlationKey”，且没有流程由“{messageName}”启动。"};
static const Text GIVE_THE_KEY = {"Give the business key of the request that waits for it.",
                                  "请提供等待该消息的申请的业务编号。"};

typedef struct Attempt {
    Server *server;
    const Message *message;
    const char *status;      /* delivered, buffered or duplicate */
    const char *instance_id; /* that it moved or started */
    bool has_stand_in;       /* for an id */
    bool is_last;
    bool is_dead_letter; /* the failure has been saved as one, now or before */
} Attempt;

static bool refuse(const Message *message, const ErrorType *type, Error *error) {
    return error_raise(error, type,
                       PARAMS("messageName", message->name, "correlationKey", message->key));
}

static bool check_delivery(Transaction *transaction, Operation *operation, Error *error) {
    const Message *message = operation->context;
    if (operation->command.kind == COMMAND_FIRE &&
        !message_check_wait(transaction, operation, error)) {
        return false;
    }
    return !message->is_stored ||
           mailbox_is_locked(connection_run(transaction->connection,
                                            mailbox_locking(operation->arena, message), error),
                             error);
}

static bool write_delivery(Transaction *transaction, Operation *operation,
                           Error *error G_GNUC_UNUSED) {
    mailbox_add_delivery(transaction->writes, operation->context);
    return true;
}

static bool deliver(Attempt *attempt, Operation *operation, Error *error) {
    if (!operation) {
        return false;
    }
    operation->context = (void *)attempt->message;
    operation->prepare = check_delivery;
    operation->write = write_delivery;
    attempt->status = "delivered";
    attempt->instance_id = id_format(error->arena, operation->instance_id);
    return store_run(attempt->server, operation, error);
}

static bool buffer(Attempt *attempt, Error *error) {
    attempt->status = "buffered";
    return mailbox_keep(attempt->server, attempt->message, error);
}

static bool refuse_as_late(Attempt *attempt, Error *error) {
    const Message *message = attempt->message;
    Error cause = {.arena = error->arena};
    refuse(message, &TOO_LATE, &cause);
    if (!message->is_stored) {
        attempt->is_dead_letter = mailbox_give_up(attempt->server, message, &cause, error);
        if (!attempt->is_dead_letter) {
            return false;
        }
    }
    *error = cause;
    return false;
}

static bool route_without_wait(Attempt *attempt, Error *error) {
    const Message *message = attempt->message;
    Prospect prospect;
    if (!prospect_find(attempt->server, message, &prospect, error)) {
        return false;
    }
    if (prospect.is_awaited_later) {
        return buffer(attempt, error);
    }
    if (prospect.starters.count > 1) {
        return refuse(message, &AMBIGUOUS, error);
    }
    if (prospect.starters.count == 1) {
        const char *process_key = list_first(prospect.starters);
        return deliver(attempt, message_start(attempt->server, message, process_key, error), error);
    }
    if (!message->key) {
        refuse(message, &FIELD_MISSING, error);
        return failure_reword(error, KEY_MISSING, GIVE_THE_KEY);
    }
    return prospect.was_for_somebody ? refuse_as_late(attempt, error) : buffer(attempt, error);
}

/* `failure` is that of a dead letter, as it is stored, or NULL. */
static bool was_too_late(Arena *arena, const char *failure) {
    return string_equals(json_get_string(json_parse_stored(arena, failure), "code"), TOO_LATE.code);
}

bool message_may_come_again(Arena *arena, const char *failure) {
    return failure && !was_too_late(arena, failure);
}

static bool answer_repeat(Attempt *attempt, const char *failure, Error *error) {
    attempt->status = "duplicate";
    attempt->is_dead_letter = was_too_late(error->arena, failure);
    return !attempt->is_dead_letter || refuse(attempt->message, &TOO_LATE, error);
}

static const Message *as_replacement(Arena *arena, const Message *message) {
    Message *replacement = ARENA_NEW(arena, Message);
    *replacement = *message;
    replacement->replaces_dead_letter = true;
    return replacement;
}

/* A message must not pass one that is still in the mailbox. */
static bool look_ahead(const Attempt *attempt, const Row *wait, bool *is_behind, Error *error) {
    const Message *message = attempt->message;
    if (!row_bool(wait, "has_mail")) {
        return true;
    }
    Sql *sql = sql_of(
        error->arena,
        "SELECT 1 FROM ru_message FORCE INDEX (by_correlation) WHERE correlation = %s"
        " AND is_dead = 0 AND id < %ld AND (process_key IS NULL OR process_key = %s) LIMIT 1",
        correlation_row_id(error->arena, message->sender.tenant, message->name, message->key),
        message->is_stored ? message->id : INT64_MAX, row_text(wait, "process_key"));
    const Result *ahead = database_run(attempt->server->database, sql, error);
    *is_behind = ahead && result_row(ahead);
    return ahead;
}

static bool route(Attempt *attempt, Error *error) {
    Arena *arena = error->arena;
    const Message *message = attempt->message;
    RecordId usual = {0};
    if (!attempt->is_last && usual_wait_find(attempt->server, arena, message, &usual)) {
        return deliver(attempt, message_firing(arena, message, usual), error);
    }
    const char *receipt = message->is_stored ? NULL : message_receipt_id(arena, message);
    Sql *sql = sql_new(arena);
    size_t waits_at = mailbox_add_wait_lookup(sql, message);
    /* Read last: a twin that has taken the wait has then left its receipt. */
    size_t receipt_at = receipt ? sql_statement(sql,
                                                "SELECT failure FROM hi_message_receipt receipt"
                                                " LEFT JOIN ru_message ON ru_message.id = message"
                                                " WHERE receipt.id = %s",
                                                receipt)
                                : 0;
    const Result *results = database_run(attempt->server->database, sql, error);
    if (!results) {
        return false;
    }
    if (receipt && result_row(&results[receipt_at])) {
        if (attempt->has_stand_in) {
            return error_raise(error, &MAYBE_REPEAT, NULL);
        }
        const char *failure = row_text(result_row(&results[receipt_at]), "failure");
        if (!message_may_come_again(arena, failure)) {
            return answer_repeat(attempt, failure, error);
        }
        message = attempt->message = as_replacement(arena, message);
    }
    const Row *wait = result_row(&results[waits_at]);
    if (!wait) {
        return route_without_wait(attempt, error);
    }
    if (results[waits_at].rows.count > 1) {
        return refuse(message, &AMBIGUOUS, error);
    }
    bool is_behind = false;
    if (!look_ahead(attempt, wait, &is_behind, error)) {
        return false;
    }
    if (row_bool(wait, "is_suspended") || attempt->is_last || is_behind) {
        return buffer(attempt, error);
    }
    RecordId wait_id = {row_integer(wait, "instance_id"), (Number)row_integer(wait, "number")};
    return deliver(attempt, message_firing(arena, message, wait_id), error);
}

static bool has_lost_race(const Error *error) {
    return error->type == &WAIT_GONE || error->type == &DATABASE_DUPLICATE ||
           error_is(error, "business_key_in_use");
}

static bool route_until_decided(Attempt *attempt, Error *error) {
    if (attempt->message->is_stored && attempt->message->expires_at_ms <= clock_now_ms()) {
        return refuse(attempt->message, &EXPIRED, error);
    }
    for (int races = 0;; races++) {
        attempt->is_last = races == RACES_MAX;
        attempt->instance_id = NULL;
        if (route(attempt, error)) {
            message_log(attempt->message, attempt->status, NULL);
            return true;
        }
        if (attempt->is_last || !has_lost_race(error)) {
            return false;
        }
        *error = (Error){.arena = error->arena};
    }
}

Json *message_correlate(Server *server, const Message *message, Error *error) {
    Attempt attempt = {.server = server, .message = message};
    if (route_until_decided(&attempt, error)) {
        return params_to_json(error->arena,
                              PARAMS("status", attempt.status, "instanceId", attempt.instance_id,
                                     "correlationId", message->correlation_id));
    }
    if (!attempt.is_dead_letter) {
        message_log(message, "refused", error);
    }
    return NULL;
}

static bool settle(Attempt attempt, Error *error) {
    Message letter = *attempt.message;
    Error cause = {.arena = error->arena};
    if (route_until_decided(&attempt, &cause) || attempt.is_dead_letter ||
        cause.type == &MESSAGE_NOT_FOUND) {
        return true;
    }
    if (cause.type == &MAYBE_REPEAT) {
        letter.message_id = NULL; /* which is the other message's */
    }
    return mailbox_settle_failure(attempt.server, &letter, &cause, error);
}

bool message_settle(Server *server, const Message *message, Error *error) {
    return settle((Attempt){.server = server, .message = message}, error);
}

bool message_settle_by_stand_in(Server *server, const Message *message, Error *error) {
    return settle((Attempt){.server = server, .message = message, .has_stand_in = true}, error);
}
