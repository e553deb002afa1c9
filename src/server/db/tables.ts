import type { Selectable } from 'kysely';
import type { AccountTables } from './tables/accounts.ts';
import type { CatalogueTables } from './tables/catalogue.ts';
import type { ImportTables } from './tables/imports.ts';
import type { LedgerTables } from './tables/ledger.ts';
import type { ListingImportTables } from './tables/listing-imports.ts';
import type { MachineryTables } from './tables/machinery.ts';
import type { OrderTables } from './tables/orders.ts';
import type { PackingTables } from './tables/packing.ts';
import type { PurchasingTables } from './tables/purchasing.ts';
import type { RemotePropertyTables } from './tables/remote-properties.ts';
import type { ShippingTables } from './tables/shipping.ts';
import type { TimeLogTables } from './tables/time-logs.ts';

export interface Tables
  extends
    AccountTables,
    CatalogueTables,
    OrderTables,
    ImportTables,
    LedgerTables,
    ListingImportTables,
    MachineryTables,
    PackingTables,
    PurchasingTables,
    RemotePropertyTables,
    ShippingTables,
    TimeLogTables {}

export type Row<Name extends keyof Tables> = Selectable<Tables[Name]>;
