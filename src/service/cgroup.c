#include "cgroup.h"
#include "base/file.h"
#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static FILE *open_in(const char *root, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", root, name);
    return fopen(path, "re");
}

static void read_numbers_in(const char *folder, const char *name, double numbers[2])
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    nt_read_file_numbers(path, numbers);
}

/* Without a limit, v2 gives the quota as "max", and v1 as -1. */
static double quota_in(const char *folder)
{
    double v2[2], v1_quota[2], v1_period[2];
    read_numbers_in(folder, "cpu.max", v2);
    read_numbers_in(folder, "cpu.cfs_quota_us", v1_quota);
    read_numbers_in(folder, "cpu.cfs_period_us", v1_period);
    if (v2[0] > 0 && v2[1] > 0) {
        return v2[0] / v2[1];
    }
    return v1_quota[0] > 0 && v1_period[0] > 0 ? v1_quota[0] / v1_period[0] : HUGE_VAL;
}

/* A mount shows the tree from the group `top` down, which in a container is the container's own. */
static double least_quota(const char *root, const char *mount_point, const char *top,
                          const char *group)
{
    size_t hidden =
        strcmp(top, "/") != 0 && strncmp(group, top, strlen(top)) == 0 ? strlen(top) : 0;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%s", root, mount_point, group + hidden);
    char *below_mount = folder + strnlen(folder, strlen(root) + strlen(mount_point));
    double least = quota_in(folder);
    for (char *slash; (slash = strrchr(below_mount, '/'));) {
        *slash = '\0';
        least = fmin(least, quota_in(folder));
    }
    return least;
}

/* A line of mountinfo is "ID PARENT DEVICE TOP MOUNT_POINT ... - TYPE SOURCE OPTIONS". */
static double quota_of_group(const char *root, const char *group, bool is_v2)
{
    double least = HUGE_VAL;
    FILE *mounts = open_in(root, "/proc/self/mountinfo");
    if (!mounts) {
        return least;
    }
    char line[PATH_MAX], top[1024], mount_point[1024], type[16], options[256];
    while (fgets(line, sizeof line, mounts)) {
        const char *tail = strstr(line, " - ");
        if (tail && sscanf(line, "%*s %*s %*s %1023s %1023s", top, mount_point) == 2 &&
            sscanf(tail, " - %15s %*s %255s", type, options) == 2 &&
            strcmp(type, is_v2 ? "cgroup2" : "cgroup") == 0 &&
            (is_v2 || nt_list_holds(options, nt_text_of("cpu")))) {
            least = fmin(least, least_quota(root, mount_point, top, group));
        }
    }
    fclose(mounts);
    return least;
}

/* A line of /proc/self/cgroup is "ID:CONTROLLERS:GROUP". That of v2 lists no controllers. */
double nt_cpu_quota(const char *root)
{
    double least = HUGE_VAL;
    FILE *groups = open_in(root, "/proc/self/cgroup");
    if (!groups) {
        return least;
    }
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (group && (!*controllers || nt_list_holds(controllers, nt_text_of("cpu")))) {
            least = fmin(least, quota_of_group(root, group, !*controllers));
        }
    }
    fclose(groups);
    return least;
}
