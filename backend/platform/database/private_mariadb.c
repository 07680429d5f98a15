#include "backend/platform/database/private_mariadb.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backend/platform/support/log.h"

const ErrorType DATA_FOLDER_LOCKED = {"data_folder_locked",
                                      ERROR_CONFLICT,
                                      {"Another Backflow is using the data folder {folder}.",
                                       "另一个 Backflow 正在使用数据目录 {folder}。"},
                                      {"Stop that one, or name another folder with --data.",
                                       "请先停止它，或用 --data 指定其他目录。"}};

static const ErrorType DATA_FOLDER_UNUSABLE = {
    "data_folder_unusable",
    ERROR_UNAVAILABLE,
    {"{path} cannot be written: {cause}.", "无法写入 {path}：{cause}。"},
    {"Name a folder of your own with --data.", "请用 --data 指定一个您有权写入的目录。"}};

/* Files that root wrote there could not be opened by their owner afterwards. */
static const ErrorType DATA_FOLDER_FOREIGN = {
    "data_folder_foreign",
    ERROR_FORBIDDEN,
    {"The data folder {folder} belongs to another user.", "数据目录 {folder} 属于另一个用户。"},
    {"Run Backflow as that user, for example with sudo -u.",
     "请以该用户身份运行 Backflow，例如使用 sudo -u。"}};

static const ErrorType MARIADB_MISSING = {
    "mariadb_missing",
    ERROR_UNAVAILABLE,
    {"MariaDB's server, mariadbd, is not installed.", "未安装 MariaDB 服务器程序 mariadbd。"},
    {"Install the package mariadb-server-core, or name a database with --db.",
     "请安装 mariadb-server-core 软件包，或用 --db 指定数据库。"}};

static const ErrorType MARIADB_FAILED = {
    "mariadb_failed",
    ERROR_UNAVAILABLE,
    {"The private MariaDB did not start.", "内置的 MariaDB 未能启动。"},
    {"The cause is in {log}.", "原因见 {log}。"}};

static const char FIRST_SETTINGS[] =
    "# Settings of Backflow's private MariaDB. Changes take effect at the next start.\n"
    "[mariadbd]\n"
    "innodb_buffer_pool_size = 512M\n"
    "innodb_log_file_size = 256M\n"
    "max_connections = 300\n";

/* InnoDB keeps its statistics in these two, which must have exactly such columns. Without them it
 * plans as if each table were as small as at the start. Once they exist, it counts each table that
 * it opens and finds no figures for, which mends a folder that had none. */
#define STATISTICS_TABLE(name, columns, key)                                                       \
    "CREATE TABLE IF NOT EXISTS mysql." name " (database_name VARCHAR(64) NOT NULL,"               \
    " table_name VARCHAR(199) NOT NULL, " columns ", PRIMARY KEY (database_name, table_name" key   \
    ")) ENGINE = InnoDB CHARSET = utf8mb3 COLLATE = utf8mb3_bin STATS_PERSISTENT = 0"
#define LAST_UPDATE "last_update TIMESTAMP NOT NULL DEFAULT NOW() ON UPDATE NOW()"

static const char TABLE_STATISTICS[] = STATISTICS_TABLE(
    "innodb_table_stats",
    LAST_UPDATE ", n_rows BIGINT UNSIGNED NOT NULL, clustered_index_size BIGINT UNSIGNED NOT NULL,"
                " sum_of_other_index_sizes BIGINT UNSIGNED NOT NULL",
    "");
static const char INDEX_STATISTICS[] = STATISTICS_TABLE(
    "innodb_index_stats",
    "index_name VARCHAR(64) NOT NULL, " LAST_UPDATE ", stat_name VARCHAR(64) NOT NULL,"
    " stat_value BIGINT UNSIGNED NOT NULL, sample_size BIGINT UNSIGNED,"
    " stat_description VARCHAR(1024) NOT NULL",
    ", index_name, stat_name");

struct PrivateMariadb {
    Arena *arena;
    const char *folder;
    const char *socket_folder; /* set when the socket lies outside `folder` */
    const char *socket;
    List command;
    int owner_lock;
    /* The child shares this one, so it stays locked until an orphaned MariaDB has ended too. */
    int files_lock;
    pid_t process;
};

static const char *path_of(const PrivateMariadb *mariadb, const char *name) {
    return arena_printf(mariadb->arena, "%s/%s", mariadb->folder, name);
}

static bool refuse_path(const char *path, Error *error) {
    return error_raise(error, &DATA_FOLDER_UNUSABLE,
                       PARAMS("path", path, "cause", g_strerror(errno)));
}

