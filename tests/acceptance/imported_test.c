/* Files saved for Flowable and Activiti, imported unchanged, rejected at each step, and finished.
 */
#include "tests/acceptance/corpus.h"
#include "tests/acceptance/story.h"

static Story *begin_imported(const char *name, const char *variables) {
    Story *story = story_publish("import", read_approval(name));
    story_start(story, variables);
    return story;
}

#define APPLICANT "Activity_0uscrk3"
#define RESEARCH "Activity_0ped7fd"
#define GENERAL "Activity_0xun74h"
#define PRESIDENT "Activity_1e8dxc6"

Test(imported, ruoyi_leave_with_parallel_branches) {
    Story *story = begin_imported("dromara-RuoYi-Vue-Plus-leave-parallel", NULL);
    expect_offered(story, APPLICANT, "");
    approves(story, APPLICANT);
    expect_open(story, RESEARCH " " GENERAL);
    rejects(story, RESEARCH);
    expect_open(story, APPLICANT);

    walks_through(story, APPLICANT " " RESEARCH);
    rejects(story, GENERAL);
    expect_open(story, APPLICANT);

    walks_through(story, APPLICANT " " GENERAL " " RESEARCH);
    rejects(story, PRESIDENT);
    expect_state(story, "{'tasks': [{'assignee': '" INITIATOR "', 'roundNo': 4}]}");

    walks_through(story, APPLICANT " " RESEARCH " " GENERAL " " PRESIDENT);
    expect_completed(story);
    expect_json(story_rounds(story, RESEARCH),
                "[{'decision': 'rejected'}, {'decision': 'approved'},"
                " {'decision': 'approved'}, {'decision': 'approved'}]");
    expect_json(story_rounds(story, GENERAL),
                "[{'decision': 'cancelled'}, {'decision': 'rejected'},"
                " {'decision': 'approved'}, {'decision': 'approved'}]");
}

#define SUBMIT "Activity_0x6b71j"
#define IN_TURN "Activity_0dvsmdc"
#define TOGETHER "Activity_194idnn"
#define LAST "Activity_1o4clkg"

Test(imported, ruoyi_leave_with_countersigns) {
    Story *story = begin_imported("dromara-RuoYi-Vue-Plus-leave-countersign",
                                  "{'userList': ['s1', 's2'], 'userList2': ['s3', 's4']}");
    approves(story, SUBMIT);
    rejects(story, IN_TURN ":s1");
    walks_through(story, SUBMIT " " IN_TURN ":s1");
    rejects(story, IN_TURN ":s2");
    expect_open(story, SUBMIT);

    walks_through(story, SUBMIT " " IN_TURN ":s1 " IN_TURN ":s2 " TOGETHER ":s4");
    rejects(story, TOGETHER ":s3");
    expect_open(story, IN_TURN);

    walks_through(story, IN_TURN ":s1 " IN_TURN ":s2 " TOGETHER " " TOGETHER);
    rejects(story, LAST);
    expect_open(story, TOGETHER " " TOGETHER);

    walks_through(story, TOGETHER " " TOGETHER " " LAST);
    expect_completed(story);
    expect_json(story_rounds(story, TOGETHER),
                "[{'decision': 'rejected', 'participantSnapshot': ['s3', 's4']},"
                " {'decision': 'approved', 'participantSnapshot': ['s3', 's4']},"
                " {'decision': 'approved', 'participantSnapshot': ['s3', 's4'], 'roundNo': 3}]");
}

Test(imported, activiti_leave_with_a_drawn_loop) {
    Story *story = begin_imported("shenzhanwang-Spring-activiti-leave",
                                  "{'deptleader': 'wang', 'hr': 'chen'}");
    rejects(story, "deptleaderaudit");
    expect_state(story, "{'status': 'returned', 'tasks': [{'activityId': 'startevent1',"
                        " 'assignee': '" INITIATOR "', 'roundNo': 2}]}");
    approves(story, "startevent1");

    approves_with(story, "deptleaderaudit", "{'deptleaderapprove': true}");
    rejects(story, "hraudit");
    expect_open(story, "deptleaderaudit");

    approves_with(story, "deptleaderaudit", "{'deptleaderapprove': 'false'}");
    expect_offered(story, "modifyapply", "");
    approves_with(story, "modifyapply", "{'reapply': 'true'}");
    rejects(story, "deptleaderaudit");
    expect_open(story, "modifyapply");

    approves(story, "modifyapply");
    approves_with(story, "deptleaderaudit", "{'deptleaderapprove': 'true'}");
    approves_with(story, "hraudit", "{'hrapprove': 'true'}");
    expect_offered(story, "reportback", "");
    approves(story, "reportback");
    expect_state(story, "{'status': 'completed', 'endActivityId': 'endevent1'}");
}
