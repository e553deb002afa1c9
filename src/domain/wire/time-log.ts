import { z } from 'zod';
import { MAX_NAME_LENGTH } from '../time-logs/entries.ts';
import { PERIODS } from '../time-logs/summary.ts';
import { id, instant, requiredText, text } from './scalars.ts';
import { pullPage } from './sync.ts';

export const timeLog = z.object({
  id,
  /** The name by which devices know it, from before the server has given it an id. */
  client_id: z.string(),
  project: z.string(),
  task: z.string(),
  start: z.string(),
  end: z.string().nullable().describe('Null while the timer runs'),
  billed: z.boolean(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type TimeLog = z.output<typeof timeLog>;

const client_id = z.guid().toLowerCase();
const fields = z.strictObject({
  project: requiredText(MAX_NAME_LENGTH),
  task: text(MAX_NAME_LENGTH),
  start: instant,
  end: instant.nullable(),
});
export type TimeLogFields = z.output<typeof fields>;

export const timeLogChanges = fields.partial();
export const newTimeLog = fields.extend({
  client_id: client_id.optional().describe('Repeating a call with the same one adds nothing'),
  task: fields.shape.task.default(''),
  end: fields.shape.end.default(null),
});

export const timeLogCommands = {
  'timeLog.create': fields.extend({ client_id }),
  'timeLog.update': z.strictObject({
    client_id,
    changes: timeLogChanges,
    /** For Stop, which must not move an end that another device has set. */
    ifRunning: z.boolean().optional(),
  }),
  'timeLog.delete': z.strictObject({ client_id }),
  'timeLog.markBilled': z.strictObject({ client_id }),
};
export type TimeLogCommandName = keyof typeof timeLogCommands;
export type TimeLogArgs<Name extends TimeLogCommandName> = z.output<(typeof timeLogCommands)[Name]>;
export type TimeLogCommand = {
  [Name in TimeLogCommandName]: { name: Name; args: TimeLogArgs<Name> };
}[TimeLogCommandName];

export const period = z.enum(PERIODS);

export const grouping = z.object({
  period: z.string().nullable().describe('Its first day, or null if no period was asked for'),
  project: z.string(),
  task: z.string(),
  seconds: z.int(),
  unbilled_seconds: z.int(),
  ids: z.array(id),
});

export const pairing = z.object({
  owner: z.object({ accountId: z.string(), userId: z.string() }),
  name: z.string(),
  accountName: z.string(),
  pushKey: z.string().describe('A bearer token for /api-token/sync/push, and nothing else'),
});
export type Pairing = z.output<typeof pairing>;

export const timeLogPull = pullPage
  .pick({ reset: true, cursor: true, epoch: true, version: true, serverTime: true, receipts: true })
  .extend({ timeLogs: z.array(timeLog), deletions: z.array(z.string()) });
export type TimeLogPull = z.output<typeof timeLogPull>;
