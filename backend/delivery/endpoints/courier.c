#include "backend/delivery/endpoints/courier.h"

#include "backend/delivery/channels/channel.h"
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
    const Outlet *broker; /* that `publisher` is connected to */
    void *publisher;
};

Courier *courier_new(Server *server, const char *tenant) {
    Courier *courier = g_new(Courier, 1);
    *courier = (Courier){server, g_strdup(tenant), .transfers = curl_multi_init()};
    return courier;
}

static void close_publisher(Courier *courier) {
    if (courier->broker && courier->publisher) {
        courier->broker->channel->close_publisher(courier->publisher);
    }
    courier->publisher = NULL;
}

void courier_free(Courier *courier) {
    close_publisher(courier);
    curl_multi_cleanup(courier->transfers);
    g_free(courier->tenant);
    g_free(courier);
}

static bool publish(Courier *courier, const Outlet *broker, const Endpoint *endpoint, List parcels,
                    Error *error) {
    if (broker != courier->broker) {
        close_publisher(courier);
    }
    if (!courier->publisher) {
        courier->broker = broker;
        courier->publisher = broker->channel->open_publisher(broker, error);
    }
    return courier->publisher &&
           broker->channel->publish(courier->publisher, endpoint, parcels, error);
}

static void finish_transfer(const CURLMsg *done) {
    Transfer *transfer = NULL;
    long status = 0;
    curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &transfer);
    curl_easy_getinfo(done->easy_handle, CURLINFO_RESPONSE_CODE, &status);
    transfer->outlet->channel->finish(transfer, done->data.result, status);
}

static void await_transfers(Courier *courier) {
    int64_t deadline_ms = INT64_MAX;
    for (int running = 1; running && clock_steady_ms() < deadline_ms;) {
        if (curl_multi_perform(courier->transfers, &running) != CURLM_OK) {
            return;
        }
        int left = 0;
        for (const CURLMsg *done; (done = curl_multi_info_read(courier->transfers, &left));) {
            finish_transfer(done);
        }
        if (running) {
            curl_multi_poll(courier->transfers, NULL, 0, POLL_MS, NULL);
        }
        if (courier->server->is_stopping) {
            deadline_ms = MIN(deadline_ms, clock_steady_ms() + GRACE_MS);
        }
    }
}

static bool transfer_all(Courier *courier, Transfer common, List parcels) {
    List handles = {0};
    LIST_EACH (Parcel, parcel, parcels) {
        Transfer *transfer = ARENA_NEW(common.arena, Transfer);
        *transfer = common;
        transfer->parcel = parcel;
        CURL *handle = transfer->handle = curl_easy_init();
        curl_easy_setopt(handle, CURLOPT_PRIVATE, transfer);
        curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)common.endpoint->timeout_ms);
        common.outlet->channel->prepare(transfer);
        curl_multi_add_handle(courier->transfers, handle);
        list_append(common.arena, &handles, handle);
    }
    await_transfers(courier);
    LIST_EACH (CURL, handle, handles) {
        curl_multi_remove_handle(courier->transfers, handle);
        curl_easy_cleanup(handle);
    }
    return true;
}

void courier_send(Courier *courier, Arena *arena, const Endpoint *endpoint, List parcels) {
    Error error = {.arena = arena};
    /* A broker needs nothing of what is encrypted. */
    const Outlet *outlet = endpoint->broker || endpoint_check_readable(endpoint, &error)
                               ? outlet_for(courier->server, courier->tenant, endpoint, &error)
                               : NULL;
    Transfer common = {outlet, courier->tenant, endpoint, .arena = arena};
    if (outlet && outlet->channel->deliver) {
        outlet->channel->deliver(common, parcels);
        return;
    }
    if (outlet && (outlet->channel->publish ? publish(courier, outlet, endpoint, parcels, &error)
                                            : transfer_all(courier, common, parcels))) {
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
