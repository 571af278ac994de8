/* Runs the tests that it is linked with, under the check.h of this folder. */
#include "check.h"

void add_tests(TCase *tests);

int main(int argc, char **argv)
{
    (void)argc;
    TCase tests = {0};
    add_tests(&tests);
    printf("%s: %d passed\n", argv[0], tests.passed);
    return EXIT_SUCCESS;
}
