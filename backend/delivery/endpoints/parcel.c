#include "backend/delivery/endpoints/parcel.h"

#include <string.h>

#include "engine/base/duration.h"

enum {
    CAUSE_BYTES_MAX = 500,
    DOUBLINGS_MAX = 20,
};

static const ErrorType DELIVERY_FAILED = {
    "delivery_failed",
    ERROR_UNAVAILABLE,
    {"The receiver did not take it: {cause}", "接收方未能接收：{cause}"},
    {"Check that the receiver is running and can be reached.",
     "请检查接收方是否在运行且可以访问。"}};

static const ErrorType DELIVERY_REFUSED = {
    "delivery_refused",
    ERROR_REFUSED,
    {"The receiver refused it: {cause}", "接收方已拒收：{cause}"},
    {"Correct the endpoint or the receiver, then retry.", "请修正接口或接收方后重试。"}};

Parcel *parcel_new(Arena *arena, const char *id, const char *key, const char *body) {
    Parcel *parcel = ARENA_NEW(arena, Parcel);
    *parcel = (Parcel){.id = id, .key = key, .body = body, .failure.arena = arena};
    return parcel;
}

void parcel_fail(Parcel *parcel, ParcelFate fate, const char *cause) {
    g_autofree char *text = g_utf8_make_valid(cause, (gssize)strnlen(cause, CAUSE_BYTES_MAX));
    parcel->fate = fate;
    error_raise(&parcel->failure, fate == PARCEL_REFUSED ? &DELIVERY_REFUSED : &DELIVERY_FAILED,
                PARAMS("cause", g_strstrip(text)));
}

int64_t parcel_backoff_ms(const Parcel *parcel, int64_t first_ms, int64_t failure_count) {
    int64_t pause_ms = first_ms << CLAMP(failure_count - 1, 0, DOUBLINGS_MAX);
    /* So that what failed together is not tried together again. */
    pause_ms += (int64_t)g_random_double_range(0, (double)pause_ms / 5);
    return MIN(MAX(pause_ms, parcel->retry_after_ms), HOUR_MS);
}
