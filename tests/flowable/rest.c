#include "tests/flowable/rest.h"

#include <zip.h>

#include "tests/support/model_sketch.h"

static Client *with_basic(const char *url, const char *secret) {
    const char *pair = TEXT(REST_USER ":%s", secret);
    g_autofree char *encoded = g_base64_encode((const guchar *)pair, strlen(pair));
    return client_with(client_new(url, NULL), TEXT("Authorization: Basic %s", encoded));
}

Client *rest_client(Site *site) {
    site_user(site, REST_USER, "{'serviceAccount': true, 'roles': ['service']}");
    Response issued =
        http_post(site->admin, "/tokens", "{'user': '" REST_USER "', 'name': 'Tests'}");
    return with_basic(site->url, text_at(expect_status(issued, 201), "token"));
}

Client *rest_peer(void) {
    const char *url = g_getenv("BACKFLOW_TEST_PEER");
    return url ? with_basic(url, "any") : NULL;
}

Response rest(Client *client, const char *method, const char *path, const char *json) {
    const char *body = json ? json_from_quotes(test_arena(), json) : NULL;
    return http_send(client, method, TEXT("//process-api%s", path),
                     body ? "application/json" : NULL, body, body ? strlen(body) : 0);
}

Json *rest_get(Client *client, const char *path) {
    return expect_status(rest(client, "GET", path, NULL), 200);
}

Json *rest_start(Client *client, const char *key, const char *more_members) {
    const char *body =
        TEXT("{'processDefinitionKey': '%s'%s%s}", key, *more_members ? ", " : "", more_members);
    return expect_status(rest(client, "POST", "/runtime/process-instances", body), 201);
}

const char *rest_first_id(Client *client, const char *path) {
    const char *id = text_at(rest_get(client, path), "data.0.id");
    cr_assert_not_null(id, "%s is empty", path);
    return id;
}

void rest_complete(Client *client, const char *instance_id, const char *step) {
    const char *task =
        rest_first_id(client, TEXT("/runtime/tasks?processInstanceId=%s&taskDefinitionKey=%s",
                                   instance_id, step));
    expect_status(rest(client, "POST", TEXT("/runtime/tasks/%s", task), "{'action': 'complete'}"),
                  200);
}

Response rest_upload(Client *client, const char *query, const char *file_name, const char *bytes,
                     size_t length) {
    GString *form = arena_string_buffer(test_arena());
    g_string_printf(
        form,
        "--cut-here\r\nContent-Disposition: form-data; name=\"file\"; filename=\"%s\"\r\n"
        "Content-Type: application/octet-stream\r\n\r\n",
        file_name);
    g_string_append_len(form, bytes, (gssize)length);
    g_string_append(form, "\r\n--cut-here--\r\n");
    return http_send(client, "POST", TEXT("//process-api/repository/deployments%s", query),
                     "multipart/form-data; boundary=cut-here", form->str, form->len);
}

Response rest_deploy(Client *client, const char *sketch) {
    const char *xml = sketch_to_xml(test_arena(), sketch);
    return rest_upload(client, "", "model.bpmn20.xml", xml, strlen(xml));
}

GString *zip_of(const char *const *files) {
    const char *path = TEXT("%s/archive.zip", temporary_folder());
    zip_t *archive = zip_open(path, ZIP_CREATE, NULL);
    for (; *files; files += 2) {
        cr_assert_geq(zip_file_add(archive, files[0],
                                   zip_source_buffer(archive, files[1], strlen(files[1]), 0), 0),
                      0);
    }
    cr_assert_eq(zip_close(archive), 0);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    cr_assert(g_file_get_contents(path, &bytes, &length, NULL));
    return g_string_append_len(arena_string_buffer(test_arena()), bytes, (gssize)length);
}

Client *rest_open(const char *sketch, Site **site) {
    *site = site_open();
    Client *client = rest_client(*site);
    expect_status(rest_deploy(client, sketch), 201);
    return client;
}
