import { z } from 'zod';
import { permission, role, user } from './auth.ts';
import { email, id, requiredText, text } from './scalars.ts';

export const grant = z.strictObject({
  permissions: z.array(permission).max(100),
  role: role.optional(),
});
export type Grant = z.output<typeof grant>;

export const invitation = grant.extend({
  email,
  first_name: text(100).default(''),
  last_name: text(100).default(''),
});
export type Invitation = z.output<typeof invitation>;

export const accountUser = user.extend({ permissions: z.array(permission) });
export type AccountUser = z.output<typeof accountUser>;

export const template = z.object({ name: z.string(), permissions: z.array(permission) });
export type Template = z.output<typeof template>;

export const monthOfUsage = z.object({
  month: z.string(),
  orders: z.int(),
  shipped: z.int(),
  products_added: z.int(),
  postage: z.string().describe('US dollars spent on labels, less refunds that have come'),
});
export type MonthOfUsage = z.output<typeof monthOfUsage>;

export const notification = z.object({
  id,
  created_at: z.string(),
  payload: z.object({
    /** `message` is HTML. */
    data: z.object({
      type: z.enum(['info', 'warning', 'danger']),
      title: z.string(),
      message: z.string(),
    }),
  }),
});
export type StoredNotification = z.output<typeof notification>;

export const tagFields = z.strictObject({
  name: requiredText(100),
  description: text(500).optional(),
  parent_id: id.nullable().optional(),
});
export type TagFields = z.output<typeof tagFields>;

export const tag = z.object({
  id,
  version: z.int(),
  parent_id: id.nullable(),
  name: z.string(),
  description: z.string(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type Tag = z.output<typeof tag>;
