// Runs the tests whose "folder/file/test" name contains the argument, or all of them. TEST_SHARD=i/n takes every nth run,
// so that make can keep several cores busy.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/array.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// Only a guard against hangs: no test is judged by its speed.
enum { TIMEOUT_SECONDS = 600 };

typedef struct {
    char suite[128];
    const TTest *test;
    int count;
} RegisteredTest;

static ARRAY(RegisteredTest) tests;

void test_register(const char *file, const TTest *test, int count) {
    RegisteredTest registered = {.test = test, .count = count};
    const char *name = file + strlen("tests/unit/");
    snprintf(registered.suite, sizeof registered.suite, "%.*s", (int)(strlen(name) - strlen(".c")), name);
    if (!ARRAY_PUSH(&tests, registered))
        abort();
}

int main(int argc, char **argv) {
    const char *wanted = argc > 1 ? argv[1] : "";
    char *shard_text = getenv("TEST_SHARD");
    long shard = shard_text ? strtol(shard_text, &shard_text, 10) : 1;
    long shard_count = shard_text && *shard_text == '/' ? strtol(shard_text + 1, NULL, 10) : 1;

    Suite *suite = suite_create("tumble");
    int32_t matches = 0;
    for (int32_t i = 0; i < tests.count; i++) {
        const RegisteredTest *registered = &tests.items[i];
        char name[512];
        snprintf(name, sizeof name, "%s/%s", registered->suite, registered->test->name);
        if (!strstr(name, wanted))
            continue;
        TCase *test_case = tcase_create(registered->suite);
        tcase_set_timeout(test_case, TIMEOUT_SECONDS);
        for (int run = 0; run < registered->count; run++)
            if (matches++ % shard_count == shard - 1)
                tcase_add_loop_test(test_case, registered->test, run, run + 1);
        suite_add_tcase(suite, test_case);
    }
    if (!matches) {
        fprintf(stderr, "No test's name contains \"%s\"\n", wanted);
        return EXIT_FAILURE;
    }

    scratch_open();
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    scratch_close();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
