import { browserStore } from './browser-store.ts';
import { DeviceDb, deviceDbName, type OutboxEntry, type Owner } from './device-db.ts';
import { emptyMirror } from './mirror.ts';
import { unsent } from './outbox.ts';

async function withDb<Result>(
  owner: Owner,
  work: (db: DeviceDb) => Promise<Result>,
): Promise<Result> {
  const db = new DeviceDb(owner);
  try {
    return await work(db);
  } finally {
    db.close();
  }
}

function othersThan(owner: Owner, owners: Owner[] = []): Owner[] {
  return owners.filter((other) => deviceDbName(other) !== deviceDbName(owner));
}

export async function clearMirrors(): Promise<void> {
  for (const owner of (await browserStore.get('owners')) ?? []) await withDb(owner, emptyMirror);
}

/** Gives the browser to this user. Everyone else's mirror is cleared, and their unsent changes are kept. */
export async function takeOverBrowser(owner: Owner): Promise<void> {
  await browserStore.update('owners', (owners) => [...othersThan(owner, owners), owner]);
  for (const other of othersThan(owner, await browserStore.get('owners')))
    await withDb(other, emptyMirror);
}

/** What colleagues in the same account left unsent on this device. Only their own sign-in sends it. */
export async function unsentByColleagues(owner: Owner): Promise<OutboxEntry[]> {
  const others = othersThan(owner, await browserStore.get('owners'));
  const colleagues = others.filter(({ accountId }) => accountId === owner.accountId);
  const outboxes = await Promise.all(
    colleagues.map((colleague) => withDb(colleague, (db) => db.outbox.toArray())),
  );
  return unsent(outboxes.flat());
}

/** How many changes this user has left unsent on this device, in any of their accounts. */
export async function countUnsentBy(userId: string): Promise<number> {
  const own = ((await browserStore.get('owners')) ?? []).filter((each) => each.userId === userId);
  const outboxes = await Promise.all(
    own.map((owner) => withDb(owner, (db) => db.outbox.toArray())),
  );
  return unsent(outboxes.flat()).length;
}

/** For the changes of somebody who will never sign in here again. */
export async function discardFromColleagues(owner: Owner, ids: string[]): Promise<void> {
  for (const other of othersThan(owner, await browserStore.get('owners')))
    await withDb(other, (db) => db.outbox.where('id').anyOf(ids).delete());
}
