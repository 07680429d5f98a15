/* Whether the rows of an instance tell one story. These fail only when the database does. */
#pragma once

#include "backend/features/audit/dossier.h"

/* Tasks against executions, candidates, rounds and the audit trail's events. */
bool agreement_of_tasks(const Dossier *dossier, Problems *problems, Error *error);
/* Timers, jobs and statuses; and that a running instance can go on. */
bool agreement_of_instance(const Dossier *dossier, Problems *problems, Error *error);
/* Its entries in ledgers against its draws. */
bool agreement_of_draws(const Dossier *dossier, Problems *problems, Error *error);
/* Every account against its entries, its sealed grants and the running requests. */
bool agreement_of_accounts(Connection *connection, Problems *problems, Error *error);
/* Rows of any table whose instance does not exist, or has ended where it must be running. */
bool agreement_of_tables(Connection *connection, Problems *problems, Error *error);
