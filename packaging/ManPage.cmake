# Writes yoke.1 from yoke.1.in and the --help of PROGRAM, so that the two cannot differ.
execute_process(COMMAND "${PROGRAM}" --help OUTPUT_VARIABLE HELP OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "-" "\\-" HELP "${HELP}")
string(REGEX REPLACE "^.*\nUsage: ([^\n]*)\n\n" ".SH SYNOPSIS\n\\1\n.SH COMMANDS\n" HELP "${HELP}")
string(REPLACE "\n\nOptions:\n" "\n.SH OPTIONS\n" HELP "${HELP}")
string(REPLACE "\n\nThe exit status" "\n.SH EXIT STATUS\nThe exit status" HELP "${HELP}")
string(REGEX REPLACE "\n\n  ([^\n]*)" "\n.IP\n\\1" HELP "${HELP}")
# An entry's words have one space between them; its meaning follows after more, or on the next line.
string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)(\n?   *   |  +)?" "\n.TP\n.B \\1\n" HELP "${HELP}")
string(REPLACE "\n\n\n" "\n\n" HELP "${HELP}")
string(REPLACE "\n\n" "\n.PP\n" HELP "${HELP}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/yoke.1.in" yoke.1 @ONLY)
file(TOUCH yoke.1)
