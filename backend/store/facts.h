/* Gives the engine the company's stored data. */
#pragma once

#include "backend/platform/server/server.h"
#include "engine/state/world.h"

typedef struct FactReading {
    Server *server;
    Arena *arena;
    Connection *connection; /* that of a command or a snapshot; with NULL, any of the server's */
    const char *tenant;
    int64_t instance_id; /* of the request that asks; 0 in a trial run */
} FactReading;

Facts facts_open(FactReading reading);
const Result *fact_query(const FactReading *reading, const Sql *sql, Error *error);

/* Reads one kind, as Facts.read does. facts.c lists them. */
typedef bool FactReader(const FactReading *reading, FactName name, const Json **value,
                        Error *error);

/* option_facts.c */
FactReader read_list_row;
FactReader read_approved_request;
