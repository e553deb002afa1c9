import { z } from 'zod';
import { NO_MONEY, sumMoney, type Mills } from '../../../domain/money.ts';
import { storableText } from '../../../domain/text.ts';
import { MINUTE_MS } from '../../../domain/time.ts';
import { parseInput } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import { headerSafe, optional } from '../../connectors/fields.ts';
import { callJson, withQuery, type Platform } from '../../connectors/http.ts';
import type { CallTools } from '../../connectors/tools.ts';
import { asMoney, downloadPdf, patiently } from '../calls.ts';
import type { Attempt, BoughtLabel, PostageClient, PostageProvider } from '../provider.ts';
import * as records from './records.ts';

export const ORIGIN = 'https://api.shipengine.com';

/** With their bursts, these stay under 200 and 20 calls in any minute. */
const LIVE_RATE = { perSecond: 2.5, burst: 45 };
const SANDBOX_RATE = { perSecond: 0.15, burst: 10 };

/** How long a call whose answer was lost may still be at work. */
const IN_DOUBT_MS = 5 * MINUTE_MS;

const SHIPENGINE: Platform = {
  name: 'ShipEngine',
  reasonIn: (body) =>
    z.object({ errors: records.problems }).safeParse(body).data?.errors[0]?.message,
};

const settingsSchema = z.strictObject({ apiKey: headerSafe, carrierId: optional(headerSafe) });

