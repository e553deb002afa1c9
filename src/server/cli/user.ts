import { Command } from 'commander';
import { profile } from '../../domain/wire/auth.ts';
import { parseInput } from '../../domain/wire/scalars.ts';
import { findUser, hashPassword, storePassword } from '../features/auth/passwords.ts';
import { clearTwoFactor } from '../features/credentials/two-factor.ts';
import { requireShop } from './existing-shop.ts';
import { dataOption, withServices } from './options.ts';
import { readPassword } from './password.ts';

interface ResetOptions {
  data: string;
  username: string;
  clear2fa?: boolean;
}

export function userCommand(): Command {
  const user = new Command('user').description('manage users');
  user
    .command('reset-password')
    .description(
      "set a user's password, from PACKHOUSE_PASSWORD or a prompt, and end their sign-ins",
    )
    .addOption(dataOption())
    .requiredOption('--username <id>', 'their login ID or e-mail address')
    .option('--clear-2fa', 'also switch their two-factor authentication off')
    .action(resetPassword);
  return user;
}

async function resetPassword({ data, username, clear2fa }: ResetOptions): Promise<void> {
  await requireShop(data);
  await withServices(data, async ({ database }) => {
    const user = await findUser(database.db, username);
    if (!user) throw new Error(`No user has the login ID ${username}.`);
    const { password } = parseInput(profile.pick({ password: true }), {
      password: await readPassword(),
    });
    const passwordHash = await hashPassword(password);

    await database.transaction(async (db) => {
      await storePassword(db, user.id, passwordHash);
      if (clear2fa) await clearTwoFactor(db, user.id);
    });
    console.log(`The password of ${user.username} has been changed.`);
  });
}
