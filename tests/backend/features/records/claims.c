#include "tests/backend/features/records/claims.h"

#define FORM                                                                                       \
    "{'type':'default','components':[{'type':'textfield','key':'reason','label':'事由'},"        \
    "{'type':'number','key':'amount','label':'Amount'},"                                           \
    "{'type':'datetime','subtype':'date','key':'day','label':'Day'},"                              \
    "{'type':'datetime','subtype':'datetime','key':'at'},{'type':'checkbox','key':'urgent'},"      \
    "{'type':'select','key':'kind','values':[{'value':'t','label':'差旅费'},"                   \
    "{'value':'m','label':'Meals'}]},{'type':'number','key':'salary'},"                            \
    "{'type':'expression','key':'bonus','expression':'=salary * 2'},"                              \
    "{'type':'dynamiclist','path':'lines','label':'明细/Lines','components':["                   \
    "{'type':'textfield','key':'item','label':'Item'},{'type':'number','key':'cost'}]}]}"

void claims_publish(Site *site, const char *marks) {
    office_publish(
        site, TEXT("process sketch(%s extension=`<bf:form id='f'><![CDATA[%s]]></bf:form>`)\n"
                   "start(form=f) > boss(form=f hidden=salary,lines.cost) > last(form=f) > end",
                   marks, json_from_quotes(test_arena(), FORM)));
}

void claims_hire(Site *site) {
    expect_status(http_put(site->admin, "/departments/sales", "{'name': '销售部'}"), 200);
    expect_status(http_put(site->admin, "/departments/east", "{'name': 'East', 'parent': 'sales'}"),
                  200);
    expect_status(http_put(site->admin, "/departments/legal", "{'name': 'Legal'}"), 200);
    site_user(site, "li", "{'department': 'sales', 'name': '李雷'}");
    site_user(site, "wu", "{'department': 'east'}");
    site_user(site, "xu", "{'department': 'legal'}");
    for (const char *const *id = PARAMS("boss", "last", "reader", "owner"); *id; id++) {
        person(site, *id);
    }
}

Site *claims_open(const char *marks) {
    Site *site = site_open();
    claims_hire(site);
    claims_publish(site, marks);
    return site;
}

Json *claims(Site *site, const char *applicant, const char *key, const char *variables) {
    return expect_status(http_post(site_sign_in(site, applicant), "/instances",
                                   TEXT("{'key': 'sketch', 'businessKey': '%s', 'variables': {%s}}",
                                        key, variables)),
                         201);
}

void grant(Site *site, const char *access) {
    expect_status(http_put(site->admin, "/processes/sketch/access", access), 200);
}

const char *escaped(const char *text) {
    return arena_own(test_arena(), g_uri_escape_string(text, NULL, false), g_free);
}

const char *found_where(Client *client, const char *where) {
    return listed(
        client, TEXT(RECORDS "?order=asc&where=%s", escaped(json_from_quotes(test_arena(), where))),
        "businessKey");
}

const char *found_by(Client *client, const char *path, const char *words) {
    return listed(client, TEXT("%sq=%s", path, escaped(words)), "businessKey");
}
