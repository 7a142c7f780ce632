# Writes a program's manual page from its --help, so that the two cannot differ.
# cmake -DPROGRAM=path -DSUMMARY=text -DVERSION=1.2.3 -DPAGE=path -P manual.cmake
get_filename_component(name ${PROGRAM} NAME)
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)

string(REPLACE "-" "\\-" text "${text}")
string(REGEX REPLACE "^Usage: ([^ ]+) ([^\n]*)\n\n" ".SH SYNOPSIS\n.B \\1\n\\2\n.SH DESCRIPTION\n" text "${text}")
string(REPLACE "\n\nOptions:\n" "\n.SH OPTIONS\n" text "${text}")
string(REGEX REPLACE "\n\nExample:\n +([^\n]*)\n" "\n.SH EXAMPLE\n.EX\n\\1\n.EE\n" text "${text}")
string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n.B \\1\n" text "${text}")

string(TOUPPER ${name} title)
file(WRITE ${PAGE} ".TH ${title} 6 \"\" \"Sortie ${VERSION}\"
.SH NAME
${name} \\- ${SUMMARY}
${text}.SH EXIT STATUS
0 for success, 1 if the run failed or what was checked does not hold, and 2 for bad usage or input.
.SH FILES
.TP
.I ~/.local/share/sortie
Keys and saves, unless XDG_DATA_HOME is set.
.SH SEE ALSO
The manual, which is installed in
.IR share/doc/sortie .
")
