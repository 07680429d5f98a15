/* Checks the BPMN files that a command line names. It needs no server and no database. */
#pragma once

/* argv[0] is not read. Returns the exit status. */
int validate_command_run(int argc, char **argv);
