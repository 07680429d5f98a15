#include "backend/platform/server/server.h"

#include "backend/platform/database/migrate.h"
#include "backend/platform/database/private_mariadb.h"
#include "backend/platform/server/revisions.h"

enum {
    CACHE_CONNECTIONS = 4
};

typedef struct RunningService {
    const ServerService *service;
    void *state;
} RunningService;

bool server_find_database(Server *server, bool may_share, Error *error) {
    if (server->options.db) {
        return database_address_parse(server->arena, server->options.db, &server->address, error);
    }
    server->mariadb =
        private_mariadb_start(server->arena, server->options.data, &server->address, error);
    return server->mariadb || (may_share && error->type == &DATA_FOLDER_LOCKED);
}

bool server_connect(Server *server, bool may_share, Error *error) {
    if (!server_find_database(server, may_share, error) ||
        !database_migrate(server->arena, &server->address, error)) {
        return false;
    }
    server->database = database_new(&server->address, server->options.connections);
    server->cache_database = database_new(&server->address, CACHE_CONNECTIONS);
    server->revisions = revisions_new(server->cache_database);
    return true;
}

bool server_start(Server *server, const ServerService *last, Error *error) {
    /* The list is whole before any service starts a thread that may read it. */
    for (const ServerService *const *service = server->parts->services; *service; service++) {
        RunningService *entry = ARENA_NEW(server->arena, RunningService);
        entry->service = *service;
        list_append(server->arena, &server->running, entry);
        if (*service == last) {
            break;
        }
    }
    LIST_EACH (RunningService, entry, server->running) {
        if (entry->service->start && !entry->service->start(server, &entry->state, error)) {
            return false;
        }
        server->started_count++;
    }
    return true;
}

void server_close(Server *server) {
    server->is_stopping = true;
    while (server->started_count) {
        const RunningService *entry = server->running.items[--server->started_count];
        if (entry->service->stop) {
            entry->service->stop(entry->state);
        }
    }
    revisions_free(server->revisions);
    database_free(server->cache_database);
    database_free(server->database);
    private_mariadb_stop(server->mariadb);
}

void *server_state(const Server *server, const ServerService *service) {
    LIST_EACH (const RunningService, entry, server->running) {
        if (entry->service == service) {
            return entry->state;
        }
    }
    return NULL;
}

bool server_check_ready(const Server *server, Error *error) {
    LIST_EACH (const RunningService, entry, server->running) {
        if (entry->service->check_ready && !entry->service->check_ready(entry->state, error)) {
            return false;
        }
    }
    return true;
}

void server_report(const Server *server, GString *metrics) {
    LIST_EACH (const RunningService, entry, server->running) {
        if (entry->service->report) {
            entry->service->report(entry->state, metrics);
        }
    }
}
