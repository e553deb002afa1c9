import { z } from 'zod';
import { ALL_PERMISSIONS } from '../permissions.ts';
import { email, requiredText, text } from './scalars.ts';

const password = z.string().min(8, 'Use at least 8 characters.').max(1000);

export const credentials = z.strictObject({
  username: requiredText(254),
  password,
  code: z.string().max(100).nullish(),
  /** Stay signed in for 30 days instead of two idle hours. */
  remember: z.boolean().optional(),
});

export const newAccount = z.strictObject({
  name: requiredText(100),
  username: requiredText(100).regex(/^[^\s@]*$/, 'Leave out spaces and "@".'),
  email,
  password,
  first_name: text(100).optional(),
  last_name: text(100).optional(),
});
export type NewAccount = z.output<typeof newAccount>;

const role = z.enum(['owner', 'user']);

const account = z.object({
  uuid: z.string(),
  name: z.string(),
  role,
  permissions: z.array(z.enum(ALL_PERMISSIONS)),
  demo: z.boolean(),
});

export const signedIn = z.object({
  user: z.object({
    uuid: z.string(),
    first_name: z.string(),
    last_name: z.string(),
    username: z.string(),
    email: z.string(),
    role,
    lastLogin: z.string().nullable(),
  }),
  account,
  accounts: z.array(account),
});
export type SignedIn = z.output<typeof signedIn>;

export const setupState = z.object({
  /** No account exists yet. */
  open: z.boolean(),
  codeRequired: z.boolean(),
  demo: z.boolean(),
  signedIn: z.boolean(),
});
export type SetupState = z.output<typeof setupState>;
