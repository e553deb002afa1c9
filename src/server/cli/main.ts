import { messageOf } from '../../domain/refusal.ts';
import { isDamage } from '../backups/verify.ts';
import { checkSettings } from './options.ts';
import { packhouseCommand } from './program.ts';

try {
  await checkSettings(packhouseCommand()).parseAsync();
} catch (error) {
  const message = isDamage(error)
    ? `The database is damaged (${messageOf(error)}). Put back a backup with "packhouse restore FILE --force".`
    : messageOf(error);
  console.error(`packhouse: ${message}`);
  process.exitCode = 1;
}
