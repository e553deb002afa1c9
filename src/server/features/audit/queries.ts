import { auditArea, type AuditEntry } from '../../../domain/wire/audit.ts';
import type { ReadContext } from '../../context.ts';

interface AuditPage {
  area?: AuditEntry['area'];
  beforeId?: number;
  size: number;
}

/** The newest first. */
export function auditEntries(
  ctx: ReadContext,
  { area, beforeId = Number.MAX_SAFE_INTEGER, size }: AuditPage,
): Promise<AuditEntry[]> {
  return ctx.db
    .selectFrom('audit_entries')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('area', 'in', area ? [area] : auditArea.options)
    .where('id', '<', beforeId)
    .orderBy('id', 'desc')
    .limit(size)
    .execute();
}
