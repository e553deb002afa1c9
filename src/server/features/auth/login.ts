import { Refusal } from '../../../domain/refusal.ts';
import type { Services } from '../../services.ts';
import { acceptSecondFactor } from '../credentials/two-factor.ts';
import { findUser, isPasswordOf, loginKey } from './passwords.ts';
import { countAttempt } from './throttle.ts';

interface Attempt {
  username: string;
  password: string;
  code?: string | null;
  address: string;
}

export type LoginResult = { userId: number } | { codeNeeded: string };

/** Nothing in the answer, its timing or the throttling depends on whether the login ID exists. */
export async function checkLogin(
  services: Services,
  { username, password, code, address }: Attempt,
): Promise<LoginResult> {
  const key = loginKey(username);
  // The wider limit is the higher one, so that a stranger cannot cheaply lock somebody out.
  const takeBack = await countAttempt(
    services,
    { key: `login:${address}:${key}`, attempts: 10 },
    { key: `login:${key}`, attempts: 50 },
  );

  const user = await findUser(services.database.db, username);
  if (!(await isPasswordOf(user, password)) || !user) {
    throw new Refusal('wrong_credentials', 'The login ID or password is not right.');
  }
  if (user.has_mfa === 1 && code && !(await acceptSecondFactor(services, user.id, code))) {
    return { codeNeeded: 'That code is not right, or has been used already.' };
  }
  await takeBack();
  return user.has_mfa === 1 && !code
    ? { codeNeeded: 'Enter the code from your authenticator app, or a recovery code.' }
    : { userId: user.id };
}
