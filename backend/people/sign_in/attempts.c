#include "backend/people/sign_in/attempts.h"

#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"

static const ErrorType TOO_MANY_ATTEMPTS = {
    "too_many_attempts",
    ERROR_TOO_OFTEN,
    {"There have been too many wrong passwords.", "密码错误次数过多。"},
    {"Try again in {retryAfterSeconds} seconds.", "请在 {retryAfterSeconds} 秒后重试。"}};

/* The tight limit is for one user from one address, so a stranger cannot easily lock anyone out. */
typedef enum Counting {
    BY_USER_AT_ADDRESS,
    BY_USER,
    BY_ADDRESS,
    COUNTING_KINDS,
} Counting;

static const int FAILURES_MAX[COUNTING_KINDS] = {10, 100, 300};
static const int64_t WINDOW_MS = 5 * 60 * 1000;

typedef struct Failures {
    int count;
    int64_t until_ms;
} Failures;

static GMutex lock;
static GHashTable *failures_by_key;
static int64_t next_sweep_ms;

static char *key_of(const Attempt *attempt, Counting counting) {
    bool by_user = counting != BY_ADDRESS;
    return g_strjoin("\n", counting == BY_USER ? "" : attempt->client_address,
                     by_user ? attempt->tenant : NULL, attempt->user, NULL);
}

static gboolean has_lapsed(void *key G_GNUC_UNUSED, void *failures, void *now_ms) {
    return ((Failures *)failures)->until_ms <= *(int64_t *)now_ms;
}

/* Takes the lock, and returns the time. Every failure costs a hash, which bounds the table. */
static int64_t open_table(void) {
    g_mutex_lock(&lock);
    int64_t now_ms = clock_steady_ms();
    if (!failures_by_key) {
        failures_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    if (now_ms >= next_sweep_ms) {
        g_hash_table_foreach_remove(failures_by_key, has_lapsed, &now_ms);
        next_sweep_ms = now_ms + 1000;
    }
    return now_ms;
}

bool attempts_allow(const Attempt *attempt, Error *error) {
    int64_t now_ms = open_table();
    int64_t wait_ms = 0;
    for (Counting counting = 0; counting < COUNTING_KINDS; counting++) {
        g_autofree char *key = key_of(attempt, counting);
        const Failures *failures = g_hash_table_lookup(failures_by_key, key);
        if (failures && failures->count >= FAILURES_MAX[counting]) {
            wait_ms = MAX(wait_ms, failures->until_ms - now_ms);
        }
    }
    g_mutex_unlock(&lock);
    if (!wait_ms) {
        return true;
    }
    Json *params = json_new_object(error->arena);
    json_put_integer(error->arena, params, "retryAfterSeconds", wait_ms / 1000 + 1);
    return error_raise_with(error, &TOO_MANY_ATTEMPTS, params);
}

/* The log leaves out the user's name, since people sometimes type their password there. */
void attempts_count_failure(const Attempt *attempt) {
    log_event(LOG_INFO, "login_failed", PARAMS("client", attempt->client_address));
    int64_t now_ms = open_table();
    for (Counting counting = 0; counting < COUNTING_KINDS; counting++) {
        g_autofree char *key = key_of(attempt, counting);
        Failures *failures = g_hash_table_lookup(failures_by_key, key);
        if (!failures) {
            failures = g_memdup2(&(Failures){.until_ms = now_ms + WINDOW_MS}, sizeof(Failures));
            g_hash_table_insert(failures_by_key, g_strdup(key), failures);
        }
        failures->count++;
    }
    g_mutex_unlock(&lock);
}

void attempts_count_success(const Attempt *attempt) {
    g_autofree char *key = key_of(attempt, BY_USER_AT_ADDRESS);
    open_table();
    g_hash_table_remove(failures_by_key, key);
    g_mutex_unlock(&lock);
}
