import { Command } from 'commander';
import { newAccount } from '../../domain/wire/auth.ts';
import { parseInput } from '../../domain/wire/scalars.ts';
import { createAccount } from '../features/accounts/commands.ts';
import { dataOption, withServices } from './options.ts';
import { readPassword } from './password.ts';

interface CreateOptions {
  data: string;
  name: string;
  username: string;
  email: string;
}

export function accountCommand(): Command {
  const account = new Command('account').description('manage accounts');
  account
    .command('create')
    .description(
      'create an account and its owner; the password comes from PACKHOUSE_PASSWORD or a prompt',
    )
    .addOption(dataOption())
    .requiredOption('--name <name>', 'name of the business')
    .requiredOption('--username <id>', "the owner's login ID")
    .requiredOption('--email <address>', "the owner's e-mail address")
    .action(create);
  return account;
}

async function create({ data, ...fields }: CreateOptions): Promise<void> {
  const input = parseInput(newAccount, { ...fields, password: await readPassword() });
  await withServices(data, (services) => createAccount(services, input));
  console.log(`Created the account "${input.name}". Log in as ${input.username}.`);
}
