import { messageOf } from '../../domain/refusal.ts';
import { checkSettings } from './options.ts';
import { packhouseCommand } from './program.ts';

try {
  await checkSettings(packhouseCommand()).parseAsync();
} catch (error) {
  console.error(`packhouse: ${messageOf(error)}`);
  process.exitCode = 1;
}
