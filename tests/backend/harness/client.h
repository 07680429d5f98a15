/* An HTTP client with short verbs. It does not depend on Criterion. One client keeps one connection
 * and is for one thread at a time; its responses live in its own arena. */
#pragma once

#include "engine/base/base.h"

typedef struct Client {
    Arena *arena;
    const char *url;
    const char *user;
    const char *token; /* sent as Bearer; may be NULL */
    List headers;      /* whole lines, sent with every request */
    void *handle;
} Client;

typedef struct Response {
    int status; /* 0 when no answer came */
    const char *body;
    size_t length;
    Json *json; /* NULL unless the body is JSON */
    const char *head;
    const char *request; /* method and path, for messages */
} Response;

/* For the test's main thread. */
Arena *test_arena(void);
/* printf into test_arena(). */
#define TEXT(...) arena_printf(test_arena(), __VA_ARGS__)

/* Make clients on the main thread. */
Client *client_new(const char *url, const char *token);
/* The same caller on a new connection, with one more header line unless that is NULL. */
Client *client_with(const Client *client, const char *header);

/* The bytes go as they are. `content_type` and `body` may be NULL. */
Response http_send(Client *client, const char *method, const char *path, const char *content_type,
                   const char *body, size_t length);
Response http_get(Client *client, const char *path);
Response http_delete(Client *client, const char *path);
/* `json` may be NULL. */
Response http_post(Client *client, const char *path, const char *json);
Response http_put(Client *client, const char *path, const char *json);
Response http_patch(Client *client, const char *path, const char *json);
Response http_post_xml(Client *client, const char *path, const char *xml);

/* NULL when absent. */
const char *response_header(Response response, const char *name);
/* Turns ' into " and ` into '. */
char *json_from_quotes(Arena *arena, const char *text);
