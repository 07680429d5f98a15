#include "backend/delivery/channels/broker.h"
#include "backend/platform/support/log.h"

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

extern const ServerService broker_service;

List brokers_of(const Server *server) {
    return *(const List *)server_state(server, &broker_service);
}

const Broker *broker_find(const Server *server, const char *tenant, const char *name,
                          Error *error) {
    LIST_EACH (const Broker, broker, brokers_of(server)) {
        if (string_equals(broker->tenant, tenant) && string_equals(broker->settings->name, name)) {
            return broker;
        }
    }
    error_raise(error, &BROKER_NOT_FOUND, PARAMS("name", name));
    return NULL;
}

Json *brokers_describe(const Server *server, Arena *arena, const char *tenant) {
    Json *items = json_new_array(arena);
    LIST_EACH (const Broker, broker, brokers_of(server)) {
        if (string_equals(broker->tenant, tenant)) {
            Json *item =
                params_to_json(arena, PARAMS("name", broker->settings->name, "kind",
                                             broker->driver->kind, "source", broker->source));
            json_put(arena, item, "connected",
                     broker->source ? json_new_bool(arena, broker->is_connected) : NULL);
            json_append(arena, items, item);
        }
    }
    return items;
}

bool broker_fail(const Broker *broker, const char *cause, Error *error) {
    g_autofree char *text = g_utf8_make_valid(cause, -1);
    return error_raise(error, &BROKER_FAILED,
                       PARAMS("name", broker->settings->name, "cause", text));
}

void broker_note_connection(Broker *broker, bool is_connected) {
    if (atomic_exchange(&broker->is_connected, is_connected) != is_connected) {
        log_event(LOG_INFO, is_connected ? "broker_connected" : "broker_disconnected",
                  PARAMS("broker", broker->settings->name));
    }
}

static bool add_broker(Server *server, const BrokerDriver *driver, const Section *settings,
                       List *brokers, Error *error) {
    bool is_named = *settings->name;
    LIST_EACH (const Broker, other, *brokers) {
        is_named &= !string_equals(other->settings->name, settings->name);
    }
    if (!is_named) {
        return section_refuse(
            settings, driver->kind,
            (Text){"must be followed by a name of its own", "之后必须有不重复的名称"}, error);
    }
    Broker *broker = ARENA_NEW(server->arena, Broker);
    broker->server = server;
    broker->driver = driver;
    broker->settings = settings;
    broker->tenant = section_value(settings, "tenant", DEFAULT_TENANT);
    broker->source = section_value(settings, driver->source_key, NULL);
    list_append(server->arena, brokers, broker);
    return driver->check(settings, error);
}

static bool read_brokers(Server *server, void **state, Error *error) {
    static const BrokerDriver *const drivers[] = {&RABBITMQ_DRIVER, &KAFKA_DRIVER};
    List *brokers = ARENA_NEW(server->arena, List);
    *state = brokers;
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++) {
        List sections = {0};
        if (!configuration_read(server, drivers[i]->kind, drivers[i]->keys, &sections, error)) {
            return false;
        }
        LIST_EACH (const Section, settings, sections) {
            if (!add_broker(server, drivers[i], settings, brokers, error)) {
                return false;
            }
        }
    }
    return true;
}

const ServerService broker_service = {.start = read_brokers};
