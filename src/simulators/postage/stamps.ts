import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { DAY_MS, type Clock } from '../../domain/time.ts';
import type { Settings } from '../../server/connectors/connector.ts';
import { HOSTS, type Credentials } from '../../server/postage/stamps/api.ts';
import { randomToken } from '../../server/secrets.ts';
import { SimulatedService } from '../service.ts';
import { jsonOf, parameterIn, refusal } from '../simulator.ts';
import { TokenIssuer } from '../token-issuer.ts';
import {
  PostOffice,
  toCents,
  type Destination,
  type Mailpiece,
  type Price,
} from './post-office.ts';
import { sampleCustomsForm, sampleLabel } from './sample-label.ts';

const money = z.strictObject({ amount: z.number().positive(), currency: z.string().lowercase() });

const address = z.object({
  name: z.string().optional(),
  address_line1: z.string().default(''),
  address_line2: z.string().optional(),
  city: z.string().default(''),
  state_province: z.string().default(''),
  postal_code: z.string().default(''),
  country_code: z.string().length(2),
});

const customsItem = z.object({
  item_description: z.string(),
  quantity: z.int().positive(),
  unit_value: money,
  item_weight: z.number().positive(),
  country_of_origin: z.string().length(2),
});

const shipment = z.object({
  from_address: address,
  to_address: address,
  ship_date: z.iso.date(),
  service_type: z.string().optional(),
  package: z.object({
    packaging_type: z.string(),
    weight: z.number().positive(),
    weight_unit: z.literal('ounce'),
  }),
  delivery_confirmation_type: z.enum(['none', 'tracking', 'signature', 'adult_signature']),
  insurance: z.object({ insured_value: money }).optional(),
  customs: z.object({ customs_items: z.array(customsItem) }).optional(),
});

const tokenRequest = z.object({
  client_id: z.string(),
  client_secret: z.string(),
  code: z.string().optional(),
  refresh_token: z.string().optional(),
});

const RESULTS = {
  found: ['V001', 'The address is fully verified.'],
  unsure: ['P001', 'The house number could not be verified.'],
  unknown: ['P005', 'The city, state or postal code is not valid.'],
} as const;

function destinationOf(given: z.output<typeof address>): Destination {
  return {
    name: given.name,
    street: given.address_line1,
    city: given.city,
    state: given.state_province,
    postalCode: given.postal_code,
    country: given.country_code,
  };
}

function pieceOf(given: z.output<typeof shipment>): Mailpiece {
  return {
    to: destinationOf(given.to_address),
    shipDate: given.ship_date,
    ounces: given.package.weight,
    isFlatRate: given.package.packaging_type.includes('flat_rate'),
    insuredCents: toCents(given.insurance?.insured_value.amount ?? 0),
    needsSignature: given.delivery_confirmation_type.endsWith('signature'),
    declared: (given.customs?.customs_items ?? []).map(
      (item) =>
        `${item.quantity} x ${item.item_description}, ${item.unit_value.amount}, ${item.country_of_origin}`,
    ),
  };
}

function rateOf({ service, days, deliveryDate, totalCents }: Price): object {
  return {
    carrier: 'usps',
    service_type: service,
    estimated_delivery_days: String(days),
    estimated_delivery_date: deliveryDate,
    shipment_cost: { total_amount: totalCents / 100, currency: 'usd' },
  };
}

/** Stamps.com's REST API (SERA), with its sign-in. */
export class StampsSimulator extends SimulatedService {
  readonly type = 'stamps';
  readonly settings: Settings;
  readonly origins: readonly string[];
  readonly office = new PostOffice();

  readonly #clock: Clock;
  readonly #tokens: TokenIssuer;
  readonly #refreshToken = randomToken();
  readonly #codes = new Set<string>();
  readonly #answers = new Map<string, { atMs: number; answer: Promise<object> }>();

  constructor(clock: Clock, environment: Credentials['environment'] = 'production') {
    super();
    this.settings = { clientId: randomToken(), clientSecret: randomToken(), environment };
    this.origins = Object.values(HOSTS[environment]);
    this.#clock = clock;
    this.#tokens = new TokenIssuer(clock, 900);
  }

  override expireTokens(): void {
    this.#tokens.expireAll();
  }

