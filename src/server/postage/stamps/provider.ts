import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { HOUR_MS } from '../../../domain/time.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import { isFault } from '../../connectors/channel-error.ts';
import { headerSafe } from '../../connectors/fields.ts';
import type { CallTools } from '../../connectors/tools.ts';
import { asMoney, downloadPdf, nameOfCode } from '../calls.ts';
import type { Attempt, Finding, PostageClient, PostageProvider } from '../provider.ts';
import { stampsApi, type Credentials } from './api.ts';
import * as records from './records.ts';

/** Stamps.com remembers a key for 24 hours. After that the same call would be a new purchase. */
const REPLAY_WINDOW_MS = 23 * HOUR_MS;

const SERVICES = [
  'usps_ground_advantage',
  'usps_priority_mail',
  'usps_priority_mail_express',
  'usps_media_mail',
  'usps_first_class_mail_international',
  'usps_priority_mail_international',
  'usps_priority_mail_express_international',
];
const PACKAGINGS = [
  'large_envelope',
  'usps_flat_rate_envelope',
  'usps_padded_flat_rate_envelope',
  'usps_legal_flat_rate_envelope',
  'usps_small_flat_rate_box',
  'usps_medium_flat_rate_box',
  'usps_large_flat_rate_box',
];

const settingsSchema = z.strictObject({
  clientId: headerSafe,
  clientSecret: headerSafe,
  environment: z.enum(['production', 'staging']).default('production'),
});

function client(credentials: Credentials, tools: CallTools): PostageClient {
  const { oauth, call } = stampsApi(credentials, tools);
  const download = (hrefs: string[]): Promise<Buffer[]> =>
    Promise.all(hrefs.map((href) => downloadPdf(tools, href)));

  const buy: PostageClient['buy'] = async ({ parcel, offer }, { key }) => {
    const body = {
      ...records.parcelBody(parcel),
      service_type: offer.code,
      references: { reference1: parcel.reference },
      label_options: { label_size: '4x6', label_format: 'pdf', label_output_type: 'base64' },
    };
    const bought = await call({ method: 'POST', path: '/labels', body, key }, records.label);
    return {
      remoteId: bought.label_id,
      trackingNumber: bought.tracking_number ?? '',
      carrier: bought.carrier,
      // A retired service is sold as its successor.
      service: nameOfCode(bought.service_type),
      cost: bought.shipment_cost.total_amount,
      labels: await download(bought.labels),
      forms: await download(bought.forms ?? []),
    };
  };

  const addFunds: PostageClient['addFunds'] = async ({ amount }, { key }) => {
    const request = { method: 'POST', path: '/balance/add-funds', body: asMoney(amount), key };
    await call(request, records.balance);
  };

  /** The same key gets the first call's answer, or does the work if that call never arrived. */
  async function replay<Result>(
    { at }: Attempt,
    send: () => Promise<Result>,
  ): Promise<Finding<Result>> {
    if (tools.clock().getTime() - Date.parse(at) > REPLAY_WINDOW_MS)
      return { outcome: 'unknown', reason: 'Stamps.com can be asked about it only for a day.' };
    try {
      return { outcome: 'happened', result: await send() };
    } catch (error) {
      if (isFault(error, 'refused')) return { outcome: 'never', reason: error.message };
      throw error;
    }
  }

  return {
    isSample: credentials.environment === 'staging',
    oauth,
    async identify() {
      await call({ method: 'GET', path: '/account' }, z.unknown());
      // No field is known to name the account, so each sign-in counts as another one.
      return randomUUID();
    },
    balance: async () =>
      (await call({ method: 'GET', path: '/balance' }, records.balance)).amount_available,
    rateTypes() {
      const named = (code: string): { code: string; name: string } => ({
        code,
        name: nameOfCode(code),
      });
      return Promise.resolve({ services: SERVICES.map(named), packagings: PACKAGINGS.map(named) });
    },
    async checkAddress(address) {
      const body = [records.addressBody(address)];
      const request = { method: 'POST', path: '/addresses/validate', body };
      return (await call(request, z.tuple([records.validation])))[0];
    },
    offers: (parcel) =>
      call(
        { method: 'POST', path: '/rates?carriers=usps', body: records.parcelBody(parcel) },
        z.array(records.rate),
      ),
    buy,
    async findLabel(purchase, attempt, isStillWanted) {
      if (isStillWanted) return replay(attempt, () => buy(purchase, attempt));
      const reason = 'The order has changed since, and asking Stamps.com could buy the label.';
      return { outcome: 'unknown', reason };
    },
    addFunds,
    findFunds: (topUp, attempt) => replay(attempt, () => addFunds(topUp, attempt)),
    async cancel(remoteId) {
      const path = `/labels/${encodeURIComponent(remoteId)}/void`;
      await call({ method: 'PUT', path }, z.unknown());
    },
  };
}

export const stamps: PostageProvider = {
  type: 'stamps',
  name: 'Stamps.com',
  description: 'USPS postage from a Stamps.com or Endicia account.',
  guide: [
    'Ask for REST API (SERA) credentials at developer.stamps.com.',
    'Register {redirectUrl} as the redirect address.',
    'Enter the client ID and secret here, then sign in to your postage account.',
  ],
  settings: [
    { name: 'clientId', label: 'Client ID', help: '', kind: 'text' },
    { name: 'clientSecret', label: 'Client secret', help: '', kind: 'secret' },
    {
      name: 'environment',
      label: 'Environment',
      help: 'Staging spends play money, and its labels are samples.',
      kind: 'choice',
      options: [
        { value: 'production', label: 'Production' },
        { value: 'staging', label: 'Staging' },
      ],
    },
  ],
  holdsPrices: false,
  connect: (settings, tools) => client(parseInput(settingsSchema, settings), tools),
};