static bool make_folder(const char *path, Error *error) {
    return (g_mkdir_with_parents(path, 0700) == 0 && chmod(path, 0700) == 0) ||
           refuse_path(path, error);
}

static bool open_lock(const char *path, int *descriptor, Error *error) {
    *descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return *descriptor >= 0 || refuse_path(path, error);
}

static bool check_owner(const char *path, const char *data_folder, Error *error) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_uid == geteuid() ||
           error_raise(error, &DATA_FOLDER_FOREIGN, PARAMS("folder", data_folder));
}

/* Root could begin a database in anybody's folder, as with a restore under plain sudo. */
static bool may_begin(const PrivateMariadb *mariadb, const char *data_folder, Error *error) {
    return geteuid() != 0 || g_file_test(mariadb->folder, G_FILE_TEST_EXISTS) ||
           check_owner(data_folder, data_folder, error);
}

static bool prepare_folder(PrivateMariadb *mariadb, Error *error) {
    const char *settings = path_of(mariadb, "my.cnf");
    return make_folder(mariadb->folder, error) && make_folder(path_of(mariadb, "tmp"), error) &&
           open_lock(path_of(mariadb, "owner.lock"), &mariadb->owner_lock, error) &&
           open_lock(path_of(mariadb, "files.lock"), &mariadb->files_lock, error) &&
           (g_file_test(settings, G_FILE_TEST_EXISTS) ||
            g_file_set_contents_full(settings, FIRST_SETTINGS, -1, 0, 0600, NULL) ||
            refuse_path(settings, error));
}

/* A socket's path has a small limit. Past it the socket goes elsewhere, and a link leads there. */
static bool place_socket(PrivateMariadb *mariadb, Error *error) {
    const char *usual = mariadb->socket;
    unlink(usual);
    if (strlen(usual) < sizeof((struct sockaddr_un){0}).sun_path) {
        return true;
    }
    mariadb->socket_folder = g_mkdtemp(arena_copy_string(mariadb->arena, "/tmp/backflow-XXXXXX"));
    if (!mariadb->socket_folder) {
        return refuse_path("/tmp", error);
    }
    mariadb->socket = arena_printf(mariadb->arena, "%s/socket", mariadb->socket_folder);
    return symlink(mariadb->socket, usual) == 0 || refuse_path(usual, error);
}

static bool build_command(PrivateMariadb *mariadb, Error *error) {
    Arena *arena = mariadb->arena;
    /* /usr/sbin is not on an ordinary user's PATH. */
    char *program = g_find_program_in_path("mariadbd");
    program =
        arena_own(arena, program ? program : g_find_program_in_path("/usr/sbin/mariadbd"), g_free);
    if (!program) {
        return error_raise(error, &MARIADB_MISSING, NULL);
    }
    const char *const words[] = {
        program,
        arena_printf(arena, "--defaults-file=%s", path_of(mariadb, "my.cnf")),
        arena_printf(arena, "--datadir=%s", path_of(mariadb, "data")),
        arena_printf(arena, "--tmpdir=%s", path_of(mariadb, "tmp")),
        arena_printf(arena, "--socket=%s", mariadb->socket),
        "--skip-networking",
        "--skip-grant-tables",
        /* It would look for further tables of statistics, beside InnoDB's, at every statement. */
        "--use-stat-tables=never",
        "--innodb-flush-log-at-trx-commit=1",
        geteuid() == 0 ? "--user=root" : NULL,
        NULL,
    };
    for (const char *const *word = words; *word; word++) {
        list_append(arena, &mariadb->command, *word);
    }
    return true;
}

