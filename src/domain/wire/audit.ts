import { z } from 'zod';
import { id } from './scalars.ts';

export const auditArea = z.enum(['users', 'settings', 'channels', 'prices']);

export const auditEntry = z.object({
  id,
  at: z.string(),
  author: z.string(),
  area: auditArea,
  /** What was changed, such as a SKU or a user's name. */
  subject: z.string(),
  summary: z.string(),
});
export type AuditEntry = z.output<typeof auditEntry>;
