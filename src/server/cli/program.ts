import { Command } from 'commander';
import { APP_VERSION } from '../version.ts';
import { accountCommand } from './account.ts';
import { dataCommands } from './data.ts';
import { importCommand } from './import.ts';
import { serveCommand } from './serve.ts';
import { userCommand } from './user.ts';

export function packhouseCommand(): Command {
  const program = new Command('packhouse')
    .description('Inventory and order management for people who sell on several channels')
    .version(APP_VERSION);
  const commands = [
    serveCommand(),
    accountCommand(),
    userCommand(),
    importCommand(),
    ...dataCommands(),
  ];
  for (const command of commands) program.addCommand(command);
  return program;
}
