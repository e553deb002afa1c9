import type { AuditEntry } from '../../../domain/wire/audit.ts';
import type { WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

export type AuditNote = Pick<AuditEntry, 'area' | 'subject' | 'summary'>;

/** Adds to the owner's log of who changed what. It commits or rolls back with the change itself. */
export async function audit(ctx: WriteContext, ...notes: AuditNote[]): Promise<void> {
  const rows = notes.map((note) => ({
    ...note,
    account_id: ctx.accountId,
    author: ctx.actor.name,
    at: ctx.now,
  }));
  await inBatches(rows, (batch) => ctx.db.insertInto('audit_entries').values(batch).execute());
}

/** "Price: 10.00 → 12.00". */
export function fromTo(label: string, before: unknown, after: unknown): string {
  return `${label}: ${show(before)} → ${show(after)}`;
}

function show(value: unknown): string {
  if (value === null || value === undefined || value === '') return 'none';
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > 300 ? `${text.slice(0, 300).toWellFormed()}…` : text;
}