static void spawn(PrivateMariadb *mariadb, List command) {
    int log =
        open(path_of(mariadb, "mariadb.log"), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    pid_t parent = getpid();
    mariadb->process = fork();
    if (mariadb->process == 0) {
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        /* In a session of its own, Ctrl-C does not reach it before Backflow has drained. */
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        fcntl(mariadb->files_lock, F_SETFD, 0);
        if (getppid() == parent) {
            execv(command.items[0], (char **)command.items);
        }
        _exit(1);
    }
    close(log);
}

/* InnoDB cannot recover new files until it has once shut down cleanly, so a run that does nothing
 * else makes them. They get their name only when they are whole. */
static bool create_files(PrivateMariadb *mariadb, Error *error) {
    Arena *arena = mariadb->arena;
    if (g_file_test(path_of(mariadb, "data/ibdata1"), G_FILE_TEST_EXISTS)) {
        return true;
    }
    char *draft = g_mkdtemp(arena_copy_string(arena, path_of(mariadb, "tmp/data-XXXXXX")));
    if (!draft) {
        return refuse_path(path_of(mariadb, "tmp"), error);
    }
    List command = list_copy(arena, mariadb->command);
    list_append(arena, &command, arena_printf(arena, "--datadir=%s", draft));
    list_append(arena, &command, "--bootstrap");
    spawn(mariadb, command);
    int status = -1;
    waitpid(mariadb->process, &status, 0);
    mariadb->process = 0;
    if (status != 0) {
        return error_raise(error, &MARIADB_FAILED, PARAMS("log", path_of(mariadb, "mariadb.log")));
    }
    return rename(draft, path_of(mariadb, "data")) == 0 ||
           refuse_path(path_of(mariadb, "data"), error);
}

static bool is_running(PrivateMariadb *mariadb) {
    if (mariadb->process > 0 && waitpid(mariadb->process, NULL, WNOHANG) != 0) {
        mariadb->process = 0;
    }
    return mariadb->process > 0;
}

static bool keep_statistics(Arena *arena, Connection *connection, Error *error) {
    Sql *sql = sql_of(arena, "CREATE DATABASE IF NOT EXISTS mysql");
    sql_statement(sql, TABLE_STATISTICS);
    sql_statement(sql, INDEX_STATISTICS);
    return connection_run(connection, sql, error);
}

/* There is no time limit, since recovery after a crash takes as long as it takes. */
static bool await_answer(PrivateMariadb *mariadb, Error *error) {
    const DatabaseAddress address = {.user = "root", .socket = mariadb->socket};
    while (is_running(mariadb)) {
        Error ignored = {.arena = arena_new()};
        Connection *connection = connection_open(&address, &ignored);
        arena_free(ignored.arena);
        if (connection) {
            bool is_ready = keep_statistics(mariadb->arena, connection, error);
            connection_close(connection);
            return is_ready;
        }
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
    return error_raise(error, &MARIADB_FAILED, PARAMS("log", path_of(mariadb, "mariadb.log")));
}

static bool take_folder(PrivateMariadb *mariadb, const char *data_folder, Error *error) {
    if (flock(mariadb->owner_lock, LOCK_EX | LOCK_NB) != 0) {
        char *target = arena_own(mariadb->arena, g_file_read_link(mariadb->socket, NULL), g_free);
        mariadb->socket = target ? target : mariadb->socket;
        return error_raise(error, &DATA_FOLDER_LOCKED, PARAMS("folder", data_folder));
    }
    return check_owner(mariadb->folder, data_folder, error) &&
           (flock(mariadb->files_lock, LOCK_EX) == 0 || refuse_path(mariadb->folder, error));
}

PrivateMariadb *private_mariadb_start(Arena *arena, const char *data_folder,
                                      DatabaseAddress *address, Error *error) {
    PrivateMariadb *mariadb = ARENA_NEW(arena, PrivateMariadb);
    *mariadb = (PrivateMariadb){.arena = arena, .owner_lock = -1, .files_lock = -1};
    const char *folder = arena_printf(arena, "%s/mariadb", data_folder);
    mariadb->folder = arena_own(arena, g_canonicalize_filename(folder, NULL), g_free);
    mariadb->socket = path_of(mariadb, "socket");

    bool is_ready = may_begin(mariadb, data_folder, error) && prepare_folder(mariadb, error) &&
                    take_folder(mariadb, data_folder, error) && place_socket(mariadb, error) &&
                    build_command(mariadb, error) && create_files(mariadb, error);
    *address = (DatabaseAddress){.user = "root", .socket = mariadb->socket, .name = "backflow"};
    if (is_ready) {
        spawn(mariadb, mariadb->command);
    }
    if (!is_ready || !await_answer(mariadb, error)) {
        private_mariadb_stop(mariadb);
        return NULL;
    }
    return mariadb;
}

void private_mariadb_keep_alive(PrivateMariadb *mariadb) {
    if (!is_running(mariadb)) {
        log_event(LOG_ERROR, "mariadb_restarting", PARAMS("folder", mariadb->folder));
        spawn(mariadb, mariadb->command);
    }
}

void private_mariadb_stop(PrivateMariadb *mariadb) {
    if (!mariadb) {
        return;
    }
    if (mariadb->process > 0) {
        kill(mariadb->process, SIGTERM);
        waitpid(mariadb->process, NULL, 0);
    }
    if (mariadb->socket_folder) {
        rmdir(mariadb->socket_folder);
    }
    close(mariadb->files_lock);
    close(mariadb->owner_lock);
}
