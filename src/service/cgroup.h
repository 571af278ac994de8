/* The CPU quota of this process's control group, in cgroup v1 or v2. */
#ifndef NOISETILE_SERVICE_CGROUP_H
#define NOISETILE_SERVICE_CGROUP_H

/* In processors: the least quota of the group and of those above it, or infinity. `root` goes
 * before every path that is read, and is empty outside tests. */
double nt_cpu_quota(const char *root);

#endif
