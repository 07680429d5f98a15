/* What one engine answered to the script, with ids, times and the listed differences taken out. Two
 * engines agree when their transcripts are equal. */
#pragma once

#include "tests/flowable/rest.h"

/* A variable that is sent with no type, and so reads back differently. */
#define UNTYPED_LIST "people"

typedef struct Transcript {
    Client *client;
    bool is_flowable;
    List lines;
    GHashTable *names; /* of instances, by id */
} Transcript;

Transcript *transcript_new(Client *client, bool is_flowable);

/* Each makes a call, writes down the answer, and returns its body. A list is sorted first, unless
 * the call names a `sort`. */
Json *call(Transcript *transcript, const char *method, const char *path, const char *json);
Json *look(Transcript *transcript, const char *path);
Json *note_answer(Transcript *transcript, const char *request, Response response);
/* Starts an instance, and returns its id. */
const char *call_start(Transcript *transcript, const char *json);
/* A caller's mistake: 500 from Flowable, and 4xx from Backflow. */
void call_wrongly(Transcript *transcript, const char *method, const char *path, const char *json);

/* The items in an order that does not depend on ids. */
List items_in_order(const Transcript *transcript, const Json *items);
