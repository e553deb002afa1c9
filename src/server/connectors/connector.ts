import type { IncomingHttpHeaders } from 'node:http';
import type { Mills } from '../../domain/money.ts';
import type { OrderStatus } from '../../domain/orders/status.ts';
import type { Instant } from '../../domain/time.ts';
import type { ChannelType } from '../../domain/wire/channel.ts';
import type { Address, Tracking } from '../../domain/wire/order.ts';
import type { PropertyClient } from './properties.ts';
import type { ConnectorTools, Tokens } from './tools.ts';

/**
 * A platform, as the rest of the server sees it. A connector only translates: polling, retries,
 * matching and storage are shared.
 */
export interface Connector extends ChannelType {
  /** Left out of every list of channels. */
  hidden: boolean;
  /** A locator is all that a push needs, so a listing can be linked without being imported. */
  linksByHand?: true;
  /** A listing is always linked to the product with its SKU, whatever `insert_exact_match` says. */
  linksDirectly?: true;
  /** A store's id is its address, which may change while it stays the same store. */
  canMove?: true;
  /** Unpaid orders may come again inside a new one, with the same line ids. */
  mergesOrders?: true;
  /** The platform drops buyer data as it ages, so what a report lacks is not taken away. */
  dropsBuyerData?: true;
  /** The store may take or return an order's units at any change of it, and not only when it is placed or cancelled. */
  movesStockLater?: true;
  /** When something in these settings expires. */
  expiryOf?: (settings: Settings) => Instant | undefined;
  /** What these settings say about the products and groups that are made from its listings. */
  importDefaults?: (settings: Settings) => ImportDefaults;
  limits: {
    /** The most listings in one call to `pushListings`. */
    pushBatchSize: number;
    /** The least time between those calls, where the platform wants changes collected. */
    pushEveryMs?: number;
    /** A call also gets the other due variations of its listings, however many that makes. */
    pushesSiblingsTogether?: true;
    /** The highest quantity that a listing can have. */
    maxQuantity?: number;
    /** How far back each poll looks again, for orders that the platform indexes late. */
    pollOverlapMs: number;
    /** The least time between polls, where the platform's quota cannot bear the usual one. */
    pollEveryMs?: number;
    /** How long after a sale has lowered a quantity its order can be fetched. */
    orderLagMs?: number;
  };
  /** Checks the settings, refusing them by field, and gives a client. Makes no call. */
  connect: (settings: Settings, tools: ConnectorTools) => ChannelClient;
}

export type Settings = Record<string, string>;

export interface ImportDefaults {
  brand?: string;
  /** How the SKU of a parent listing is formed, if not as the account's groups' are. */
  groupSkuPattern?: string;
}

export interface Store {
  /** The same for any credentials that lead to this store, which must not be connected twice. */
  id: string;
  name: string;
}

/** What a platform can do is which of these its client has. */
export interface ChannelClient {
  /** Proves that the credentials work. With `oauth` and no tokens yet it fails with the `sign-in` fault. */
  test?: () => Promise<Store>;
  oauth?: {
    loginUrl: (request: { redirectUrl: string; state: string; codeChallenge: string }) => string;
    exchange: (answer: {
      code: string;
      codeVerifier: string;
      redirectUrl: string;
    }) => Promise<Tokens>;
  };
  listListings?: (cursor: string | undefined) => Promise<ChannelPage<ChannelListing>>;
  /** `since` stays the same on every page of one poll, as some platforms insist. */
  listOrders?: (since: Instant, cursor: string | undefined) => Promise<OrderPage>;
  /** Throws if the whole call failed. A listing without a result was accepted. It must be safe to repeat. */
  pushListings?: (updates: ListingUpdate[]) => Promise<ListingResult[]>;
  /** For a platform that rations prices. `pushListings` is then given none, and never waits for them. */
  pushPrices?: (updates: PriceUpdate[]) => Promise<PriceResults>;
  /** The listings of a ticket that were refused, or undefined until all are decided. */
  refusalsIn?: (ticket: string) => Promise<ListingResult[] | undefined>;
  /** Called once an order that `awaitsAcknowledgement` is stored. It must be safe to repeat. */
  acknowledgeOrder?: (externalId: string) => Promise<void>;
  /** Must be safe to repeat: it is called again after a time-out, and when tracking is added. */
  confirmShipment?: (shipment: Shipment) => Promise<void>;
  /** Goes with `hasProperties`. */
  properties?: PropertyClient;
  accountDeletion?: {
    answerChallenge: (code: string, endpoint: string) => string;
    /** The external ids of the orders of the buyer that a notice is about. */
    ordersIn: (notice: unknown) => Promise<string[]>;
  };
  webhooks?: {
    /** Whether the platform runs on this machine, and so can call it without a public address. */
    isLocal?: boolean;
    /** Repeated daily, since platforms switch off a subscription whose deliveries have failed. */
    subscribe: (url: string) => Promise<void>;
    /** Verifies a delivery. Where it names orders without describing them, this fetches them. */
    receive: (delivery: WebhookDelivery) => Promise<ChannelOrder[]>;
  };
}

