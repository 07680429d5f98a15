/* The MariaDB that Backflow runs for itself when it is given none. It is a child process that
 * listens only on a unix socket in a folder that no other user can enter, and it ends when Backflow
 * does, even after a kill. Call these from the main thread: the child follows the thread that
 * started it. */
#pragma once

#include "backend/platform/database/connection.h"

/* Another Backflow holds the folder. `address` is then that of its MariaDB. */
extern const ErrorType DATA_FOLDER_LOCKED;

typedef struct PrivateMariadb PrivateMariadb;

/* Locks the folder, and returns once MariaDB answers at `address`. */
PrivateMariadb *private_mariadb_start(Arena *arena, const char *data_folder,
                                      DatabaseAddress *address, Error *error);
/* Starts it again if it has ended. */
void private_mariadb_keep_alive(PrivateMariadb *mariadb);
/* Waits until it has ended. NULL is allowed. */
void private_mariadb_stop(PrivateMariadb *mariadb);
