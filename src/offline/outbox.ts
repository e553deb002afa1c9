import { subjectOf } from '../domain/overlay.ts';
import type { Clock, Instant } from '../domain/time.ts';
import type { Command } from '../domain/wire/mutations.ts';
import type { Receipt } from '../domain/wire/sync.ts';
import type { DeviceDb, EntryState, OutboxEntry } from './device-db.ts';
import { newUuid } from './uuid.ts';

export const QUEUED: EntryState = { kind: 'queued', strikes: 0 };

export interface NewChange {
  command: Command;
  label: string;
}

/** The time by the server's clock, as near as this device knows it. */
export async function serverNow(db: DeviceDb, clock: Clock): Promise<Instant> {
  const offsetMs = (await db.state.get('mirror'))?.download?.clockOffsetMs ?? 0;
  return new Date(clock().getTime() + offsetMs).toISOString();
}

/** Resolves once all the changes are on disk, and rejects if none is. Returns their ids. */
export async function enqueue(
  db: DeviceDb,
  clock: Clock,
  author: string,
  changes: readonly NewChange[],
): Promise<string[]> {
  const identified = changes.map((change) => ({ ...change, id: newUuid() }));
  const ids = identified.map(({ id }) => id);

  await db.withReconnect(() =>
    db.transaction('rw', db.outbox, db.state, async () => {
      // The first try may have committed before its connection was lost.
      if ((await db.outbox.where('id').anyOf(ids).count()) > 0) return;
      const at = await serverNow(db, clock);
      const epoch = (await db.state.get('mirror'))?.download?.epoch;
      await db.outbox.bulkAdd(
        identified.map((change) => ({ ...change, at, author, epoch, state: QUEUED })),
      );
    }),
  );
  return ids;
}

/** The entries to send, in order. A stuck one holds back later ones about the same row, and no others. */
export function sendable(entries: readonly OutboxEntry[]): OutboxEntry[] {
  const heldBack = new Set<string>();
  return entries.filter(({ command, state }) => {
    const { table, id } = subjectOf(command);
    if (state.kind === 'stuck') heldBack.add(`${table}:${id}`);
    return state.kind === 'queued' && !heldBack.has(`${table}:${id}`);
  });
}

/** The entries that the server does not have yet. */
export function unsent(entries: readonly OutboxEntry[]): OutboxEntry[] {
  return entries.filter(({ state }) => state.kind !== 'applied');
}

export async function setEntryState(db: DeviceDb, id: string, state: EntryState): Promise<void> {
  await db.outbox.where('id').equals(id).modify({ state });
}

export async function discardEntry(db: DeviceDb, id: string): Promise<void> {
  await db.outbox.where('id').equals(id).delete();
}

/** An applied entry stays, and so does its overlay, until a pull brings its effect. */
export function recordReceipts(db: DeviceDb, receipts: readonly Receipt[]): Promise<void> {
  return db.transaction('rw', db.outbox, db.rejections, async () => {
    for (const receipt of receipts) {
      if (receipt.outcome === 'applied')
        await setEntryState(db, receipt.id, { kind: 'applied', version: receipt.version });
      else await reject(db, receipt);
    }
  });
}

async function reject(db: DeviceDb, { id, code = '', message = '' }: Receipt): Promise<void> {
  const entry = await db.outbox.get({ id });
  if (!entry) return;
  const { command, at, author, label } = entry;
  await db.rejections.put({ id, command, at, author, label, code, message });
  await discardEntry(db, id);
}
