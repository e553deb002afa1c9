import askPassword from '@inquirer/password';

export async function readPassword(): Promise<string> {
  const given = process.env.PACKHOUSE_PASSWORD;
  if (given !== undefined) return given;
  if (!process.stdin.isTTY)
    throw new Error(
      'Set PACKHOUSE_PASSWORD, or run this in a terminal to be asked for a password.',
    );

  const password = await askPassword({ message: 'Password', mask: true });
  if (password === (await askPassword({ message: 'Password again', mask: true }))) return password;
  throw new Error('The two passwords differ.');
}