function client(
  { apiKey, carrierId }: z.output<typeof settingsSchema>,
  tools: CallTools,
): PostageClient {
  const isSample = apiKey.startsWith('TEST_');

  function call<Schema extends z.ZodType>(
    { method, path, body }: { method: string; path: string; body?: object },
    schema: Schema,
  ): Promise<z.output<Schema>> {
    const send = (): Promise<Response> =>
      tools.fetch(`${ORIGIN}/v1${path}`, {
        method,
        headers: { 'api-key': apiKey, ...(body && { 'content-type': 'application/json' }) },
        body: body && JSON.stringify(body),
      });
    return patiently(tools, async () => {
      await tools.pace('calls', isSample ? SANDBOX_RATE : LIVE_RATE);
      return callJson(SHIPENGINE, send, schema);
    });
  }

  async function fundedCarrier(): Promise<records.Carrier> {
    const { carriers } = await call({ method: 'GET', path: '/carriers' }, records.carriers);
    const funded = carriers.filter((carrier) => carrier.requires_funded_amount);
    const carrier = funded.find(({ carrier_id }) => carrier_id === (carrierId ?? carrier_id));
    if (carrier) return carrier;
    const which = carrierId ? `${carrierId} ` : '';
    throw new ChannelError('refused', `ShipEngine has no carrier ${which}with a prepaid balance.`);
  }

  const balance = async (): Promise<Mills> => (await fundedCarrier()).balance ?? NO_MONEY;
  const isInDoubt = ({ at }: Attempt): boolean =>
    tools.clock().getTime() - Date.parse(at) < IN_DOUBT_MS;

  async function withFiles(label: records.Label): Promise<BoughtLabel> {
    if (label.status === 'error')
      throw new ChannelError('refused', 'ShipEngine could not make the label.');
    if (label.status === 'processing')
      throw new ChannelError('unavailable', 'ShipEngine is still making the label.');
    const form = label.form_download?.href;
    return {
      remoteId: label.label_id,
      trackingNumber: label.tracking_number ?? '',
      carrier: label.carrier_code,
      service: label.service_code,
      cost: sumMoney([label.shipment_cost, label.insurance_cost ?? NO_MONEY]),
      labels: [await downloadPdf(tools, label.label_download?.href ?? '')],
      forms: form ? [await downloadPdf(tools, form)] : [],
    };
  }

  return {
    isSample,
    identify: async () => (await fundedCarrier()).carrier_id,
    balance,
    async rateTypes() {
      const { services, packages } = await fundedCarrier();
      return {
        services: services.map(({ service_code, name }) => ({ code: service_code, name })),
        packagings: packages
          .map(({ package_code, name }) => ({ code: package_code, name }))
          .filter(({ code }) => code !== 'package'),
      };
    },
    async checkAddress(address) {
      const body = [records.addressBody(address)];
      const request = { method: 'POST', path: '/addresses/validate', body };
      return (await call(request, z.tuple([records.validation])))[0];
    },
    async offers(parcel) {
      const body = {
        rate_options: { carrier_ids: [carrierId], package_types: [parcel.packaging ?? 'package'] },
        shipment: records.shipmentBody(parcel),
      };
      const rated = await call({ method: 'POST', path: '/rates', body }, records.rating);
      const { rates, errors } = rated.rate_response;
      if (rates.length > 0 || !errors[0]) return rates;
      const reason = storableText(errors[0].message, 200);
      throw new ChannelError('refused', `ShipEngine has no rate: ${reason}`);
    },
    async buy({ offer }) {
      const path = `/labels/rates/${encodeURIComponent(offer.code)}`;
      const body = { label_format: 'pdf', label_layout: '4x6', label_download_type: 'url' };
      return withFiles(await call({ method: 'POST', path, body }, records.label));
    },
    async findLabel({ offer }, attempt) {
      const path = withQuery('/labels', { rate_id: offer.code });
      const listed = z.object({ labels: z.array(records.label) });
      const { labels } = await call({ method: 'GET', path }, listed);
      const label = labels.find(({ status }) => status !== 'error');
      if (label?.status === 'voided')
        return { outcome: 'unknown', reason: 'ShipEngine sold the label, and it has been voided.' };
      if (label) return { outcome: 'happened', result: await withFiles(label) };
      return isInDoubt(attempt)
        ? { outcome: 'too-early', reason: 'ShipEngine shows no label yet.' }
        : { outcome: 'never', reason: 'ShipEngine made no label, so nothing was charged.' };
    },
    async addFunds({ amount }) {
      const path = `/carriers/${encodeURIComponent(carrierId ?? '')}/add_funds`;
      await call({ method: 'PUT', path, body: asMoney(amount) }, z.unknown());
    },
    /** ShipEngine lists no top-ups, so only a balance that has risen by exactly this one is proof. */
    async findFunds({ amount, balanceBefore }, attempt) {
      if ((await balance()) === balanceBefore + amount)
        return { outcome: 'happened', result: undefined };
      return {
        outcome: isInDoubt(attempt) ? 'too-early' : 'unknown',
        reason: 'The balance does not show whether the money was added.',
      };
    },
    async cancel(remoteId) {
      const path = `/labels/${encodeURIComponent(remoteId)}/void`;
      const answer = await call({ method: 'PUT', path }, records.voiding);
      if (answer.approved || answer.reason_code === 'label_already_voided') return;
      const reason = answer.message ?? 'It gave no reason.';
      throw new ChannelError('refused', `ShipEngine did not cancel the label: ${reason}`);
    },
  };
}

export const shipEngine: PostageProvider = {
  type: 'shipengine',
  name: 'ShipEngine',
  description: 'Also sold as ShipStation API. Uses one carrier that has a prepaid balance.',
  guide: [
    "In ShipEngine's dashboard, set up a carrier that is paid from a balance, such as its USPS account.",
    'Create an API key there. One that begins with TEST_ is for the sandbox, whose labels are samples.',
  ],
  settings: [
    { name: 'apiKey', label: 'API key', help: '', kind: 'secret' },
    {
      name: 'carrierId',
      label: 'Carrier ID',
      help: 'Such as se-123456. Without it, the first carrier that has a balance.',
      kind: 'text',
      optional: true,
    },
  ],
  holdsPrices: true,
  connect(settings, tools, remoteId) {
    const { apiKey, carrierId } = parseInput(settingsSchema, settings);
    return client({ apiKey, carrierId: remoteId ?? carrierId }, tools);
  },
};
