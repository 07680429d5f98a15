#include "backend/people/sign_in/password.h"

#include <sodium.h>
#include <string.h>

#include "backend/people/sign_in/attempts.h"

static const ErrorType LOGIN_FAILED = {
    "login_failed",
    ERROR_UNAUTHENTICATED,
    {"The user name or the password is wrong.", "用户名或密码错误。"},
    {"Try again, or ask an admin to set a new password.", "请重试，或联系管理员重置密码。"}};

/* OWASP's setting for Argon2id. A hash names its own, so these can be raised later. */
enum {
    PASSES = 2,
    MEMORY_BYTES = 19 * 1024 * 1024,
    HASHES_AT_ONCE = 2,
};

static GMutex lock;
static GCond turn_ended;
static int hashing_count;

static void take_turn(void) {
    g_mutex_lock(&lock);
    while (hashing_count == HASHES_AT_ONCE) {
        g_cond_wait(&turn_ended, &lock);
    }
    hashing_count++;
    g_mutex_unlock(&lock);
}

static void end_turn(void) {
    g_mutex_lock(&lock);
    hashing_count--;
    g_cond_signal(&turn_ended);
    g_mutex_unlock(&lock);
}

static const char *hash_now(Arena *arena, const char *password) {
    char *hash = arena_allocate(arena, crypto_pwhash_argon2id_STRBYTES);
    if (crypto_pwhash_argon2id_str(hash, password, strlen(password), PASSES, MEMORY_BYTES) != 0) {
        g_error("There is no memory to hash a password.");
    }
    return hash;
}

const char *password_hash(Arena *arena, const char *password) {
    take_turn();
    const char *hash = hash_now(arena, password);
    end_turn();
    return hash;
}

static bool check_now(const Attempt *attempt, const char *hash, Error *error) {
    if (!hash) {
        hash_now(error->arena, attempt->password);
    } else if (crypto_pwhash_str_verify(hash, attempt->password, strlen(attempt->password)) == 0) {
        attempts_count_success(attempt);
        return true;
    }
    attempts_count_failure(attempt);
    return error_raise(error, &LOGIN_FAILED, NULL);
}

/* The limit is checked again after the wait, or guesses that were sent together would all pass. */
bool password_check(const Attempt *attempt, const char *hash, Error *error) {
    if (!attempts_allow(attempt, error)) {
        return false;
    }
    take_turn();
    bool is_right = attempts_allow(attempt, error) && check_now(attempt, hash, error);
    end_turn();
    return is_right;
}
