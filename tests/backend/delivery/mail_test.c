/* Against aiosmtpd, a real SMTP server, which keeps what it takes in a Maildir. */
#include <signal.h>
#include <sys/prctl.h>

#include "tests/backend/delivery/outside.h"

typedef struct PostOffice {
    const char *folder;
    int port;
    GPid process;
} PostOffice;

static PostOffice office;

static void close_office(void) {
    if (office.process) {
        kill(office.process, SIGKILL);
        program_wait(office.process);
    }
}

TestSuite(mail, .fini = close_office);

static void end_with_test(void *context G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static GPid run_in_folder(const char *command) {
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    GPid process = 0;
    cr_assert(
        g_spawn_async(office.folder, words, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                      end_with_test, NULL, &process, NULL),
        "%s", command);
    return process;
}

/* `options` end in a space. */
static void open_office(const char *options) {
    office.process = run_in_folder(TEXT(
        "aiosmtpd -n -l 127.0.0.1:%d %s-c aiosmtpd.handlers.Mailbox box", office.port, options));
}

/* `settings` are further lines of the [mail] section, in which FOLDER is the office's. */
static Site *open_site(const char *settings) {
    office = (PostOffice){temporary_folder(), .port = free_port()};
    g_autoptr(GString) text = g_string_new(TEXT(
        "[mail]\nurl=smtp://127.0.0.1:%d\nfrom=approvals@example.com\n%s", office.port, settings));
    g_string_replace(text, "FOLDER", office.folder, 0);
    Site *site = site_open_configured(text->str);
    office_publish(site, "start > a(name=Check) > b > end");
    person(site, "a");
    person(site, "b");
    site_user(site, "a", "{'name': '王 经理', 'email': 'a@example.com', 'language': 'zh-CN'}");
    site_user(site, "admin", "{'email': 'admin@example.com', 'roles': ['admin']}");
    return site;
}

static void await_sending(Site *site) {
    expect_eventually(
        (time_passes(site), !json_get_integer(fetched(site->admin, "/mail"), "pending")));
}

static gboolean decode_word(const GMatchInfo *match, GString *out, void *context G_GNUC_UNUSED) {
    g_autofree char *word = g_match_info_fetch(match, 1);
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(word, &length);
    cr_assert(g_utf8_validate_len((char *)bytes, length, NULL));
    g_string_append_len(out, (char *)bytes, (gssize)length);
    return FALSE;
}

static void append_decoded(GString *out, const char *letter) {
    const char *body = strstr(letter, "\n\n");
    g_autoptr(GRegex) words = g_regex_new("(?:\n )?=\\?UTF-8\\?B\\?([^?]*)\\?=", 0, 0, NULL);
    g_autofree char *head =
        g_regex_replace_eval(words, letter, body - letter, 0, 0, decode_word, NULL, NULL);
    gsize length = 0;
    g_autofree guchar *text = g_base64_decode(body, &length);
    g_string_append_printf(out, "%s\n\n%.*s", head, (int)length, (char *)text);
}

/* All that has arrived, as a mail program would show it. */
static const char *read_letters(size_t expected_count) {
    const char *folder = TEXT("%s/box/new", office.folder);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GString *letters = arena_string_buffer(test_arena());
    size_t count = 0;
    for (const char *name; files && (name = g_dir_read_name(files)); count++) {
        append_decoded(letters, read_file(TEXT("%s/%s", folder, name)));
    }
    cr_assert_eq(count, expected_count, "%s", letters->str);
    return letters->str;
}

#define expect_within(text, part) cr_assert(strstr(text, part), "No “%s” in:\n%s", part, text)

Test(mail, a_notice_waits_for_the_server_and_arrives_in_its_readers_language) {
    Site *site = open_site("tls=off\nname=审批");
    Json *request =
        starts(site, "'name': '一张很长很长很长很长很长很长很长的办公桌\\r\\nBcc: x@example.com'");
    expect_eventually(text_at(fetched(site->admin, "/mail"), "error.code"));
    open_office("");
    await_sending(site);
    const char *letter = read_letters(1);
    expect_within(letter, "From: 审批 <approvals@example.com>\nTo: 王 经理 <a@example.com>\n");
    expect_within(letter,
                  "Subject: 待办：一张很长很长很长很长很长很长很长的办公桌  Bcc: x@example.com\n");
    expect_within(letter, "X-RcptTo: a@example.com\n");
    expect_within(letter, TEXT("%s/app%s\r\n", site->url, at_task(request, "a", "")));

    /* b has no address. */
    does(site, does(site, request, "a", "approve", NULL), "b", "reject", "{'comment': '太贵了'}");
    await_sending(site);
    expect_within(read_letters(2), "Subject: 已驳回：");
    expect_within(read_letters(2), "意见：太贵了");
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}

Test(mail, a_letter_has_no_value_that_is_hidden_from_its_reader) {
    Site *site = open_site("tls=off");
    open_office("");
    office_publish(site, "start > a(name='Check ${salary}' hidden=salary)"
                         " > b(assignee=a name='Pay ${salary}') > end");
    Json *request = starts(site, "'variables': {'salary': 'Swordfish'}");
    await_sending(site);
    expect_within(read_letters(1), "Check …");
    cr_assert_null(strstr(read_letters(1), "Swordfish"));

    expect_status(http_post(site->admin, at_instance(request, "/move"),
                            "{'from': ['a'], 'to': ['b'], 'comment': 'Urgent'}"),
                  200);
    await_sending(site);
    expect_within(read_letters(2), "Pay Swordfish");
}

Test(mail, a_letter_that_is_refused_is_a_dead_letter) {
    Site *site = open_site("tls=off");
    open_office("--size 100 ");
    starts(site, "");
    await_sending(site);
    cr_assert(
        strstr(text_at(fetched(site->admin, "/dead-letters?kind=mail"), "items.0.error.message"),
               "SMTP 552"));
    read_letters(0);
}

static Json *tries_until_connected(Site *site) {
    Json *trial = NULL;
    expect_eventually((trial = expect_status(http_post(site->admin, "/mail/test", NULL), 200),
                       !strstr(json_print(test_arena(), trial), "connect to server")));
    return trial;
}

static void make_certificate(void) {
    cr_assert_eq(program_wait(run_in_folder(
                     "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj"
                     " /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key -out certificate")),
                 0);
}

Test(mail, nothing_is_sent_in_the_clear_unless_that_is_allowed) {
    Site *site = open_site("ca-file=FOLDER/certificate");
    make_certificate();
    open_office("");
    expect_json(tries_until_connected(site), "{'accepted': false}");
    close_office();
    open_office("--tlscert certificate --tlskey key ");
    expect_json(tries_until_connected(site), "{'accepted': true}");
    expect_within(read_letters(1), "Subject: Test mail from Backflow");
}

static Site *open_site_with_password(const char *password) {
    Site *site =
        open_site(TEXT("ca-file=FOLDER/certificate\nuser=approvals\npassword=%s", password));
    make_certificate();
    g_file_set_contents(TEXT("%s/office.py", office.folder),
                        read_file("tests/backend/delivery/post_office.py"), -1, NULL);
    office.process = run_in_folder(TEXT("/usr/bin/python3 office.py %d", office.port));
    return site;
}

static void office_refuses(const char *refusal) {
    cr_assert(g_file_set_contents(TEXT("%s/refusal", office.folder), refusal, -1, NULL));
}

Test(mail, a_wrong_password_is_named) {
    const Json *trial = tries_until_connected(open_site_with_password("wrong"));
    expect_json(trial, "{'accepted': false, 'error': {'code': 'delivery_failed'}}");
    expect_within(text_at(trial, "error.message"),
                  "SMTP 535 5.7.8 Authentication credentials invalid");
}

Test(mail, a_notice_outlasts_the_accounts_daily_quota) {
    Site *site = open_site_with_password("secret");
    office_refuses("DATA 550-5.4.5 Daily quota\r\n550 5.4.5 is used up");
    starts(site, "");
    expect_eventually((time_passes(site), strstr(http_get(site->admin, "/mail").body,
                                                 "SMTP 550 5.4.5 Daily quota 5.4.5 is used up")));
    office_refuses("");
    await_sending(site);
    expect_within(read_letters(1), "X-RcptTo: a@example.com\n");
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}

Test(mail, only_a_refusal_of_the_letter_is_final) {
    static const struct {
        const char *refusal;
        bool is_final;
    } ROWS[] = {{"GREETING 554 No service for you", false},
                {"AUTH 550 User has no permission", false},
                {"MAIL 553 Mail from must equal authorized user", false},
                {"MAIL 550 5.1.0 Address rejected", false},
                {"RCPT 550 5.4.5 Daily quota is used up", false},
                {"RCPT 554 5.7.1 Relay access denied", false},
                {"RCPT 550 relay not permitted", false},
                {"RCPT 550 5.1.8 Domain of sender does not exist", false},
                {"RCPT 450 4.2.1 Try later", false},
                {"DATA 550 Frequency limited", false},
                {"DATA 554 5.2.0 SubmissionQuotaExceeded", false},
                {"RCPT 550 5.1.1 No such user", true},
                {"RCPT 550 User not found", true},
                {"RCPT 552 5.2.2 Mailbox is over its quota", true},
                {"DATA 552 Size is over the limit", true},
                {"DATA 554 5.6.0 Content refused", true}};
    Site *site = open_site_with_password("secret");
    expect_json(tries_until_connected(site), "{'accepted': true}");
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        office_refuses(ROWS[i].refusal);
        const Json *trial = tries_until_connected(site);
        expect_within(json_print(test_arena(), trial), strchr(ROWS[i].refusal, ' '));
        cr_assert_str_eq(text_at(trial, "error.code"),
                         ROWS[i].is_final ? "delivery_refused" : "delivery_failed", "%s",
                         ROWS[i].refusal);
    }
    read_letters(1);
}

