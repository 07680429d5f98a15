#include "engine/base/memory.h"

#include <malloc.h>
#include <stdatomic.h>

const ErrorType MEMORY_SPENT = {
    "memory_spent",
    ERROR_UNAVAILABLE,
    {"The server has no memory to spare for this just now. Nothing was changed.",
     "服务器暂时没有足够的内存处理此请求，本次操作未生效。"},
    {"Try again in a moment.", "请稍后重试。"}};

static const ErrorType MEMORY_EXCEEDED = {
    "memory_exceeded",
    ERROR_TOO_LARGE,
    {"This needs more than the {limit} MiB of memory that one request may use. Nothing was changed.",
     "此操作所需的内存超过单个请求 {limit} MiB 的上限，本次操作未生效。"},
    {"Send or ask for less at once, or have an admin raise the server's --memory.",
     "请减少一次发送或读取的内容，或请管理员调高服务器的 --memory。"}};

enum {
    SMALL_BYTES_MAX = 2 * 1024 * 1024,
    SMALL_BYTES_MAX_WHEN_SPENT = 512 * 1024,
    /* After so much, what libraries have freed in small pieces is worth giving back. */
    TRIMMED_BYTES_MIN = 16 * 1024 * 1024,
    /* From this size the allocator maps a block by itself, and so returns it when it is freed. */
    MAPPED_BYTES_MIN = 256 * 1024,
    PAUSE_MS = 5,
    /* A waiting thread may hold a lock that the overrunning one needs. */
    WAIT_MAX_MS = 10 * 1000,
};

typedef struct Claim {
    int64_t held;     /* what the thread has allocated, less what it has freed */
    int64_t expected; /* set aside, and not yet allocated */
    int64_t most_held;
    int64_t peak;      /* with what was set aside */
    int64_t bytes_max; /* 0 while no claim is open */
    int waited_ms;
    bool is_overrunning;
    bool is_exempt;
    bool is_outgrown;
    const ErrorType *refusal;
} Claim;

static int64_t budget;
static _Atomic int64_t in_use;
static _Atomic int64_t claimed;
static atomic_bool is_overrun; /* some claim `is_overrunning` */
static _Thread_local Claim claim;

static int64_t share_of_large_claims(void) {
    return budget / 4 * 3;
}

/* The last eighth is for what arenas cannot count, such as the text of statements. */
static bool is_overdrawn(void) {
    return in_use > budget / 8 * 7;
}

static int64_t share_of_one_claim(void) {
    return budget / 8 * 5;
}

void memory_set_budget(size_t bytes) {
    budget = (int64_t)bytes;
    mallopt(M_MMAP_THRESHOLD, MAPPED_BYTES_MIN);
    /* Each heap keeps room for its own busiest moment, and the default is eight for each core. */
    mallopt(M_ARENA_MAX, (int)g_get_num_processors());
    mallopt(M_TRIM_THRESHOLD, SMALL_BYTES_MAX);
}

size_t memory_budget(void) {
    return (size_t)budget;
}

size_t memory_in_use(void) {
    return (size_t)in_use;
}

size_t memory_claimed(void) {
    return (size_t)claimed;
}

bool memory_has_room(void) {
    return !budget || in_use <= share_of_large_claims();
}

static int64_t small_bytes_max(void) {
    return is_overdrawn() ? SMALL_BYTES_MAX_WHEN_SPENT : SMALL_BYTES_MAX;
}

/* Work can take more than it expected, in code that cannot fail. Past the budget, one such claim
 * goes on, so that it ends and frees its memory, and the others wait. */
static void await_room(void) {
    while (is_overdrawn() && !claim.is_overrunning && claim.waited_ms < WAIT_MAX_MS) {
        claim.is_overrunning = !atomic_exchange(&is_overrun, true);
        if (!claim.is_overrunning) {
            g_usleep(PAUSE_MS * G_TIME_SPAN_MILLISECOND);
            claim.waited_ms += PAUSE_MS;
        }
    }
}

void memory_count(ptrdiff_t bytes) {
    int64_t foreseen = CLAMP(bytes, 0, claim.expected);
    claim.expected -= foreseen;
    claim.held += claim.is_exempt ? 0 : bytes;
    claim.most_held = MAX(claim.most_held, claim.held);
    claim.peak = MAX(claim.peak, claim.held);
    in_use += bytes - foreseen;
    /* Only a large arena takes such blocks, so nobody waits while loading a small, shared value. */
    if (bytes - foreseen >= MAPPED_BYTES_MIN && budget && claim.bytes_max == share_of_one_claim() &&
        !claim.is_exempt) {
        await_room();
    }
}

void memory_claim_begin(size_t bytes_max) {
    claim = (Claim){.bytes_max = (int64_t)MIN(bytes_max, (size_t)share_of_one_claim())};
}

void memory_claim_end(void) {
    if (claim.peak > TRIMMED_BYTES_MIN) {
        malloc_trim(0);
    }
    in_use -= claim.expected;
    claimed += claim.is_outgrown ? 0 : claim.most_held;
    if (claim.is_overrunning) {
        is_overrun = false;
    }
    claim = (Claim){0};
}

bool memory_claim_is_large(void) {
    return claim.peak > SMALL_BYTES_MAX;
}

bool memory_claim_is_outgrown(void) {
    return claim.is_outgrown;
}

bool memory_claim_exempt(bool is_exempt) {
    bool was_exempt = claim.is_exempt;
    claim.is_exempt = is_exempt;
    return was_exempt;
}

static const ErrorType *exceed(void) {
    claim.is_outgrown = claim.bytes_max < share_of_one_claim();
    return &MEMORY_EXCEEDED;
}

bool memory_claim_is_past_its_limit(void) {
    if (!claim.bytes_max || claim.is_exempt || claim.held <= claim.bytes_max) {
        return false;
    }
    claim.refusal = claim.refusal ? claim.refusal : exceed();
    return true;
}

static const ErrorType *set_aside(int64_t bytes) {
    int64_t more = MAX(0, bytes - claim.expected);
    int64_t own = claim.held + claim.expected + more;
    if (own <= small_bytes_max() || (claim.expected && !more)) {
        return NULL;
    }
    if (own > claim.bytes_max) {
        return exceed();
    }
    int64_t total = in_use;
    do {
        if (total + more > share_of_large_claims()) {
            return &MEMORY_SPENT;
        }
    } while (!atomic_compare_exchange_weak(&in_use, &total, total + more));
    claim.expected += more;
    claim.peak = MAX(claim.peak, own);
    return NULL;
}

bool memory_expect(size_t bytes, Error *error) {
    if (claim.bytes_max && !claim.is_exempt && !claim.refusal) {
        claim.refusal = set_aside((int64_t)bytes);
    }
    return memory_check(error);
}

bool memory_check(Error *error) {
    if (!claim.refusal || claim.is_exempt) {
        return true;
    }
    const char *limit = arena_printf(error->arena, "%zu", (size_t)share_of_one_claim() / MEBIBYTE);
    return error_raise(error, claim.refusal,
                       claim.refusal == &MEMORY_EXCEEDED ? PARAMS("limit", limit) : NULL);
}
