/* Files pass through the server a piece at a time. */
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/backend/harness/wire.h"
#include "tests/backend/http/capped.h"

#define MIB ((size_t)1024 * 1024)

enum {
    CLIENT_COUNT = 20
};

/* No two pieces are alike, so one that is lost or out of order shows. */
static const char *file_of(size_t length) {
    GString *file = arena_string_buffer(test_arena());
    while (file->len < length) {
        g_string_append_printf(file, "%63zu\n", file->len);
    }
    return g_string_truncate(file, length)->str;
}

static Response attach(Client *client, const Json *request, const char *file) {
    return http_send(client, "POST", at_instance(request, "/attachments?name=a"), "text/plain",
                     file, strlen(file));
}

static const char *path_of(const Json *request, Response attached) {
    return at_instance(request,
                       TEXT("/attachments/%s", text_at(expect_status(attached, 201), "id")));
}

static int begin(const Site *site, const Client *client, const char *method, const char *path,
                 const char *more) {
    int wire = wire_open(site);
    cr_assert(wire_write(wire, TEXT("%s /api/v1%s HTTP/1.1\r\nHost: test\r\nConnection: close\r\n"
                                    "Authorization: Bearer %s\r\n%s\r\n",
                                    method, path, client->token, more)));
    return wire;
}

static void expect_head(int wire, const char *status) {
    char line[sizeof "HTTP/1.1 200"] = "";
    recv(wire, line, sizeof line - 1, MSG_WAITALL);
    expect_text(line, TEXT("HTTP/1.1 %s", status));
}

static void expect_rest(int wire, const char *file) {
    g_autoptr(GString) rest = g_string_new("");
    char piece[8192];
    for (ssize_t count; (count = recv(wire, piece, sizeof piece, 0)) > 0;) {
        g_string_append_len(rest, piece, count);
    }
    close(wire);
    cr_assert(string_equals(strstr(rest->str, "\r\n\r\n") + 4, file));
}

Test(files, every_length_comes_back_as_it_was_sent) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "");
    const size_t lengths[] = {0, 1, MIB / 4 - 1, MIB / 4, MIB / 4 + 1, MIB, MIB + 7};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        const char *file = file_of(lengths[i]);
        Response attached = attach(site->admin, request, file);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, file, -1);
        expect_json(attached.json, TEXT("{'size': %zu, 'sha256': '%s'}", lengths[i], digest));
        Response got = http_get(site->admin, path_of(request, attached));
        expect_text(response_header(got, "Content-Length"), TEXT("%zu", lengths[i]));
        cr_assert(string_equals(got.body, file), "%zu bytes", lengths[i]);
    }
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'intact': true}");
}

Test(files, a_key_is_bound_to_the_bytes_of_its_upload) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "");
    Client *client = client_with(site->admin, "Idempotency-Key: one");
    const char *first = path_of(request, attach(client, request, file_of(MIB)));
    expect_text(path_of(request, attach(client, request, file_of(MIB))), first);
    expect_status(attach(client, request, TEXT("%s!", file_of(MIB - 1))), 422);
}

Test(files, twenty_slow_downloads_hold_little_memory) {
    Site *site = site_open_capped_with(site_open_private, PARAMS("--threads", "96"));
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    const char *file = file_of(20 * MIB);
    const char *path = path_of(request, attach(site->admin, request, file));
    meter_begin(site);
    int wires[CLIENT_COUNT];
    for (size_t i = 0; i < CLIENT_COUNT; i++) {
        wires[i] = begin(site, site->admin, "GET", path, "");
        expect_head(wires[i], "200");
    }
    does(site, request, "manager", "approve", NULL);
    for (size_t i = 0; i < CLIENT_COUNT; i++) {
        expect_rest(wires[i], file);
    }
    expect_growth_below(site, 80);
}

Test(files, ten_slow_uploads_hold_little_memory) {
    Site *site = site_open_capped_with(site_open_private, PARAMS("--threads", "96"));
    office_publish(site, "start > manager > end");
    const char *path = at_instance(starts(site, ""), "/attachments?name=a");
    const char *file = file_of(20 * MIB - 1);
    meter_begin(site);
    int wires[CLIENT_COUNT / 2];
    for (size_t i = 0; i < G_N_ELEMENTS(wires); i++) {
        wires[i] = begin(site, site->admin, "POST", path, "Content-Length: 20971520\r\n");
        cr_assert(wire_write(wires[i], file));
    }
    /* All have arrived but for their last bytes. Two are enough to see the rest of the way. */
    for (size_t i = 0; i < 2; i++) {
        cr_assert(wire_write(wires[i], "!"));
        expect_head(wires[i], "201");
    }
    expect_growth_below(site, 80);
    for (size_t i = 0; i < G_N_ELEMENTS(wires); i++) {
        close(wires[i]);
    }
}

Test(files, one_user_cannot_take_every_place_for_transfers) {
    Site *site = site_open_private(PARAMS("--threads", "8"));
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    const char *large = path_of(request, attach(site->admin, request, file_of(MIB)));
    const char *small = path_of(request, attach(site->admin, request, "small"));
    int wires[2];
    for (size_t i = 0; i < G_N_ELEMENTS(wires); i++) {
        wires[i] =
            begin(site, person(site, "li"), "POST", at_instance(request, "/attachments?name=a"),
                  "Content-Length: 1000000\r\nExpect: 100-continue\r\n");
        expect_head(wires[i], "100");
    }
    expect_error(http_get(person(site, "li"), large), 503, "too_many_transfers");
    expect_status(http_get(person(site, "li"), small), 200);
    expect_status(http_get(site->admin, large), 200);
    close(wires[0]);
    close(wires[1]);
    expect_eventually(http_get(person(site, "li"), large).status == 200);
}

Test(files, a_file_that_loses_a_part_is_cut_short) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    Response attached = attach(site->admin, request, file_of(MIB));
    site_sql(site, "DELETE FROM ge_content WHERE id = %s AND part = 1",
             text_at(attached.json, "id"));
    int wire = begin(site, site->admin, "GET", path_of(request, attached), "");
    expect_rest(wire, file_of(MIB / 4));
    cr_assert(strstr(site_output(site), "file_gone"));
}

Test(files, a_temporary_folder_that_cannot_be_written_is_named) {
    g_setenv("TMPDIR", TEXT("%s/absent", temporary_folder()), true);
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    expect_error(attach(site->admin, request, file_of(MIB)), 503, "temporary_file_failed");
    expect_status(attach(site->admin, request, "small"), 201);
}
