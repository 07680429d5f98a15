add_server_suite(flowable-tests test-support)
