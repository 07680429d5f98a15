#include "backend/delivery/channels/channel.h"
#include "backend/platform/support/log.h"

extern const Channel WEBHOOK_CHANNEL, MAIL_CHANNEL, CHAT_CHANNEL, RABBITMQ_CHANNEL, KAFKA_CHANNEL;
static const Channel *const CHANNELS[] = {&WEBHOOK_CHANNEL, &MAIL_CHANNEL, &CHAT_CHANNEL,
                                          &RABBITMQ_CHANNEL, &KAFKA_CHANNEL};

static const ErrorType BROKER_NOT_FOUND = {
    "broker_not_found",
    ERROR_REFUSED,
    {"No broker “{name}” is set up for this tenant.", "本租户未配置名为“{name}”的消息队列。"},
    {"Brokers are named in the server's configuration file.",
     "消息队列在服务器的配置文件中设置。"}};

static const ErrorType BROKER_FAILED = {
    "broker_failed",
    ERROR_UNAVAILABLE,
    {"The broker “{name}” failed: {cause}", "消息队列“{name}”出错：{cause}"},
    {"Check that it is running, and its settings.", "请检查它是否在运行，以及相关设置。"}};

extern const ServerService channel_service;

List outlets_of(const Server *server) {
    return *(const List *)server_state(server, &channel_service);
}

static bool carries(const Outlet *outlet, const char *tenant, const Endpoint *endpoint) {
    if (outlet->tenant) {
        return string_equals(outlet->tenant, tenant) &&
               string_equals(outlet->settings->name, endpoint->broker);
    }
    if (outlet->channel->deliver) {
        return endpoint->provider;
    }
    const Endpoint *own = outlet->channel->for_notices;
    return own ? string_equals(own->name, endpoint->name) : endpoint->url != NULL;
}

const Outlet *outlet_for(const Server *server, const char *tenant, const Endpoint *endpoint,
                         Error *error) {
    LIST_EACH (const Outlet, outlet, outlets_of(server)) {
        if (carries(outlet, tenant, endpoint)) {
            return outlet;
        }
    }
    error_raise(error, &BROKER_NOT_FOUND, PARAMS("name", endpoint->broker));
    return NULL;
}

bool broker_fail(const Outlet *broker, const char *cause, Error *error) {
    g_autofree char *text = g_utf8_make_valid(cause, -1);
    return error_raise(error, &BROKER_FAILED,
                       PARAMS("name", broker->settings->name, "cause", text));
}

void broker_note_connection(Outlet *broker, bool is_connected) {
    if (atomic_exchange(&broker->is_connected, is_connected) != is_connected) {
        log_event(LOG_INFO, is_connected ? "broker_connected" : "broker_disconnected",
                  PARAMS("broker", broker->settings->name));
    }
}

char *text_of_bytes(const void *bytes, size_t length) {
    return length ? g_utf8_make_valid(bytes, (gssize)length) : NULL;
}

static bool make_broker(Outlet *broker, List others, Error *error) {
    const Section *settings = broker->settings;
    const Channel *channel = broker->channel;
    bool is_named = *settings->name;
    LIST_EACH (const Outlet, other, others) {
        is_named &= !other->tenant || !string_equals(other->settings->name, settings->name);
    }
    broker->tenant = section_value(settings, "tenant", DEFAULT_TENANT);
    broker->source = channel->consume ? section_value(settings, channel->source_key, NULL) : NULL;
    return is_named ||
           section_refuse(settings, channel->kind,
                          (Text){"must be followed by a name of its own", "之后必须有不重复的名称"},
                          error);
}

static bool add_outlet(Server *server, const Channel *channel, const Section *settings,
                       List *outlets, Error *error) {
    Outlet *outlet = ARENA_NEW(server->arena, Outlet);
    *outlet = (Outlet){server, channel, .settings = settings};
    if (settings && !channel->for_notices && !make_broker(outlet, *outlets, error)) {
        return false;
    }
    list_append(server->arena, outlets, outlet);
    return !settings || channel->check(settings, error);
}

static bool add_outlets(Server *server, const Channel *channel, List *outlets, Error *error) {
    List sections = {0};
    if (!channel->kind) {
        return add_outlet(server, channel, NULL, outlets, error);
    }
    bool is_valid = configuration_read(server, channel->kind, channel->keys, &sections, error);
    size_t count = channel->for_notices ? MIN(sections.count, 1) : sections.count;
    for (size_t i = 0; is_valid && i < count; i++) {
        is_valid = add_outlet(server, channel, sections.items[i], outlets, error);
    }
    return is_valid;
}

static bool start(Server *server, void **state, Error *error) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    *state = ARENA_NEW(server->arena, List);
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < G_N_ELEMENTS(CHANNELS); i++) {
        is_valid = add_outlets(server, CHANNELS[i], *state, error);
    }
    return is_valid;
}

const ServerService channel_service = {.start = start};
