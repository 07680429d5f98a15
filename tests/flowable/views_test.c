/* The ACT_ views, read as a report would read them. */
#include "tests/flowable/rest.h"

static List view_names(Site *site) {
    const Result *views =
        site_sql(site, "SELECT table_name FROM information_schema.views WHERE"
                       " table_schema = DATABASE() AND LEFT(table_name, 4) = 'ACT_'");
    List names = only_column(views);
    cr_assert_geq(names.count, 29);
    return names;
}

static Sql *raw(const char *text) {
    Sql *sql = sql_new(test_arena());
    sql_add_text(sql, (SqlText){text});
    return sql;
}

/* Each execution's activity and IS_ACTIVE_, with a * for a multi-instance root. */
static void expect_executions(Site *site, const char *id, const char *expected) {
    const Result *tree = site_sql(
        site,
        "SELECT IFNULL(GROUP_CONCAT(IFNULL(ACT_ID_, 'root'), IF(IS_MI_ROOT_, '*', ''), ':', IS_ACTIVE_"
        " ORDER BY ACT_ID_, IS_MI_ROOT_ DESC, IS_ACTIVE_ SEPARATOR ' '), '')"
        " FROM ACT_RU_EXECUTION WHERE PROC_INST_ID_ = %s",
        id);
    cr_assert_str_eq(list_first(only_column(tree)), expected);
}

Test(views, the_execution_tree_has_two_three_and_five_rows) {
    Site *site = NULL;
    Client *client = rest_open("start > first > parallel:fork > legal, money > parallel:join"
                               " > board(each=${people}) > end",
                               &site);
    const char *id = text_at(
        rest_start(client, "sketch", "'variables': [{'name': 'people', 'value': ['a', 'b', 'c']}]"),
        "id");
    expect_executions(site, id, "root:1 first:1");
    rest_complete(client, id, "first");
    expect_executions(site, id, "root:1 legal:1 money:1");
    rest_complete(client, id, "legal");
    expect_executions(site, id, "root:1 join:0 money:1");
    rest_complete(client, id, "money");
    expect_executions(site, id, "root:1 board*:0 board:1 board:1 board:1");
    rest_complete(client, id, "board");
    expect_executions(site, id, "root:1 board*:0 board:0 board:1 board:1");
    rest_complete(client, id, "board");
    rest_complete(client, id, "board");
    expect_executions(site, id, "");
}

Test(views, a_report_joins_them_as_it_joins_the_tables) {
    Site *site = NULL;
    Client *client = rest_open("process leave(name=Leave)\nstart > boss > clerk > end", &site);
    const char *id = text_at(
        rest_start(
            client, "leave",
            "'businessKey': 'L-1', 'variables': [{'name': 'days', 'type': 'long', 'value': 9007199254740993}]"),
        "id");
    rest_complete(client, id, "boss");
    const Result *report = site_sql(
        site,
        "SELECT CONCAT_WS(' ', d.NAME_, p.BUSINESS_KEY_, v.TYPE_, v.LONG_, done.ASSIGNEE_, t.ASSIGNEE_)"
        " FROM ACT_HI_PROCINST p JOIN ACT_RE_PROCDEF d ON d.ID_ = p.PROC_DEF_ID_"
        " JOIN ACT_RU_TASK t ON t.PROC_INST_ID_ = p.ID_"
        " JOIN ACT_RU_VARIABLE v ON v.PROC_INST_ID_ = p.ID_ AND v.NAME_ = 'days'"
        " JOIN ACT_HI_TASKINST done ON done.PROC_INST_ID_ = p.ID_ AND done.END_TIME_ IS NOT NULL"
        " WHERE p.ID_ = %s",
        id);
    cr_assert_eq(report->rows.count, 1);
    cr_assert_str_eq(list_first(only_column(report)), "Leave L-1 long 9007199254740993 boss clerk");
}

Test(views, due_dates_after_2038_are_shown) {
    Site *site = NULL;
    Client *client = rest_open("start > boss(dueDate=2099-01-15T12:00:00Z) > end\n"
                               "boundary:late(on=boss date=2099-01-15T12:00:00Z) > end",
                               &site);
    const char *id = text_at(rest_start(client, "sketch", "'variables': []"), "id");
    const Result *due =
        site_sql(site,
                 "SELECT CONCAT_WS(' ', YEAR(t.DUE_DATE_), YEAR(h.DUE_DATE_),"
                 " TIMESTAMPDIFF(DAY, FROM_UNIXTIME(2146737600), j.DUEDATE_))"
                 " FROM ACT_RU_TASK t JOIN ACT_HI_TASKINST h ON h.PROC_INST_ID_ = t.PROC_INST_ID_"
                 " JOIN ACT_RU_TIMER_JOB j ON j.PROCESS_INSTANCE_ID_ = t.PROC_INST_ID_"
                 " WHERE t.PROC_INST_ID_ = %s",
                 id);
    cr_assert_str_eq(list_first(only_column(due)), "2099 2099 22285");
}

