import { Command } from 'commander';
import { messageOf } from '../../domain/refusal.ts';
import { APP_VERSION } from '../version.ts';
import { accountCommand } from './account.ts';
import { dataCommands } from './data.ts';
import { importCommand } from './import.ts';
import { checkSettings } from './options.ts';
import { serveCommand } from './serve.ts';
import { userCommand } from './user.ts';

const program = new Command('packhouse')
  .description('Inventory and order management for people who sell on several channels')
  .version(APP_VERSION)
  .addCommand(serveCommand())
  .addCommand(accountCommand())
  .addCommand(userCommand())
  .addCommand(importCommand());
for (const command of dataCommands()) program.addCommand(command);

try {
  await checkSettings(program).parseAsync();
} catch (error) {
  console.error(`packhouse: ${messageOf(error)}`);
  process.exitCode = 1;
}