Test(mail, a_test_mail_needs_an_address) {
    Site *site = open_site("");
    Client *other = site_user(site, "other", "{'roles': ['admin']}");
    expect_error(http_post(other, "/mail/test", NULL), 422, "email_missing");
}

static Response use_link(Site *site, const char *letter) {
    const char *token = strstr(letter, "/app/password#") + strlen("/app/password#");
    return http_post(site_stranger(site), "/password-links/use",
                     TEXT("{'token': '%.*s', 'password': 'pear tram lantern'}",
                          (int)strcspn(token, "\r"), token));
}

Test(mail, a_password_link_goes_to_its_person_alone_and_waits_encrypted) {
    Site *site = open_site("tls=off");
    expect_status(http_put(site->admin, "/endpoints/chat",
                           TEXT("{'url': 'http://127.0.0.1:%d', 'events': ['*'], 'paused': true}",
                                office.port)),
                  200);
    expect_json(http_post(site->admin, "/password-links/send", "{'users': ['a', 'b']}").json,
                "{'sent': ['a'], 'unreachable': ['b']}");
    List stored = site_texts(site, "SELECT body FROM ru_outbox");
    cr_assert_eq(stored.count, 1);
    expect_error(
        use_link(site, text_at(json_parse_stored(test_arena(), list_first(stored)), "link")), 410,
        "link_invalid");
    open_office("");
    await_sending(site);
    expect_within(read_letters(1), "Subject: 激活您的 Backflow 账号");
    expect_within(read_letters(1), "用户名：a\r\n");
    expect_json(use_link(site, read_letters(1)).json, "{'user': {'id': 'a'}}");
}

Test(mail, a_forgotten_password_gets_few_links_and_tells_nobody_who_has_an_account) {
    Site *site = open_site("tls=off");
    open_office("");
    site_user(site, "gone", "{'email': 'g@example.com', 'password': 'pear tram lantern'}");
    expect_status(http_put(site->admin, "/users/gone", "{'hasLeft': true}"), 200);
    site_user(site, "last", "{'email': 'z@example.com', 'password': 'pear tram lantern'}");
    /* a has no password and was never invited. Wishes are taken in order. */
    for (const char *const *name = PARAMS("nobody", "a", "b", "gone", "admin", "admin", "admin",
                                          "ADMIN@example.com", "Z@example.com");
         *name; name++) {
        Response answer =
            http_post(site_stranger(site), "/password-links/forgot", TEXT("{'user': '%s'}", *name));
        expect_status(answer, 204);
        cr_assert_eq(answer.length, 0);
    }
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM id_link WHERE user_id = 'last'"));
    await_sending(site);
    expect_within(read_letters(4), "Subject: Choose a new Backflow password");
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM id_link WHERE user_id = 'admin'"), 3);
    expect_status(use_link(site, read_letters(4)), 200);
}