static int64_t rows_read(Site *site) {
    return site_count(site,
                      "SELECT CAST(variable_value AS INT) FROM information_schema.session_status"
                      " WHERE variable_name = 'ROWS_READ'");
}

Test(views, a_look_up_by_instance_reads_only_that_instance) {
    enum {
        INSTANCE_COUNT = 150
    };
    Site *site = site_open_private(NULL);
    Client *client = rest_client(site);
    expect_status(rest_deploy(client, "start > boss(candidateGroups=bosses) > end\n"
                                      "boundary:late(on=boss timer=PT1H) > end\n"
                                      "boundary:stopped(on=boss message=stop) > end"),
                  201);
    const char *id = NULL;
    for (int i = 0; i < INSTANCE_COUNT; i++) {
        id =
            text_at(rest_start(client, "sketch", "'variables': [{'name': 'n', 'value': 1}]"), "id");
    }
    site_sql(site, "ANALYZE TABLE hi_process, hi_participant, hi_operation, hi_round, ru_instance,"
                   " ru_task, ru_candidate, ru_wait");
    int64_t before_scan = rows_read(site);
    site_sql(site, "SELECT * FROM ACT_RU_EXECUTION");
    cr_assert_geq(rows_read(site) - before_scan, INSTANCE_COUNT);

    const Result *columns =
        site_sql(site, "SELECT table_name, column_name FROM information_schema.columns"
                       " WHERE table_schema = DATABASE() AND LEFT(table_name, 4) = 'ACT_'"
                       " AND column_name IN ('PROC_INST_ID_', 'PROCESS_INSTANCE_ID_')");
    cr_assert_geq(columns->rows.count, 19);
    LIST_EACH (const Row, column, columns->rows) {
        int64_t before = rows_read(site);
        site_run(site, raw(TEXT("SELECT * FROM %s WHERE %s = '%s'", row_text(column, "table_name"),
                                row_text(column, "column_name"), id)));
        int64_t read = rows_read(site) - before;
        cr_expect(read < INSTANCE_COUNT / 3, "%s read %ld rows.", row_text(column, "table_name"),
                  read);
    }
}

Test(views, each_can_be_read_and_none_can_be_written) {
    Site *site = site_open_private(PARAMS("--demo"));
    LIST_EACH (const char, view, view_names(site)) {
        site_run(site, raw(TEXT("SELECT * FROM %s", view)));
        const Result *columns = site_sql(site,
                                         "SELECT column_name FROM information_schema.columns"
                                         " WHERE table_schema = DATABASE() AND table_name = %s",
                                         view);
        List writes = list_of_one(test_arena(), TEXT("DELETE FROM %s", view));
        LIST_EACH (const Row, column, columns->rows) {
            list_append(
                test_arena(), &writes,
                TEXT("UPDATE %s SET %s = NULL WHERE FALSE", view, row_text(column, "column_name")));
        }
        LIST_EACH (const char, write, writes) {
            Error error = {.arena = test_arena()};
            cr_expect_null(connection_run(site->connection, raw(write), &error), "%s", write);
        }
    }
}

static const char *columns_of(Connection *connection, const char *table) {
    Error error = {.arena = test_arena()};
    const Result *columns = connection_run(
        connection,
        sql_of(
            test_arena(),
            "SELECT GROUP_CONCAT(column_name ORDER BY column_name) FROM information_schema.columns"
            " WHERE table_schema = DATABASE() AND table_name = %s",
            table),
        &error);
    cr_assert_not_null(columns);
    return list_first(only_column(columns));
}

Test(comparison_views, the_columns_are_those_of_flowables_tables) {
    const DatabaseAddress address = {
        .user = "root", .socket = g_getenv("BACKFLOW_TEST_PEER_SOCKET"), .name = "flowable"};
    if (!address.socket) {
        cr_skip_test("scripts/compare runs this against Flowable.");
    }
    Connection *peer = connection_open(&address, &(Error){.arena = test_arena()});
    cr_assert_not_null(peer);
    Site *site = site_open();
    LIST_EACH (const char, view, view_names(site)) {
        cr_expect_str_eq(columns_of(site->connection, view), columns_of(peer, view), "%s", view);
    }
    connection_close(peer);
}

/* In some versions of MariaDB, JSON_UNQUOTE knows no character of four bytes. */
Test(views, a_text_is_read_whole) {
    Site *site = NULL;
    Client *client = rest_open("start > first > end", &site);
    const char *id = text_at(
        rest_start(
            client, "sketch",
            "'variables': [{'name': 'a', 'value': '𠮷\\n😀\\\\'}, {'name': 'b', 'value': ''}]"),
        "id");
    const char *query = "SELECT TEXT_ FROM ACT_RU_VARIABLE WHERE PROC_INST_ID_ = %s AND NAME_ = %s";
    cr_assert_str_eq(site_text(site, query, id, "a"), "𠮷\n😀\\");
    cr_assert_str_eq(site_text(site, query, id, "b"), "");
}
