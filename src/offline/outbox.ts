import type { Clock, Instant } from '../domain/time.ts';
import type { Command as MainCommand } from '../domain/wire/mutations.ts';
import type { PullPage, Receipt } from '../domain/wire/sync.ts';
import type { EntryState, OutboxDb, QueuedChange } from './outbox-db.ts';
import { newUuid } from './uuid.ts';

export const QUEUED: EntryState = { kind: 'queued', strikes: 0 };

export interface NewChange<Command = MainCommand> {
  command: Command;
  label: string;
}

/** The time by the server's clock, as near as this device knows it. */
export async function serverNow<Command>(db: OutboxDb<Command>, clock: Clock): Promise<Instant> {
  const offsetMs = (await db.lastPull())?.clockOffsetMs ?? 0;
  return new Date(clock().getTime() + offsetMs).toISOString();
}

/** Resolves once all the changes are on disk, and rejects if none is. Returns their ids. */
export async function enqueue<Command>(
  db: OutboxDb<Command>,
  clock: Clock,
  author: string,
  changes: readonly NewChange<Command>[],
): Promise<string[]> {
  const identified = changes.map((change) => ({ ...change, id: newUuid() }));
  const ids = identified.map(({ id }) => id);

  await db.withReconnect(() =>
    db.transaction('rw', ['outbox', 'state'], async () => {
      // The first try may have committed before its connection was lost.
      if ((await db.outbox.where('id').anyOf(ids).count()) > 0) return;
      const at = await serverNow(db, clock);
      const epoch = (await db.lastPull())?.epoch;
      await db.outbox.bulkAdd(
        identified.map((change) => ({ ...change, at, author, epoch, state: QUEUED })),
      );
    }),
  );
  return ids;
}

/** The entries to send, in order. A stuck one holds back later ones about the same row, and no others. */
export async function sendable<Command>(db: OutboxDb<Command>): Promise<QueuedChange<Command>[]> {
  const heldBack = new Set<string>();
  return (await db.outbox.toArray()).filter(({ command, state }) => {
    const subject = db.subjectOf(command);
    if (state.kind === 'stuck') heldBack.add(subject);
    return state.kind === 'queued' && !heldBack.has(subject);
  });
}

/** The entries that the server does not have yet. */
export function unsent<Entry extends { state: EntryState }>(entries: readonly Entry[]): Entry[] {
  return entries.filter(({ state }) => state.kind !== 'applied');
}

export async function setEntryState<Command>(
  db: OutboxDb<Command>,
  id: string,
  state: EntryState,
): Promise<void> {
  await db.outbox
    .where('id')
    .equals(id)
    .modify((entry) => {
      entry.state = state;
    });
}

export async function discardEntry<Command>(db: OutboxDb<Command>, id: string): Promise<void> {
  await db.outbox.where('id').equals(id).delete();
}

/** An applied entry stays, and so does its overlay, until a pull brings its effect. */
export function recordReceipts<Command>(
  db: OutboxDb<Command>,
  receipts: readonly Receipt[],
): Promise<void> {
  return db.transaction('rw', db.outbox, db.rejections, async () => {
    for (const receipt of receipts) {
      if (receipt.outcome === 'applied')
        await setEntryState(db, receipt.id, { kind: 'applied', version: receipt.version });
      else await reject(db, receipt);
    }
  });
}

async function reject<Command>(
  db: OutboxDb<Command>,
  { id, code = '', message = '' }: Receipt,
): Promise<void> {
  const entry = await db.outbox.get({ id });
  if (!entry) return;
  const { command, at, author, label } = entry;
  await db.rejections.put({ id, command, at, author, label, code, message });
  await discardEntry(db, id);
}

/** Drops the entries whose effect a pull has brought. `asked` is the outbox as it stood before that pull. */
export async function settleOutbox<Command>(
  db: OutboxDb<Command>,
  page: Pick<PullPage, 'receipts' | 'epoch' | 'version'>,
  asked: readonly QueuedChange<Command>[],
): Promise<void> {
  await recordReceipts(db, page.receipts);
  const answered = new Set(page.receipts.map(({ id }) => id));
  // Applied before we asked, yet the server has no receipt: it has been restored to an earlier time.
  const lost = new Set(
    asked
      .filter(({ id, state }) => state.kind === 'applied' && !answered.has(id))
      .map(({ id }) => id),
  );

  for (const { id, state, epoch } of await db.outbox.toArray()) {
    const delivered =
      state.kind === 'applied' && epoch === page.epoch && state.version <= page.version;
    if (lost.has(id)) await setEntryState(db, id, QUEUED);
    else if (answered.has(id) || delivered) await discardEntry(db, id);
  }
}
