import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { announce } from './announce.ts';
import { explainListenFault } from './listen-faults.ts';
import { serveFlags, serverOptions, type ServeFlags } from './serve-settings.ts';
import { stopOnSignal } from './stop-on-signal.ts';

export function serveCommand(): Command {
  const command = new Command('serve').description('run the server').action(serve);
  for (const flag of serveFlags()) command.addOption(flag);
  return command;
}

async function serve(flags: ServeFlags): Promise<void> {
  const options = serverOptions(flags);
  // Where there is much memory, V8 would let each heap grow fourfold before collecting its garbage.
  setFlagsFromString('--heap-growing-percent=50');
  const { startServer } = await import('../start.ts');
  const server = await startServer(options).catch((error: unknown) => {
    throw explainListenFault(error, options.host, options.port);
  });
  stopOnSignal(server);
  await announce(server);
}
