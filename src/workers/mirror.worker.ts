import { expose } from 'comlink';
import { browserDevice } from '../offline/browser-device.ts';
import { DeviceDb, type Owner } from '../offline/device-db.ts';
import type { PullProgress } from '../offline/pull.ts';
import { LiveCatalogue } from './catalogue/live-catalogue.ts';
import { catalogueQueries, type CatalogueQueries } from './catalogue/queries.ts';
import { startSync, type Drain } from './sync.ts';

let session: { catalogue: LiveCatalogue; drain: Drain } | undefined;

function opened(): NonNullable<typeof session> {
  if (!session) throw new Error('The mirror worker has not been opened.');
  return session;
}

export interface MirrorWorker extends CatalogueQueries {
  open: (owner: Owner, onProgress: PullProgress, onCatalogueChange: () => void) => void;
  drain: Drain;
}

const api: MirrorWorker = {
  open(owner, onProgress, onCatalogueChange) {
    const catalogue = new LiveCatalogue(new DeviceDb(owner), onCatalogueChange);
    const device = { ...browserDevice(owner), announce: catalogue.announce };
    session = { catalogue, drain: startSync(device, onProgress) };
  },
  drain: () => opened().drain(),
  ...catalogueQueries(() => opened().catalogue.index()),
};

expose(api);
