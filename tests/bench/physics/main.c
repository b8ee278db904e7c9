// Runs one scene on the engine that it is linked with, and prints a line for compare.sh:
// the time, the peak memory in MiB, the figures, what they are, and each step's time, with tabs between.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "tests/bench/physics/scenes.h"
#include "tests/bench/physics/timing.h"

int main(int argc, char **argv) {
    const BenchScene *scene = argc == 3 ? scene_named(argv[1]) : NULL;
    long threads = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (!scene || threads < 1 || threads > 64) {
        fprintf(stderr, "usage: %s SCENE THREADS\n", argv[0]);
        return 2;
    }
    SceneResult result = scene->run((int)threads);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%.6g\t%.1f\t", result.milliseconds, (double)usage.ru_maxrss / 1024);
    for (int i = 0; i < scene->figure_count; i++)
        printf("%s%.3g", i ? "; " : "", result.figures[i]);
    printf("\t%s\t", scene->figures);
    const StepTimes *steps = last_step_times();
    for (int i = 0; i < steps->count; i++)
        printf("%s%.4g", i ? " " : "", steps->milliseconds[i]);
    printf("\n");
    return 0;
}
