add_server_suite(acceptance-tests test-support)
