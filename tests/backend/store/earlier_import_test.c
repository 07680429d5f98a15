/* Models as release 0.1.0 stored them, with requests that are running. */
#include <signal.h>
#include <string.h>

#include "engine/definition/model/model.h"
#include "tests/backend/harness/harness.h"

#define FILE_WITH(tasks)                                                                           \
    "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'"                             \
    " xmlns:flowable='http://flowable.org/bpmn' xmlns:bf='urn:backflow:bpmn:1'><process id='old'>" \
    "<startEvent id='start'/>" tasks "<endEvent id='end'/>"                                        \
    "<sequenceFlow id='f1' sourceRef='start' targetRef='first'/>"                                  \
    "<sequenceFlow id='f2' sourceRef='first' targetRef='heads'/>"                                  \
    "<sequenceFlow id='f3' sourceRef='heads' targetRef='end'/></process></definitions>"
#define HEADS_CONTENT                                                                              \
    "<extensionElements><flowable:signEnable>false</flowable:signEnable></extensionElements>"      \
    "<multiInstanceLoopCharacteristics isSequential='true'/></userTask>"

/* The import now refuses its first task. */
static const char ORIGINAL[] = FILE_WITH(
    "<userTask id='first'><extensionElements><flowable:taskListener event='create' class='a.Pick'/>"
    "</extensionElements></userTask>"
    "<userTask id='heads' flowable:approveType='1' flowable:candidateStrategy='38'"
    " flowable:candidateParam='2' flowable:assignEmptyHandlerType='1'>" HEADS_CONTENT);

static const char AS_TRANSLATED_THEN[] = FILE_WITH(
    "<userTask id='first' bf:approvers='initiator'><extensionElements>"
    "<bf:listener event='create' topic='Pick'/></extensionElements></userTask>"
    "<userTask id='heads' bf:approvers='managerChain' bf:approverLevel='2' bf:onNobody='pass'"
    " bf:rejectTo='previous any' bf:onReject='group'>" HEADS_CONTENT);

static void store_file(Site *site, int id, const char *column, const char *xml) {
    site_sql(site, "INSERT INTO ge_content (tenant, id, part, bytes) VALUES (%s, %d, 0, %s)",
             site->tenant, id, xml);
    site_sql(
        site,
        "UPDATE re_deployment SET source = IF(%d, %d, source), translated = IF(%d, %d, translated)",
        string_equals(column, "source"), id, string_equals(column, "translated"), id);
}

static const char *start(Client *applicant) {
    Json *started = expect_status(http_post(applicant, "/instances", "{'key': 'old'}"), 201);
    return TEXT("/instances/%s", text_at(started, "id"));
}

static void approve(Client *person, const char *request) {
    const char *task = text_at(http_get(person, request).json, "tasks.0.id");
    expect_status(http_post(person, TEXT("/tasks/%s/approve", task), "{}"), 200);
}

/* Returns the path of a request of li's that began before the upgrade. */
static const char *upgrade(Site *site, const char *profile, const char *source) {
    site_user(site, "lead", NULL);
    site_user(site, "chief", NULL);
    expect_status(http_put(site->admin, "/departments/top", "{'name': 'Top', 'head': 'chief'}"),
                  200);
    expect_status(http_put(site->admin, "/departments/team",
                           "{'name': 'Team', 'head': 'lead', 'parent': 'top'}"),
                  200);
    Client *li = site_user(site, "li", "{'department': 'team'}");
    site_publish(site, "strict", AS_TRANSLATED_THEN);
    const char *running = start(li);
    site_stop(site, SIGTERM);
    store_file(site, 1, "source", source);
    store_file(site, 2, "translated", AS_TRANSLATED_THEN);
    site_sql(site, "UPDATE re_deployment SET profile = %s", profile);
    site_start(site);
    return running;
}

static void expect_heads_are_asked(Site *site, const char *running) {
    expect_json(http_get(site->admin, running).json, "{'tasks': [{'assignee': 'li'}]}");
    approve(site_sign_in(site, "li"), running);
    approve(site_sign_in(site, "lead"), running);
    expect_json(http_get(site->admin, running).json, "{'tasks': [{'assignee': 'chief'}]}");
    Json *draft = expect_status(http_post(site->admin, "/drafts", "{'key': 'old'}"), 201);
    cr_assert(strstr(text_at(draft, "xml"), "departmentHeadChain"));
}

Test(earlier_import, is_translated_again_from_its_original) {
    Site *site = site_open_private(NULL);
    expect_heads_are_asked(site, upgrade(site, "import", ORIGINAL));
    expect_json(http_get(site->admin, start(site_sign_in(site, "li"))).json,
                "{'tasks': [{'activityId': 'first', 'assignee': null}]}");
    cr_assert_str_eq(http_get(site->admin, "/models/old/xml").body, ORIGINAL);
    expect_error(http_post_xml(site->admin, "/models/publish?profile=import", ORIGINAL), 422,
                 "model_invalid");
}

Test(earlier_import, is_corrected_where_the_designer_kept_no_original) {
    Site *site = site_open_private(NULL);
    expect_heads_are_asked(site, upgrade(site, "strict", AS_TRANSLATED_THEN));
}

Test(earlier_import, runs_although_its_translation_has_outgrown_the_size_limit) {
    Site *site = site_open_private(NULL);
    /* Each > is written back as four bytes. */
    g_autofree char *text = g_strnfill(MODEL_BYTES_MAX / 4, '>');
    g_autoptr(GString) original = g_string_new(ORIGINAL);
    g_string_replace(original, "<startEvent",
                     TEXT("<documentation>%s</documentation><startEvent", text), 1);
    const char *running = upgrade(site, "import", original->str);
    approve(site_sign_in(site, "li"), running);
    expect_json(http_get(site->admin, running).json, "{'tasks': [{'assignee': 'lead'}]}");
}
