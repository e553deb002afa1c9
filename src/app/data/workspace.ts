import { proxy as callback, wrap } from 'comlink';
import { proxy } from 'valtio';
import { BACKGROUND_SYNC_TAG } from '../../offline/browser-device.ts';
import { DeviceDb, type Owner } from '../../offline/device-db.ts';
import type { SyncOutcome } from '../../offline/device.ts';
import { downloadLogo } from '../../offline/logo.ts';
import { paced } from '../../offline/paced.ts';
import { SyncLoop } from '../../offline/sync-loop.ts';
import type { CatalogueQueries } from '../../workers/catalogue/queries.ts';
import type { MirrorWorker } from '../../workers/mirror.worker.ts';
import { appEvents } from '../state/app-events.ts';
import { connection } from '../state/connection.ts';
import { noteServerVersion } from '../state/updates.ts';
import type { StreamEvent } from './event-stream.ts';
import { Messenger } from './messenger.ts';

/** Everything that runs for as long as one user is signed in to one account in this tab. */
export class Workspace {
  readonly owner: Owner;
  readonly db: DeviceDb;
  readonly catalogue: CatalogueQueries;
  /** Counters that rise when something changed, for screens to depend on. */
  readonly revisions = proxy({ catalogue: 0, channels: 0, notifications: 0, tasks: 0 });
  readonly messenger: Messenger;
  /** Resolves when the mirror has what the server held at the time of the call, or could not get it. */
  readonly synced: () => Promise<unknown>;
  readonly #closing = new AbortController();
  readonly #loop: SyncLoop;
  #downloadingLogo = false;
  #pullHolds = 0;
  #streamId: string | undefined;
  #announcedVersion = 0;

  constructor(owner: Owner) {
    const { signal } = this.#closing;
    this.owner = owner;
    this.db = new DeviceDb(owner);
    Object.assign(connection, { status: 'connecting', downloaded: 0 });

    const worker = new Worker(new URL('../../workers/mirror.worker.ts', import.meta.url), {
      type: 'module',
    });
    const mirror = wrap<MirrorWorker>(worker);
    void mirror.open(
      owner,
      callback((count: number) => (connection.downloaded = count)),
      callback(() => (this.revisions.catalogue += 1)),
    );
    this.catalogue = mirror;
    this.#loop = new SyncLoop({
      drain: () => mirror.drain(),
      onOutcome: (outcome) => {
        showOutcome(outcome);
        if (outcome.kind === 'synced') this.#keepLogo();
      },
    });

    this.synced = () => mirror.drain().catch(console.warn);
    this.messenger = new Messenger(this.db.name, (event) => this.#onStreamEvent(event));

    signal.addEventListener('abort', () => {
      this.#loop.stop();
      this.messenger.close();
      worker.terminate();
      this.db.close({ disableAutoOpen: false });
    });
    this.db.onOutdated = () => {
      connection.outdated = true;
      this.#loop.stop();
    };

    this.#syncOnEverySign(signal);
    // Without this a browser that runs short of space may evict the outbox.
    if ('storage' in navigator) void navigator.storage.persist();
  }

  readonly syncNow = (): void => this.#loop.kick();

  /**
   * Stops following each announced change, until what this gives is called. A long import then
   * arrives in one download. Sending, and the pull that follows a quiet half minute, go on.
   */
  holdPulls(): () => void {
    this.#pullHolds += 1;
    return () => {
      // A moment later, so that the next screen can take the hold over.
      setTimeout(() => {
        this.#pullHolds -= 1;
        if (this.#pullHolds === 0) this.syncNow();
      });
    };
  }

  /** Asks the browser to send the outbox when there is a network, even if the app is closed by then. */
  requestBackgroundSync(): void {
    if (!('serviceWorker' in navigator)) return;
    // Where the browser refuses, the page's own retries remain.
    navigator.serviceWorker.ready
      .then((registration) => registration.sync?.register(BACKGROUND_SYNC_TAG))
      .catch(() => undefined);
  }

  close(): void {
    this.#closing.abort();
  }

  /** One download at a time. If it fails, the next sync tries again. */
  #keepLogo(): void {
    if (this.#downloadingLogo) return;
    this.#downloadingLogo = true;
    void downloadLogo(this.db)
      .catch(console.warn)
      .finally(() => (this.#downloadingLogo = false));
  }

  #syncOnEverySign(signal: AbortSignal): void {
    addEventListener('online', this.syncNow, { signal });
    addEventListener('offline', this.syncNow, { signal });
    document.addEventListener('visibilitychange', this.syncNow, { signal });
    this.messenger.open();
    this.syncNow();
  }

  /** Events between one stream and the next are not sent again. */
  #catchUpOnNewStream(streamId: string): void {
    const isAnother = this.#streamId !== undefined && this.#streamId !== streamId;
    this.#streamId = streamId;
    if (!isAnother) return;
    for (const topic of ['channels', 'notifications', 'tasks'] as const) this.revisions[topic] += 1;
  }

  #onStreamEvent(event: StreamEvent): void {
    if (event.type === 'channel-update') this.revisions.channels += 1;
    if (event.type === 'down') this.syncNow();
    if (event.type === 'ping' && connection.status === 'offline') this.syncNow();
    if (event.type === 'ping') noteServerVersion(event.appVersion);
    if (event.type === 'ping') this.#catchUpOnNewStream(event.connectionId);
    if (event.type === 'interface-message') this.revisions.notifications += 1;
    if (event.type === 'task-update') this.revisions.tasks += 1;
    if (event.type === 'version') this.#announcedVersion = event.version;
    if (event.type === 'version' && this.#pullHolds === 0) this.#followSoon();
  }

  /** A reprice commits many times a second, and a pull for each would keep the device busy. */
  readonly #followSoon = paced(() => void this.#pullIfBehind());

  async #pullIfBehind(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    const state = await this.db.state.get('mirror').catch(() => undefined);
    if (state?.download?.version !== this.#announcedVersion) this.syncNow();
  }
}

function showOutcome(outcome: SyncOutcome): void {
  connection.downloaded = 0;
  switch (outcome.kind) {
    case 'synced':
      connection.status = 'online';
      return appEvents.emit(outcome.reset ? 'sign-in-changed' : 'sign-in-confirmed');
    case 'unreachable':
      connection.status = 'offline';
      return;
    case 'failing':
      connection.status = 'failing';
      connection.problem = outcome.message;
      return;
    case 'signed-out':
      return appEvents.emit('signed-out');
    case 'wrong-user':
      return appEvents.emit('sign-in-changed');
  }
}
