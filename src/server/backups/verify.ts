import { sql } from 'kysely';
import { unique } from '../../domain/collections.ts';
import { messageOf } from '../../domain/refusal.ts';
import type { Database, Db } from '../db/database.ts';
import type { Vault } from '../secrets.ts';

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test((error as { code?: string }).code ?? '');
}

/** What is wrong with a SQLite file itself. PostgreSQL looks after its own. */
export async function damageIn({ db, location }: Database): Promise<string[]> {
  if (location.kind !== 'sqlite') return [];
  try {
    const pages = await sql<{ integrity_check: string }>`pragma integrity_check(10)`.execute(db);
    const links = await sql<Record<'table' | 'parent', string>>`pragma foreign_key_check`.execute(
      db,
    );
    return [
      ...pages.rows.map((row) => row.integrity_check).filter((text) => text !== 'ok'),
      ...links.rows.map(
        ({ table, parent }) => `A row of ${table} refers to a missing one of ${parent}.`,
      ),
    ];
  } catch (error) {
    if (!isDamage(error)) throw error;
    return [messageOf(error)];
  }
}

/** A sentence for each product whose figures are not the sums of its ledger and of its orders' reservations. */
export async function stockMismatches(db: Db): Promise<string[]> {
  const sum = (table: string, column: string): ReturnType<typeof sql<number>> =>
    sql<number>`(select coalesce(sum(${sql.ref(`own.${column}`)}), 0) from ${sql.table(table)} as own where own.product_id = products.id)`;
  const rows = await db
    .selectFrom('products')
    .select(['sku', 'on_hand', 'reserved', 'quantity'])
    .select([
      sum('stock_movements', 'on_hand_delta').as('ledgerOnHand'),
      sum('stock_movements', 'reserved_delta').as('ledgerReserved'),
      sum('allocations', 'reserved').as('allocated'),
    ])
    .where('is_pack', '=', 0)
    .execute();

  return rows.flatMap(
    ({ sku, on_hand, reserved, quantity, ledgerOnHand, ledgerReserved, allocated }) => {
      const comparisons = [
        [on_hand, 'on hand', ledgerOnHand, 'its ledger gives'],
        [reserved, 'reserved', ledgerReserved, 'its ledger gives'],
        [reserved, 'reserved', allocated, 'its orders hold'],
        [quantity, 'available', on_hand - reserved, 'on hand less reserved is'],
      ] as const;
      return comparisons.flatMap(([has, what, should, source]) =>
        has === should ? [] : `${sku} has ${has} ${what}, but ${source} ${should}.`,
      );
    },
  );
}

/** A sentence for each kind of secret that was sealed with another key. */
export async function keyMismatches(db: Db, vault: Vault): Promise<string[]> {
  const channels = await db.selectFrom('channels').select(['name', 'sealed_settings']).execute();
  const postage = await db.selectFrom('postage_accounts').select('sealed_settings').execute();
  const accounts = await db.selectFrom('accounts').select('sealed_mail').execute();
  const apps = await db
    .selectFrom('credentials')
    .select('data')
    .where('type', '=', 'mfa')
    .execute();

  const secrets = [
    ...channels.map((row) => [`the credentials of ${row.name}`, row.sealed_settings] as const),
    ...postage.map((row) => ['the credentials of a postage account', row.sealed_settings] as const),
    ...accounts.map((row) => ["a mail server's settings", row.sealed_mail] as const),
    ...apps.map((row) => ["users' two-factor secrets", row.data] as const),
  ];
  const shut = secrets.filter(([, sealed]) => sealed !== null && vault.open(sealed) === null);
  return unique(shut.map(([what]) => what)).map(
    (what) => `The secret key does not open ${what}. Put back the old key, or enter them again.`,
  );
}
