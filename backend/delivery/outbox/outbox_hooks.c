/* Writes a command's events. Where no endpoint subscribes, that costs no statement. */
#include "backend/delivery/outbox/events.h"
#include "backend/platform/server/alarm.h"
#include "backend/store/hooks.h"

static bool has_subscriber(const List *endpoints) {
    LIST_EACH (const Endpoint, endpoint, *endpoints) {
        if (endpoint->events.count) {
            return true;
        }
    }
    return false;
}

static bool write_outbox(Transaction *transaction, List operations, Error *error) {
    Arena *arena = transaction->arena;
    SqlRows rows = {0};
    LIST_EACH (const Operation, operation, operations) {
        const char *tenant = operation->caller.tenant;
        const List *endpoints = endpoints_open(transaction->server, arena, tenant, error);
        if (!endpoints) {
            return false;
        }
        Posting posting = {
            arena, tenant, endpoints, operation->instance_id, operation->stored->instance->revision,
            &rows};
        /* The other engine has announced what an adoption brings. */
        if (!operation->command.adoption && has_subscriber(endpoints) &&
            (!post_events(&posting, operation, error) ||
             !post_notices(&posting, transaction, operation, error))) {
            return false;
        }
    }
    sql_append_rows(transaction->writes, &rows);
    return true;
}

static void wake_outbox(Server *server, List operations) {
    LIST_EACH (const Operation, operation, operations) {
        Error ignored = {.arena = operation->arena};
        const List *endpoints =
            endpoints_open(server, operation->arena, operation->caller.tenant, &ignored);
        if (endpoints && has_subscriber(endpoints)) {
            alarm_ring(server, OUTBOX_ALARM);
            return;
        }
    }
}

const StoreHooks outbox_hooks = {.write = write_outbox, .committed = wake_outbox};
