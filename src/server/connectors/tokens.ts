import { setTimeout } from 'node:timers/promises';
import { addMs, MINUTE_MS } from '../../domain/time.ts';
import { isFault } from './channel-error.ts';
import type { ConnectorTools, Renew, Tokens } from './tools.ts';
import { fromJson } from '../db/columns.ts';
import type { Services } from '../services.ts';

/** A token with less than this to live is renewed before use. */
const MARGIN_MS = 2 * MINUTE_MS;
const LEASE_POLL_MS = 50;

export interface TokenStore {
  read: () => Promise<Tokens | undefined>;
  save: (tokens: Tokens) => Promise<void>;
  /** Runs `work` while no other renewal of these tokens does. */
  alone: <Result>(work: () => Promise<Result>) => Promise<Result>;
}

/** For settings that are being tried, and are not stored yet. */
export function trialTokens(tokens?: Tokens): TokenStore {
  let last: Promise<unknown> = Promise.resolve();
  return {
    read: () => Promise.resolve(tokens),
    save: (renewed) => Promise.resolve(void (tokens = renewed)),
    alone(work) {
      const result = last.then(work);
      last = result.catch(() => undefined);
      return result;
    },
  };
}

/** The lease is in the database, so that it holds between servers and lapses if its holder dies. */
export function storedTokens(
  { database, vault, timing }: Services,
  table: 'channels' | 'postage_accounts',
  id: number,
): TokenStore {
  const update = database.db.updateTable(table).where('id', '=', id);
  const stored = database.db.selectFrom(table).select('sealed_tokens').where('id', '=', id);

  async function takeLease(): Promise<boolean> {
    // It times a call in flight, so it goes by the same real time as that call's limit.
    const now = new Date().toISOString();
    const { numUpdatedRows } = await update
      .set({ renewing_until: addMs(now, timing.channelTimeoutMs + MINUTE_MS) })
      .where((eb) => eb('renewing_until', 'is', null).or('renewing_until', '<', now))
      .executeTakeFirst();
    return numUpdatedRows > 0 || !(await stored.executeTakeFirst());
  }

  return {
    async read() {
      const sealed = (await stored.executeTakeFirst())?.sealed_tokens;
      const json = sealed && vault.open(sealed);
      return json ? fromJson<Tokens>(json) : undefined;
    },
    async save(tokens) {
      await update.set({ sealed_tokens: vault.seal(JSON.stringify(tokens)) }).execute();
    },
    async alone(work) {
      while (!(await takeLease())) await setTimeout(LEASE_POLL_MS);
      try {
        return await work();
      } finally {
        await update.set({ renewing_until: null }).execute();
      }
    },
  };
}

export function withTokenFrom(store: TokenStore, { clock }: Services): ConnectorTools['withToken'] {
  async function accessToken(renew: Renew, refused?: string): Promise<string> {
    const usable = (tokens: Tokens | undefined): string | undefined =>
      tokens?.accessToken !== refused &&
      Date.parse(tokens?.expiresAt ?? '') > clock().getTime() + MARGIN_MS
        ? tokens?.accessToken
        : undefined;

    async function renewUnlessDone(): Promise<string> {
      const last = await store.read();
      const renewedMeanwhile = usable(last);
      if (renewedMeanwhile !== undefined) return renewedMeanwhile;
      const tokens = await renew(last);
      await store.save(tokens);
      return tokens.accessToken;
    }
    return usable(await store.read()) ?? store.alone(renewUnlessDone);
  }

  return async (renew, call) => {
    const first = await accessToken(renew);
    try {
      return await call(first);
    } catch (error) {
      if (!isFault(error, 'credentials')) throw error;
      return call(await accessToken(renew, first));
    }
  };
}
