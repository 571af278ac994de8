# Fills in the man page's template. A line "@HELP command" becomes that command's --help, so the
# page lists the flags and parameters that the program really has.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

# The help indents an option by two spaces and its description by six.
function print_help(command,    line) {
    while ((command | getline line) > 0) {
        if (sub(/^Usage: /, "", line)) {
            print "\\fB" escaped(line) "\\fR"
        } else if (sub(/^      /, "", line)) {
            print (line ~ /^Default/ ? ".br\n" : "") escaped(line)
        } else if (sub(/^  /, "", line)) {
            line = escaped(line)
            sub(/ |$/, "\\fR ", line)
            print ".TP\n\\fB" line
        } else {
            print (line == "" ? ".PP" : escaped(line))
        }
    }
    if (close(command) != 0) {
        exit 1
    }
}

$1 == "@HELP" {
    print_help(program " " $2 " --help")
    next
}

{
    gsub(/@VERSION/, version)
    print
}
