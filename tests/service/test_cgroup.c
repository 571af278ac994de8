#include "base/common.h"
#include "service/cgroup.h"
#include "support/support.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define OTHER_MOUNT "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
#define V2_MOUNT OTHER_MOUNT "30 22 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS(top)                                       \
    "31 22 0:27 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n" \
    "32 22 0:28 " top " /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
#define V1_FILES(group, quota)                                  \
    {"cg/cpu,cpuacct" group "/cpu.cfs_quota_us", quota},        \
    {                                                           \
        "cg/cpu,cpuacct" group "/cpu.cfs_period_us", "200000\n" \
    }

static const struct {
    const char *mounts, *groups;
    const char *files[4][2];
    double quota;
} machines[] = {
    {OTHER_MOUNT, "", {{NULL}}, INFINITY},
    {V2_MOUNT, "0::/\n", {{"cg/cpu.max", "max 100000\n"}}, INFINITY},
    {V2_MOUNT, "0::/\n", {{"cg/cpu.max", "50000 100000\n"}}, 0.5},
    /* systemd's CPUQuota=, on the service, on its slice, and on a neighbour */
    {V2_MOUNT,
     "0::/a.slice/b:c.service\n",
     {{"cg/a.slice/b:c.service/cpu.max", "150000 100000\n"},
      {"cg/a.slice/cpu.max", "400000 100000\n"}},
     1.5},
    {V2_MOUNT,
     "0::/a.slice/b.service\n",
     {{"cg/a.slice/b.service/cpu.max", "max 100000\n"}, {"cg/a.slice/cpu.max", "300000 100000\n"}},
     3},
    {V2_MOUNT,
     "0::/a.slice/b.service\n",
     {{"cg/a.slice/c.service/cpu.max", "100000 100000\n"}},
     INFINITY},
    {V1_MOUNTS("/"), "2:cpu,cpuacct:/\n", {V1_FILES("", "-1\n")}, INFINITY},
    {V1_MOUNTS("/") V2_MOUNT,
     "3:cpuset:/b\n2:cpu,cpuacct:/a\n0::/\n",
     {V1_FILES("/a", "400000\n"), V1_FILES("/b", "200000\n")},
     2},
    /* a container whose mount starts at its own group, and a group within that */
    {V1_MOUNTS("/docker/1"), "2:cpu,cpuacct:/docker/1\n", {V1_FILES("", "200000\n")}, 1},
    {V1_MOUNTS("/docker/1"),
     "2:cpu,cpuacct:/docker/1/a\n",
     {V1_FILES("", "800000\n"), V1_FILES("/a", "500000\n")},
     2.5},
};

static void put_file(const char *root, const char *name, const char *text)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "we");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

START_TEST(the_quota_is_the_least_from_the_group_up)
{
    char root[] = "/tmp/noisetile-cgroup-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    put_file(root, "proc/self/mountinfo", machines[_i].mounts);
    put_file(root, "proc/self/cgroup", machines[_i].groups);
    for (size_t i = 0; i < NT_COUNT(machines[_i].files) && machines[_i].files[i][0]; i++) {
        put_file(root, machines[_i].files[i][0], machines[_i].files[i][1]);
    }
    double quota = nt_cpu_quota(root);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    ck_assert_double_eq(quota, machines[_i].quota);
    ck_assert_double_infinite(nt_cpu_quota(root));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_quota_is_the_least_from_the_group_up, 0, NT_COUNT(machines));
}
