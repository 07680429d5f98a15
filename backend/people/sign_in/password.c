#include "backend/people/sign_in/password.h"

#include <sodium.h>
#include <string.h>
#include <zxcvbn.h>

#include "backend/people/sign_in/attempts.h"

static const ErrorType LOGIN_FAILED = {
    "login_failed",
    ERROR_UNAUTHENTICATED,
    {"The user name or the password is wrong.", "用户名或密码错误。"},
    {"Try again, or choose “Forgot password”.", "请重试，或使用“忘记密码”。"}};

static const ErrorType PASSWORD_TOO_SHORT = {
    "password_too_short",
    ERROR_REFUSED,
    {"A password needs at least 8 characters.", "密码至少需要 8 个字符。"},
    {"A few unrelated words make a good one.", "可以用几个不相关的词组成密码。"}};

static const ErrorType PASSWORD_TOO_COMMON = {
    "password_too_common",
    ERROR_REFUSED,
    {"This password is too common, or too much like the user name.",
     "该密码过于常见，或与用户名过于相似。"},
    {"A few unrelated words make a good one.", "可以用几个不相关的词组成密码。"}};

enum {
    CHARACTERS_MIN = 8,
    /* zxcvbn's estimate: a password below it is among the first 65,000 guesses. */
    ENTROPY_BITS_MIN = 16,
    /* Its time grows quickly with the length, and no common password is longer. */
    ESTIMATED_BYTES_MAX = 32,
};

bool password_check_new(const char *user, const char *password, Error *error) {
    if (g_utf8_strlen(password, -1) < CHARACTERS_MIN) {
        return error_raise(error, &PASSWORD_TOO_SHORT, NULL);
    }
    /* Its lists are of English passwords, so these are added. */
    const char *words[] = {user, "backflow", "admin", "woaini", "mima", "520", "1314", NULL};
    bool is_common = g_ascii_strcasecmp(password, user) == 0 ||
                     (strlen(password) <= ESTIMATED_BYTES_MAX &&
                      ZxcvbnMatch(password, words, NULL) < ENTROPY_BITS_MIN);
    return !is_common || error_raise(error, &PASSWORD_TOO_COMMON, NULL);
}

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

static bool check_now(Server *server, const Attempt *attempt, const char *hash, Error *error) {
    if (!hash) {
        hash_now(error->arena, attempt->password);
    } else if (crypto_pwhash_str_verify(hash, attempt->password, strlen(attempt->password)) == 0) {
        return attempts_count_success(server, attempt, error);
    }
    return attempts_count_failure(server, attempt, error) &&
           error_raise(error, &LOGIN_FAILED, NULL);
}

/* The limit is checked again after the wait, or guesses that were sent together would all pass. */
bool password_check(Server *server, const Attempt *attempt, const char *hash, Error *error) {
    if (!attempts_allow(server, attempt, error)) {
        return false;
    }
    take_turn();
    bool is_right =
        attempts_allow(server, attempt, error) && check_now(server, attempt, hash, error);
    end_turn();
    return is_right;
}
