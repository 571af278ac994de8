/* Each mistake in a world file is given its line. */
#include "support/support.h"
#include "world/world.h"

#include <stdlib.h>

#define TOP(members) \
    "{'version': 1,\n" members ",\n'output': 'a',\n'nodes': {'a': {'type': 'value'}}}"
#define NODES(nodes) \
    "{'version': 1,\n'output': 'a', 'nodes': {\n'n': {'type': 'value'},\n" nodes "\n}}"

/* Single quotes stand for double ones, and @ marks the line at fault. */
static const char *const mistakes[] = {
    "\n@[]",
    "\xef\xbb\xbf\r\n@{\r\n'nodes': {}}",
    "{\n'title': 'x',\n@'version': 2}",
    "@{'version': 1,\n'nodes': {'a': {'type': 'value'}}}",
    "{'version': 1,\n@'output': 'b',\n'nodes': {'a': {'type': 'value'}}}",
    "{'version': 1,\n'output': 'a',\n@'nodes':\n{}}",
    TOP("'title': 'a [, {\\' \\\\',\n@'titel': 'b'"),
    TOP("'title': 'a',\n@'TITLE': 'b',\n'Title': 'c'"),
    TOP("'view': {},\n@'Elevation': [1,\n0]"),
    TOP("'view': {},\n@'bump': 'x'"),
    TOP("'view': {'lon': 1,\n@'zoom': 99}"),
    TOP("@'view': [\n]"),
    TOP("'colours': [[0, '#000000'],\n[1, '#000000'],\n@[2, 'red']]"),
    NODES("@'a': {\n'nothing': 1}"),
    NODES("@'': {\n'type': 'value'}"),
    NODES("@'a234567890123456789012345678901234567890123456789012345678901234': {}"),
    NODES("'a': {'type': 'value',\n@'persistence': 7}"),
    NODES("'a': {'type': 'value',\n@'note': 7}"),
    NODES("'a': {'type': 'value',\n@'taper': 0.1}"),
    NODES("'a': {'type': 'value',\n@'type': 'value'}"),
    NODES("'a': {'add': ['n',\n1,\n@'m']}"),
    NODES("'a': {'note': '',\n@'add': ['n']}"),
    NODES("'a': {'step': 1,\n@'terrace': 'm'}"),
    NODES("'a': {'blend': [1, 2],\n@'by': 'm'}"),
    NODES("@'a': {\n'blend': [1, 2]}"),
    NODES("'a': {'curve': 'n',\n@'points': [[1, 0], [0, 1]]}"),
    NODES("'a': {'transform': 'n',\n@'scale': 0}"),
    NODES("'a': {'add': ['b', 1]},\n@'b': {\n'add': ['c', 1]},\n'c': {'add': ['b', 1]}"),
    NODES("'a': {'add': ['b', 1]},\n@'b': {\n'multiply': [1e9, 1e9]}"),
    NODES("'s': {'slope': 'n'},\n@'a': {\n'abs': 's'}"),
};

START_TEST(a_mistake_has_its_line)
{
    char *text = strdup(mistakes[_i]);
    size_t line = 1, marked = 0;
    for (char *c = text; *c != '\0'; c++) {
        line += *c == '\n';
        marked = *c == '@' ? line : marked;
        *c = (char)(*c == '@' ? ' ' : *c == '\'' ? '"' : *c);
    }
    nt_world world;
    nt_error error;
    ck_assert(!nt_world_parse(&world, "test", nt_text_of(text), &error));
    ck_assert_msg(error.line == marked, "line %zu, not %zu: %s", error.line, marked, error.detail);
    free(text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mistake_has_its_line, 0, NT_COUNT(mistakes));
}