export interface ChannelPage<Item> {
  items: Item[];
  /** One sentence for each record that could not be read. It must not hold up the others. */
  unreadable: string[];
  next: string | undefined;
}

export interface OrderPage extends ChannelPage<ChannelOrder> {
  /** The time, by the platform's clock, up to which its answer is complete. */
  asOf?: Instant;
}

export interface ChannelListing {
  /** Stable and unique within the channel. Order lines carry it too. */
  locator: string;
  /** Further ids that a push needs, such as an inventory item or a parent listing. */
  reference?: Record<string, string>;
  sku: string | null;
  title: string;
  price: Mills | null;
  quantity: number | null;
  fulfillment: 'seller' | 'marketplace';
  barcode?: string;
  /** For a variation: the listing that it belongs to, and what sets it apart there. */
  variation?: {
    parentId: string;
    parentTitle: string;
    parentSku?: string;
    options: Record<string, string>;
  };
  /** Why nothing can be sent to it, as to an auction. It can still be linked, so that its orders take stock. */
  unmanaged?: string;
}

export interface ListingUpdate {
  locator: string;
  sku: string | null;
  reference: Record<string, string>;
  quantity: number;
  /** What the channel last reported or accepted. */
  lastQuantity: number | null;
  /** Absent when the price is to stay as it is. */
  price?: Mills;
}

export interface ListingResult {
  locator: string;
  /** Why it was refused, in the seller's terms. */
  error?: string;
  /** Nothing was written, because the channel held this and not `lastQuantity`. Orders are fetched, and it is sent again. */
  foundQuantity?: number;
  /** Replaces the listing's stored reference. */
  reference?: Record<string, string>;
  /** The platform has taken it to decide on later. Each poll then asks `refusalsIn`. */
  ticket?: string;
}

export interface PriceUpdate {
  locator: string;
  price: Mills;
}

export interface PriceResults {
  /** A listing without a result was not sent, and stays due. */
  results: ListingResult[];
  /** How long no further price may be sent. */
  pauseMs: number;
}

export interface ChannelOrderLine {
  externalId: string;
  locator?: string;
  sku?: string;
  title: string;
  personalisation?: string;
  virtual: boolean;
  price: Mills;
  /** Where the platform's total is not price times quantity. It covers cancelled units too. */
  total?: Mills;
  quantity: number;
  cancelled: number;
  /** Units that have gone ahead while the order is still open. */
  shippedInPart: number;
}

export interface ChannelOrder {
  externalId: string;
  number?: string;
  portal?: string;
  status: OrderStatus;
  cancelRequested: boolean;
  /** The store has not yet taken the order's units off its own quantities. */
  stockUntaken?: true;
  awaitsAcknowledgement?: boolean;
  fulfilledBy: 'seller' | 'marketplace';
  currency: string;
  placedAt: Instant;
  updatedAt: Instant;
  shippedAt?: Instant;
  shipAfter?: Instant;
  shipBy?: Instant;
  pickUp: boolean;
  address?: Address;
  email?: string;
  giftMessage?: string;
  shippingMethod?: string;
  shippingPaid?: Mills;
  tracking: Tracking[];
  lines: ChannelOrderLine[];
}

export interface Shipment {
  externalId: string;
  shippedAt: Instant;
  tracking: Tracking[];
  /** The lines that went, without their cancelled units. */
  lines: { externalId: string; quantity: number }[];
}

export interface WebhookDelivery {
  headers: IncomingHttpHeaders;
  /** Exactly as received: signatures are over these bytes. */
  body: Buffer;
}
