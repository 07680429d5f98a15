#include "backend/platform/keys/signature.h"

#include <sodium.h>
#include <string.h>

#define FORMAT "backflow-audit-pack/1"
#define PEM_BEGIN "-----BEGIN PUBLIC KEY-----"
#define PEM_END "-----END PUBLIC KEY-----"
/* The 12 bytes before every Ed25519 key in a SubjectPublicKeyInfo (RFC 8410), in base64. */
#define ED25519_HEADER "MCowBQYDK2VwAyEA"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    PACK_MEMBER_COUNT = 4
};

static const ErrorType KEY_INVALID = {
    "public_key_invalid",
    ERROR_MALFORMED,
    {"The key's file holds no Ed25519 public key.", "密钥文件中没有 Ed25519 公钥。"},
    {"`backflow audit key` prints it, and the audit page offers it.",
     "可用 `backflow audit key` 输出公钥，也可在审计页面下载。"}};
static const ErrorType NOT_A_PACK = {
    "pack_invalid",
    ERROR_REFUSED,
    {"This is not a whole audit pack of the format " FORMAT ".",
     "这不是完整的 " FORMAT " 格式审计包。"},
    {"Use the file as it was downloaded.", "请使用下载后未经改动的文件。"}};
static const ErrorType OTHER_KEY = {
    "pack_key_differs",
    ERROR_REFUSED,
    {"This pack was not signed with that key.", "此审计包不是用该密钥签名的。"},
    {"If the audit key has been replaced, use the public key of that time.",
     "如果更换过审计密钥，请使用当时的公钥。"}};
static const ErrorType PACK_CHANGED = {
    "pack_changed",
    ERROR_REFUSED,
    {"This pack has been changed since it was signed.", "此审计包在签名后被改动过。"},
    {"Do not rely on it. Ask for a new export.", "请勿采信，并要求重新导出。"}};

typedef struct KeyPair {
    unsigned char public_key[crypto_sign_PUBLICKEYBYTES];
    unsigned char secret_key[crypto_sign_SECRETKEYBYTES];
} KeyPair;

static KeyPair derive(const AuditKey *key) {
    unsigned char seed[crypto_sign_SEEDBYTES];
    KeyPair pair;
    crypto_kdf_derive_from_key(seed, sizeof seed, 1, "signing.", key->bytes);
    crypto_sign_seed_keypair(pair.public_key, pair.secret_key, seed);
    return pair;
}

static const char *to_base64(Arena *arena, const unsigned char *bytes, size_t length) {
    return arena_own(arena, g_base64_encode(bytes, length), g_free);
}

/* It reads up to the first character that is not base64. */
static bool from_base64(const char *text, unsigned char *bytes, size_t length) {
    size_t found = 0;
    const char *end = NULL;
    return text &&
           sodium_base642bin(bytes, length, text, strlen(text), NULL, &found, &end,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           found == length;
}

static const char *key_text(Arena *arena, const unsigned char *public_key) {
    return arena_printf(arena, ED25519_HEADER "%s",
                        to_base64(arena, public_key, crypto_sign_PUBLICKEYBYTES));
}

const char *signature_public_key(Arena *arena, const AuditKey *key) {
    KeyPair pair = derive(key);
    return arena_printf(arena, PEM_BEGIN "\n%s\n" PEM_END "\n", key_text(arena, pair.public_key));
}

typedef struct SignedFile {
    const char *first_line;
    Stream rest;
} SignedFile;

static bool read_signed(const void *context, size_t number, Arena *arena, Bytes *piece,
                        Error *error) {
    const SignedFile *file = context;
    *piece = (Bytes){file->first_line, strlen(file->first_line)};
    return number == 0 || file->rest.read(file->rest.context, number - 1, arena, piece, error);
}

/* Ed25519 reads its message twice, and libsodium takes it only in one run of bytes. */
static bool sign(const KeyPair *pair, Spool *content, unsigned char *signature, Error *error) {
    Arena *scratch = arena_new();
    Bytes text = {0};
    bool is_read = spool_bytes(content, scratch, &text, error);
    if (is_read) {
        crypto_sign_detached(signature, NULL, (const unsigned char *)text.data, text.length,
                             pair->secret_key);
    }
    arena_free(scratch);
    return is_read;
}

bool signature_sign(Arena *arena, const AuditKey *key, Spool *content, Stream *file, Error *error) {
    KeyPair pair = derive(key);
    unsigned char signature[crypto_sign_BYTES];
    if (!sign(&pair, content, signature, error)) {
        return false;
    }
    SignedFile *parts = ARENA_NEW(arena, SignedFile);
    parts->first_line = arena_printf(
        arena,
        "{\"format\":\"" FORMAT "\",\"publicKey\":\"%s\",\"signature\":\"%s\",\"content\":\n",
        key_text(arena, pair.public_key), to_base64(arena, signature, sizeof signature));
    spool_write_text(content, "\n}\n");
    *file = (Stream){strlen(parts->first_line) + spool_length(content), read_signed, parts};
    return spool_stream(content, &parts->rest, error);
}

/* The content is printed anew, so an editor's indenting and line ends do no harm. */
const Json *signature_open(const char *pack, const char *public_key, Error *error) {
    Arena *arena = error->arena;
    unsigned char key[crypto_sign_PUBLICKEYBYTES];
    unsigned char signature[crypto_sign_BYTES];
    const char *header = strstr(public_key, ED25519_HEADER);
    if (!header || !from_base64(header + strlen(ED25519_HEADER), key, sizeof key)) {
        error_raise(error, &KEY_INVALID, NULL);
        return NULL;
    }
    pack += g_str_has_prefix(pack, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    const Json *file = json_parse_stored(arena, pack);
    const Json *content = json_get(file, "content");
    const char *text = json_print(arena, content);
    const ErrorType *failure = NULL;
    /* A further member could show a reader something that nobody has signed. */
    if (!content || json_count(file) != PACK_MEMBER_COUNT ||
        !string_equals(json_get_string(file, "format"), FORMAT) ||
        !from_base64(json_get_string(file, "signature"), signature, sizeof signature)) {
        failure = &NOT_A_PACK;
    } else if (!string_equals(json_get_string(file, "publicKey"), key_text(arena, key))) {
        failure = &OTHER_KEY;
    } else if (crypto_sign_verify_detached(signature, (const unsigned char *)text, strlen(text),
                                           key) != 0) {
        failure = &PACK_CHANGED;
    }
    if (failure) {
        error_raise(error, failure, NULL);
    }
    return failure ? NULL : content;
}