  override consent(loginUrl: string): string {
    const asked = new URL(loginUrl).searchParams;
    const code = randomToken();
    this.#codes.add(code);
    const query = new URLSearchParams({ code, state: asked.get('state') ?? '' });
    return `${asked.get('redirect_uri') ?? ''}?${query.toString()}`;
  }

  protected failureBody(status: number, error_message: string): object {
    return { error_code: status === 400 ? '800000' : '899999', error_message };
  }

  protected addRoutes(http: FastifyInstance): void {
    const { office } = this;
    const balance = (): object => ({
      amount_available: office.balanceCents / 100,
      currency: 'usd',
    });
    const post = (path: string, work: (body: unknown) => object | Promise<object>): void =>
      void http.post(`/sera/v1${path}`, (request) => this.#once(request, work));

    http.post('/oauth/token', (request) => this.#grant(tokenRequest.parse(jsonOf(request))));
    http.addHook('preHandler', ({ url, headers }, _reply, done) => {
      const token = headers.authorization?.replace('Bearer ', '');
      const isAllowed = url === '/oauth/token' || this.#tokens.accepts(token);
      done(isAllowed ? undefined : refusal(401, 'The access token is not valid.'));
    });

    http.get('/sera/v1/account', () => ({}));
    http.get('/sera/v1/balance', balance);
    post('/balance/add-funds', (body) => {
      office.addFunds(toCents(money.parse(body).amount));
      return balance();
    });
    post('/addresses/validate', (body) =>
      z
        .array(address)
        .parse(body)
        .map((given) => this.#validate(given)),
    );
    post('/rates', (body) => office.prices(pieceOf(shipment.parse(body))).map(rateOf));
    post('/labels', (body) => this.#sell(shipment.parse(body)));
    http.put('/sera/v1/labels/:id/void', (request, reply) => {
      const label = office.label(parameterIn(request, 'id'));
      if (label.state === 'mailed') throw refusal(400, 'The label has been used.');
      label.state = 'void';
      return reply.send();
    });
  }

  #grant(given: z.output<typeof tokenRequest>): object {
    const { clientId, clientSecret } = this.settings;
    if (given.client_id !== clientId || given.client_secret !== clientSecret)
      throw refusal(401, 'The client is not known.');
    const isFirst = this.#codes.delete(given.code ?? '');
    if (!isFirst && given.refresh_token !== this.#refreshToken)
      throw refusal(400, 'The grant is not valid.');
    const { access_token, expires_in } = this.#tokens.issue();
    const refresh_token = isFirst ? this.#refreshToken : undefined;
    return { access_token, refresh_token, expires_in: String(expires_in) };
  }

  /** For a day, a key gets the answer of its first call. */
  #once(
    request: FastifyRequest,
    work: (body: unknown) => object | Promise<object>,
  ): Promise<object> {
    const key = z.uuidv4().parse(request.headers['idempotency-key']);
    const nowMs = this.#clock().getTime();
    const first = this.#answers.get(key);
    if (first && nowMs - first.atMs < DAY_MS) return first.answer;
    const answer = Promise.resolve(jsonOf(request)).then(work);
    this.#answers.set(key, { atMs: nowMs, answer });
    return answer;
  }

  #validate(given: z.output<typeof address>): object {
    const { verdict, match } = this.office.check(destinationOf(given));
    const [result_code, result_description] = RESULTS[verdict];
    const matched = { ...given, address_line1: match.street, city: match.city };
    return {
      original_address: given,
      matched_address: verdict === 'found' ? matched : null,
      candidate_addresses:
        verdict === 'unsure'
          ? [1, 2].map((house) => ({ ...matched, address_line1: `${house} ${match.street}` }))
          : [],
      validation_results: { result_code, result_description },
    };
  }

  async #sell(given: z.output<typeof shipment>): Promise<object> {
    const piece = pieceOf(given);
    const price = this.office.prices(piece).find(({ service }) => service === given.service_type);
    if (!price) throw refusal(400, 'That service does not carry this parcel.');
    const label = this.office.sell(piece, price);
    const inline = (pdf: Buffer): object[] => [{ label_data: pdf.toString('base64') }];
    return {
      ...rateOf(price),
      label_id: label.id,
      tracking_number: label.trackingNumber,
      labels: inline(await sampleLabel(label)),
      forms: piece.declared.length > 0 ? inline(await sampleCustomsForm(label)) : [],
    };
  }
}
