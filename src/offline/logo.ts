import type { DeviceDb } from './device-db.ts';

const TIMEOUT_MS = 60_000;

async function wantedLogo(db: DeviceDb): Promise<number | null> {
  return (await db.state.get('mirror'))?.download?.config.packing_logo ?? null;
}

/** Brings the account's logo onto the device ahead of need, so that slips print with it offline. */
export async function downloadLogo(db: DeviceDb): Promise<void> {
  const id = await wantedLogo(db);
  if (id === null || (await db.logos.where('id').equals(id).count()) > 0) return;

  const response = await fetch(`/api/logos/${id}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const type = response.headers.get('content-type') ?? '';
  // A Wi-Fi login page answers any address with success.
  if (!response.ok || !type.startsWith('image/')) return;
  const bytes = new Uint8Array(await response.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

  await db.transaction('rw', db.logos, db.state, async () => {
    if ((await wantedLogo(db)) !== id) return;
    await db.logos.clear();
    await db.logos.put({ id, dataUrl: `data:${type};base64,${base64}` });
  });
}
