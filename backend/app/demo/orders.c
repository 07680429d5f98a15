#include "backend/app/demo/demo.h"
#include "backend/features/messages/correlate.h"
#include "backend/store/repository/catalog.h"

static bool place(Server *server, const char *key, const char *item, const char *amount,
                  Error *error) {
    Arena *arena = error->arena;
    Caller clerk = {.tenant = DEFAULT_TENANT, .user = "demo-accountant"};
    Catalog catalog = catalog_open(server, arena, DEFAULT_TENANT);
    Json *variables = params_to_json(arena, PARAMS("item", item));
    json_put(arena, variables, "amount", json_new_number(arena, amount));
    Operation *start = operation_new(arena, &clerk, 0, COMMAND_START);
    start->command.start.definition = catalog.latest(catalog.context, "order", error);
    start->command.start.business_key = key;
    start->command.start.name = item;
    start->command.variables = variables;
    return start->command.start.definition && store_run(server, start, error);
}

static bool pay(Server *server, const char *key, const char *payment_id, Error *error) {
    Caller bank = {.tenant = DEFAULT_TENANT, .via = "demo-bank"};
    Message *payment = message_new(error->arena, TRIGGER_MESSAGE, &bank);
    payment->name = "paymentReceived";
    payment->key = key;
    payment->message_id = payment_id;
    payment->variables = params_to_json(error->arena, PARAMS("paymentId", payment_id));
    return message_settle(server, payment, error);
}

bool demo_make_orders(Server *server, Error *error) {
    return place(server, "ORDER-1", "Office chairs 办公椅", "2400.00", error) &&
           place(server, "ORDER-2", "Desk lamps 台灯", "199.10", error) &&
           pay(server, "ORDER-1", "demo-payment-1", error) &&
           pay(server, "ORDER-1", "demo-payment-2", error) &&
           pay(server, "ORDER-3", "demo-payment-3", error);
}
