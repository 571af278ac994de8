/* The processors and the instruction set that there are to use. */
#include "service.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Reads the two numbers that start a file. One that is missing or a word reads as 0. */
static void read_numbers(const char *folder, const char *name, double numbers[2])
{
    char path[512], line[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    numbers[0] = strtod(line, &rest);
    numbers[1] = strtod(rest, NULL);
}

/* In processors. Without a limit, cgroup v2 gives the quota as "max", and v1 as -1. */
static double cpu_quota(const char *root)
{
    double v2[2], v1_quota[2], v1_period[2];
    read_numbers(root, "cpu.max", v2);
    read_numbers(root, "cpu/cpu.cfs_quota_us", v1_quota);
    read_numbers(root, "cpu/cpu.cfs_period_us", v1_period);
    if (v2[0] > 0 && v2[1] > 0) {
        return v2[0] / v2[1];
    }
    return v1_quota[0] > 0 && v1_period[0] > 0 ? v1_quota[0] / v1_period[0] : HUGE_VAL;
}

size_t nt_cpu_limit(const char *cgroup_root)
{
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)fmax(1, fmin((double)count, ceil(cpu_quota(cgroup_root))));
}

bool nt_fit_to_machine(const nt_service_settings *settings, size_t *threads, nt_isa *isa,
                       nt_error *error)
{
    nt_isa best = nt_isa_best();
    *threads = settings->threads == NT_THREADS_AUTO ? nt_cpu_limit("/sys/fs/cgroup")
                                                    : (size_t)settings->threads;
    *isa = settings->isa == NT_ISA_AUTO ? best : (nt_isa)settings->isa;
    return *isa <= best ||
           nt_refuse(error, "isa", "isa cannot be %s: this processor's widest is %s",
                     nt_isa_name(*isa), nt_isa_name(best));
}
