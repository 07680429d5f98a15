#include "backend/delivery/endpoints/courier.h"

#include "backend/delivery/channels/broker.h"
#include "backend/delivery/channels/mail.h"
#include "backend/delivery/channels/webhook.h"
#include "backend/platform/support/clock.h"

enum {
    POLL_MS = 200,
    /* What is under way when the server stops gets this long. */
    GRACE_MS = 2000,
};

struct Courier {
    Server *server;
    char *tenant;
    CURLM *transfers;
    const Broker *broker; /* that `publisher` is connected to */
    void *publisher;
};

Courier *courier_new(Server *server, const char *tenant) {
    Courier *courier = g_new(Courier, 1);
    *courier = (Courier){server, g_strdup(tenant), .transfers = curl_multi_init()};
    return courier;
}

static void close_publisher(Courier *courier) {
    if (courier->broker && courier->publisher) {
        courier->broker->driver->close_publisher(courier->publisher);
    }
    courier->publisher = NULL;
}

void courier_free(Courier *courier) {
    close_publisher(courier);
    curl_multi_cleanup(courier->transfers);
    g_free(courier->tenant);
    g_free(courier);
}

static void publish(Courier *courier, Arena *arena, const Endpoint *endpoint, List parcels) {
    Error error = {.arena = arena};
    const Broker *broker = broker_find(courier->server, courier->tenant, endpoint->broker, &error);
    if (broker != courier->broker) {
        close_publisher(courier);
    }
    if (broker && !courier->publisher) {
        courier->broker = broker;
        courier->publisher = broker->driver->open_publisher(broker, &error);
    }
    if (courier->publisher && broker &&
        broker->driver->publish(courier->publisher, endpoint, parcels, &error)) {
        return;
    }
    close_publisher(courier);
    LIST_EACH (Parcel, parcel, parcels) {
        if (parcel->fate == PARCEL_UNSENT && !courier->server->is_stopping) {
            parcel->fate = PARCEL_DELAYED;
            error_copy(&parcel->failure, &error);
        }
    }
}

static void run_transfers(Courier *courier, void (*finish)(CURL *handle, CURLcode code)) {
    int64_t deadline_ms = INT64_MAX;
    for (int running = 1; running && clock_steady_ms() < deadline_ms;) {
        if (curl_multi_perform(courier->transfers, &running) != CURLM_OK) {
            return;
        }
        int left = 0;
        for (const CURLMsg *done; (done = curl_multi_info_read(courier->transfers, &left));) {
            finish(done->easy_handle, done->data.result);
        }
        if (running) {
            curl_multi_poll(courier->transfers, NULL, 0, POLL_MS, NULL);
        }
        if (courier->server->is_stopping) {
            deadline_ms = MIN(deadline_ms, clock_steady_ms() + GRACE_MS);
        }
    }
}

void courier_send(Courier *courier, Arena *arena, const Endpoint *endpoint, List parcels) {
    if (endpoint->broker) {
        publish(courier, arena, endpoint, parcels);
        return;
    }
    if (endpoint->is_unreadable) {
        LIST_EACH (Parcel, parcel, parcels) {
            parcel->fate = PARCEL_DELAYED;
            endpoint_check_readable(endpoint, &parcel->failure);
        }
        return;
    }
    List handles = {0};
    LIST_EACH (Parcel, parcel, parcels) {
        CURL *handle = curl_easy_init();
        curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)endpoint->timeout_ms);
        if (endpoint->url) {
            webhook_prepare(courier->server, courier->tenant, arena, handle, endpoint, parcel);
        } else {
            mail_prepare(courier->server, arena, handle, parcel);
        }
        curl_multi_add_handle(courier->transfers, handle);
        list_append(arena, &handles, handle);
    }
    run_transfers(courier, endpoint->url ? webhook_finish : mail_finish);
    LIST_EACH (CURL, handle, handles) {
        curl_multi_remove_handle(courier->transfers, handle);
        curl_easy_cleanup(handle);
    }
}
