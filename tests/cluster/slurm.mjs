// Runs a real Slurm of one node, on loopback, with everything that it writes in a temporary folder.
// Slurm resolves no IPv4 address unless the machine has one besides loopback.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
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

/** Slurm's steps and jobs outlive its daemons, and are known by the folder that they run in. Returns how many there were. */
function killAllIn(folder) {
  return fs.readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && fs.readlinkSync(`/proc/${pid}/cwd`) === folder && process.kill(Number(pid), 'SIGKILL');
    } catch {
      return false; // it has ended, or is another user's
    }
  }).length;
}

/** For the length of test `t`. Jobs run in `folder`, which leads their PATH. `command` gives a client's output. */
export async function slurmFor(t) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'noisetile-slurm-')));
  const file = (name) => path.join(folder, name);
  const outside = Object.entries(process.env).filter(([name]) => !/^(SLURM|SBATCH|SQUEUE)_/.test(name));
  const env = { ...Object.fromEntries(outside), PATH: `${folder}:${process.env.PATH}:/usr/sbin`, SLURM_CONF: file('slurm.conf') };
  const command = (name, ...args) => execFileSync(name, args, { cwd: folder, env, encoding: 'utf8', timeout: 60_000 }).trim();
  let log = '';

  // Slurm listens on the address of the host's name, so nss_wrapper calls the host localhost.
  async function start(name, args, isReady) {
    const child = spawn(name, args, { cwd: folder, env: { ...env, LD_PRELOAD: 'libnss_wrapper.so', NSS_WRAPPER_HOSTNAME: 'localhost' } });
    [child.stdout, child.stderr].forEach((stream) => stream.on('data', (text) => (log += text)));
    await until(() => {
      if (child.exitCode !== null) {
        throw new Error(`${name} did not start: ${log}`);
      }
      return isReady();
    }, name);
  }

  t.after(async () => {
    await until(() => killAllIn(folder) === 0, 'the daemons and jobs to end');
    fs.rmSync(folder, { recursive: true });
  });
  process.on('exit', () => killAllIn(folder));

  fs.writeFileSync(file('munge.key'), randomBytes(128), { mode: 0o600 });
  fs.writeFileSync(file('slurm.conf'), configuration(folder, [await freePort(), await freePort()]));
  const mungeFiles = [`--socket=${file('munge.socket')}`, ...['key', 'pid', 'seed'].map((kind) => `--${kind}-file=${file(`munge.${kind}`)}`)];
  // It needs --force, since it wants a socket that every user can reach.
  await start('munged', ['--foreground', '--force', ...mungeFiles], () => fs.existsSync(file('munge.pid')));
  await start('slurmctld', ['-D'], () => log.includes('Running as primary controller'));
  await start('slurmd', ['-D', '-N', 'localhost'], () => command('sinfo', '--noheader', '--format=%T') === 'idle');
  return { folder, command };
}
