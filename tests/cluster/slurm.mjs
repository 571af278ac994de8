// Runs a real Slurm of one node, on loopback, with everything that it writes in a temporary folder.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { until } from '../support/daemon.mjs';
import { freePort } from '../support/nginx.mjs';

// It uses no cgroups, and claims more than the machine may have. A requeued job waits for `cred_expire`.
const configuration = (folder, ports, user = os.userInfo().username) => `
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=${ports[0]}
SlurmdPort=${ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=${user}
SlurmdUser=${user}
AuthInfo=socket=${folder}/munge.socket,cred_expire=5
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MessageTimeout=60
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=16384
PartitionName=test Nodes=localhost Default=YES
`;

/** For the length of test `t`. Jobs run in `folder`, which leads their PATH. `command` gives a client's output. */
export async function slurmFor(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'noisetile-slurm-'));
  const file = (name) => path.join(folder, name);
  const outside = Object.entries(process.env).filter(([name]) => !/^(SLURM|SBATCH|SQUEUE)_/.test(name));
  const env = { ...Object.fromEntries(outside), PATH: `${folder}:${process.env.PATH}:/usr/sbin`, SLURM_CONF: file('slurm.conf') };
  const command = (name, ...args) => execFileSync(name, args, { cwd: folder, env, encoding: 'utf8', timeout: 60_000 }).trim();
  const daemons = [];
  let log = '';

  // Slurm listens on the address of the host's name, so nss_wrapper calls the host localhost.
  async function start(name, args, isReady) {
    const child = spawn(name, args, { cwd: folder, env: { ...env, LD_PRELOAD: 'libnss_wrapper.so', NSS_WRAPPER_HOSTNAME: 'localhost' } });
    daemons.unshift({ child, exited: once(child, 'exit') });
    process.on('exit', () => child.kill('SIGKILL'));
    [child.stdout, child.stderr].forEach((stream) => stream.on('data', (text) => (log += text)));
    await until(() => {
      if (child.exitCode !== null) {
        throw new Error(`${name} did not start: ${log}`);
      }
      return isReady();
    }, name);
  }

  let isUp = false;
  t.after(async () => {
    try {
      if (isUp) {
        command('scancel', '--partition=test');
        await until(() => command('squeue', '--noheader') === '', 'the jobs to end');
      }
    } finally {
      for (const { child, exited } of daemons) {
        child.kill('SIGKILL');
        await exited;
      }
      fs.rmSync(folder, { recursive: true });
    }
  });

  fs.writeFileSync(file('munge.key'), randomBytes(128), { mode: 0o600 });
  fs.writeFileSync(file('slurm.conf'), configuration(folder, [await freePort(), await freePort()]));
  const mungeFiles = [`--socket=${file('munge.socket')}`, ...['key', 'pid', 'seed'].map((kind) => `--${kind}-file=${file(`munge.${kind}`)}`)];
  // It needs --force, since it wants a socket that every user can reach.
  await start('munged', ['--foreground', '--force', ...mungeFiles], () => fs.existsSync(file('munge.pid')));
  await start('slurmctld', ['-D'], () => log.includes('Running as primary controller'));
  await start('slurmd', ['-D', '-N', 'localhost'], () => command('sinfo', '--noheader', '--format=%T') === 'idle');
  isUp = true;
  return { folder, command };
}
