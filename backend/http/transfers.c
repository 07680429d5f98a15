#include "backend/http/transfers.h"

static const ErrorType TRANSFERS_BUSY = {
    "too_many_transfers",
    ERROR_UNAVAILABLE,
    {"Too many files are being sent or fetched. Nothing was changed.",
     "正在上传或下载的文件过多，本次操作未生效。"},
    {"Try again when one of them is done.", "请等其他传输结束后重试。"}};

static GMutex lock;
static GQueue callers; /* one for each transfer */

static void leave(void *caller) {
    g_mutex_lock(&lock);
    g_queue_remove(&callers, caller);
    g_mutex_unlock(&lock);
}

static int count_of(const Caller *caller) {
    int count = 0;
    for (const GList *link = callers.head; link; link = link->next) {
        const Caller *other = link->data;
        count += string_equals(other->tenant, caller->tenant) &&
                 string_equals(other->user, caller->user);
    }
    return count;
}

bool transfer_admit(Request *request, size_t byte_count, Error *error) {
    if (byte_count <= PIECE_BYTES_USUAL) {
        return true;
    }
    Caller *caller = &request->caller;
    int threads = request->server->options.threads;
    g_mutex_lock(&lock);
    bool has_place = g_queue_find(&callers, caller);
    bool gets_place =
        !has_place && (int)callers.length < threads / 2 && count_of(caller) < threads / 4;
    if (gets_place) {
        g_queue_push_tail(&callers, caller);
    }
    g_mutex_unlock(&lock);
    if (gets_place) {
        arena_own(request->arena, caller, leave);
    }
    return has_place || gets_place || error_raise(error, &TRANSFERS_BUSY, NULL);
}
