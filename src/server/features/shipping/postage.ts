import { formatMoney, type Mills } from '../../../domain/money.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { callTools } from '../../connectors/call-tools.ts';
import type { Settings } from '../../connectors/connector.ts';
import { storedTokens, type TokenStore } from '../../connectors/tokens.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { PostageClient, PostageProvider } from '../../postage/provider.ts';
import { providerFor } from '../../postage/registry.ts';
import type { Services } from '../../services.ts';
import { loadConfig } from '../accounts/config.ts';

type Scope = Pick<ReadContext, 'db' | 'accountId'>;
export type PostageRow = Row<'postage_accounts'>;

/** A connected postage account, ready to be called. */
export interface Postage {
  account: PostageRow & { remote_id: string };
  provider: PostageProvider;
  client: PostageClient;
}

export function inDollars(amount: number): string {
  return `$${formatMoney(amount as Mills)}`;
}

export function postageRow({ db, accountId }: Scope): Promise<PostageRow | undefined> {
  const rows = db.selectFrom('postage_accounts').selectAll();
  return rows.where('account_id', '=', accountId).executeTakeFirst();
}

export function notConnected(): Refusal {
  return new Refusal('no_postage', 'Connect a postage account first, under Account, Postage.');
}

const SWITCHES = {
  enable_shipping: 'Buying labels is switched off. Switch it on under Account, Postage.',
  enable_stamps: 'Prepaid postage is switched off. Switch it on under Account, Postage.',
};

export async function requireSwitchedOn(
  scope: Scope,
  ...names: (keyof typeof SWITCHES)[]
): Promise<void> {
  const config = await loadConfig(scope);
  const off = names.find((name) => !config[name]);
  if (off) throw new Refusal('no_postage', SWITCHES[off]);
}

/** In the demo shop all labels are samples, and they are treated as real ones. */
export async function isDemo({ db, accountId }: Scope): Promise<boolean> {
  const account = db.selectFrom('accounts').select('is_demo').where('id', '=', accountId);
  return (await account.executeTakeFirstOrThrow()).is_demo === 1;
}

export function clientWith(
  services: Services,
  row: Pick<PostageRow, 'account_id' | 'provider' | 'remote_id' | 'sealed_settings'>,
  tokens: TokenStore,
): PostageClient {
  const settings = services.vault.open(row.sealed_settings);
  if (settings === null)
    throw new Refusal(
      'no_postage',
      "The server's secret key has changed. Disconnect the postage account, and connect it again.",
    );
  // No stop signal is passed: a call that spends money is better finished than cut off.
  const tools = callTools(services, { accountId: row.account_id, name: row.provider }, tokens);
  return providerFor(row.provider).connect(fromJson<Settings>(settings), tools, row.remote_id);
}

/** Whatever the switches say, so that payments already begun can still be settled. */
export async function connectedPostage(services: Services, accountId: number): Promise<Postage> {
  const row = await postageRow({ db: services.database.db, accountId });
  if (!row?.remote_id) throw notConnected();
  return {
    account: { ...row, remote_id: row.remote_id },
    provider: providerFor(row.provider),
    client: clientWith(services, row, storedTokens(services, 'postage_accounts', row.id)),
  };
}

export async function openPostage(services: Services, accountId: number): Promise<Postage> {
  await requireSwitchedOn({ db: services.database.db, accountId }, 'enable_stamps');
  return connectedPostage(services, accountId);
}
