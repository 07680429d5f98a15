/* Three servers on one database. Under scripts/test-galera each has a Galera node of its own, and
 * otherwise they share one MariaDB. */
#pragma once

#include "tests/backend/features/requests/office.h"

enum {
    CLUSTER_SIZE = 3
};

typedef struct Cluster {
    Site *sites[CLUSTER_SIZE];
} Cluster;

Cluster cluster_open(void);
/* The URL of a new database, as each server is to reach it. */
List cluster_database_urls(void);
/* The same caller, at one of the servers. */
Client *cluster_client(const Cluster *cluster, size_t server, const Client *client);

/* The folder of the Galera nodes, or NULL. */
const char *galera_folder(void);
/* With SIGKILL. It stays dead for the rest of the suite. */
void galera_kill_node(size_t node);
