#include <signal.h>

#include "tests/backend/http/capped.h"

/* 49,000 people in 200 groups. They go straight into the tables, which the server has seen empty.
 */
static Site *large_company(void) {
    Site *site = site_open_capped_with(site_open_standalone, NULL);
    fetched(site->admin, "/groups");
    site_sql(site, "INSERT INTO id_user (tenant, id, name, created_at_ms)"
                   " SELECT 'default', CONCAT('p', seq), 'Person', 1 FROM seq_1_to_49000");
    site_sql(site,
             "INSERT INTO id_group SELECT 'default', CONCAT('g', seq), 'Group' FROM seq_0_to_199");
    site_sql(site, "INSERT INTO id_membership SELECT 'default', CONCAT('p', seq),"
                   " CONCAT('g', seq %% 200) FROM seq_1_to_49000");
    return site;
}

/* How many groups the planner takes the memberships to name. */
static int64_t groups_estimated(Site *site) {
    return site_count(site, "SELECT MAX(stat_value) FROM mysql.innodb_index_stats WHERE"
                            " table_name = 'id_membership' AND index_name = 'by_group'"
                            " AND stat_name = 'n_diff_pfx02'");
}

Test(statistics, the_list_of_groups_reads_each_membership_once) {
    Site *site = large_company();
    int64_t before = site_rows_read(site);
    Json *page = fetched(site->admin, "/groups?limit=200");
    cr_assert_lt(site_rows_read(site) - before, 60000);
    cr_assert_eq(json_count(json_get(page, "items")), 200);
    expect_json(json_at(page, "items.0"), "{'memberCount': 245}");
}

Test(statistics, follow_a_table_that_grows_and_are_made_for_a_folder_that_has_none) {
    Site *site = large_company();
    expect_eventually(groups_estimated(site) > 50);
    site_sql(site, "DROP DATABASE mysql");
    site_stop(site, SIGTERM);
    site_start(site);
    fetched(site->admin, "/groups");
    cr_assert_gt(groups_estimated(site), 50);
}
