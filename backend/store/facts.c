#include "backend/store/facts.h"

#include "backend/store/accounts.h"

static FactReader *const READERS[FACT_KIND_COUNT] = {
    [FACT_BALANCE] = balance_read,
    [FACT_ROW] = read_list_row,
    [FACT_REQUEST] = read_approved_request,
};

const Result *fact_query(const FactReading *reading, const Sql *sql, Error *error) {
    return reading->connection ? connection_run(reading->connection, sql, error)
                               : database_run(reading->server->database, sql, error);
}

static bool read_fact(void *reading, FactName name, const Json **value, Error *error) {
    *value = NULL;
    return !READERS[name.kind] || READERS[name.kind](reading, name, value, error);
}

Facts facts_open(FactReading reading) {
    FactReading *kept = ARENA_NEW(reading.arena, FactReading);
    *kept = reading;
    return (Facts){read_fact, kept};
}
