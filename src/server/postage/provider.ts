import type { Day } from '../../domain/days.ts';
import type { Mills } from '../../domain/money.ts';
import type { Instant } from '../../domain/time.ts';
import type { Address } from '../../domain/wire/order.ts';
import type {
  AddressCheck,
  Customs,
  PostageProviderInfo,
  RateRequest,
  RateTypes,
} from '../../domain/wire/shipping.ts';
import type { Settings } from '../connectors/connector.ts';
import type { CallTools, Tokens } from '../connectors/tools.ts';

/** Its country is a two-letter code. */
export type PostalAddress = Address & { country: string };

export interface Declaration extends Omit<Customs, 'items'> {
  currency: string;
  items: (Customs['items'][number] & { value: Mills })[];
}

export interface Parcel extends Pick<
  RateRequest,
  'packaging' | 'inches' | 'insuredValue' | 'signature'
> {
  from: PostalAddress;
  to: PostalAddress;
  shipDate: Day;
  ounces: number;
  customs?: Declaration;
  /** The order's number, by which a person finds the label at the provider. */
  reference: string;
}

export interface Offer {
  /** What the provider needs to be told to sell this one. */
  code: string;
  carrier: string;
  service: string;
  /** With insurance, signature and all other fees. */
  cost: Mills;
  days: number | null;
  deliveryDate: Day | null;
}

export interface Purchase {
  parcel: Parcel;
  offer: Offer;
}

export interface BoughtLabel extends Pick<Offer, 'carrier' | 'service' | 'cost'> {
  remoteId: string;
  trackingNumber: string;
  /** PDF files, the labels 4 by 6 inches. */
  labels: Buffer[];
  forms: Buffer[];
}

export interface TopUp {
  amount: Mills;
  balanceBefore: Mills;
}

/** A call that spends money, as it was recorded before it was made. */
export interface Attempt {
  /** A version 4 UUID. */
  key: string;
  at: Instant;
}

/** What came of a call whose answer was lost. `unknown` means that asking again will not help. */
export type Finding<Result> =
  | { outcome: 'happened'; result: Result }
  | { outcome: 'never' | 'too-early' | 'unknown'; reason: string };

/**
 * Failures are ChannelErrors. A call that spends money throws `unavailable` whenever it may have done
 * so, and is then never made again: the `find` that goes with it is.
 */
export interface PostageClient {
  isSample: boolean;
  oauth?: {
    loginUrl: (request: { redirectUrl: string; state: string }) => string;
    exchange: (answer: { code: string; redirectUrl: string }) => Promise<Tokens>;
  };
  /** Proves the credentials. Two equal answers mean the same account at the provider. */
  identify: () => Promise<string>;
  balance: () => Promise<Mills>;
  rateTypes: () => Promise<RateTypes>;
  checkAddress: (address: PostalAddress) => Promise<AddressCheck>;
  offers: (parcel: Parcel) => Promise<Offer[]>;
  buy: (purchase: Purchase, attempt: Attempt) => Promise<BoughtLabel>;
  /** Where finding out could itself buy the label, it does so only if that `isStillWanted`. */
  findLabel: (
    purchase: Purchase,
    attempt: Attempt,
    isStillWanted: boolean,
  ) => Promise<Finding<BoughtLabel>>;
  addFunds: (topUp: TopUp, attempt: Attempt) => Promise<void>;
  findFunds: (topUp: TopUp, attempt: Attempt) => Promise<Finding<void>>;
  /** Asks for a refund. It is safe to repeat. */
  cancel: (remoteId: string) => Promise<void>;
}

export interface PostageProvider extends PostageProviderInfo {
  /** Whether buying an offer is sure to cost what it said. If not, it is rated again just before. */
  holdsPrices: boolean;
  /** Checks the settings, refusing them by field, and gives a client. Makes no call. */
  connect: (settings: Settings, tools: CallTools, remoteId: string | null) => PostageClient;
}
