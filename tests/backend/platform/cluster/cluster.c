#include "tests/backend/platform/cluster/cluster.h"

#include <signal.h>

const char *galera_folder(void) {
    return g_getenv("BACKFLOW_TEST_GALERA");
}

void galera_kill_node(size_t node) {
    const char *text = read_file(TEXT("%s/%zu/pid", galera_folder(), node));
    int process = (int)g_ascii_strtoll(text, NULL, 10);
    cr_assert(process > 1 && kill(process, SIGKILL) == 0);
}

List cluster_database_urls(void) {
    const char *name = TEXT("cluster_%08x", g_random_int());
    List urls = {0};
    for (size_t i = 0; i < CLUSTER_SIZE; i++) {
        const char *folder = galera_folder() ? TEXT("%s/%zu", galera_folder(), i)
                                             : TEXT("%s/data/mariadb", suite_setting("FOLDER"));
        list_append(test_arena(), &urls,
                    TEXT("mariadb://backflow@/%s?socket=%s/socket", name, folder));
    }
    return urls;
}

Cluster cluster_open(void) {
    g_setenv("BACKFLOW_AUDIT_KEY", "one key for all the servers of a test", true);
    List urls = cluster_database_urls();
    Cluster cluster = {0};
    for (size_t i = 0; i < CLUSTER_SIZE; i++) {
        cluster.sites[i] = site_open_on(urls.items[i]);
    }
    return cluster;
}

Client *cluster_client(const Cluster *cluster, size_t server, const Client *client) {
    return client_new(cluster->sites[server % CLUSTER_SIZE]->url, client->token);
}
