import { z } from 'zod';
import { ALL_PERMISSIONS } from '../accounts/permissions.ts';
import { email, id, requiredText, text } from './scalars.ts';

export const password = z.string().min(8, 'Use at least 8 characters.').max(1000);
export const uuid = z.guid().toLowerCase();
export const role = z.enum(['owner', 'user']);
export const permission = z.enum(ALL_PERMISSIONS);

export const credentials = z.strictObject({
  username: requiredText(254),
  password,
  /** From an authenticator app, or a recovery code. */
  code: text(100).nullish(),
  /** Stay signed in for 30 days instead of two idle hours. */
  remember: z.boolean().optional(),
});

export const presence = z.strictObject({
  password: z
    .string()
    .max(1000)
    .optional()
    .describe('Not needed within five minutes of signing in'),
});

export const profile = z.strictObject({
  username: requiredText(100).regex(/^[^\s@]*$/, 'Leave out spaces and "@".'),
  email,
  password,
  first_name: text(100).optional(),
  last_name: text(100).optional(),
});

export const newAccount = profile.extend({ name: requiredText(100) });
export type NewAccount = z.output<typeof newAccount>;

/** A new login ID, e-mail address or password needs the present password. */
export const profileChanges = profile.extend({ current_password: z.string().max(1000) }).partial();
export type ProfileChanges = z.output<typeof profileChanges>;

export const user = z.object({
  uuid: z.string(),
  first_name: z.string(),
  last_name: z.string(),
  username: z.string(),
  email: z.string(),
  role,
  /** False for somebody who has been invited and has not joined yet. */
  hasUsername: z.boolean(),
  hasMfa: z.boolean(),
  lastLogin: z.string().nullable(),
  pid: z.string(),
});
export type User = z.output<typeof user>;

export const account = z.object({
  uuid: z.string(),
  name: z.string(),
  role,
  pid: z.string(),
  /** What `pid` holds, by name. */
  permissions: z.array(permission),
  demo: z.boolean(),
});
export type Account = z.output<typeof account>;

/** `account` is null until a user with several has chosen one. */
export const authState = z.object({
  user,
  account: account.nullable(),
  accounts: z.array(account),
});
export type AuthState = z.output<typeof authState>;
export type SignedIn = AuthState & { account: Account };

export const setupState = z.object({
  /** No account exists yet. */
  open: z.boolean(),
  codeRequired: z.boolean(),
  demo: z.boolean(),
  signedIn: z.boolean(),
  signUp: z.boolean(),
  /** Mail has been set up, so a forgotten password can be reset from the login screen. */
  passwordReset: z.boolean(),
});
export type SetupState = z.output<typeof setupState>;

const used = { id, name: z.string(), last_used_at: z.string().nullable(), created_at: z.string() };

export const credential = z.object({ ...used, type: z.enum(['mfa', 'passkey']) });
export type Credential = z.output<typeof credential>;

export const accessToken = z.object({
  ...used,
  scope: z.enum(['full', 'time-logger']),
  updated_at: z.string(),
});
export type AccessToken = z.output<typeof accessToken>;

export const device = z.object({ ...used, current: z.boolean(), expires_at: z.string() });
export type SignedInDevice = z.output<typeof device>;
