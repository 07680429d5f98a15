/* Other tools' forms, deployed or published with their model. */
#include <glib/gstdio.h>

#include "tests/flowable/adopt_script.h"
#include "tests/support/model_sketch.h"

#define FORM(type)                                                                                 \
    "{\"key\": \"ask\", \"fields\": [{\"id\": \"sum\", \"name\": \"Sum\", \"type\": \"" type "\"}]}"

static Client *deploy(Site *site, const char *form) {
    Client *client = rest_client(site);
    const GString *archive = zip_of(
        PARAMS("forms/any.form", form, "order.bpmn",
               sketch_to_xml(test_arena(), "process order\nstart(formKey=ask) > check > end")));
    expect_status(rest_upload(client, "", "all.bar", archive->str, archive->len), 201);
    return client;
}

static Response start(Site *site, const char *sum) {
    return http_post(site->admin, "/instances",
                     TEXT("{'key': 'order', 'variables': {'sum': %s}}", sum));
}

static void expect_whole_numbers_only(Site *site) {
    expect_error(start(site, "1.5"), 422, "field_invalid");
    expect_status(start(site, "2"), 201);
}

Test(forms, a_form_comes_along_when_its_model_is_deployed_and_adopted) {
    Site *source = site_open();
    Move move = {deploy(source, FORM("integer")), source->tenant, site_open()};
    expect_whole_numbers_only(source);
    cr_assert_eq(move_run(&move, NULL).status, 0);
    expect_whole_numbers_only(move.target);
}

Test(forms, a_form_that_was_deployed_apart_is_given_to_adopt) {
    Site *source = site_open();
    Move move = {deploy(source, "<h1>A page, as Activiti's were</h1>"), source->tenant,
                 site_open()};
    expect_status(start(source, "1.5"), 201);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("backflow-form-XXXXXX.json", &path, NULL), NULL);
    Outcome of_empty_file = move_run(&move, PARAMS("--form", path));
    g_file_set_contents(path, FORM("integer"), -1, NULL);
    Outcome of_form = move_run(&move, PARAMS("--form", path));
    g_remove(path);
    cr_assert_neq(of_empty_file.status, 0);
    expect_reported(of_empty_file, "is not a JSON form of Flowable"); /* form_file_invalid */
    cr_assert_eq(of_form.status, 0);
    expect_whole_numbers_only(move.target);
}

Test(forms, a_step_list_is_published_only_as_an_import) {
    Site *site = site_open();
    const char *model =
        "{\"key\": \"order\", \"simpleModel\": {\"id\": \"StartUserNode\", \"type\": 10},"
        " \"formFields\": [{\"type\": \"inputNumber\", \"field\": \"sum\", \"props\": {\"precision\": 0}}]}";
    expect_error(http_post_xml(site->admin, "/models/publish", model), 422, "model_invalid");
    expect_status(http_post_xml(site->admin, "/models/publish?profile=import", model), 201);
    expect_whole_numbers_only(site);
}
