import { unique } from '../domain/collections.ts';
import { logoOf } from '../domain/packing/slip-options.ts';
import type { DeviceDb } from './device-db.ts';

const TIMEOUT_MS = 60_000;

async function wantedLogos(db: DeviceDb): Promise<number[]> {
  const accountLogo = (await db.state.get('mirror'))?.download?.config.packing_logo ?? null;
  const channelLogos = (await db.channels.toArray()).map((each) => logoOf(accountLogo, each));
  return unique([accountLogo, ...channelLogos].flatMap((id) => id ?? []));
}

/** Brings the account's and the channels' logos onto the device ahead of need, so that slips print with them offline. */
export async function downloadLogo(db: DeviceDb): Promise<void> {
  const stored = await db.logos.toCollection().primaryKeys();
  for (const id of await wantedLogos(db)) if (!stored.includes(id)) await downloadOne(db, id);
}

async function downloadOne(db: DeviceDb, id: number): Promise<void> {
  const response = await fetch(`/api/logos/${id}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const type = response.headers.get('content-type') ?? '';
  // A Wi-Fi login page answers any address with success.
  if (!response.ok || !type.startsWith('image/')) return;
  const bytes = new Uint8Array(await response.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

  await db.transaction('rw', db.logos, db.state, db.channels, async () => {
    const wanted = await wantedLogos(db);
    if (!wanted.includes(id)) return;
    await db.logos.where('id').noneOf(wanted).delete();
    await db.logos.put({ id, dataUrl: `data:${type};base64,${base64}` });
  });
}
