import { keyMismatches } from '../backups/verify.ts';
import { clearAbandonedDemo } from '../features/setup/demo.ts';
import type { Services } from '../services.ts';
import { START_UP } from './peers.ts';

/** Takes this server's place among those on the database, or says why it cannot. */
export async function joinServers(services: Services): Promise<void> {
  const { peers, vault, database, log } = services;
  await peers.exclusively(START_UP, async () => {
    await clearAbandonedDemo(services);
    await peers.join(vault);
  });
  // A key may be lost for good, so a server that is alone starts with any.
  for (const mismatch of await keyMismatches(database.db, vault)) log.warn(mismatch);
}
